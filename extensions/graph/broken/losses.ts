/** The names that files and types had before some edits and have no more. A use is broken if it seeks one of them. */

import { rulesFor } from "../../code/languages/index.ts";
import type { Definition, Missing } from "../../code/link/model.ts";
import { type Surface, surfaceOf } from "../../code/link/surface.ts";
import { isParsed, listHasName, type ParsedFacts } from "../../code/read/facts.ts";
import { isCallable, qualifierOf } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { type Comparison, lostNames, withoutDot } from "./comparison.ts";
import type { FormerImports } from "./imports.ts";
import { isMember, type Removal } from "./removals.ts";

export interface Loss {
  name: string;
  /** The file that had it. */
  path: string;
  /** Absent where the file only imported or exported the name. */
  removal: Removal | undefined;
}

type BeforeOrNow = "before" | "now";

export class Losses {
  readonly all: Loss[] = [];
  readonly #view: View;
  readonly #comparison: Comparison;
  readonly #byName: Map<string, Loss[]>;
  /** For a file that is gone, those that its imports lead to now. */
  readonly #replacements: Map<string, string[]>;

  constructor(view: View, comparison: Comparison, imports: FormerImports) {
    this.#view = view;
    this.#comparison = comparison;
    const { versions, removals, gone } = comparison;
    this.#replacements = new Map(imports.diverted.map(({ from, to }) => [from, to]));
    for (const removal of removals.flatMap((each) => this.#withMembers(each))) {
      const { name, path } = removal.definition;
      for (const each of [name, ...this.#accessorsOf(removal)]) this.all.push({ name: each, path, removal });
    }
    const defined = new Set(removals.map(({ definition }) => `${definition.path} ${definition.qualifiedName}`));
    const add = (path: string, names: Iterable<string>): void => {
      for (const name of new Set(names)) {
        if (!defined.has(`${path} ${name}`)) this.all.push({ name, path, removal: undefined });
      }
    };
    for (const [path, { before, after }] of versions) {
      if (!gone.has(path)) add(path, lostNames({ before, after }));
      // A package finds its files without an import, so one that moves or declares another may leave it.
      const mayHaveLeft = before.package !== undefined && before.package !== after.package;
      if (mayHaveLeft) add(path, before.definitions.flatMap(topLevelName));
    }
    for (const [path, [replacement = path]] of this.#replacements) {
      const stillOffered = new Set(replacement === path ? [] : this.#offeredBy([replacement], "now"));
      const lost = this.#offeredBy([path]).filter((name) => !stillOffered.has(name) && !defined.has(`${path} ${name}`));
      add(replacement, lost);
    }
    for (const { path, targets } of imports.stars) add(path, this.#offeredBy(targets));
    for (const { path, specifier, targets } of imports.dangling) {
      const deleted = targets.filter((target) => gone.has(target) && !gone.get(target));
      if (this.#surfaceOf(path)?.stars.includes(specifier)) add(path, this.#offeredBy(deleted));
    }
    this.#byName = Map.groupBy(this.all, ({ name }) => name);
  }

  /** The loss that explains why a lookup found nothing, if one does. */
  behind(missing: Missing): Loss | undefined {
    return this.#byName.get(missing.name)?.find((loss) => this.#wouldHaveFound(missing, loss));
  }

  /** Whether the lookup searched the place that had the name before the edits. */
  #wouldHaveFound({ name, types, paths, namespaces, holders, unresolved }: Missing, { path, removal }: Loss): boolean {
    if (holders) return removal !== undefined && holders.includes(qualifierOf(removal.definition));
    const facts = this.#factsOf(path);
    const isInNamespace = namespaces.some((each) => facts?.namespaces?.includes(each) ?? each === facts?.package);
    const rules = facts && rulesFor(facts);
    if (rules?.filesSeenBy && !(removal && needsOwner(removal))) {
      // A function that is not kept to its file can be called with no declaration in sight.
      const lost = removal?.definition;
      const isLinkable = lost?.kind === "function" && rules.restrictionOf?.(lost).level === 0;
      const isOfEnum = removal?.holder !== undefined && types.some((type) => wasMemberOf(type, removal));
      const isCallableUndeclared = isLinkable && isInNamespace && paths.length > 0;
      return paths.includes(path) || isOfEnum || isCallableUndeclared;
    }
    if (isInNamespace && listHasName(facts?.extensions, name)) return true;
    if (removal && isMember(removal)) return types.some((type) => wasMemberOf(type, removal));
    // Only a plain name is sought in a file as well.
    if (isInNamespace && paths.length > 0) return true;
    const home = this.#comparison.gone.get(path) ?? path;
    if (paths.includes(home) || paths.includes(path)) return true;
    const replacements = this.#replacements.get(path);
    if (replacements?.some((each) => paths.includes(each))) return true;
    const wasSoughtInFolder = paths.length + types.length === 0 && !unresolved;
    if (replacements?.length === 0 && wasSoughtInFolder) return true;
    const declared = facts?.package;
    return declared !== undefined && paths.some((other) => this.#factsOf(other)?.package === declared);
  }

  /** Of a name that a file defined at its top level. */
  removalFrom(paths: string[], name: string): Removal | undefined {
    const isIt = ({ path, removal }: Loss) => paths.includes(path) && removal?.definition.qualifiedName === name;
    return this.#byName.get(name)?.find(isIt)?.removal;
  }

  /** Before the edits. */
  #factsOf(path: string): ParsedFacts | undefined {
    const facts = this.#comparison.edits.get(path)?.before ?? this.#view.facts.get(path);
    return isParsed(facts) ? facts : undefined;
  }

  /** A type that is still written elsewhere has lost only the members of this part. */
  #withMembers(removal: Removal): Removal[] {
    const { definition: part } = removal;
    const facts = this.#factsOf(part.path);
    if (!facts || !rulesFor(facts).sought || isCallable(part)) return [removal];
    if (!this.#view.graph.named(part.name).some((each) => each.qualifiedName === part.qualifiedName)) return [removal];
    const members = this.#comparison.versions.get(part.path)?.before.definitions.filter(({ owner }) => owner === part);
    return (members ?? []).flatMap((definition) =>
      this.#withMembers({ definition, successor: undefined, holder: undefined }),
    );
  }

  /** The generated members that went with a field. */
  #accessorsOf({ definition, successor }: Removal): string[] {
    const facts = this.#comparison.edits.get(definition.path)?.before;
    if (!isParsed(facts)) return [];
    const { accessorsOf } = rulesFor(facts);
    const kept = (successor && accessorsOf?.(successor, facts)) ?? [];
    return accessorsOf?.(definition, facts).filter((name) => !kept.includes(name)) ?? [];
  }

  #surfaceOf(path: string, when: BeforeOrNow = "before"): Surface | undefined {
    const older = when === "before" ? this.#comparison.edits.get(path)?.before : undefined;
    const facts = older ?? this.#view.facts.get(path);
    return isParsed(facts) ? surfaceOf(path, facts) : undefined;
  }

  #offeredBy(modules: string[], when: BeforeOrNow = "before"): string[] {
    const reached = new Set(modules);
    const names: string[][] = [];
    for (const path of reached) {
      const surface = this.#surfaceOf(path, when);
      const all = [...(surface?.names ?? [])];
      const exported = all.filter((name) => name.startsWith("."));
      names.push(exported.length > 0 ? exported.map(withoutDot) : all);
      for (const star of surface?.stars ?? []) {
        for (const target of this.#view.graph.resolve(path, star) ?? []) reached.add(target);
      }
    }
    return names.flat();
  }
}

function topLevelName({ name, qualifiedName }: Definition): string[] {
  return name === qualifiedName ? [name] : [];
}

/** Where files see what they include, the name alone may mean a member of a namespace or of an enum. */
function needsOwner({ definition: { kind, owner } }: Removal): boolean {
  return owner ? kind !== "enum member" : kind === "method" || kind === "constructor";
}

/** Whether the removed member belonged to this type. One that is written outside of its type knows only the type's name. */
function wasMemberOf(type: Definition, { definition, holder }: Removal): boolean {
  if (definition.qualifiedName === `${type.name}.${definition.name}` && !holder) return true;
  return type.path === holder?.path && type.qualifiedName === holder.qualifiedName;
}
