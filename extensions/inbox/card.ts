/** What a code block shows, whichever way it is drawn. */
import { plural, truncate } from "../text.ts";
import { compareLines, type LineComparison } from "./compare.ts";
import { oneLine, shortSha } from "./labels.ts";
import { type PostedFile, readPostedFile } from "./posted-file.ts";
import type { GitRepository } from "./repository.ts";
import type { CodeBlock } from "./wire.ts";

const CONTEXT_LINES = 3;
const MAX_LINE_CHARACTERS = 1000;

export interface CodeCard {
  kind: "code";
  block: CodeBlock;
  /** The whole file as it was posted. */
  lines: string[];
}

/** Stands in for lines that cannot be shown, and says why. */
export interface NoticeCard {
  kind: "notice";
  block: CodeBlock;
  notice: string;
  /** What the user can try, to get the lines. */
  remedy?: "fetch" | "retry";
}

export type Card = CodeCard | NoticeCard;

export async function loadCard(repository: GitRepository, block: CodeBlock): Promise<Card> {
  const file = await readPostedFile(repository, block);
  const hasLines = file.kind === "text" && block.endLine <= file.lines.length;
  return hasLines ? { kind: "code", block, lines: file.lines } : { kind: "notice", block, ...explain(file, block) };
}

function explain(file: PostedFile, block: CodeBlock): Pick<NoticeCard, "notice" | "remedy"> {
  const commit = block.sha ? `commit ${shortSha(block.sha)}` : "the snapshot";
  switch (file.kind) {
    case "text": {
      const where = file.lines.length < block.startLine ? "before" : "inside";
      return {
        notice: `The file ends ${where} this range: it has ${plural(file.lines.length, "line")} at ${commit}.`,
      };
    }
    case "foreign":
      return {
        notice: `This workspace no longer has the repository ${oneLine(block.repo ?? "")}, so nothing was read.`,
      };
    case "no-git":
      return { notice: `This folder is not a git repository, so ${commit} is not here.` };
    case "no-commit":
      return { notice: `The ${commit} is not here. Perhaps it was never pushed or fetched.`, remedy: "fetch" };
    case "no-snapshot":
      return { notice: "The snapshot of this file was deleted or cannot be read.", remedy: "retry" };
    case "not-fetched":
      return { notice: `This partial clone has not fetched the file at ${commit}.`, remedy: "fetch" };
    case "no-file":
      return { notice: `The file is not at ${commit}.` };
    case "binary":
      return { notice: `The file is binary at ${commit}.` };
    case "too-large":
      return { notice: `The file is over 5 MB at ${commit}.` };
    case "failed":
      return { notice: `Reading ${commit} failed: ${oneLine(file.reason)}.`, remedy: "retry" };
  }
}

/** Line numbers, both ends included. */
export interface CardRange {
  first: number;
  last: number;
}

export function withContext({ block, lines }: CodeCard): CardRange {
  return {
    first: Math.max(1, block.startLine - CONTEXT_LINES),
    last: Math.min(lines.length, block.endLine + CONTEXT_LINES),
  };
}

export function isPinned({ block }: CodeCard, line: number): boolean {
  return line >= block.startLine && line <= block.endLine;
}

export function pinnedLines({ block, lines }: CodeCard): string[] {
  return lines.slice(block.startLine - 1, block.endLine);
}

/** Turns tabs into spaces, spells out control characters, and cuts a minified line short. */
export function printableCode({ lines }: CodeCard, { first, last }: CardRange): string[] {
  return lines.slice(first - 1, last).map((line) => {
    const cut = truncate(line, MAX_LINE_CHARACTERS);
    return oneLine(cut.replaceAll("\t", "    "));
  });
}

/** The last row of a card, which says what has become of its lines in the working tree. */
export interface ComparisonNote {
  isSame: boolean;
  note: string;
}

export async function compareCard(repository: GitRepository, { block, lines }: CodeCard): Promise<ComparisonNote> {
  const comparison = await compareLines(repository, block, lines);
  return { isSame: comparison.kind === "same", note: oneLine(describeComparison(comparison, block)) };
}

function describeComparison(comparison: LineComparison, block: CodeBlock): string {
  switch (comparison.kind) {
    case "same":
      return "These lines are the same in the working tree.";
    case "moved": {
      const { path, startLine } = comparison;
      const endLine = startLine + block.endLine - block.startLine;
      return `These lines have since moved to ${path}:${startLine}-${endLine}.`;
    }
    case "changed":
      if (comparison.path === block.path) return "These lines have since changed.";
      return `These lines have since changed, and the file is now ${comparison.path}.`;
    case "gone":
      return "These lines have since changed: the file is gone.";
    case "unknown":
      return `These lines could not be compared with the working tree: ${comparison.reason}.`;
  }
}
