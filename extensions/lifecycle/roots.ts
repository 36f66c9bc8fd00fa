/** Which folders around and inside a workspace have an index. */
import { existsSync } from "node:fs";
import { sep } from "node:path";
import { listRepositories } from "../cgc/database.ts";
import { perRepoFolder } from "../cgc/environment.ts";
import { type LockOptions, withLock } from "../sync/lock.ts";
import type { Project } from "../sync/project.ts";
import { hasBaseline } from "../workspace/baseline.ts";
import { ancestorsInRepository, gitTopLevel } from "../workspace/git.ts";
import { TooManyFiles, whyTooBroad } from "../workspace/listing.ts";
import { registered } from "../workspace/registry.ts";
import { workspaceFolder } from "../workspace/state.ts";

function isKnown(stateDir: string, folder: string): boolean {
  return hasBaseline(workspaceFolder(stateDir, folder));
}

/** The best guess that needs no probe. */
export function likelyRoot(stateDir: string, cwd: string): string {
  return ancestorsInRepository(cwd).find((folder) => isKnown(stateDir, folder)) ?? cwd;
}

/** The folders around this one that are worth a probe, nearest first. */
export async function enclosingRoots(project: Project, options: LockOptions): Promise<string[]> {
  const top = gitTopLevel(project.root);
  const isLikely = (folder: string): boolean => folder === top || isKnown(project.host.stateDir, folder);
  const chain = ancestorsInRepository(project.root);
  const around = chain.slice(1);
  // Any other may have been indexed by hand, short of a home folder or a filesystem root.
  const firstTooWide = chain.findIndex(whyTooBroad);
  const others = chain.slice(1, firstTooWide < 0 ? undefined : firstTooWide).filter((folder) => !isLikely(folder));
  const indexed = others.length > 0 ? await mayHaveIndex(project, others, options) : [];
  return around.filter((folder) => isLikely(folder) || indexed.includes(folder));
}

/** The folders that may have an index, going by the database. One question to it costs less than a probe of each. */
async function mayHaveIndex(project: Project, folders: string[], options: LockOptions): Promise<string[]> {
  const { context } = project.cgc;
  const hasOwnDatabase = (folder: string): boolean => existsSync(perRepoFolder(folder, context) ?? "");
  if (perRepoFolder(project.root, context)) return folders.filter(hasOwnDatabase);
  const stored = await storedRoots(project, options);
  return stored ? folders.filter((folder) => stored.includes(folder)) : folders;
}

/** The roots of all the indexes in the database, or undefined if it cannot be asked. */
async function storedRoots(project: Project, options: LockOptions): Promise<string[] | undefined> {
  const roots = await withLock(project, options, ({ signal }) =>
    listRepositories(project.cgc, signal).catch(() => undefined),
  );
  options.signal.throwIfAborted();
  return roots;
}

/** The indexes inside this workspace. `complete` is false if the database could not be asked. */
export async function nestedIndexes(
  project: Project,
  options: LockOptions,
): Promise<{ roots: string[]; complete: boolean }> {
  const stored = await storedRoots(project, options);
  const known = async (): Promise<string[]> =>
    (await registered(project.host.stateDir)).filter(({ folder }) => hasBaseline(folder)).map(({ root }) => root);
  const inside = (root: string): boolean => root.startsWith(project.root + sep);
  return { roots: (stored ?? (await known())).filter(inside).sort(), complete: stored !== undefined };
}

/** The number of files to index, or why this folder is too much to be taken for one project. */
export async function countFilesToIndex(project: Project, signal: AbortSignal): Promise<number | string> {
  try {
    const limit = project.host.config.lifecycle.maxFiles;
    return whyTooBroad(project.root) ?? (await project.scanner.count(await project.rules(), limit, signal));
  } catch (error) {
    if (error instanceof TooManyFiles) return error.message;
    throw error;
  }
}

/** Why this folder must not be indexed without a confirmation, if there is a reason. */
export async function whyIndexNeedsConsent(project: Project, options: LockOptions): Promise<string | undefined> {
  const size = await countFilesToIndex(project, options.signal);
  if (typeof size === "string") return size;
  const { roots } = await nestedIndexes(project, options);
  return roots.length > 0 ? `it lies around another index (${roots.join(", ")})` : undefined;
}
