/** Finds a repository's folders, and runs git in it safely. */
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Command, Outcome, Runner } from "../process/runner.ts";
import { statOf } from "./stamp.ts";

/** The nearest folder at or above `folder` that is the top of a repository, a linked worktree or a submodule. */
export function gitTopLevel(folder: string): string | undefined {
  return ancestors(folder).find((each) => existsSync(join(each, ".git")));
}

/** `folder` itself, then each folder above it. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** `ancestors`, as far as the top of the repository if there is one. */
export function ancestorsInRepository(folder: string): string[] {
  const top = gitTopLevel(folder) ?? "";
  return ancestors(folder).filter((each) => each.length >= top.length);
}

/** Where a working tree has its index, and where the settings that it shares with its other worktrees. */
export function gitFoldersOf(top: string): { own: string; common: string } {
  const pointer = firstLineOf(join(top, ".git"));
  const own = resolve(top, pointer?.replace(/^gitdir:\s*/, "") ?? ".git");
  return { own, common: resolve(own, firstLineOf(join(own, "commondir")) ?? "") };
}

/** Git passes over a `.git` that is only a leftover. */
export function isRepository(top: string): boolean {
  return existsSync(join(gitFoldersOf(top).own, "HEAD"));
}

/** A submodule also has a `.git` file, but only a worktree shares the objects of another checkout. */
export function isLinkedWorktree(top: string): boolean {
  const { own, common } = gitFoldersOf(top);
  const wasPruned = basename(dirname(own)) === "worktrees" && basename(own) !== ".git" && !existsSync(own);
  return own !== common || wasPruned;
}

function firstLineOf(file: string): string | undefined {
  try {
    return statOf(file)?.isFile() ? readFileSync(file, "utf8").split("\n")[0]?.trim() : undefined;
  } catch {
    return undefined;
  }
}

export type GitOptions = Partial<Pick<Command, "budgetMs" | "keepBytes" | "env" | "encoding">> & {
  input?: string;
  signal?: AbortSignal;
};

/** A partial clone fetches whatever object it lacks unless told not to; older git knows only the second variable. */
export const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

/** A partial clone that lacks an object fails by saying that it could not reach its "promisor" remote. */
export function wantedToFetch({ stderr }: Outcome): boolean {
  return stderr.includes("promisor");
}

/** Runs git so that it never prompts, takes no optional lock, reads paths literally and starts no file monitor. */
export function git(runner: Runner, cwd: string, args: readonly string[], options: GitOptions = {}): Promise<Outcome> {
  const { signal, env, ...rest } = options;
  const fixed = [
    "--no-optional-locks",
    "--literal-pathspecs",
    "-c",
    "core.fsmonitor=false",
    "-c",
    "core.quotePath=false",
  ];
  return runner.run(
    {
      command: "git",
      args: [...fixed, ...args],
      cwd,
      env: { ...process.env, GIT_TERMINAL_PROMPT: "0", LC_ALL: "C", ...env },
      budgetMs: 30_000,
      ...rest,
    },
    signal,
  );
}

/** `git` on the working tree at `top` and no other, even where Pi runs in a hook, and with no network. */
export function localGit(runner: Runner, top: string, args: string[], options: GitOptions = {}): Promise<Outcome> {
  const here = {
    GIT_DIR: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_WORK_TREE: resolve(top),
    GIT_CEILING_DIRECTORIES: dirname(resolve(top)),
  };
  return git(runner, top, args, { ...options, env: { ...OFFLINE, ...here, ...options.env } });
}
