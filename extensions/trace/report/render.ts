/** Draws a report for people, from the very text that the model gets. */
import { keyHint, type Theme } from "@earendil-works/pi-coding-agent";
import { type Component, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { plural, printable } from "../../text.ts";

const SHORT_REPORT = 12;
const MARKED_LINE = /^\s+> +\d+ \|/;
const ERROR = /^[A-Z_]+: /;
const BOOKKEEPING = /^(Server|Time held|Ended|Response): /;
const THROWN = "Thrown during";
const PLACE_AT_END = / (at|under) \S+:\d+(, \d+ times)?$/;
const HANG = "  ";

export function renderReport(text: string, theme: Theme, expanded: boolean): Component {
  const all = printable(text).replaceAll("\t", "  ").split("\n");
  const draw = (lines: string[], fit: (line: string) => string[]): string[] =>
    lines.flatMap((line) => fit(line).map((row) => theme.fg(colourOf(line), row)));
  if (expanded || all.length <= SHORT_REPORT) return byWidth((width) => draw(all, (line) => wrapped(line, width)));
  const shown = digestOf(all);
  const more = theme.fg("muted", `… ${plural(all.length - shown.length, "more line")},`);
  return byWidth((width) => [
    ...draw(shown, (line) => [shortened(line, width)]),
    truncateToWidth(`${more} ${keyHint("app.tools.expand", "to expand")}`, width, "…"),
  ]);
}

/** Pi asks for the rows at every frame, and they change only with the width. */
function byWidth(rowsAt: (width: number) => string[]): Component {
  let last: { width: number; rows: string[] } | undefined;
  return {
    render(width) {
      if (last?.width !== width) last = { width, rows: rowsAt(width) };
      return last.rows;
    },
    invalidate() {
      last = undefined;
    },
  };
}

/** The rest of a long line stays under its start, since the indentation is the report's structure. */
function wrapped(line: string, width: number): string[] {
  const words = line.trimStart();
  const margin = line.slice(0, line.length - words.length);
  if (visibleWidth(line) <= width) return [line];
  if (margin.length + HANG.length >= width / 2) return wrapTextWithAnsi(line, width);
  const rows = wrapTextWithAnsi(words, width - margin.length - HANG.length);
  return rows.map((row, index) => margin + (index > 0 ? HANG : "") + row);
}

/** An exception's place ends its line, and matters more than the end of its message. */
function shortened(line: string, width: number): string {
  const [place = ""] = PLACE_AT_END.exec(line) ?? [];
  const room = width - visibleWidth(place);
  if (room < width / 4) return truncateToWidth(line, width, "…");
  return truncateToWidth(line.slice(0, line.length - place.length), room, "…") + place;
}

/** The outcome, each section's heading, each exception, and the marked lines. */
function digestOf(lines: string[]): string[] {
  let heading = "";
  const digest = lines.filter((line) => {
    if (isHeading(line)) heading = line;
    const isException = heading.startsWith(THROWN) && /^ {2}\S/.test(line);
    return isHeading(line) ? !BOOKKEEPING.test(line) : isException || MARKED_LINE.test(line);
  });
  // A colon with nothing under it would say that there is nothing.
  return digest.map((line, index) => {
    const isEmptied = indentOf(digest[index + 1] ?? "") <= indentOf(line) && !MARKED_LINE.test(line);
    return isEmptied ? line.replace(/:$/, " …") : line;
  });
}

const indentOf = (line: string): number => line.search(/\S/);
const isHeading = (line: string): boolean => indentOf(line) === 0;

function colourOf(line: string): "accent" | "error" | "toolOutput" {
  if (ERROR.test(line)) return "error";
  return MARKED_LINE.test(line) ? "accent" : "toolOutput";
}
