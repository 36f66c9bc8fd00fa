/** Draws a report for people, from the same text that the model gets. */
import { keyHint, type Theme } from "@earendil-works/pi-coding-agent";
import { type Component, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import { displayLines, plural } from "../../text.ts";
import { cachedByWidth, wrapUnderIndent } from "../../wrap.ts";

const SHORT_REPORT_LINES = 12;
const MARKED_LINE = /^\s+> +\d+ \|/;
const ERROR = /^[A-Z_]+: /;
const BOOKKEEPING = /^(Server|Time held|Ended|Response): /;
const THROWN = "Thrown during";
const PLACE_AT_END = / (at|under) \S+:\d+(, \d+ times)?$/;

export function renderReport(text: string, theme: Theme, expanded: boolean): Component {
  const all = displayLines(text);
  const coloured = (line: string, rows: string[]): string[] => rows.map((row) => theme.fg(colourOf(line), row));
  if (expanded || all.length <= SHORT_REPORT_LINES)
    return cachedByWidth((width) => all.flatMap((line) => coloured(line, wrapUnderIndent(line, width))));
  const shown = digestOf(all);
  const more = theme.fg("muted", `… ${plural(all.length - shown.length, "more line")},`);
  return cachedByWidth((width) => [
    ...shown.flatMap((line) => coloured(line, [shortened(line, width)])),
    truncateToWidth(`${more} ${keyHint("app.tools.expand", "to expand")}`, width, "…"),
  ]);
}

/** An exception's place ends its line, and matters more than the end of its message. */
function shortened(line: string, width: number): string {
  const [place = ""] = PLACE_AT_END.exec(line) ?? [];
  const room = width - visibleWidth(place);
  if (room < width / 4) return truncateToWidth(line, width, "…");
  return truncateToWidth(line.slice(0, line.length - place.length), room, "…") + place;
}

/** What a collapsed report keeps: the outcome, each section's heading, each exception, and the marked lines. */
function digestOf(lines: string[]): string[] {
  let heading = "";
  const digest = lines.filter((line) => {
    if (isHeading(line)) heading = line;
    const isException = heading.startsWith(THROWN) && /^ {2}\S/.test(line);
    return isHeading(line) ? !BOOKKEEPING.test(line) : isException || MARKED_LINE.test(line);
  });
  // A heading that has lost its lines ends in an ellipsis, since a bare colon would say that it has none.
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
