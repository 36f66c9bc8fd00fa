/** Draws a report for people, from the very text that the model gets. */
import { keyHint, type Theme } from "@earendil-works/pi-coding-agent";
import { type Component, Text, truncateToWidth } from "@earendil-works/pi-tui";
import { plural, printable } from "../../text.ts";

const SHORT_REPORT = 12;
const MARKED_LINE = /^\s+> +\d+ \|/;
const ERROR = /^[A-Z_]+: /;
const BOOKKEEPING = /^(Server|Time held|Ended|Response): /;
const THROWN = "Thrown during";

export function renderReport(text: string, theme: Theme, expanded: boolean): Component {
  const all = printable(text).replaceAll("\t", "  ").split("\n");
  const coloured = (line: string): string => theme.fg(colourOf(line), line);
  if (expanded || all.length <= SHORT_REPORT) return new Text(all.map(coloured).join("\n"), 0, 0);
  const shown = digestOf(all);
  const more = theme.fg("muted", `… ${plural(all.length - shown.length, "more line")},`);
  const lines = [...shown.map(coloured), `${more} ${keyHint("app.tools.expand", "to expand")}`];
  return { render: (width) => lines.map((line) => truncateToWidth(line, width, "…")), invalidate() {} };
}

/** The outcome, each section's heading, each exception, and the marked lines. */
function digestOf(lines: string[]): string[] {
  let heading = "";
  return lines.filter((line) => {
    const isHeading = /^\S/.test(line);
    if (isHeading) heading = line;
    const isException = heading.startsWith(THROWN) && /^ {2}\S/.test(line);
    return isHeading ? !BOOKKEEPING.test(line) : isException || MARKED_LINE.test(line);
  });
}

function colourOf(line: string): "accent" | "error" | "toolOutput" {
  if (ERROR.test(line)) return "error";
  return MARKED_LINE.test(line) ? "accent" : "toolOutput";
}
