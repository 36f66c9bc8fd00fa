/** The files of the graph, with the few indexes and caches that linking needs. */

import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { realPathWithin } from "../../workspace/paths.ts";
import type { DefinitionRow } from "../read/facts.ts";
import { DEFINITION } from "../read/facts.ts";
import type { Scope } from "./code.ts";
import type { SourceFile } from "./file.ts";
import { byPlace } from "./lines.ts";
import { Memo } from "./memo.ts";
import { type Definition, isField } from "./model.ts";
import { NameIndex } from "./name-index.ts";
import { Unpacked } from "./unpacked.ts";

const namesIn = (list: string): string[] => list.split(" ").filter(Boolean);
const isDetached = (row: DefinitionRow): boolean => row[DEFINITION.qualifier] !== undefined;
const packageKeyOf = ({ facts }: SourceFile): string => `${facts.package} ${facts.namespaces}`;

export class Workspace {
  readonly files = new Map<string, SourceFile>();
  readonly manifests = new Set<string>();
  /** What follows from paths and manifests alone, and so outlives an edit. */
  readonly layout = new Memo();
  /** What follows from the code, and belongs to no one file's own `inferred`. */
  readonly inferred = new Memo();
  /** Like `inferred`, for results that hold no scope, binding or call, and so can outlive the unpacked code. */
  readonly answers = new Memo();
  readonly unpacked = new Unpacked();
  readonly defining = new NameIndex(({ definitions }) => definitions.map(([name]) => name));
  /** For the members that are written outside of their type. */
  readonly adding = new NameIndex(({ definitions }) => definitions.filter(isDetached).map(([name]) => name));
  readonly calling = new NameIndex(({ called }) => namesIn(called));
  readonly using = new NameIndex(({ used }) => namesIn(used));
  readonly extending = new NameIndex(({ extended }) => namesIn(extended));
  readonly renaming = new NameIndex(({ renames }) => renames.map(([original]) => original));
  readonly extensions = new NameIndex(({ extensions = "" }) => namesIn(extensions));
  readonly #indexes = [
    this.defining,
    this.adding,
    this.calling,
    this.using,
    this.extending,
    this.renaming,
    this.extensions,
  ];
  readonly #root: string;
  readonly #substitutes: ReadonlyMap<string, Uint8Array> | undefined;

  constructor(root: string, substitutes?: ReadonlyMap<string, Uint8Array>) {
    this.#root = root;
    this.#substitutes = substitutes;
  }

  set(path: string, file: SourceFile | undefined): void {
    const old = this.files.get(path);
    for (const index of this.#indexes) {
      if (old) index.remove(old);
      if (file) index.add(file);
    }
    if (old) this.unpacked.release(old);
    if (file) this.files.set(path, file);
    else this.files.delete(path);
    if (!old || !file || packageKeyOf(old) !== packageKeyOf(file)) this.layout.clear();
    this.#forget();
  }

  setManifest(path: string, present: boolean): void {
    if (present) this.manifests.add(path);
    else this.manifests.delete(path);
    this.layout.clear();
    this.#forget();
  }

  /** Any change drops all that follows from the code: a question links only what it needs, in milliseconds. */
  #forget(): void {
    this.answers.clear();
    this.inferred.clear();
    this.unpacked.forgetInferred();
  }

  /** Releases the unpacked code if there is too much of it. No inference may be under way. */
  trim(): void {
    if (!this.unpacked.isFull) return;
    this.unpacked.releaseAll();
    this.inferred.clear();
  }

  /** The files that define something of this name. */
  definers(name: string): readonly SourceFile[] {
    return this.defining.filesWith(name);
  }

  /** With `near`, only those that code in that file's language can call, and so no fields. */
  named(name: string, near?: SourceFile): Definition[] {
    return this.answers.get(`named ${near?.rules.family}`, name, () =>
      this.definers(name)
        .filter((file) => !near || file.rules.family === near.rules.family)
        .flatMap((file) => file.definitions.filter((definition) => definition.name === name))
        .filter((definition) => !near || !isField(definition))
        .sort(byPlace),
    );
  }

  scopeOf(definition: Definition): Scope | undefined {
    return this.files.get(definition.path)?.scopeOf(definition);
  }

  /** The files in each group, where `groupOf` depends only on what `layout` may. */
  grouped(topic: string, groupOf: (file: SourceFile) => string | undefined): Map<string | undefined, string[]> {
    return this.layout.get("groups", topic, () =>
      Map.groupBy(this.files.keys(), (path) => groupOf(this.files.get(path) as SourceFile)),
    );
  }

  /** The manifests with this file name. */
  manifestsNamed(name: string): string[] {
    return this.layout.get("manifests", name, () =>
      [...this.manifests].filter((path) => posix.basename(path) === name).sort(),
    );
  }

  /** A manifest's text; empty if it cannot be read or lies outside the root, by its path or through a link. */
  read(path: string): string {
    if (this.#substitutes?.has(path)) return new TextDecoder().decode(this.#substitutes.get(path));
    try {
      const file = realPathWithin(this.#root, path);
      return file ? new TextDecoder().decode(readFileSync(file)) : "";
    } catch {
      return "";
    }
  }
}

/** The folders around a path, nearest first. The root is ".". */
export function foldersAround(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? ["."] : [folder, ...foldersAround(folder)];
}
