/** Draws a Markdown block. */
import { getMarkdownTheme } from "@earendil-works/pi-coding-agent";
import { type Component, Markdown, Text } from "@earendil-works/pi-tui";
import { printableLines } from "../labels.ts";

/** Pi's Markdown takes seconds over thousands of open emphases, and overflows its stack on deep quotes or lists. */
const MAX_MARKS_IN_PARAGRAPH = 300;
const MARKS = /[*_~>]|([-+]|\d[.)])\s/g;

export function markdownComponent(markdown: string): Component {
  const text = printableLines(markdown);
  const isTooHeavy = text.split("\n\n").some(hasTooManyMarks);
  return isTooHeavy ? new Text(text, 0, 0) : new Markdown(text, 0, 0, getMarkdownTheme());
}

function hasTooManyMarks(paragraph: string): boolean {
  return (paragraph.match(MARKS)?.length ?? 0) > MAX_MARKS_IN_PARAGRAPH;
}
