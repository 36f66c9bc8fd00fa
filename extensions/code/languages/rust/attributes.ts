/** The attributes above an item. */
import { type BlockRange, unconfinedBlock } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";

export function attributesOf(item: Node): Node[] {
  const attributes: Node[] = [];
  for (let before = item.previous; before?.isExtra || before?.is("attribute_item"); before = before.previous) {
    attributes.push(before);
  }
  return attributes;
}

/** The block of an item under `#[cfg(…)]`. It is bound as a branch, so a use may mean any item of that name. */
export function conditionOf(item: Node): BlockRange | undefined {
  const isConditional = attributesOf(item).some(({ text }) => text.startsWith("#[cfg("));
  return isConditional ? unconfinedBlock(item.start, item.end) : undefined;
}
