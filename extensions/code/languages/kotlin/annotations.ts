/** The grammar may take an annotated declaration for an expression: `@Preview private fun A()` for a call of `private`. */
import type { Node } from "../../read/syntax/node.ts";
import { blank } from "./masks.ts";

export type Span = [start: number, end: number];

/** It takes the place of a declaration's annotations, so that the declaration still starts where they do. */
const STAND_IN = "vararg ";
const ANNOTATION_NAME = /(?:\s|\/\/.*)*@[\w.:]+/y;
const DECLARATION = /(?:\s|\/\/.*)+(?:[a-z]+ +)*(?:class|fun|interface|object|typealias|va[lr]) [^:(]/y;
const STRING_OR_PARENTHESIS = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|[()]/g;

function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

const MAX_ARGUMENTS = 4000;

function endOfArguments(text: string, start: number): number {
  if (text[start] !== "(") return start;
  let depth = 0;
  for (const { 0: mark, index } of text.slice(start, start + MAX_ARGUMENTS).matchAll(STRING_OR_PARENTHESIS)) {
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

/** The runs of annotations that stand before a declaration, and were not read as its modifiers. */
export function misreadAnnotations(text: string, nodes: Node[]): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const node of nodes) {
    if (!node.is("annotation") || !node.holder.is("annotated_expression", "ERROR") || node.start < done) continue;
    done = endOfAnnotations(text, node.start);
    if (endOfMatch(DECLARATION, text, done)) spans.push([node.start, done]);
  }
  return spans;
}

export function withoutAnnotations(text: string, spans: Span[]): string {
  let [result, done] = ["", 0];
  for (const [start, end] of spans) {
    const length = end - start;
    result +=
      text.slice(done, start) + (length < STAND_IN.length ? blank(text.slice(start, end)) : STAND_IN.padEnd(length));
    done = end;
  }
  return result + text.slice(done);
}

/** The nodes of the names that are used in these annotations. Both lists are in source order. */
export function namesWithin(spans: Span[], nodes: Node[]): Node[] {
  let next = 0;
  return nodes.filter((node) => {
    while ((spans[next]?.[1] ?? Number.POSITIVE_INFINITY) <= node.start) next++;
    const [start = 0, end = 0] = spans[next] ?? [];
    return start <= node.start && node.end <= end && node.is("user_type", "identifier", "navigation_expression");
  });
}
