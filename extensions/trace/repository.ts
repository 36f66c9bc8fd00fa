/** The folder that everything a trace runs or shows must lie in. */

import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ancestors, gitTopLevel } from "../workspace/git.ts";
import { pathWithin } from "../workspace/paths.ts";

export class TracedRepository {
  readonly root: string;
  /** The session's folder, as a real path. */
  readonly cwd: string;

  constructor(cwd: string) {
    this.cwd = cwd;
    this.root = gitTopLevel(cwd) ?? cwd;
  }

  /** The nearest folder with a `package.json`, at or above the session's. */
  get nearestPackage(): string | undefined {
    return this.upFrom(this.cwd).find((folder) => existsSync(join(folder, "package.json")));
  }

  upFrom(folder: string): string[] {
    return ancestors(folder).filter((each) => this.contains(each));
  }

  contains(path: string): boolean {
    return pathWithin(this.root, path) !== undefined;
  }

  /** The repository's own code, as opposed to its dependencies'. */
  owns(path: string): boolean {
    return this.contains(path) && !relative(this.root, path).split(sep).includes("node_modules");
  }

  /** A path as the model would pass it to Pi's `read`. */
  show(path: string): string {
    return relative(this.cwd, path).replaceAll(sep, "/") || ".";
  }

  showPlace({ file, line }: { file: string; line: number }): string {
    return `${this.show(file)}:${line}`;
  }
}
