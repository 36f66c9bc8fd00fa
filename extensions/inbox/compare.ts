/** Compares a code block's lines with the working tree. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { succeeded } from "../process/runner.ts";
import { messageOf } from "../text.ts";
import { failureReason, outputOf } from "./git-output.ts";
import type { GitRepository } from "./repository.ts";
import { isolatedGit } from "./snapshots.ts";
import type { CodeBlock } from "./wire.ts";
import { MAX_FILE_BYTES, readWorkingFile } from "./working-file.ts";

export type LineComparison =
  | { kind: "same" | "gone" }
  | { kind: "changed"; path: string }
  | { kind: "moved"; path: string; startLine: number }
  | { kind: "unknown"; reason: string };

/** A line of the file as it is now. One that was added since the post has no `oldNumber`. */
interface CurrentLine {
  text: string;
  oldNumber?: number;
}

/** `posted` is the whole file as the card has it. */
export async function compareLines(
  repository: GitRepository,
  block: CodeBlock,
  posted: string[],
): Promise<LineComparison> {
  try {
    let { path } = block;
    let current = await readWorkingFile(repository, path);
    if (current.kind === "no-file" && repository.hasGit) {
      if (await isOutsideSparseCheckout(repository, path)) {
        return { kind: "unknown", reason: "the sparse checkout leaves the file out" };
      }
      path = (await renamedPath(repository, block)) ?? path;
      current = await readWorkingFile(repository, path);
    }
    if (current.kind === "no-file") return { kind: "gone" };
    if (current.kind !== "text") return { kind: "unknown", reason: "the file is now binary or over 5 MB" };

    const startLine = await currentStartLine(repository, block, posted, current.lines);
    if (startLine === undefined) return { kind: "changed", path };
    const isInPlace = path === block.path && startLine === block.startLine;
    return isInPlace ? { kind: "same" } : { kind: "moved", path, startLine };
  } catch (error) {
    return { kind: "unknown", reason: messageOf(error) };
  }
}

async function isOutsideSparseCheckout({ git }: GitRepository, path: string): Promise<boolean> {
  return outputOf(await git(["ls-files", "-t", "--", path])).startsWith("S ");
}

/** Renames are read from the index, so that git opens no working file. A commit that is gone gives undefined. */
async function renamedPath({ git }: GitRepository, { sha, base, path }: CodeBlock): Promise<string | undefined> {
  const flags = ["--cached", "--find-renames", "--diff-filter=R", "--name-status", "-z"];
  const renames = await git(["diff-index", ...flags, sha ?? base ?? "HEAD", "--"], { keepBytes: MAX_FILE_BYTES });
  if (!succeeded(renames)) return undefined;
  for (const [, from, to] of outputOf(renames).matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)) {
    if (from === path) return to;
  }
  return undefined;
}

/** Where the block's text starts now. Undefined if it is no longer in the file. */
async function currentStartLine(
  repository: GitRepository,
  block: CodeBlock,
  posted: string[],
  current: string[],
): Promise<number | undefined> {
  if (isDeepStrictEqual(posted, current)) return block.startLine;
  const lines = parseHunk(await diffAsOneHunk(repository, posted, current));
  const wanted = posted.slice(block.startLine - 1, block.endLine);
  let best: { startLine: number; score: number } | undefined;
  for (let index = 0; index < lines.length; index++) {
    const isMatch = wanted.every((text, offset) => lines[index + offset]?.text === text);
    if (!isMatch) continue;
    const startLine = index + 1;
    const score = matchScore(lines.slice(index, index + wanted.length), startLine, block);
    if (score > (best?.score ?? 0)) best = { startLine, score };
  }
  return best?.startLine;
}

/**
 * Ranks the places that have the block's text. Lines that git traces back to the block count most, then a copy that
 * was written since. The same text that stood elsewhere all along scores 0, and is not the block.
 */
function matchScore(match: CurrentLine[], startLine: number, block: CodeBlock): number {
  const cameFromBlock = ({ oldNumber }: CurrentLine): boolean =>
    oldNumber !== undefined && oldNumber >= block.startLine && oldNumber <= block.endLine;
  let score = match.filter(cameFromBlock).length;
  if (startLine === block.startLine) score += 1;
  if (match.some(({ oldNumber }) => oldNumber === undefined)) score += 0.5;
  return score;
}

/** The two texts are compared outside the repository, where none of its filters, drivers or settings applies. */
async function diffAsOneHunk({ runner }: GitRepository, before: string[], after: string[]): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "pi-cgc-inbox-"));
  try {
    await writeFile(join(folder, "before"), `${before.join("\n")}\n`);
    await writeFile(join(folder, "after"), `${after.join("\n")}\n`);
    const args = ["diff", "--no-index", "--text", `--unified=${MAX_FILE_BYTES}`, "before", "after"];
    const outcome = await isolatedGit(runner, folder, args, { keepBytes: 4 * MAX_FILE_BYTES });
    const header = /^@@ .*\n/m.exec(outcome.stdout);
    if (!header || outcome.truncated || outcome.kind !== "exited") throw new Error(failureReason(outcome));
    return outcome.stdout.slice(header.index + header[0].length);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function parseHunk(hunk: string): CurrentLine[] {
  const lines: CurrentLine[] = [];
  let oldNumber = 0;
  for (const row of hunk.split("\n").slice(0, -1)) {
    const text = row.slice(1);
    if (row.startsWith("+")) {
      lines.push({ text });
      continue;
    }
    oldNumber++;
    if (!row.startsWith("-")) lines.push({ text, oldNumber });
  }
  return lines;
}
