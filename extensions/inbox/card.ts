/** What a code block shows, whichever way it is drawn. */
import { plural, truncate } from "../text.ts";
import { type Drift, driftOf } from "./drift.ts";
import { oneLine, short } from "./labels.ts";
import type { Repository } from "./repository.ts";
import { readSource, type Source } from "./source.ts";
import type { CodeBlock } from "./wire.ts";

const CONTEXT = 3;
const MAX_LINE_CHARACTERS = 1000;

export interface CodeCard {
  kind: "code";
  block: CodeBlock;
  /** The whole file as it was posted. */
  lines: string[];
}

export interface NoticeCard {
  kind: "notice";
  block: CodeBlock;
  notice: string;
  offer?: "fetch" | "retry";
}

export type Card = CodeCard | NoticeCard;

export async function loadCard(repository: Repository, block: CodeBlock): Promise<Card> {
  const source = await readSource(repository, block);
  if (source.kind === "text" && block.endLine <= source.lines.length)
    return { kind: "code", block, lines: source.lines };
  return { kind: "notice", block, ...explain(source, block) };
}

function explain(source: Source, block: CodeBlock): Pick<NoticeCard, "notice" | "offer"> {
  const commit = block.sha ? `commit ${short(block.sha)}` : "the snapshot";
  switch (source.kind) {
    case "text": {
      const where = source.lines.length < block.startLine ? "before" : "inside";
      return {
        notice: `The file ends ${where} this range: it has ${plural(source.lines.length, "line")} at ${commit}.`,
      };
    }
    case "foreign":
      return {
        notice: `This workspace no longer has the repository ${oneLine(block.repo ?? "")}, so nothing was read.`,
      };
    case "no-git":
      return { notice: `This folder is not a git repository, so ${commit} is not here.` };
    case "no-commit":
      return { notice: `The ${commit} is not here. Perhaps it was never pushed or fetched.`, offer: "fetch" };
    case "no-snapshot":
      return { notice: "The snapshot of this file was deleted or cannot be read.", offer: "retry" };
    case "not-fetched":
      return { notice: `This partial clone has not fetched the file at ${commit}.`, offer: "fetch" };
    case "no-file":
      return { notice: `The file is not at ${commit}.` };
    case "binary":
      return { notice: `The file is binary at ${commit}.` };
    case "too-large":
      return { notice: `The file is over 5 MB at ${commit}.` };
    case "failed":
      return { notice: `Reading ${commit} failed: ${oneLine(source.reason)}.`, offer: "retry" };
  }
}

/** Line numbers, both ends included. */
export interface Range {
  first: number;
  last: number;
}

export function withContext({ block, lines }: CodeCard): Range {
  return { first: Math.max(1, block.startLine - CONTEXT), last: Math.min(lines.length, block.endLine + CONTEXT) };
}

export function isPinned({ block }: CodeCard, line: number): boolean {
  return line >= block.startLine && line <= block.endLine;
}

export function pinnedLines({ block, lines }: CodeCard): string[] {
  return lines.slice(block.startLine - 1, block.endLine);
}

/** The lines made fit to draw: tabs as spaces, escapes as text, and a minified line cut short. */
export function drawable({ lines }: CodeCard, { first, last }: Range): string[] {
  return lines.slice(first - 1, last).map((line) => {
    const cut = truncate(line, MAX_LINE_CHARACTERS);
    return oneLine(cut.replaceAll("\t", "    "));
  });
}

export async function driftNote(repository: Repository, card: CodeCard): Promise<{ same: boolean; note: string }> {
  const drift = await driftOf(repository, card.block, card.lines);
  return { same: drift.kind === "same", note: oneLine(wording(drift, card.block)) };
}

function wording(drift: Drift, { path, startLine, endLine }: CodeBlock): string {
  switch (drift.kind) {
    case "same":
      return "These lines are the same in the working tree.";
    case "moved":
      return `These lines have since moved to ${drift.path}:${drift.startLine}-${drift.startLine + endLine - startLine}.`;
    case "changed":
      return `These lines have since changed${drift.path === path ? "" : `, and the file is now ${drift.path}`}.`;
    case "gone":
      return "These lines have since changed: the file is gone.";
    case "unknown":
      return `These lines could not be compared with the working tree: ${drift.reason}.`;
  }
}
