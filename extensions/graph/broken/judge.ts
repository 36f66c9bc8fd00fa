/** Whether a use that reaches nothing does so because of the edits, and how sure that is. */

import { rulesFor } from "../../code/languages/index.ts";
import type { Missing, Reference, ResolvedUse } from "../../code/link/model.ts";
import type { Rules } from "../../code/link/rules.ts";
import { isParsed, usesOrCalls } from "../../code/read/facts.ts";
import { isType } from "../kinds.ts";
import type { View } from "../live/view.ts";
import type { Break } from "./broken.ts";
import { describeFileChange, describeNameChange } from "./causes.ts";
import { type Comparison, withoutDot } from "./comparison.ts";
import { type FormerImport, lastWordOf } from "./imports.ts";
import type { Loss, Losses } from "./losses.ts";
import { isRenamed, placeholderDefinition, type Removal } from "./removals.ts";

/** A library's method is unlikely to share a name of several words. */
const SEVERAL_WORDS = /[^\W_]_+[^\W_]|\p{Ll}\p{Lu}/u;

type Judgement = Pick<Break, "cause" | "isCertain"> & { removal: Removal | undefined };

export class Judge {
  readonly #view: View;
  readonly #comparison: Comparison;
  readonly #losses: Losses;
  /** By importer. */
  readonly #dangling: Map<string, FormerImport[]>;
  readonly #supplied = new Map<string, boolean>();

  constructor(view: View, comparison: Comparison, losses: Losses, dangling: FormerImport[]) {
    this.#view = view;
    this.#comparison = comparison;
    this.#losses = losses;
    this.#dangling = Map.groupBy(dangling, ({ path }) => path);
  }

  /** The breaks among uses whose lookup failed in a known place. */
  breaksAmong(uses: ResolvedUse[]): Break[] {
    // Where a name is also missing from a type that never had it, some library's base class has it.
    const isInherited = ({ missing }: ResolvedUse): boolean =>
      missing?.doubt === "inherited" && (missing.holders ?? missing.types).length > 0 && !this.#losses.behind(missing);
    const inherited = new Set(uses.filter(isInherited).map(({ missing }) => missing?.name));
    return uses.flatMap(({ site, missing }) => {
      if (!missing) return [];
      const judgement =
        this.#behindImport(site, missing) ?? this.#behindLoss(site, missing, inherited.has(missing.name));
      if (!judgement) return [];
      const { cause, isCertain, removal } = judgement;
      const isUnnamed = !missing.name || missing.name === this.rulesAt(site.path)?.protocol.defaultExport;
      const name = isUnnamed ? site.name : missing.name;
      return { ...site, name, cause, isCertain, on: removal?.definition ?? placeholderDefinition(name, site.path) };
    });
  }

  /** The likely breaks among uses on a receiver of unknown type, when no member has the removed one's name any more. */
  guessesAmong(uses: ResolvedUse[], removal: Removal, wasOnlyOne: boolean): Break[] {
    const { definition } = removal;
    const { name, path, kind } = definition;
    const rules = this.rulesAt(path);
    if (rules?.library.commonMethods.has(name)) return [];
    const loss = { name, path, removal };
    // Where types are declared, a receiver that we cannot work out is most often a library's.
    const isDistinctive = isRenamed(removal) || (rules?.isDuckTyped?.(path) === true && SEVERAL_WORDS.test(name));
    const isOnlyMeaning = kind === "method" && wasOnlyOne && isDistinctive && !this.#mayBeInherited(loss);
    const cause = describeNameChange(this.#view, this.#comparison, loss);
    return uses
      .filter(
        ({ site, missing }) => !missing && site.kind !== "key" && this.rulesAt(site.path)?.family === rules?.family,
      )
      .map(({ site }) => ({ ...site, cause, on: definition, isCertain: isOnlyMeaning && site.kind === "call" }));
  }

  /** The breaks inside a function that has lost a local definition: its uses there, which nothing binds any more. */
  breaksWithin(removal: Removal, uses: ResolvedUse[]): Break[] {
    const { definition: on, holder } = removal;
    const cause = describeNameChange(this.#view, this.#comparison, { name: on.name, path: on.path, removal });
    return uses.flatMap(({ site, missing }) => {
      const isInside = holder !== undefined && holder.startLine <= site.line && site.line <= holder.endLine;
      return isInside && missing?.paths.includes(site.path) ? { ...site, cause, on, isCertain: !missing.doubt } : [];
    });
  }

  rulesAt(path: string): Rules | undefined {
    const facts = this.#view.facts.get(path) ?? this.#comparison.edits.get(path)?.before;
    return facts && rulesFor(facts);
  }

  /** Where a file has only moved, fixing the import fixes the rest, so its uses are not listed. */
  #behindImport(site: Reference, { name, unresolved }: Missing): Judgement | undefined {
    const { gone, versions } = this.#comparison;
    // A module of a package, or a class with a file of its own, is sought as a name in what holds it.
    const isIt = ({ specifier }: FormerImport): boolean =>
      unresolved ? specifier === unresolved.specifier : lastWordOf(specifier) === name;
    const targets = this.#dangling.get(unresolved?.path ?? site.path)?.find(isIt)?.targets ?? [];
    const path = targets.find((each) => gone.has(each));
    if (!path) return undefined;
    const removal = this.#losses.removalFrom(targets, name);
    const destination = gone.get(path);
    if (!destination)
      return { cause: describeFileChange(this.#view, this.#comparison, path), removal, isCertain: true };
    const isStillThere = [...(versions.get(destination)?.after.names ?? [])].map(withoutDot).includes(name);
    if (!removal || isStillThere) return undefined;
    return {
      cause: describeNameChange(this.#view, this.#comparison, { name, path, removal }),
      removal,
      isCertain: true,
    };
  }

  #behindLoss(site: Reference, missing: Missing, isInheritedElsewhere: boolean): Judgement | undefined {
    const loss = this.#losses.behind(missing);
    if (!loss || missing.doubt === "local") return undefined;
    const { removal } = loss;
    const wasRenamed = removal !== undefined && isRenamed(removal);
    const mayBeInherited = !wasRenamed && (isInheritedElsewhere || this.#mayBeInherited(loss));
    const isDoubtRuledOut = {
      inherited: !mayBeInherited,
      global: wasRenamed && !this.#usesNewName(removal),
      // The accessors of a field follow its name.
      computed: wasRenamed && loss.name !== removal.definition.name,
    };
    const isUndoubted = !missing.doubt || isDoubtRuledOut[missing.doubt];
    const isCertain = isUndoubted && (wasRenamed || !this.#mayBeSupplied(loss, site, missing));
    return { cause: describeNameChange(this.#view, this.#comparison, loss), removal, isCertain };
  }

  /** Whether the name may still be supplied in a way that we do not follow: by its own file, a namesake's or an edited one. */
  #mayBeSupplied({ name, path, removal }: Loss, site: Reference, { doubt }: Missing): boolean {
    const { graph, texts, facts } = this.#view;
    const lost = removal?.definition;
    const use = { kind: site.kind, isAtHome: site.path === path };
    const hasUnseenBase = doubt === "inherited";
    const key = [path, lost?.qualifiedName, name, use.kind, use.isAtHome, hasUnseenBase].join(" ");
    let isSupplied = this.#supplied.get(key);
    if (isSupplied !== undefined) return isSupplied;

    const home = this.#comparison.gone.get(path) ?? path;
    const namesakes = graph.named(name).filter(({ qualifiedName }) => qualifiedName === lost?.qualifiedName);
    const others = lost?.owner ? [...namesakes.map((each) => each.path), ...this.#comparison.versions.keys()] : [];
    const maySupply = this.rulesAt(path)?.maySupply;
    isSupplied = [...new Set([home, ...others])].some((each) => {
      if (!facts.has(each) || this.rulesAt(each)?.maySupply !== maySupply) return false;
      const source = texts.content(each).toString();
      return maySupply?.({ name, lost, source, isHome: each === home, use, hasUnseenBase });
    });
    this.#supplied.set(key, isSupplied);
    return isSupplied;
  }

  /** Whether its own file uses the new name. The rename may then have been made to free the old name for a global. */
  #usesNewName({ successor }: Removal): boolean {
    if (!successor) return false;
    const facts = this.#view.facts.get(successor.path);
    return isParsed(facts) && usesOrCalls(facts, successor.name);
  }

  /** Whether it may have overridden something of a library's, or have been given up for that. */
  #mayBeInherited({ name, path, removal }: Loss): boolean {
    const { before, after } = this.#comparison.versions.get(path) ?? {};
    // An import is often removed because a star import has made it needless.
    if (!removal && before?.names.has(name) && after?.stars.length) return true;
    if (!removal?.holder) return after?.stars.some((star) => !before?.stars.includes(star)) ?? false;
    const { definition, holder } = removal;
    const hasOtherBases = isType(holder) && holder.signature !== definition.owner?.signature;
    const isOverride = before?.delegated.has(name) || /\boverride\b/i.test(definition.signature);
    return hasOtherBases || isOverride || this.rulesAt(path)?.library.commonMethods.has(name) === true;
  }
}
