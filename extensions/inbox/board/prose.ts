import { getMarkdownTheme } from "@earendil-works/pi-coding-agent";
import { type Component, Markdown, Text } from "@earendil-works/pi-tui";
import { paragraphs } from "../labels.ts";

/** Pi's Markdown takes seconds over thousands of open emphases, and overflows its stack on deep quotes or lists. */
const MAX_MARKS_IN_PARAGRAPH = 300;
const MARKS = /[*_~>]|([-+]|\d[.)])\s/g;

export function prose(markdown: string): Component {
  const text = paragraphs(markdown);
  const tangled = text.split("\n\n").some((part) => (part.match(MARKS)?.length ?? 0) > MAX_MARKS_IN_PARAGRAPH);
  return tangled ? new Text(text, 0, 0) : new Markdown(text, 0, 0, getMarkdownTheme());
}
