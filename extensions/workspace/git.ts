import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command, Outcome, Runner } from "../process/runner.ts";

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

export type GitOptions = Partial<Pick<Command, "budgetMs" | "keepBytes" | "env">> & {
  input?: string;
  signal?: AbortSignal;
};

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
