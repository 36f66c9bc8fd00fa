/** Finds worktrees by reading git's files, so that starting a session does not have to run git. */
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gitFoldersOf, gitTopLevel } from "../workspace/git.ts";
import { realPathOf } from "../workspace/paths.ts";
import { statOf } from "../workspace/stamp.ts";
import type { Item } from "./wire.ts";

export interface Worktree {
  /** The top of the working tree, or the folder itself without git. */
  top: string;
  hasGit: boolean;
  /** The same for every worktree of one repository. */
  repositoryPath: string;
  /** Git's name for a linked worktree, which a move does not change. Empty for the main one. */
  worktreeId: string;
}

export function worktreeOf(cwd: string): Worktree {
  const top = gitTopLevel(cwd);
  if (!top) return { top: cwd, hasGit: false, repositoryPath: cwd, worktreeId: "" };
  const folders = gitFoldersOf(top);
  const common = realPathOf(folders.common);
  // Naming `x/.git` by `x` lets a folder keep its items through `git init`.
  const repositoryPath = basename(common) === ".git" ? dirname(common) : common;
  const isLinked = folders.own !== folders.common;
  return { top, hasGit: true, repositoryPath, worktreeId: isLinked ? basename(folders.own) : "" };
}

/** The worktree in which an item was posted, wherever it is now. Undefined if it is gone, or the item does not say. */
export function findOriginWorktree(current: Worktree, { origin, postedAt }: Item): Worktree | undefined {
  if (!origin) return undefined;
  const isOrigin = (worktree: Worktree): boolean =>
    worktree.repositoryPath === current.repositoryPath &&
    worktree.worktreeId === origin.worktreeId &&
    !wasAddedAfter(worktree, postedAt);
  return [current.top, origin.worktree, pathKnownToGit(current, origin.worktreeId)]
    .filter((path) => path !== undefined)
    .filter((path) => existsSync(path))
    .map(worktreeOf)
    .find(isOrigin);
}

/** Git gives a removed worktree's name to the next one whose folder is called the same. */
function wasAddedAfter({ top }: Worktree, time: string): boolean {
  const writtenWhenAdded = statOf(join(gitFoldersOf(top).own, "commondir"));
  return writtenWhenAdded !== undefined && writtenWhenAdded.mtimeMs > Date.parse(time);
}

function pathKnownToGit(current: Worktree, worktreeId: string): string | undefined {
  if (worktreeId === "") return current.repositoryPath;
  const folder = join(gitFoldersOf(current.top).common, "worktrees", worktreeId);
  const pointer = join(folder, "gitdir");
  return existsSync(pointer) ? dirname(resolve(folder, readFileSync(pointer, "utf8").trim())) : undefined;
}
