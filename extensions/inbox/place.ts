/** Which repository a folder's items belong to. Worked out from files, so that starting a session runs no git. */

import { basename, dirname } from "node:path";
import { gitFoldersOf, gitTopLevel } from "../workspace/git.ts";
import { realPathOf } from "../workspace/paths.ts";

export interface Place {
  /** The top of the working tree, or the folder itself without git. */
  top: string;
  hasGit: boolean;
  /** The same for every worktree of one repository. */
  home: string;
  /** Git's name for a linked worktree, which a move does not change. Empty for the main one. */
  worktreeId: string;
}

export function placeOf(cwd: string): Place {
  const top = gitTopLevel(cwd);
  if (!top) return { top: cwd, hasGit: false, home: cwd, worktreeId: "" };
  const folders = gitFoldersOf(top);
  const common = realPathOf(folders.common);
  // Naming `x/.git` by `x` lets a folder keep its items through `git init`.
  const home = basename(common) === ".git" ? dirname(common) : common;
  return { top, hasGit: true, home, worktreeId: folders.own === folders.common ? "" : basename(folders.own) };
}
