/** Which repository a folder's items belong to. Worked out from files, so that starting a session runs no git. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gitTopLevel } from "../workspace/git.ts";

export interface Place {
  /** The top of the working tree, or the folder itself without git. */
  top: string;
  hasGit: boolean;
  /** The same for every worktree of one repository. */
  home: string;
}

export function placeOf(cwd: string): Place {
  const top = gitTopLevel(cwd);
  if (!top) return { top: cwd, hasGit: false, home: cwd };
  const common = commonDirectory(top);
  // Naming `x/.git` by `x` lets a folder keep its items through `git init`.
  return { top, hasGit: true, home: basename(common) === ".git" ? dirname(common) : common };
}

function commonDirectory(top: string): string {
  const dotGit = join(top, ".git");
  const own = statSync(dotGit).isFile() ? follow(dotGit) : dotGit;
  const common = existsSync(join(own, "commondir")) ? follow(join(own, "commondir")) : own;
  return existsSync(common) ? realpathSync.native(common) : common;
}

function follow(pointer: string): string {
  return resolve(dirname(pointer), readFileSync(pointer, "utf8").replace(/^gitdir: |[\r\n]+$/g, ""));
}
