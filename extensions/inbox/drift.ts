/** What has become of a block's lines in the working tree. */
import { linesOf, messageOf } from "../text.ts";
import { outputOf, type Repository } from "./repository.ts";
import { MAX_FILE_BYTES } from "./source.ts";
import type { CodeBlock } from "./wire.ts";

export type Drift =
  | { kind: "same" | "gone" }
  | { kind: "changed"; path: string }
  | { kind: "moved"; path: string; startLine: number }
  | { kind: "unknown"; reason: string };

/** A line of the file as it is now, with the number that it had at the commit, if it was there. */
interface Line {
  text: string;
  was?: number;
}

export async function driftOf(repository: Repository, block: CodeBlock, pinned: string[]): Promise<Drift> {
  try {
    let { path } = block;
    let patch = await wholeFilePatch(repository, block.sha, [path]);
    if (/^deleted file mode/m.test(patch)) {
      const renamed = await newName(repository, block);
      if (!renamed) return { kind: "gone" };
      patch = await wholeFilePatch(repository, block.sha, [path, renamed]);
      path = renamed;
    }
    const hunk = /^@@ .*\n/m.exec(patch);
    const startLine = hunk
      ? locate(linesNow(patch.slice(hunk.index + hunk[0].length)), block, pinned)
      : block.startLine;
    if (startLine === undefined) return { kind: "changed", path };
    return path === block.path && startLine === block.startLine ? { kind: "same" } : { kind: "moved", path, startLine };
  } catch (error) {
    return { kind: "unknown", reason: messageOf(error) };
  }
}

/** Plumbing, so that no diff setting, driver or colour of the user's changes what we read. */
async function wholeFilePatch({ git }: Repository, sha: string, paths: string[]): Promise<string> {
  const flags = ["--patch", "--text", "--find-renames", "--ignore-cr-at-eol", `--unified=${MAX_FILE_BYTES}`];
  return outputOf(await git(["diff-index", ...flags, sha, "--", ...paths], { keepBytes: 4 * MAX_FILE_BYTES }));
}

async function newName({ git }: Repository, { sha, path }: CodeBlock): Promise<string | undefined> {
  const args = ["diff-index", "--find-renames", "--diff-filter=R", "--name-status", "-z", sha, "--"];
  const fields = outputOf(await git(args, { keepBytes: MAX_FILE_BYTES })).split("\0");
  return fields.find((_, index) => index % 3 === 2 && fields[index - 1] === path);
}

function linesNow(hunk: string): Line[] {
  const lines: Line[] = [];
  let was = 0;
  for (const row of linesOf(hunk)) {
    const text = row.slice(row[1] === "\uFEFF" ? 2 : 1);
    if (row[0] === "+") lines.push({ text });
    else if (row[0] === "-") was++;
    else if (row[0] !== "\\") lines.push({ text, was: ++was });
  }
  return lines;
}

/**
 * Where the pinned text now starts. The run that git traces back to the block wins, then one that was written since.
 * A look-alike that stood elsewhere all along is not the block.
 */
function locate(lines: Line[], { startLine, endLine }: CodeBlock, pinned: string[]): number | undefined {
  let best: { start: number; score: number } | undefined;
  for (let index = 0; index < lines.length; index++) {
    if (!pinned.every((text, offset) => lines[index + offset]?.text === text)) continue;
    const run = lines.slice(index, index + pinned.length);
    const traced = run.filter(({ was = 0 }) => was >= startLine && was <= endLine).length;
    const score = traced + Number(index + 1 === startLine) + (run.some(({ was }) => !was) ? 0.5 : 0);
    if (score > (best?.score ?? 0)) best = { start: index + 1, score };
  }
  return best?.start;
}
