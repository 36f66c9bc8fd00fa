/** The workspace's repository as it is now: the names it goes by, and questions that are put to git inside it. */
import { basename, join } from "node:path";
import { type Outcome, type Runner, succeeded } from "../process/runner.ts";
import { messageOf } from "../text.ts";
import { type GitOptions, localGit, wantedToFetch } from "../workspace/git.ts";
import { outputOf } from "./git-output.ts";
import { type GitRemote, isSameName, readRemotes } from "./remotes.ts";
import { type CodeBlock, LIMITS } from "./wire.ts";
import type { Worktree } from "./worktree.ts";

export interface GitRepository extends Worktree {
  runner: Runner;
  /** The folder of the inbox's own git store. */
  snapshots: string;
  remotes: GitRemote[];
  /** What a code block's `repo` may be, the best first. */
  names: string[];
  /** Why git cannot read the repository, if it cannot. */
  problem?: string;
  /** Makes no network call, unless its `env` allows one. */
  git(args: string[], options?: GitOptions): Promise<Outcome>;
}

export async function openRepository(runner: Runner, worktree: Worktree, inboxFolder: string): Promise<GitRepository> {
  const git: GitRepository["git"] = (args, options) =>
    localGit(runner, worktree.top, ["--no-replace-objects", ...args], options);
  const common = { ...worktree, runner, git, snapshots: join(inboxFolder, "snapshots.git") };
  try {
    const remotes = worktree.hasGit ? await readRemotes(git) : [];
    const names = remotes.length > 0 ? remotes.map(({ repo }) => repo) : localNames(worktree);
    return { ...common, remotes, names: [...new Set(names)] };
  } catch (error) {
    return { ...common, remotes: [], names: [], problem: messageOf(error) };
  }
}

/** A repository with no remote is named after its folder. A linked worktree also goes by its own folder's name. */
function localNames({ repositoryPath, top }: Worktree): string[] {
  return [repositoryPath, top].map((folder) => `local/${basename(folder) || "root"}`.slice(0, LIMITS.repo));
}

export function hasName({ names }: GitRepository, repo: string): boolean {
  return names.some((name) => isSameName(name, repo));
}

/** Whether the block names another repository. A `local/` name may differ, since a move changes it. */
export function isForeign(repository: GitRepository, { repo }: CodeBlock): boolean {
  if (!repo || hasName(repository, repo)) return false;
  const areBothLocal = repo.startsWith("local/") && repository.remotes.length === 0;
  return !areBothLocal;
}

/** Undefined without git, and before the first commit. */
export async function headOf({ hasGit, git }: GitRepository): Promise<string | undefined> {
  if (!hasGit) return undefined;
  const head = await git(["rev-parse", "--verify", "--quiet", "HEAD"]);
  return succeeded(head) ? head.stdout.trim() : undefined;
}

export async function hasCommit({ git }: GitRepository, sha: string): Promise<boolean> {
  const outcome = await git(["cat-file", "--batch-check=%(objecttype)"], { input: `${sha}\n` });
  return !wantedToFetch(outcome) && outputOf(outcome).trim() === "commit";
}

/** Whether a remote branch had the commit at the last fetch or push. */
export async function isPushed({ git }: GitRepository, sha: string): Promise<boolean> {
  const branches = await git(["for-each-ref", "--count=1", `--contains=${sha}`, "refs/remotes"]);
  return succeeded(branches) && branches.stdout !== "";
}

export async function usesSha256({ git }: GitRepository): Promise<boolean> {
  const format = await git(["rev-parse", "--show-object-format"]);
  return format.stdout.trim() === "sha256";
}

/** Undefined without git, and on a detached HEAD. */
export async function branchOf({ hasGit, git }: GitRepository): Promise<string | undefined> {
  if (!hasGit) return undefined;
  const branch = await git(["symbolic-ref", "--quiet", "--short", "HEAD"]);
  return succeeded(branch) ? branch.stdout.trim() : undefined;
}
