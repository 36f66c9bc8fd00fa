/** The grammar may take an annotated declaration for an expression: `@Preview private fun A()` for a call of `private`. */
import type { Node } from "../../../read/syntax/node.ts";
import { blank } from "./masks.ts";

type OffsetRange = [start: number, end: number];

/** This modifier replaces a declaration's annotations, so that the declaration still starts where they did. */
const PLACEHOLDER_MODIFIER = "vararg ";
const ANNOTATION_NAME = /(?:\s|\/\/.*)*@[\w.:]+/y;
const DECLARATION = /(?:\s|\/\/.*)+(?:[a-z]+ +)*(?:class|fun|interface|object|typealias|va[lr]) [^:(]/y;
const STRING_OR_PARENTHESIS = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|[()]/g;

function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

const MAX_ARGUMENTS_LENGTH = 4000;

function endOfArguments(text: string, start: number): number {
  if (text[start] !== "(") return start;
  let depth = 0;
  for (const { 0: mark, index } of text.slice(start, start + MAX_ARGUMENTS_LENGTH).matchAll(STRING_OR_PARENTHESIS)) {
    if (mark === "(") depth++;
    if (mark === ")" && --depth === 0) return start + index + 1;
  }
  return start;
}

function endOfAnnotations(text: string, start: number): number {
  let end = start;
  for (;;) {
    const afterName = endOfMatch(ANNOTATION_NAME, text, end);
    if (afterName === undefined) return end;
    end = endOfArguments(text, afterName);
  }
}

/** Of the runs of annotations that start at these places, those that stand before a declaration. */
function runsFrom(starts: number[], text: string): OffsetRange[] {
  const spans: OffsetRange[] = [];
  let done = 0;
  for (const start of starts) {
    if (start < done) continue;
    done = endOfAnnotations(text, start);
    if (endOfMatch(DECLARATION, text, done)) spans.push([start, done]);
  }
  return spans;
}

/** The annotations that were not read as their declaration's modifiers. */
export function misreadAnnotations(text: string, nodes: Node[]): OffsetRange[] {
  const misread = nodes.filter((node) => node.is("annotation") && node.holder.is("annotated_expression", "ERROR"));
  return runsFrom(
    misread.map(({ start }) => start),
    text,
  );
}

const MAX_AT_TOP_LEVEL = 200;

/**
 * All top-level annotations, if there are too many to parse: the grammar tries both readings of each, which takes
 * quadratic time.
 */
export function excessAnnotations(text: string): OffsetRange[] {
  const starts = [...text.matchAll(/^@(?!file:)/gm)].map(({ index }) => index);
  return starts.length > MAX_AT_TOP_LEVEL ? runsFrom(starts, text) : [];
}

/** The text with only these annotations left, each without its `@`, so that it parses as an expression. */
export function onlyAnnotations(text: string, spans: OffsetRange[]): string {
  const pieces = spans.map(([start, end], at) => {
    const [, previousEnd = 0] = spans[at - 1] ?? [];
    return blank(text.slice(previousEnd, start)) + text.slice(start, end);
  });
  return `${pieces.join("").replaceAll("@", "\r")}\n`;
}

export function withoutAnnotations(text: string, spans: OffsetRange[]): string {
  let result = "";
  let copiedUpTo = 0;
  for (const [start, end] of spans) {
    const hasRoom = end - start >= PLACEHOLDER_MODIFIER.length;
    const replacement = hasRoom ? PLACEHOLDER_MODIFIER.padEnd(end - start) : blank(text.slice(start, end));
    result += text.slice(copiedUpTo, start) + replacement;
    copiedUpTo = end;
  }
  return result + text.slice(copiedUpTo);
}

/** The nodes of the names that are used in these annotations. Both lists are in source order. */
export function namesWithin(spans: OffsetRange[], nodes: Node[]): Node[] {
  const ends = spans.map(([, end]) => end);
  let next = 0;
  return nodes.filter((node) => {
    while ((ends[next] ?? Number.POSITIVE_INFINITY) <= node.start) next++;
    const [start = 0, end = 0] = spans[next] ?? [];
    return start <= node.start && node.end <= end && node.is("user_type", "identifier", "navigation_expression");
  });
}
