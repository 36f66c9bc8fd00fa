/** The text in which an agent gets an answer. */
import { linkText, numbered, oneLine, optionsOf, pathAndLines, printableLines, UNCOMMITTED } from "./labels.ts";
import type { CodeBlock, Item, ItemBlock } from "./wire.ts";

/** Repeats the whole item, since the session that gets it may never have seen the post. */
export function answerMessage(item: Item): string {
  const parts = [`The user answered inbox item ${item.id}: ${oneLine(item.title)}`, ...item.blocks.map(quote)];
  const options = numbered(optionsOf(item));
  if (options.length > 0) parts.push(["Options:", ...options].join("\n"));
  parts.push(`Answer: ${printableLines(item.answer?.text ?? "")}`);
  return parts.join("\n\n");
}

/** Blocks are quoted, so that nothing in a post can pass for the user's answer. */
function quote(block: ItemBlock): string {
  return blockText(block).replace(/^/gm, "> ");
}

function blockText(block: ItemBlock): string {
  switch (block.type) {
    case "markdown":
      return printableLines(block.text);
    case "link":
      return linkText(block);
    case "code":
      return fullReference(block);
    case "unknown":
      return oneLine(JSON.stringify(block.raw));
  }
}

function fullReference(block: CodeBlock): string {
  if (!block.sha) return `${pathAndLines(block)}, ${UNCOMMITTED}`;
  const atCommit = `${pathAndLines(block)} at ${block.sha}`;
  return block.repo ? `${atCommit} in ${oneLine(block.repo)}` : atCommit;
}
