/** The files that a manifest may point at. */
import type { FileFacts } from "../read/facts.ts";
import { isWithin, ProjectFiles } from "../testing/project.ts";
import type { EntryPoint } from "./model.ts";

/** Like a `ProjectFiles`, it must not outlive one answer. */
export class Sources extends ProjectFiles {
  readonly #parsed: ReadonlyMap<string, FileFacts>;

  constructor(root: string, parsed: ReadonlyMap<string, FileFacts>) {
    super(root);
    this.#parsed = parsed;
  }

  /** The first of these paths that is a parsed file. */
  first(paths: string[]): string | undefined {
    return paths.find((path) => this.#parsed.has(path));
  }

  /** The parsed files below a folder, sorted. */
  below(folder: string): string[] {
    return this.memo.get("below", folder, () => [...this.#parsed.keys()].filter((it) => isWithin(folder, it)).sort());
  }

  /** An entry point at the first of these paths that is a parsed file. None if there is no such file. */
  entryPoint(kind: EntryPoint["kind"], name: string, paths: string[]): EntryPoint[] {
    const path = this.first(paths);
    return path === undefined ? [] : [{ kind, name, path }];
  }
}
