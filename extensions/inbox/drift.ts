/** What has become of a block's lines in the working tree. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { succeeded } from "../process/runner.ts";
import { messageOf } from "../text.ts";
import { outputOf, type Repository, reasonOf } from "./repository.ts";
import { isolatedGit } from "./snapshots.ts";
import { MAX_FILE_BYTES, readWorkingFile } from "./source.ts";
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

/** `posted` is the whole file as the card has it. */
export async function driftOf(repository: Repository, block: CodeBlock, posted: string[]): Promise<Drift> {
  try {
    let { path } = block;
    let now = await readWorkingFile(repository, path);
    if (now.kind === "no-file" && repository.hasGit) {
      if (await isLeftOut(repository, path))
        return { kind: "unknown", reason: "the sparse checkout leaves the file out" };
      path = (await newName(repository, block)) ?? path;
      now = await readWorkingFile(repository, path);
    }
    if (now.kind === "no-file") return { kind: "gone" };
    if (now.kind !== "text") return { kind: "unknown", reason: "the file is now binary or over 5 MB" };
    const pinned = posted.slice(block.startLine - 1, block.endLine);
    const startLine = isDeepStrictEqual(posted, now.lines)
      ? block.startLine
      : locate(linesNow(await wholeFileHunk(repository, posted, now.lines)), block, pinned);
    if (startLine === undefined) return { kind: "changed", path };
    return path === block.path && startLine === block.startLine ? { kind: "same" } : { kind: "moved", path, startLine };
  } catch (error) {
    return { kind: "unknown", reason: messageOf(error) };
  }
}

/** Compares two copies outside the repository, where none of its filters, drivers or settings applies. */
async function wholeFileHunk({ runner }: Repository, before: string[], after: string[]): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "pi-cgc-inbox-"));
  try {
    await writeFile(join(folder, "before"), `${before.join("\n")}\n`);
    await writeFile(join(folder, "after"), `${after.join("\n")}\n`);
    const args = ["diff", "--no-index", "--text", `--unified=${MAX_FILE_BYTES}`, "before", "after"];
    const outcome = await isolatedGit(runner, folder, args, { keepBytes: 4 * MAX_FILE_BYTES });
    const header = /^@@ .*\n/m.exec(outcome.stdout);
    if (!header || outcome.truncated || outcome.kind !== "exited") throw new Error(reasonOf(outcome));
    return outcome.stdout.slice(header.index + header[0].length);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function isLeftOut({ git }: Repository, path: string): Promise<boolean> {
  return outputOf(await git(["ls-files", "-t", "--", path])).startsWith("S ");
}

/** From the index, so that git reads no working file. A commit that is no longer there gives no name. */
async function newName({ git }: Repository, { sha, base, path }: CodeBlock): Promise<string | undefined> {
  const flags = ["--cached", "--find-renames", "--diff-filter=R", "--name-status", "-z"];
  const renames = await git(["diff-index", ...flags, sha ?? base ?? "HEAD", "--"], { keepBytes: MAX_FILE_BYTES });
  const fields = succeeded(renames) ? outputOf(renames).split("\0") : [];
  return fields.find((_, index) => index % 3 === 2 && fields[index - 1] === path);
}

function linesNow(hunk: string): Line[] {
  const lines: Line[] = [];
  let was = 0;
  for (const row of hunk.split("\n").slice(0, -1)) {
    const text = row.slice(1);
    if (row[0] === "+") lines.push({ text });
    else if (row[0] === "-") was++;
    else lines.push({ text, was: ++was });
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
