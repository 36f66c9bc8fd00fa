/** How answers are written: plain lines, in which whatever follows ` | ` is code. */

import type { CallSite, Definition } from "../code/link/model.ts";
import { clip, plural, printable } from "../text.ts";
import { displayPath, type View } from "./live/view.ts";

export const MAX_CHARACTERS = 24_000;
export const CHARACTERS_PER_TOKEN = 4;
/** How many lines of source an answer may quote for each row that a list may have. */
export const SOURCE_LINES_PER_ROW = 8;
/** Guesses get fewer rows than facts. */
export const MAX_GUESSES = 10;
/** Kept free for the lines that say what an answer could not take into account. */
const CAVEAT_ROOM = 1000;
const SHRINK_FACTOR = 0.7;
const MAX_CODE = 160;
const MAX_SIGNATURE = 400;

export interface ToolAnswer<Details = unknown> {
  lines: string[];
  details?: Details;
  /** The definitions whose callers it lists. Unread code that cannot call them gets no caveat. Default: all unread code does. */
  subjects?: readonly AnswerSubject[];
  /** The workspace that it speaks of, if not the present one. */
  view?: View;
}

export type AnswerSubject = Pick<Definition, "name" | "path">;

export function characterCount(lines: readonly string[]): number {
  return lines.reduce((size, line) => size + line.length + 1, 0);
}

/** Shortens every list alike until the whole fits, so that the first name does not crowd out the last. */
export function shrinkToFit(rows: number, write: (rows: number) => string[]): string[] {
  const lines = write(rows);
  const fits = characterCount(lines) <= MAX_CHARACTERS - CAVEAT_ROOM;
  return fits || rows === 0 ? lines : shrinkToFit(Math.floor(rows * SHRINK_FACTOR), write);
}

/** A line that stays one line, and cannot drive a terminal. */
export function escaped(line: string): string {
  return printable(line).replaceAll("\n", "\\n");
}

/** The text that the model gets, never over the cap. */
export function answerText(lines: readonly string[]): string {
  const safe = lines.map(escaped);
  if (characterCount(safe) <= MAX_CHARACTERS) return safe.join("\n");
  let room = MAX_CHARACTERS - 100;
  const kept = safe.filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  return [...kept, `… ${plural(safe.length - kept.length, "more line")} cut at the size cap. Ask for less.`].join("\n");
}

/** "30 of 45" for a list that is cut short, and "45" for a whole one. */
export function shownOfTotal(shown: number, total: number): string {
  return shown < total ? `${shown} of ${total}` : `${total}`;
}

/** A heading with the true total, then at most `rows` rows. Nothing for an empty list. */
export function titledList<T>(title: string, items: readonly T[], rows: number, row: (item: T) => string): string[] {
  if (items.length === 0) return [];
  return [`${title} (${shownOfTotal(rows, items.length)}):`, ...items.slice(0, rows).map((item) => `  ${row(item)}`)];
}

/** The first few of some short items on one line, with the number of the rest. */
export function inline(items: readonly (string | number)[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

export function formatLocation(view: View, { path, line }: { path: string; line: number }): string {
  return `${displayPath(view, path)}:${line}`;
}

export function formatDefinition(view: View, definition: Definition): string {
  return `${formatLocation(view, definition)} ${definition.qualifiedName}`;
}

export function definitionRow(view: View, definition: Definition, most = MAX_CODE): string {
  return `${formatDefinition(view, definition)} | ${clip(definition.signature, most)}`;
}

/** What opens the answer for a definition. */
export function heading(view: View, definition: Definition): string[] {
  const { kind, startLine, endLine, signature, doc } = definition;
  const span = endLine > startLine ? `, lines ${startLine}-${endLine}` : "";
  const title = `${formatDefinition(view, definition)} (${kind}${span}) | ${clip(signature, MAX_SIGNATURE)}`;
  return doc ? [title, `  ${clip(doc, MAX_CODE)}`] : [title];
}

/** `remark` stands between the place and the code. A long line is shown from near the name. */
export function siteRow(view: View, site: CallSite, remark = ""): string {
  const text = (view.texts.lines(site.path, site.line)[0] ?? "").trim();
  const from = text.length > MAX_CODE ? text.indexOf(site.name) - MAX_CODE / 2 : 0;
  const code = clip(from > 0 ? `…${text.slice(from).toWellFormed()}` : text, MAX_CODE);
  const where = site.enclosing ? ` in ${site.enclosing.qualifiedName}` : "";
  return `${formatLocation(view, site)}${where}${remark && ` (${remark})`} | ${code}`;
}

/** The row for a line that is neither a definition nor a use. */
export function codeRow(view: View, place: { path: string; line: number }): string {
  const text = (view.texts.lines(place.path, place.line)[0] ?? "").trim();
  return `${formatLocation(view, place)} | ${clip(text, MAX_CODE)}`;
}

/** Numbered lines of a definition, at most `most`. */
export function sourceLines(view: View, { path, startLine, endLine }: Definition, most: number): string[] {
  const last = Math.min(endLine, startLine + most - 1);
  const lines = numberedLines(view, path, startLine, last);
  return last < endLine ? [...lines, `  … ${plural(endLine - last, "more line")}, to line ${endLine}`] : lines;
}

export function numberedLines(view: View, path: string, from: number, to: number): string[] {
  const width = String(to).length + 2;
  return view.texts
    .lines(path, from, to)
    .map((text, at) => `${String(from + at).padStart(width)} | ${clip(text, MAX_SIGNATURE)}`.trimEnd());
}
