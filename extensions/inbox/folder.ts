/** Finds a repository's inbox folder, also after the repository has moved. Nothing is written into the repository. */
import { existsSync } from "node:fs";
import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { lazy } from "../lazy.ts";
import type { Session } from "../session.ts";
import { folderNameFor } from "../workspace/state.ts";
import { hasMovedTo, readOwner } from "./owner.ts";
import type { Worktree } from "./worktree.ts";

export async function findFolder(session: Session, worktree: Worktree): Promise<string> {
  const inboxes = join(session.stateDir, "inbox");
  const folder = join(inboxes, folderNameFor(worktree.repositoryPath));
  if (existsSync(folder)) return folder;

  const names = await readdir(inboxes).catch(() => []);
  const candidates = names.map((name) => join(inboxes, name));
  const formerFolder = await findFormerFolder(session, worktree, candidates);
  if (!formerFolder) return folder;
  try {
    await rename(formerFolder, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error; // Otherwise another session got there first.
  }
  return folder;
}

/** The folder that this repository's inbox had before the repository moved. */
async function findFormerFolder(session: Session, worktree: Worktree, folders: string[]): Promise<string | undefined> {
  const unowned: string[] = [];
  for (const folder of folders) {
    const owner = readOwner(folder);
    if (!owner) unowned.push(folder);
    else if (hasMovedTo(owner, worktree.repositoryPath)) return folder;
  }
  if (unowned.length === 0 || !worktree.hasGit) return undefined;
  const { matchByCommits } = await lazy(() => import("./unowned.ts"));
  return matchByCommits(session, worktree, unowned);
}
