/** What gives a variable its value. It lives to the end of its function, whichever block assigns it. */

import { type BlockRange, type Expression, unconfinedBlock } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { BindOptions, Reader } from "../../../read/syntax/reader.ts";
import { perFile } from "../../../read/syntax/syntax.ts";
import { documentedType, tagsAbove, tagsIn, variableOf } from "./docblocks.ts";
import { untypedProperties } from "./types.ts";

const BLOCKS = ["compound_statement", "colon_block", "case_statement", "default_statement"];
/** Thousands of statements may fill one array. After this many, its elements count as unknown. */
const MAX_ADDITIONS = 8;

/** How many statements have added to each array since it was assigned. */
const additionsOf = perFile(() => new Map<string, number>());
const keyOf = (reader: Reader, variable: Node): string => `${reader.scope} ${variable.text}`;

export function blockNodeAround(node: Node): Node {
  let block = node;
  while (block.parent && !block.is(...BLOCKS) && block.fieldName !== "body") block = block.parent;
  return block;
}

function blockAround(reader: Reader, node: Node): BlockRange | undefined {
  return reader.block(blockNodeAround(node), { confined: false });
}

/** The type that a `@var` comment above a statement gives this variable. */
function documentedValue(reader: Reader, statement: Node, variable: string): Expression | undefined {
  const tag = tagsAbove(statement).find((each) => each.name === "var" && (variableOf(each) ?? variable) === variable);
  const type = tag ? documentedType(reader, tag.type) : null;
  return type === null ? undefined : ["is", type];
}

export function readAssignment(reader: Reader, node: Node): void {
  const target = node.get("left");
  const value = documentedValue(reader, node.holder, target.text) ?? reader.of(node, "right");
  // `??=` may leave the old value, as an assignment in a branch does.
  const block = node.has("??=") ? unconfinedBlock(node.start, node.end) : blockAround(reader, node);
  assign(reader, target, value, { after: node.end, block });
}

function assign(reader: Reader, target: Node, value: Expression, options: BindOptions): void {
  if (target.is("variable_name")) {
    reader.bind(target.text, "value", value, target, options);
    additionsOf(reader).delete(keyOf(reader, target));
  } else if (target.is("subscript_expression")) {
    addElement(reader, target, value, options);
  } else if (target.is("by_ref")) {
    for (const part of target.parts) assign(reader, part, value, options);
  } else if (target.is("list_literal")) {
    for (const part of target.parts) assign(reader, part, null, options);
  } else if (target.is("member_access_expression") && target.textOf("object") === "$this") {
    const scope = reader.open.findLast((each) => reader.rowAt(each).kind === "class");
    const name = target.textOf("name");
    const isUntyped = scope !== undefined && untypedProperties(reader).has(`${scope} ${name}`);
    if (isUntyped) reader.bind(`.${name}`, "declared", value, target, { scope });
  }
}

/** After `$items[] = …` or `$items[$key] = …`, the array may hold that too. */
function addElement(reader: Reader, target: Node, element: Expression, options: BindOptions): void {
  const array = target.part();
  if (!array?.is("variable_name") || array.text === "$this") return;
  const key = keyOf(reader, array);
  const count = (additionsOf(reader).get(key) ?? 0) + 1;
  additionsOf(reader).set(key, count);
  if (count > MAX_ADDITIONS) return;
  const held: Expression = ["list", count === MAX_ADDITIONS ? null : element];
  reader.bind(array.text, "value", held, target, { ...options, block: unconfinedBlock(target.start, target.end) });
}

/** A closure may put anything into a variable that it takes by reference. */
export function readCapture(reader: Reader, clause: Node): void {
  const closure = clause.holder;
  const scope = reader.open.findLast((each) => each !== reader.scopeOf(closure));
  for (const reference of clause.parts.filter((each) => each.is("by_ref"))) {
    const options: BindOptions = { scope, after: closure.end, block: unconfinedBlock(closure.start, closure.end) };
    assign(reader, reference, null, options);
  }
}

export function readLoop(reader: Reader, node: Node): void {
  const [items, written] = node.parts;
  if (!items || !written) return;
  const options: BindOptions = { after: written.end, block: unconfinedBlock(node.start, node.end) };
  const [key, element = written] = written.is("pair") ? written.parts : [];
  if (key) assign(reader, key, null, options);
  assign(reader, element, documentedValue(reader, node, element.text) ?? ["each", reader.expression(items)], options);
}

export function readCatch(reader: Reader, node: Node): void {
  const name = node.field("name");
  if (name) assign(reader, name, ["is", reader.of(node, "type")], { block: unconfinedBlock(node.start, node.end) });
}

/** `@var Type $name` holds from there on. */
export function readTypeComment(reader: Reader, comment: Node): void {
  if (reader.innermost.kind === "class" || !comment.text.includes("var ")) return;
  for (const tag of tagsIn(comment.text).filter(({ name }) => name === "var")) {
    const variable = variableOf(tag);
    const type = documentedType(reader, tag.type);
    if (!variable || type === null) continue;
    reader.bind(variable, "value", ["is", type], comment, { block: blockAround(reader, comment) });
  }
}
