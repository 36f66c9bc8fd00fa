/** The working tree against a commit, as git sees it. */
import { succeeded } from "../../process/runner.ts";
import { git, gitTopLevel } from "../../workspace/git.ts";
import type { View } from "../live/view.ts";

const MAX_DIFF_BYTES = 16 * 1024 * 1024;
/** Whatever the user's git is set to, this gives the one format that is read here. */
const PLAIN_DIFF =
  "diff -U0 --inter-hunk-context=0 --no-color --no-ext-diff --no-textconv --no-renames --relative --ignore-submodules --src-prefix=a/ --dst-prefix=b/";

export interface Hunk {
  /** The first line that it takes in the old and in the new text, or else the line that it stands before. */
  oldLine: number;
  newLine: number;
  removed: string[];
  added: string[];
}

export interface Diff {
  /** What the tree was compared with, in words. */
  base: string;
  hunks: Map<string, Hunk[]>;
  untracked: string[];
}

/** A base such as `main` counts from where this branch left it, so that what others did since is not taken for ours. */
export async function workingDiff(view: View, base: string | undefined): Promise<Diff> {
  const { root, session, signal } = view;
  if (!gitTopLevel(root))
    throw new Error("There is no diff, since this folder is not in a git repository. Give targets.");
  const attempt = async (...args: string[]) => git(session.runner, root, args, { signal, keepBytes: MAX_DIFF_BYTES });
  const run = async (...args: string[]): Promise<string> => {
    const outcome = await attempt(...args);
    signal.throwIfAborted();
    if (outcome.truncated) throw new Error("The diff is over the limit of 16 MiB. Give targets, or a nearer base.");
    if (!succeeded(outcome)) throw new Error(`git ${args[0]} failed: ${outcome.stderr.trim() || outcome.kind}`);
    return outcome.stdout;
  };
  const list = async (...flags: string[]): Promise<string[]> =>
    (await run("ls-files", "-z", "--others", "--exclude-standard", ...flags)).split("\0").filter(Boolean);

  const name = base?.trim() || "HEAD";
  const parsed = await attempt("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
  if (!succeeded(parsed)) {
    if (name !== "HEAD") throw new Error(`git knows no commit called ${name}.`);
    return { base: "an empty repository", hunks: new Map(), untracked: await list("--cached") };
  }
  const tip = parsed.stdout.trim();
  const commit = (name !== "HEAD" && (await attempt("merge-base", tip, "HEAD")).stdout.trim()) || tip;
  const [patch, untracked] = await Promise.all([run(...PLAIN_DIFF.split(" "), commit, "--"), list()]);
  return { base: commit === tip ? name : `the fork from ${name}`, hunks: hunksIn(patch), untracked };
}

function hunksIn(patch: string): Map<string, Hunk[]> {
  const files = new Map<string, Hunk[]>();
  let hunks: Hunk[] = [];
  for (const line of patch.split("\n")) {
    const hunk = hunks.at(-1);
    const range = /^@@ -(\d+)(,0\b)?\S* \+(\d+)(,0\b)?/.exec(line);
    if (line.startsWith("diff ")) hunks = [];
    else if (range) {
      const [oldLine, newLine] = [Number(range[1]) + (range[2] ? 1 : 0), Number(range[3]) + (range[4] ? 1 : 0)];
      hunks.push({ oldLine, newLine, removed: [], added: [] });
    } else if (hunk && line[0] === "-") hunk.removed.push(line.slice(1));
    else if (hunk && line[0] === "+") hunk.added.push(line.slice(1));
    else if (/^(?:---|\+\+\+) "?[ab]\//.test(line)) files.set(pathIn(line.slice(4)), hunks);
  }
  return files;
}

/** git ends a path that has a space with a tab, and quotes one that has a quote or a control character. */
function pathIn(header: string): string {
  const name = header.replace(/\t$/, "");
  if (!name.startsWith('"')) return name.slice(2);
  const escapes: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
  return name.slice(3, -1).replace(/\\(\d{3}|.)/g, (_, code: string) => {
    return code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code);
  });
}

/** The file as it was, which saves asking git for each file in turn. */
export function undo(lines: string[], hunks: Hunk[]): string {
  let next = 0;
  const pieces = hunks.flatMap(({ newLine, removed, added }) => {
    const kept = lines.slice(next, newLine - 1);
    next = newLine - 1 + added.length;
    return [kept, removed];
  });
  return [...pieces.flat(), ...lines.slice(next)].join("\n");
}
