/** The files of the graph, with the few indexes and caches that linking needs. */
import { readFileSync, realpathSync } from "node:fs";
import { join, posix, sep } from "node:path";
import type { Scope, SourceFile } from "./file.ts";
import type { Definition } from "./model.ts";

/** Results that are all dropped together. */
class Memo {
  readonly #tables = new Map<unknown, Map<unknown, unknown>>();

  table<K, V>(topic: unknown): Map<K, V> {
    let table = this.#tables.get(topic);
    if (!table) {
      table = new Map();
      this.#tables.set(topic, table);
    }
    return table as Map<K, V>;
  }

  get<V>(topic: string, key: unknown, compute: () => V): V {
    const table = this.table<unknown, V>(topic);
    if (!table.has(key)) table.set(key, compute());
    return table.get(key) as V;
  }

  clear(): void {
    this.#tables.clear();
  }
}

export class Workspace {
  readonly files = new Map<string, SourceFile>();
  readonly manifests = new Set<string>();
  /** What follows from paths and manifests alone, and so outlives an edit. */
  readonly layout = new Memo();
  /** What follows from the code. Any change drops all of it: a question links only what it needs, in milliseconds. */
  readonly inferred = new Memo();
  readonly #root: string;
  readonly #definers = new Map<string, SourceFile[]>();

  constructor(root: string) {
    this.#root = root;
  }

  set(path: string, file: SourceFile | undefined): void {
    const old = this.files.get(path);
    for (const [name] of old?.facts.definitions ?? []) {
      const others = this.definers(name).filter((definer) => definer !== old);
      if (others.length > 0) this.#definers.set(name, others);
      else this.#definers.delete(name);
    }
    if (file) {
      this.files.set(path, file);
      for (const [name] of file.facts.definitions) {
        const definers = this.#definers.get(name);
        if (!definers) this.#definers.set(name, [file]);
        else if (definers.at(-1) !== file) definers.push(file);
      }
    } else this.files.delete(path);
    if (!old || !file || old.facts.package !== file.facts.package) this.layout.clear();
    this.inferred.clear();
  }

  setManifest(path: string, present: boolean): void {
    if (present) this.manifests.add(path);
    else this.manifests.delete(path);
    this.layout.clear();
    this.inferred.clear();
  }

  names(): Iterable<string> {
    return this.#definers.keys();
  }

  /** The files that define something of this name. */
  definers(name: string): SourceFile[] {
    return this.#definers.get(name) ?? [];
  }

  /** With `near`, only those that code in that file's language can call. */
  named(name: string, near?: SourceFile): Definition[] {
    return this.inferred.get(`named ${near?.rules.family}`, name, () =>
      this.definers(name)
        .filter((file) => !near || file.rules.family === near.rules.family)
        .flatMap((file) => file.definitions.filter((definition) => definition.name === name))
        .sort(byPlace),
    );
  }

  scopeOf(definition: Definition): Scope | undefined {
    return this.files.get(definition.path)?.scopeOf(definition);
  }

  /** The files whose `called` or `extended` names hold one of these. */
  mentioning(list: "called" | "extended", names: Iterable<string>): SourceFile[] {
    const words = [...names].map((name) => ` ${name} `);
    return [...this.files.values()].filter(({ facts }) => words.some((word) => facts[list].includes(word)));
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
    try {
      const real = realpathSync(join(this.#root, path));
      return real.startsWith(realpathSync(this.#root) + sep) ? new TextDecoder().decode(readFileSync(real)) : "";
    } catch {
      return "";
    }
  }
}

export function byPlace(a: { path: string; line: number }, b: { path: string; line: number }): number {
  return a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1;
}

/** The folders around a path, nearest first. The root is ".". */
export function foldersAround(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? ["."] : [folder, ...foldersAround(folder)];
}
