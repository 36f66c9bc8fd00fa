/** The questions that a diff asks git about one working tree. None runs a program that the repository names. */
import { type Outcome, succeeded } from "../../process/runner.ts";
import { localGit } from "../../workspace/git.ts";
import type { View } from "../live/view.ts";
import { type FilePatch, readPatch } from "./patch.ts";

const MAX_DIFF_BYTES = 16 * 1024 * 1024;
const MAX_LISTING_BYTES = 256 * 1024 * 1024;
/** Git would look into a submodule under that one's own settings, so each gets a `WorkingTree` of its own. */
const NOT_INSIDE_SUBMODULES = "--ignore-submodules=dirty";
/** Plumbing, which writes no index and heeds no setting of the user's, gives the one format that is read here. */
const PLAIN_DIFF = "diff-index --patch -U0 --no-ext-diff --no-textconv --no-renames".split(" ");

type Caller = Pick<View, "session" | "signal">;

/** Paths count from the top. */
export class WorkingTree {
  readonly top: string;
  readonly #caller: Caller;
  readonly #pathspec: string;
  #settings: string[] = [];

  private constructor(caller: Caller, top: string, folder: string) {
    this.#caller = caller;
    this.top = top;
    this.#pathspec = folder || ".";
  }

  /** Only what lies in `folder` is looked at. */
  static async open(caller: Caller, top: string, folder = ""): Promise<WorkingTree> {
    const tree = new WorkingTree(caller, top, folder);
    await tree.#run(["rev-parse"]); // Asked anything else, git may hide why it refuses a repository.
    tree.#settings = await tree.#withoutOwnFilters();
    return tree;
  }

  /** The object of this name, if there is one. */
  resolve(name: string): Promise<string | undefined> {
    return this.#answer(["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
  }

  mergeBase(commit: string): Promise<string | undefined> {
    return this.#answer(["merge-base", commit, "HEAD"]);
  }

  async isShallow(): Promise<boolean> {
    return (await this.#answer(["rev-parse", "--is-shallow-repository"])) === "true";
  }

  async patch(commit: string): Promise<Map<string, FilePatch>> {
    return readPatch(await this.#run([...PLAIN_DIFF, NOT_INSIDE_SUBMODULES, commit, "--", this.#pathspec]));
  }

  /** With lines even for files that are marked as binary. */
  async textPatch(commit: string, paths: string[]): Promise<Map<string, FilePatch>> {
    return readPatch(paths.length > 0 ? await this.#run([...PLAIN_DIFF, "--text", commit, "--", ...paths]) : "");
  }

  /** All that `git status` shows. A folder that is untracked as a whole is one entry, which ends with `/`. */
  async status(): Promise<{ path: string; isUntracked: boolean }[]> {
    const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=normal", NOT_INSIDE_SUBMODULES];
    const entries = (await this.#run(["status", ...flags, "--", this.#pathspec])).split("\0").filter(Boolean);
    return entries.map((entry) => ({ path: entry.slice(3), isUntracked: entry.startsWith("??") }));
  }

  async submodules(): Promise<string[]> {
    const entries = await this.#run(["ls-files", "-z", "--stage", "--", this.#pathspec], MAX_LISTING_BYTES);
    return [...new Set(entries.match(/(?<=(?:^|\0)160000 \w+ \d\t)[^\0]+/g))];
  }

  /** Git passes a changed file through its filter before it compares. The user's own filters, such as LFS, stay. */
  async #withoutOwnFilters(): Promise<string[]> {
    const found = await this.#answer(["config", "-z", "--show-scope", "--name-only", "--get-regexp", "^filter\\."]);
    const names = new Set(found?.match(/(?<=(?:^|\0)(?:local|worktree)\0filter\.)[^\0]*(?=\.)/g));
    const unspeakable = [...names].find((name) => /[=\uFFFD]/.test(name));
    if (unspeakable) throw new Error(`There is no diff, since git would run the filter ${unspeakable}. Give targets.`);
    const off = ["clean=", "process=", "required=false"];
    return [...names].flatMap((name) => off.flatMap((setting) => ["-c", `filter.${name}.${setting}`]));
  }

  /** Undefined where git's exit code says that there is none. */
  async #answer(args: string[]): Promise<string | undefined> {
    const outcome = await this.#attempt(args, MAX_DIFF_BYTES);
    if (outcome.kind !== "exited") throw failure(args, outcome);
    return succeeded(outcome) ? outcome.stdout.trim() : undefined;
  }

  async #run(args: string[], keepBytes = MAX_DIFF_BYTES): Promise<string> {
    const outcome = await this.#attempt(args, keepBytes);
    if (outcome.truncated) throw new Error("The diff is over the limit of 16 MiB. Give targets, or a nearer base.");
    if (!succeeded(outcome)) throw failure(args, outcome);
    return outcome.stdout;
  }

  async #attempt(args: string[], keepBytes: number): Promise<Outcome> {
    const { session, signal } = this.#caller;
    const outcome = await localGit(session.runner, this.top, [...this.#settings, ...args], { signal, keepBytes });
    signal.throwIfAborted();
    return outcome;
  }
}

function failure([command]: string[], { stderr, kind }: Outcome): Error {
  return new Error(`git ${command} failed: ${stderr.trim() || kind}`);
}
