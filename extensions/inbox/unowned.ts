/**
 * Matches a moved repository with an inbox folder that has no `owner` file, such as one of wire version 1.
 * Its code blocks name a repository and a commit, but every clone has those. So a folder is taken only by a
 * repository that is older than its items, and only if no other repository is found at the path it was named after.
 */
import { createReadStream, existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Session } from "../session.ts";
import { folderNameFor } from "../workspace/state.ts";
import { creationTimeMs } from "./owner.ts";
import { hasCommit, isForeign, openRepository } from "./repository.ts";
import { ItemStore } from "./store.ts";
import { type Worktree, worktreeOf } from "./worktree.ts";

/** Undefined if no folder matches, and also if several do, since the right one is then unknown. */
export async function matchByCommits(
  session: Session,
  worktree: Worktree,
  folders: string[],
): Promise<string | undefined> {
  const matching: string[] = [];
  for (const folder of folders) {
    // A folder that cannot be checked is left alone, and must not keep this repository's inbox from opening.
    if (await hasItemFrom(session, worktree, folder).catch(() => false)) matching.push(folder);
  }
  if (matching.length === 0) return undefined;

  const namesInUse = await folderNamesInUse(session, worktree);
  const abandoned = matching.filter((folder) => !namesInUse.has(basename(folder)));
  return abandoned.length === 1 ? abandoned[0] : undefined;
}

async function hasItemFrom({ runner }: Session, worktree: Worktree, folder: string): Promise<boolean> {
  const createdMs = creationTimeMs(worktree.top) ?? 0;
  const blocks = new ItemStore(folder)
    .list("all")
    .items.filter(({ postedAt }) => Date.parse(postedAt) >= createdMs)
    .flatMap((item) => item.blocks)
    .filter((block) => block.type === "code");
  if (blocks.length === 0) return false;

  const repository = await openRepository(runner, worktree, folder);
  const commits = blocks.filter((block) => !isForeign(repository, block)).flatMap(({ sha }) => sha ?? []);
  for (const sha of new Set(commits)) {
    if (await hasCommit(repository, sha)) return true;
  }
  return false;
}

/** A folder's name is a hash of a path, so paths can only be tried: this repository's neighbours, and Pi's history. */
async function folderNamesInUse({ agentDir }: Session, { repositoryPath }: Worktree): Promise<Set<string>> {
  const paths = [...(await childrenOf(dirname(repositoryPath))), ...(await pastSessionFolders(agentDir))];
  const repositories = paths
    .filter((path) => existsSync(path))
    .map(worktreeOf)
    .filter(({ hasGit }) => hasGit);
  return new Set(repositories.map((each) => folderNameFor(each.repositoryPath)));
}

/** Pi keeps one folder of sessions for each folder that it has run in. */
async function pastSessionFolders(agentDir: string): Promise<string[]> {
  const folders: string[] = [];
  for (const group of await childrenOf(join(agentDir, "sessions"))) {
    const file = (await childrenOf(group)).find((path) => path.endsWith(".jsonl"));
    const cwd = file && (await cwdOfSession(file).catch(() => undefined));
    if (cwd) folders.push(cwd);
  }
  return folders;
}

/** A session file can be large, and its first line has the folder. */
async function cwdOfSession(file: string): Promise<string | undefined> {
  const input = createReadStream(file);
  try {
    for await (const header of createInterface({ input })) return JSON.parse(header).cwd;
    return undefined;
  } finally {
    input.destroy();
  }
}

async function childrenOf(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.map((name) => join(folder, name));
}
