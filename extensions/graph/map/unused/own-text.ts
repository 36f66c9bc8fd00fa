/** The lines that belong to a definition. Its name on them is no use of it. */
import { COMMENT } from "../../../code/languages/other/patterns.ts";
import type { Definition } from "../../../code/link/model.ts";
import type { LineSpan } from "../../../code/usage/model.ts";
import type { View } from "../../live/view.ts";
import type { JudgedFile } from "./source.ts";

export interface FileRange {
  path: string;
  startLine: number;
  endLine: number;
}

/** A definition and the other places where the same thing is written: its overloads, its accessors, its declaration. */
export function declarationsOf(
  { graph }: View,
  definition: Definition,
  file: JudgedFile,
): [Definition, ...Definition[]] {
  const alike = file.definitions.filter(({ qualifiedName }) => qualifiedName === definition.qualifiedName);
  const others = new Set([...alike, ...graph.counterparts(definition)]);
  others.delete(definition);
  return [definition, ...others];
}

/** The first is the definition's own. */
export function lineRangesOf(declarations: Definition[], file: JudgedFile): FileRange[] {
  const attached: LineSpan[] = declarations.slice(0, 1).flatMap((first) => file.usage.partsOf?.(first, file) ?? []);
  return [
    ...declarations.map(({ path, startLine, endLine }) => ({ path, startLine, endLine })),
    ...attached.map(([startLine, endLine]) => ({ path: file.path, startLine, endLine })),
  ];
}

/** Extends a range to the comment above it, which often starts with its name. */
export function withComment(range: FileRange, file: JudgedFile): FileRange {
  if (range.path !== file.path) return range;
  const isComment = (text = ""): boolean => COMMENT.test(text) || /^\s*\*\/?$/.test(text);
  let { startLine } = range;
  while (isComment(file.lines[startLine - 2])) startLine--;
  return { ...range, startLine };
}

/**
 * Whether a definition shares a line with another, as in `const a = 1, b = a`. Its lines can then neither be deleted,
 * nor be taken to hold no use of it.
 */
export function sharesLines(definition: Definition, { definitions }: JudgedFile): boolean {
  const overlaps = (other: Definition): boolean =>
    other.startLine <= definition.endLine && definition.startLine <= other.endLine;
  const isSibling = (other: Definition): boolean => other.owner === definition.owner && other.name !== definition.name;
  return definitions.some((other) => overlaps(other) && isSibling(other));
}

export function rangesHold(ranges: readonly FileRange[], { path, line }: { path: string; line: number }): boolean {
  return ranges.some((each) => each.path === path && each.startLine <= line && line <= each.endLine);
}

export function isPartOf(inner: Definition, outer: Definition): boolean {
  return inner.path === outer.path && inner.qualifiedName.startsWith(`${outer.qualifiedName}.`);
}
