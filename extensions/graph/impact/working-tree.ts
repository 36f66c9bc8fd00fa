/** The questions that a diff asks git about one working tree. None runs a program that the repository names. */
import { type Outcome, succeeded } from "../../process/runner.ts";
import { type GitOptions, localGit, wantedToFetch } from "../../workspace/git.ts";
import type { View } from "../live/view.ts";
import { type FilePatch, readPatch } from "./patch.ts";

const MAX_DIFF_BYTES = 16 * 1024 * 1024;
const SYMLINK_MODE = "120000";
const SUBMODULE_MODE = "160000";
const LISTING = { keepBytes: 256 * 1024 * 1024 };
/** Decoding more at once would stall Pi. */
const BATCH_BYTES = 8 * 1024 * 1024;
/** Git would look into a submodule under that one's own settings, so each gets a `WorkingTree` of its own. */
const NOT_INSIDE_SUBMODULES = "--ignore-submodules=dirty";
/** Plumbing, which writes no index and heeds no setting of the user's, gives the one format that is read here. */
const PLAIN_DIFF = "--patch -U0 --no-ext-diff --no-textconv --no-renames".split(" ");

/** A commit against the working tree, or two commits. */
export type RevisionRange = [from: string] | [from: string, to: string];

interface RunOptions extends GitOptions {
  /** The commits whose files git has to read. */
  reads?: RevisionRange;
}

type GitContext = Pick<View, "session" | "signal">;

/** Paths count from the top. */
export class WorkingTree {
  readonly top: string;
  readonly #caller: GitContext;
  readonly #pathspec: string;
  #settings: string[] = [];

  private constructor(caller: GitContext, top: string, folder: string) {
    this.#caller = caller;
    this.top = top;
    this.#pathspec = folder || ".";
  }

  /** Only what lies in `folder` is looked at. */
  static async open(caller: GitContext, top: string, folder = ""): Promise<WorkingTree> {
    const tree = new WorkingTree(caller, top, folder);
    await tree.#run(["rev-parse"]); // Asked anything else, git may hide why it refuses a repository.
    tree.#settings = await tree.#withoutOwnFilters();
    return tree;
  }

  /** The object of this name, if there is one. */
  resolve(name: string): Promise<string | undefined> {
    return this.#runOrUndefined(["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
  }

  mergeBase(one: string, other: string): Promise<string | undefined> {
    return this.#runOrUndefined(["merge-base", one, other]);
  }

  /** What a first commit is compared with. */
  async emptyTree(): Promise<string> {
    return (await this.#run(["hash-object", "-t", "tree", "--stdin"])).trim();
  }

  async isShallow(): Promise<boolean> {
    return (await this.#runOrUndefined(["rev-parse", "--is-shallow-repository"])) === "true";
  }

  async patch(range: RevisionRange): Promise<Map<string, FilePatch>> {
    const args = [...diffOf(range), NOT_INSIDE_SUBMODULES, ...range, "--", this.#pathspec];
    return readPatch(await this.#run(args, { reads: range }));
  }

  /** With lines even for files that are marked as binary. */
  async textPatch(range: RevisionRange, paths: string[]): Promise<Map<string, FilePatch>> {
    const args = [...diffOf(range), "--text", ...range, "--", ...paths];
    return readPatch(paths.length > 0 ? await this.#run(args, { reads: range }) : "");
  }

  /** The files and submodules of a commit, without its links. */
  async entries(commit: string): Promise<{ path: string; object: string; isSubmodule: boolean }[]> {
    const listing = await this.#run(["ls-tree", "-r", "-z", commit, "--", this.#pathspec], listingOf(commit));
    return [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)/g)].flatMap(([, mode, object = "", path = ""]) =>
      mode === SYMLINK_MODE ? [] : { path, object, isSubmodule: mode === SUBMODULE_MODE },
    );
  }

  /** Some of them may differ only in their times. */
  async pathsDifferingFrom(commit: string): Promise<Set<string>> {
    const flags = ["--name-only", "-z", "--no-renames", NOT_INSIDE_SUBMODULES];
    const paths = await this.#run(["diff-index", ...flags, commit, "--", this.#pathspec], listingOf(commit));
    return new Set(paths.split("\0"));
  }

  /** The objects are `commit`'s. Where a partial clone lacks one, newer git leaves it out, and older git fails. */
  async blobs(commit: string, objects: string[], maxBytes: number): Promise<Map<string, Buffer | "too large">> {
    const found = new Map<string, Buffer | "too large">();
    const headers = await this.#run(["cat-file", "--batch-check"], { ...listingOf(commit), input: linesOf(objects) });
    const batches: { object: string; size: number }[][] = [];
    let room = 0;
    for (const [, object = "", digits] of headers.matchAll(/^(\w+) blob (\d+)$/gm)) {
      const size = Number(digits);
      if (size > maxBytes) {
        found.set(object, "too large");
        continue;
      }
      if (room <= 0) {
        batches.push([]);
        room = BATCH_BYTES;
      }
      room -= size;
      batches.at(-1)?.push({ object, size });
    }
    for (const batch of batches) {
      const input = linesOf(batch.map(({ object }) => object));
      const output = await this.#run(["cat-file", "--batch"], { ...LISTING, input, encoding: "latin1" });
      let end = -1;
      for (const { object, size } of batch) {
        const start = output.indexOf("\n", end + 1) + 1;
        end = start + size;
        found.set(object, Buffer.from(output.slice(start, end), "latin1"));
      }
    }
    return found;
  }

  /** All that `git status` shows. A folder that is untracked as a whole is one entry, which ends with `/`. */
  async status(): Promise<{ path: string; isUntracked: boolean }[]> {
    const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=normal", NOT_INSIDE_SUBMODULES];
    const entries = (await this.#run(["status", ...flags, "--", this.#pathspec])).split("\0").filter(Boolean);
    return entries.map((entry) => ({ path: entry.slice(3), isUntracked: entry.startsWith("??") }));
  }

  async submodules(): Promise<string[]> {
    const entries = await this.#run(["ls-files", "-z", "--stage", "--", this.#pathspec], LISTING);
    return [...new Set(entries.match(/(?<=(?:^|\0)160000 \w+ \d\t)[^\0]+/g))];
  }

  /** Git passes a changed file through its filter before it compares. The user's own filters, such as LFS, stay. */
  async #withoutOwnFilters(): Promise<string[]> {
    const found = await this.#runOrUndefined([
      "config",
      "-z",
      "--show-scope",
      "--name-only",
      "--get-regexp",
      "^filter\\.",
    ]);
    const names = new Set(found?.match(/(?<=(?:^|\0)(?:local|worktree)\0filter\.)[^\0]*(?=\.)/g));
    // A name with `=`, or with bytes that are not UTF-8, cannot be turned off by `-c`.
    const unswitchable = [...names].find((name) => /[=\uFFFD]/.test(name));
    if (unswitchable)
      throw new Error(`There is no diff, since git would run the filter ${unswitchable}. Give targets.`);
    const off = ["clean=", "process=", "required=false"];
    return [...names].flatMap((name) => off.flatMap((setting) => ["-c", `filter.${name}.${setting}`]));
  }

  /** Undefined where git's exit code says that there is none. */
  async #runOrUndefined(args: string[]): Promise<string | undefined> {
    const outcome = await this.#attempt(args);
    if (outcome.kind !== "exited") throw failure(args, outcome);
    return succeeded(outcome) ? outcome.stdout.trim() : undefined;
  }

  async #run(args: string[], { reads = ["HEAD"], ...options }: RunOptions = {}): Promise<string> {
    const outcome = await this.#attempt(args, options);
    if (!succeeded(outcome) && wantedToFetch(outcome)) throw notFetched(reads);
    if (outcome.truncated) throw new Error("The diff is over the limit of 16 MiB. Give targets, or a nearer base.");
    if (!succeeded(outcome)) throw failure(args, outcome);
    return outcome.stdout;
  }

  async #attempt(args: string[], options?: GitOptions): Promise<Outcome> {
    const { session, signal } = this.#caller;
    const outcome = await localGit(session.runner, this.top, [...this.#settings, ...args], {
      signal,
      keepBytes: MAX_DIFF_BYTES,
      ...options,
    });
    signal.throwIfAborted();
    return outcome;
  }
}

function diffOf(range: RevisionRange): string[] {
  return [...(range.length === 1 ? ["diff-index"] : ["diff-tree", "-r"]), ...PLAIN_DIFF];
}

function listingOf(commit: string): RunOptions {
  return { ...LISTING, reads: [commit] };
}

function linesOf(items: string[]): string {
  return items.map((item) => `${item}\n`).join("");
}

function failure([command]: string[], { stderr, kind }: Outcome): Error {
  return new Error(`git ${command} failed: ${stderr.trim() || kind}`);
}

function notFetched(range: RevisionRange): Error {
  const commits = range.map((commit) => commit.slice(0, 12)).join(" ");
  return new Error(
    `Run \`git diff --shortstat ${commits}\`, then ask again. That fetches the older files which this partial clone lacks.`,
  );
}
