/** A private home, agent folder and repositories for one test. Nothing in it can reach the developer's own. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const PROJECT = resolve(import.meta.dirname, "../..");
export const NODE = join(PROJECT, "node_modules/node/bin/node");
export const CGC = join(PROJECT, ".venv/bin/cgc");
export const PYTHON = join(PROJECT, ".venv/bin/python");

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function git(cwd: string, ...args: string[]): string {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "init.defaultBranch=main"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits everything and returns the commit. */
export function commit(repo: string, message = "change"): string {
  git(repo, "add", "-A");
  git(repo, "commit", "-q", "--allow-empty", "-m", message);
  return git(repo, "rev-parse", "HEAD");
}

/** Polls until `check` gives a truthy value. */
export async function until<T>(what: string, check: () => T | Promise<T>, ms = 90_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(50)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out after ${ms} ms while waiting for ${what}`);
}

/** Use as `await using box = new Sandbox()`: what was started in it is stopped, and its files are removed. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "pi-cgc-")));
  readonly home = join(this.root, "home");
  readonly agentDir = join(this.root, "agent");
  /** The whole environment of what runs here. Node 22 and the real cgc are on its PATH. */
  readonly env: Record<string, string> = {
    PATH: [dirname(NODE), dirname(CGC), "/usr/local/bin", "/usr/bin", "/bin"].join(delimiter),
    HOME: this.home,
    // Shared, because Pi keeps compiled extensions there and compiling them anew costs seconds.
    TMPDIR: tmpdir(),
    LANG: "C.UTF-8",
    PI_CODING_AGENT_DIR: this.agentDir,
    PI_OFFLINE: "1",
    // cgc's own default depends on the version of Python, and tests must not.
    DEFAULT_DATABASE: "kuzudb",
    // Tests share the cores, and a probe that merely ran slowly must not count as inconclusive.
    CGC_BUDGETS_VERSION_SECONDS: "90",
    CGC_BUDGETS_STATS_SECONDS: "90",
    // Nor must a sync that ran slowly hold back the next.
    CGC_LIFECYCLE_SYNC_PERCENT: "100",
    // It loads the graph's code into every Pi that has a run, so only the graph's own tests have it on.
    ...(process.env.NODE_ENV === "test" && { CGC_GRAPH_CHECK: "off" }),
    // Makes cgc start three times sooner. The benchmark, the demo and the soak script leave cgc exactly as it is.
    ...(process.env.NODE_ENV === "test" && { PYTHONPATH: join(import.meta.dirname, "python") }),
  };
  readonly #cleanups: (() => unknown)[] = [];

  constructor() {
    for (const folder of [this.home, this.agentDir]) mkdirSync(folder);
  }

  /** A plain folder with these files. */
  folder(name: string, files: Files = {}): string {
    const folder = join(this.root, name);
    mkdirSync(folder, { recursive: true });
    writeFiles(folder, files);
    return folder;
  }

  /** A git repository with these files in one commit. */
  repo(name: string, files: Files = {}): string {
    const repo = this.folder(name, files);
    git(repo, "init", "-q");
    commit(repo, "start");
    return repo;
  }

  /** Writes the user's own `cgc.json`. */
  configure(config: object): void {
    writeFiles(this.agentDir, { "cgc.json": JSON.stringify(config) });
  }

  defer(cleanup: () => unknown): void {
    this.#cleanups.unshift(cleanup);
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0)) await cleanup();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
