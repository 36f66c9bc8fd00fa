/** Which folders around and inside a workspace have an index. */
import { sep } from "node:path";
import { listRepositories } from "../cgc/database.ts";
import type { Project } from "../parse/project.ts";
import { type LockOptions, withLock } from "../sync/lock.ts";
import { hasBaseline } from "../workspace/baseline.ts";
import { ancestorsInRepository, gitTopLevel } from "../workspace/git.ts";
import { TooManyFiles, tooWide } from "../workspace/listing.ts";
import { registered } from "../workspace/registry.ts";
import { workspaceFolder } from "../workspace/state.ts";

const knownTo = (stateDir: string) => (folder: string) => hasBaseline(workspaceFolder(stateDir, folder));

/** The folders to probe, nearest first: `cwd`, those above it whose index we know of, and the git top level. */
export function candidateRoots(stateDir: string, cwd: string): string[] {
  const top = gitTopLevel(cwd);
  return ancestorsInRepository(cwd).filter((folder) => folder === cwd || folder === top || knownTo(stateDir)(folder));
}

/** The best guess that needs no probe. */
export function likelyRoot(stateDir: string, cwd: string): string {
  return candidateRoots(stateDir, cwd).find(knownTo(stateDir)) ?? cwd;
}

/** The indexes inside this workspace. `complete` is false if the database could not be asked. */
export async function nestedIndexes(
  project: Project,
  turn: LockOptions,
): Promise<{ roots: string[]; complete: boolean }> {
  const stored = await withLock(project, turn, () => listRepositories(project.cgc, turn.signal).catch(() => undefined));
  turn.signal.throwIfAborted();
  const known = async (): Promise<string[]> =>
    (await registered(project.host.stateDir)).filter(({ folder }) => hasBaseline(folder)).map(({ root }) => root);
  const inside = (root: string): boolean => root.startsWith(project.root + sep);
  return { roots: (stored ?? (await known())).filter(inside).sort(), complete: stored !== undefined };
}

/** The number of files to index, or why this folder is too much to be taken for one project. */
export async function sizeUp(project: Project, signal: AbortSignal): Promise<number | string> {
  try {
    const limit = project.host.config.lifecycle.maxFiles;
    return tooWide(project.root) ?? (await project.scanner.count(await project.rules(), limit, signal));
  } catch (error) {
    if (error instanceof TooManyFiles) return error.message;
    throw error;
  }
}

/** Why this folder must not be indexed without a person's say, if there is a reason. */
export async function hazardOf(project: Project, turn: LockOptions): Promise<string | undefined> {
  const size = await sizeUp(project, turn.signal);
  if (typeof size === "string") return size;
  const { roots } = await nestedIndexes(project, turn);
  return roots.length > 0 ? `it lies around another index (${roots.join(", ")})` : undefined;
}
