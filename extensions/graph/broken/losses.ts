/** The names that files and types had before some edits and have no more. A use is broken if it seeks one of them. */
import type { Definition, Missing } from "../../code/link/model.ts";
import { type Surface, surfaceOf } from "../../code/link/surface.ts";
import { failedToParse } from "../../code/read/facts.ts";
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

export class Losses {
  readonly all: Loss[] = [];
  readonly #view: View;
  readonly #comparison: Comparison;
  readonly #byName: Map<string, Loss[]>;

  constructor(view: View, comparison: Comparison, imports: FormerImports) {
    this.#view = view;
    this.#comparison = comparison;
    const { versions, removals, gone } = comparison;
    for (const removal of removals) {
      this.all.push({ name: removal.definition.name, path: removal.definition.path, removal });
    }
    const defined = new Set(removals.map(({ definition }) => `${definition.path} ${definition.qualifiedName}`));
    const add = (path: string, names: Iterable<string>): void => {
      for (const name of new Set(names)) {
        if (!defined.has(`${path} ${name}`)) this.all.push({ name, path, removal: undefined });
      }
    };
    for (const [path, { before, after }] of versions) {
      if (!gone.has(path)) add(path, lostNames({ before, after }));
      // A package finds its files without an import, so one that moves may leave it.
      else if (this.#packageOf(path) !== undefined) add(path, before.definitions.flatMap(topLevelName));
    }
    for (const { path, targets } of imports.stars) add(path, this.#offeredBy(targets));
    for (const { path, specifier, targets } of imports.dangling) {
      const deleted = targets.filter((target) => gone.has(target) && !gone.get(target));
      if (this.#surfaceOf(path)?.stars.includes(specifier)) add(path, this.#offeredBy(deleted));
    }
    this.#byName = Map.groupBy(this.all, ({ name }) => name);
  }

  /** The loss that a search ran into, if it ran into one. */
  behind({ name, types, paths }: Missing): Loss | undefined {
    return this.#byName.get(name)?.find(({ path, removal }) => {
      if (removal && isMember(removal)) return types.some((type) => held(type, removal));
      const home = this.#comparison.gone.get(path) ?? path;
      if (paths.includes(home) || paths.includes(path)) return true;
      const declared = this.#packageOf(path);
      return declared !== undefined && paths.some((other) => this.#packageOf(other) === declared);
    });
  }

  /** Of a name that a file defined at its top level. */
  removalFrom(paths: string[], name: string): Removal | undefined {
    const isIt = ({ path, removal }: Loss) => paths.includes(path) && removal?.definition.qualifiedName === name;
    return this.#byName.get(name)?.find(isIt)?.removal;
  }

  #packageOf(path: string): string | undefined {
    const facts = this.#comparison.edits.get(path)?.before ?? this.#view.facts.get(path);
    return facts && !failedToParse(facts) ? facts.package : undefined;
  }

  /** As it was. */
  #surfaceOf(path: string): Surface | undefined {
    const facts = this.#comparison.edits.get(path)?.before ?? this.#view.facts.get(path);
    return facts && !failedToParse(facts) ? surfaceOf(path, facts) : undefined;
  }

  #offeredBy(modules: string[]): string[] {
    const reached = new Set(modules);
    const names: string[][] = [];
    for (const path of reached) {
      const surface = this.#surfaceOf(path);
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

/** A member that is written outside of its type knows only that type's name. */
function held(type: Definition, { definition, holder }: Removal): boolean {
  if (definition.qualifiedName === `${type.name}.${definition.name}` && !holder) return true;
  return type.path === holder?.path && type.qualifiedName === holder.qualifiedName;
}
