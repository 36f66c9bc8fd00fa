/** The uses of names that an edit removed or renamed. */
import { rulesFor } from "../../code/languages/index.ts";
import type { Definition, Missing, Usage } from "../../code/link/model.ts";
import { failedToParse } from "../../code/read/facts.ts";
import { isType } from "../kinds.ts";
import { shown, type View } from "../live/view.ts";
import type { Break, Findings } from "./broken.ts";
import { type Comparison, withoutDot } from "./comparison.ts";
import type { FormerImports } from "./imports.ts";
import type { Loss, Losses } from "./losses.ts";
import { isRenamed, type Removal, standIn } from "./removals.ts";

/** In more files than this, a name is common. */
const MAX_USERS = 50;
/** A library's method is unlikely to share a name of several words. */
const SEVERAL_WORDS = /[^\W_]_+[^\W_]|\p{Ll}\p{Lu}/u;

export async function staleUses(
  view: View,
  comparison: Comparison,
  losses: Losses,
  dangling: FormerImports["dangling"],
): Promise<Findings> {
  const search = new Search(view, comparison, losses, dangling);
  for (const [name, alike] of Map.groupBy(losses.all, (loss) => loss.name)) await search.forName(name, alike);
  for (const path of new Set(dangling.map((each) => each.path))) search.judge(await view.graph.usesIn(path));
  for (const removal of comparison.removals.filter(isRenamed)) await search.forOverrides(removal);
  return search.findings;
}

class Search {
  readonly findings: Findings = { breaks: [], unfollowed: [] };
  readonly #view: View;
  readonly #comparison: Comparison;
  readonly #losses: Losses;
  /** By importer and specifier. */
  readonly #formerTargets: Map<string, string[]>;

  constructor(view: View, comparison: Comparison, losses: Losses, dangling: FormerImports["dangling"]) {
    this.#view = view;
    this.#comparison = comparison;
    this.#losses = losses;
    this.#formerTargets = new Map(dangling.map(({ path, specifier, targets }) => [`${path} ${specifier}`, targets]));
  }

  async forName(name: string, losses: Loss[]): Promise<void> {
    const { graph, effort } = this.#view;
    const removals = losses.flatMap(({ removal }) => removal ?? []);
    const [first] = removals;
    if (first && !effort.mayLink(first.definition, ["references"])) {
      this.findings.unfollowed.push(...removals.map(({ definition }) => definition.qualifiedName));
    } else if (first) {
      const uses = await graph.unresolved(name);
      this.judge(uses);
      if (graph.named(name).length === 0) this.#guess(uses, first, removals.length === 1);
    } else {
      for (const loss of losses) this.judge(await this.#usesOfPassedOn(loss));
    }
  }

  /** A file may stop importing what half the workspace uses, so a common name is sought only where it can matter. */
  async #usesOfPassedOn({ name, path }: Loss): Promise<Usage[]> {
    const { graph } = this.#view;
    const isDefault = name === this.#rulesAt(path)?.protocol.defaultExport;
    if (!isDefault && graph.countUsers(name) <= MAX_USERS) return graph.unresolved(name);
    const uses: Usage[][] = [];
    const reached = new Set([path]);
    for (const each of reached) {
      const inFile = await graph.usesIn(each, isDefault || this.#renames(each, name) ? undefined : name);
      const lost = inFile.filter(({ missing }) => missing?.name === name);
      uses.push(lost);
      const mayPassItOn = each === path || lost.some(({ site }) => site.kind === "import" || site.kind === "export");
      for (const importer of mayPassItOn || graph.hasStarImport(each) ? await graph.importers(each) : [])
        reached.add(importer);
    }
    return uses.flat();
  }

  #renames(path: string, name: string): boolean {
    const facts = this.#view.facts.get(path);
    return facts !== undefined && !failedToParse(facts) && facts.renames.some(([original]) => original === name);
  }

  judge(uses: Usage[]): void {
    // Where a name is also missing from a type that never had it, some library's base class has it.
    const isInherited = ({ missing }: Usage): boolean =>
      missing?.doubt === "inherited" && missing.types.length > 0 && !this.#losses.behind(missing);
    const inherited = new Set(uses.filter(isInherited).map(({ missing }) => missing?.name));
    for (const { site, missing } of uses) {
      const found = missing && (this.#behindImport(missing) ?? this.#behindLoss(missing, inherited.has(missing.name)));
      if (!found) continue;
      const isUnnamed = !missing.name || missing.name === this.#rulesAt(site.path)?.protocol.defaultExport;
      const name = isUnnamed ? site.name : missing.name;
      this.findings.breaks.push({ ...site, name, ...found, on: found.on ?? standIn(name, site.path) });
    }
  }

  /** Where a file has only moved, mending the import mends the rest, so its uses are not listed. */
  #behindImport({ name, unresolved }: Missing): Verdict | undefined {
    const targets = unresolved && this.#formerTargets.get(`${unresolved.path} ${unresolved.specifier}`);
    const { gone, versions } = this.#comparison;
    const path = targets?.find((each) => gone.has(each));
    if (!targets || !path) return undefined;
    const removal = this.#losses.removalFrom(targets, name);
    const destination = gone.get(path);
    if (!destination)
      return { cause: `${shown(this.#view, path)} is deleted`, on: removal?.definition, isCertain: true };
    const isStillThere = [...(versions.get(destination)?.after.names ?? [])].map(withoutDot).includes(name);
    if (!removal || isStillThere) return undefined;
    return { cause: this.#causeOf({ name, path, removal }), on: removal.definition, isCertain: true };
  }

  #behindLoss(missing: Missing, isInheritedElsewhere: boolean): Verdict | undefined {
    const loss = this.#losses.behind(missing);
    if (!loss) return undefined;
    const wasRenamed = loss.removal !== undefined && isRenamed(loss.removal);
    const mayBeInherited = isInheritedElsewhere || this.#mayBeInherited(loss);
    const isCertain = !missing.doubt || (missing.doubt === "inherited" && (wasRenamed || !mayBeInherited));
    return { cause: this.#causeOf(loss), on: loss.removal?.definition, isCertain };
  }

  /** Whether it may have overridden something of a library's, or have been given up for that. */
  #mayBeInherited({ name, path, removal }: Loss): boolean {
    const { before, after } = this.#comparison.versions.get(path) ?? {};
    if (!removal?.holder) return after?.stars.some((star) => !before?.stars.includes(star)) ?? false;
    const { definition, holder } = removal;
    const hasOtherBases = isType(holder) && holder.signature !== definition.owner?.signature;
    const isOverride = before?.delegated.has(name) || /\boverride\b/i.test(definition.signature);
    return hasOtherBases || isOverride || this.#rulesAt(path)?.library.commonMethods.has(name) === true;
  }

  /** Nothing bears the name any more, so a use on a receiver of unknown type may have meant what was removed. */
  #guess(uses: Usage[], removal: Removal, wasOnlyOne: boolean): void {
    const { name, path, kind, qualifiedName } = removal.definition;
    const rules = this.#rulesAt(path);
    const loss = { name, path, removal };
    const isMember = qualifiedName !== name;
    if (rules?.library.commonMethods.has(name) && isMember) return;
    const isTelling = wasOnlyOne && (SEVERAL_WORDS.test(name) || isRenamed(removal)) && !this.#mayBeInherited(loss);
    for (const { site, missing } of uses) {
      if (missing || this.#rulesAt(site.path)?.family !== rules?.family || site.kind === "key") continue;
      const isCertain = isTelling && site.kind === "call" && kind === "method";
      if (isMember)
        this.findings.breaks.push({ ...site, cause: this.#causeOf(loss), on: removal.definition, isCertain });
    }
  }

  /** What overrode a renamed member under its old name now overrides nothing. */
  async forOverrides(removal: Removal): Promise<void> {
    const { graph, effort } = this.#view;
    const { definition: on, holder, successor } = removal;
    const type = holder && graph.inFile(holder.path).find((each) => each.qualifiedName === holder.qualifiedName);
    if (!type || !isType(type) || graph.named(on.name).length === 0 || !effort.mayLink(type, ["subtypes"])) return;
    const cause = this.#causeOf({ name: on.name, path: on.path, removal });
    const heirs = new Set(await graph.subtypes(type));
    for (const heir of heirs) {
      const members = graph.inFile(heir.path).filter(({ owner }) => owner === heir);
      if (members.some(({ name }) => name === successor?.name)) continue;
      for (const stale of members.filter(({ name }) => name === on.name)) {
        if ((await graph.overridden(stale)).length > 0) continue;
        const { name, path, line } = stale;
        this.findings.breaks.push({ name, path, line, enclosing: heir, kind: "override", cause, on, isCertain: true });
      }
      for (const further of await graph.subtypes(heir)) heirs.add(further);
    }
  }

  #causeOf({ name, path, removal }: Loss): string {
    const place = shown(this.#view, path);
    const destination = this.#comparison.gone.get(path);
    if (!removal && destination) return `${place} has moved to ${shown(this.#view, destination)}`;
    if (!removal) return `${place} no longer ${this.#stillHas(path, name) ? "exports" : "has"} ${name}`;
    const { definition, successor } = removal;
    if (!successor) return `${definition.qualifiedName} is gone`;
    const now = isRenamed(removal) ? `is now ${successor.name}` : `has moved to ${shown(this.#view, successor.path)}`;
    return `${definition.qualifiedName} ${now}`;
  }

  #stillHas(path: string, name: string): boolean {
    const { before, after } = this.#comparison.versions.get(path) ?? {};
    return before?.names.has(`.${name}`) === true && after?.names.has(`.${name}`) === false;
  }

  #rulesAt(path: string) {
    const facts = this.#view.facts.get(path) ?? this.#comparison.edits.get(path)?.before;
    return facts && rulesFor(facts);
  }
}

type Verdict = Pick<Break, "cause" | "isCertain"> & { on: Definition | undefined };
