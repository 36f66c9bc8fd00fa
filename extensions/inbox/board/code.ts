/** Draws code: a card, and the rows that the file view shares with it. */
import { getLanguageFromPath, highlightCode, type Theme } from "@earendil-works/pi-coding-agent";
import { sliceByColumn, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import {
  type Card,
  type CardRange,
  type CodeCard,
  type ComparisonNote,
  isPinned,
  printableCode,
  withContext,
} from "../card.ts";
import { reference } from "../labels.ts";

/** Highlighting blocks the terminal, for about a millisecond for each 2,000 characters. */
const MAX_CHARACTERS_AT_ONCE = 150_000;

/** Highlighted lines from the top of a file. Keyed by its lines at one commit, so two commits never share an entry. */
let highlightedFromTop = new WeakMap<string[], string[]>();

export function forgetColours(): void {
  highlightedFromTop = new WeakMap();
}

/**
 * A range that starts inside a comment or a string gets its right colours only if read from the top of the file.
 * That takes longer, so it is done only with `fromTop`.
 */
function highlighted(card: CodeCard, range: CardRange, fromTop: boolean): string[] {
  const paint = (lines: CardRange): string[] =>
    highlightCode(printableCode(card, lines).join("\n"), getLanguageFromPath(card.block.path));
  if (!fromTop) return paint(range);
  let known = highlightedFromTop.get(card.lines) ?? [];
  if (known.length < range.last) {
    const last = Math.min(2 * range.last, linesWithin(card.lines, MAX_CHARACTERS_AT_ONCE));
    if (last < range.last) return paint(range);
    known = paint({ first: 1, last });
    highlightedFromTop.set(card.lines, known);
  }
  return known.slice(range.first - 1, range.last);
}

function linesWithin(lines: string[], characters: number): number {
  let used = 0;
  const beyond = lines.findIndex((line) => {
    used += line.length + 1;
    return used > characters;
  });
  return beyond < 0 ? lines.length : beyond;
}

/** For each line, its rows: a long line wraps, so that none of what is asked about is out of sight. */
export function codeRows(theme: Theme, card: CodeCard, range: CardRange, width: number, fromTop: boolean): string[][] {
  const digits = String(card.lines.length).length;
  const room = Math.max(2, width - digits - 4);
  return highlighted(card, range, fromTop).map((text, index) => {
    const line = range.first + index;
    const isMarked = isPinned(card, line);
    return wrapByColumn(text, room).map((piece, row) => {
      const number = (row === 0 ? String(line) : "").padStart(digits);
      if (!isMarked) return `${theme.fg("dim", ` ${number} │ `)}${piece}`;
      const padding = " ".repeat(Math.max(0, room - visibleWidth(piece)));
      return theme.bg("selectedBg", `${theme.fg("accent", ` ${number} ┃ `)}${piece}${padding}`);
    });
  });
}

/** Wrapping by column keeps every space, which wrapping by word would not. */
function wrapByColumn(text: string, room: number): string[] {
  const total = visibleWidth(text);
  if (total <= room) return [text];
  const pieces: string[] = [];
  for (let column = 0; column < total; ) {
    const piece = sliceByColumn(text, column, room, true);
    pieces.push(`${piece}\x1b[39m`);
    column += visibleWidth(piece) || room;
  }
  return pieces;
}

export interface CardState {
  selected: boolean;
  /** It takes a second git call, which the first drawing does not wait for. */
  comparison?: ComparisonNote;
}

const REMEDIES = { fetch: "Press f to fetch it.", retry: "Press r to retry." };

export function drawCard(theme: Theme, card: Card, width: number, state: CardState): string[] {
  const { selected, comparison } = state;
  const edge = (text: string): string => theme.fg(selected ? "borderAccent" : "borderMuted", text);
  const wrapped = (text: string): string[] => wrapTextWithAnsi(text, Math.max(2, width - 2));
  const header = wrapped(theme.fg(selected ? "accent" : "muted", theme.bold(reference(card.block))));
  const rows = header.map((row, index) => `${edge(index === 0 ? "╭" : "│")} ${row}`);
  if (card.kind === "code") {
    const isFirstDrawing = comparison === undefined;
    const code = codeRows(theme, card, withContext(card), width - 1, !isFirstDrawing);
    rows.push(...code.flat().map((row) => edge("│") + row));
  }
  const footer = wrapped(theme.fg(comparison?.isSame ? "dim" : "warning", footerText(card, state)));
  return [...rows, ...footer.map((row, index) => `${edge(index === footer.length - 1 ? "╰" : "│")} ${row}`)];
}

function footerText(card: Card, { selected, comparison }: CardState): string {
  if (card.kind === "code") return comparison?.note ?? "";
  // The keys act on the selected card only.
  return card.remedy && selected ? `${REMEDIES[card.remedy]} ${card.notice}` : card.notice;
}
