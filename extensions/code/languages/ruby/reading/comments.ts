/** The comment that documents a definition. */
import type { Node } from "../../../read/syntax/node.ts";
import { compactLine } from "../../../read/tables.ts";

const DIRECTIVE = /^(?:!|-\*-|:\w+:|(?:frozen_string_literal|typed|(?:en)?coding|rubocop|standard):)/;
/** What ends one line and starts the next. */
const NEXT_LINE = /^[ \t\r]*\n?[ \t]*$/;

/** The first line that says something, of the comments just above a definition's statement. */
export function documentationOf(node: Node): string {
  let below = node.holder.is("argument_list") ? node.holder.holder : node;
  // The grammar puts the comments on a first statement before the body that holds it.
  if (!below.previous && below.parent?.is("body_statement")) below = below.holder;
  let first = "";
  for (let above = below.previous; above && isCommentAbove(above, below); above = above.previous) {
    const words = above.text.replace(/^#+/, "").trim();
    if (words && !DIRECTIVE.test(words)) first = words;
    below = above;
  }
  return compactLine(first);
}

function isCommentAbove(above: Node, below: Node): boolean {
  if (!above.is("comment") || !above.text.startsWith("#")) return false;
  const isOnOwnLine = !above.previous || textBetween(above.previous, above).includes("\n");
  return isOnOwnLine && NEXT_LINE.test(textBetween(above, below));
}

function textBetween(before: Node, after: Node): string {
  const { text, start } = before.holder;
  return text.slice(before.end - start, after.start - start);
}
