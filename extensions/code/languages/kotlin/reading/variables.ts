/** Properties and local variables. */

import { confinedBlock, type Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { BindOptions, Reader } from "../../../read/syntax/reader.ts";
import { DELEGATED } from "../../jvm/keys.ts";
import { blockOf, bodyOf, declaredType, keyOf, nameOf, partAfter } from "./nodes.ts";
import { readParameters } from "./parameters.ts";
import { readTypeParameters } from "./types.ts";

const PATTERNS = ["variable_declaration", "multi_variable_declaration"];

/** Binds `name`, `name: Type` or `(a, b)` to a value that is evaluated at `place`. */
export function bindPattern(reader: Reader, pattern: Node, value: Expression, place: Node, options: BindOptions): void {
  if (pattern.is("multi_variable_declaration")) {
    for (const [index, item] of pattern.parts.entries())
      bindPattern(reader, item, ["item", value, index], place, options);
    return;
  }
  const type = declaredType(pattern);
  reader.bind(
    nameOf(pattern.part("identifier")),
    "declared",
    type ? ["is", reader.expression(type)] : value,
    place,
    options,
  );
}

/** A value of its written type, or else what its initialiser, its delegate or its getter gives. */
export function typeOfProperty(reader: Reader, node: Node): Expression {
  const getter = node.part("getter");
  const type = declaredType(required(node.part(...PATTERNS))) ?? (getter && declaredType(getter));
  if (type) return ["is", reader.expression(type)];
  const delegate = node.part("property_delegate");
  if (delegate) return [".", reader.expression(delegate.part()), DELEGATED];
  return reader.expression(partAfter(node, "=") ?? (getter && bodyOf(getter)?.part()));
}

function defineProperty(reader: Reader, node: Node, name: Node): number | undefined {
  if (reader.isTopLevel) return reader.define(node, name, "variable");
  // The properties of an unnamed object are no definitions, since nothing outside it can name them.
  const owner = reader.innermost.definition;
  return owner === undefined ? undefined : reader.defineField(node, name, { owner });
}

export function readProperty(reader: Reader, node: Node): void {
  const pattern = required(node.part(...PATTERNS));
  const value = typeOfProperty(reader, node);
  const name = pattern.part("identifier");
  const isLocal = !node.holder.is("source_file", "class_body", "enum_class_body");
  if (isLocal || !name) bindPattern(reader, pattern, value, node, { block: blockOf(reader, node) });
  else reader.bind(keyOf(reader, name), "declared", value, node, { definition: defineProperty(reader, node, name) });
}

/** An extension property is a function of its receiver, and reading it calls that. */
export function readExtensionProperty(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const pattern = required(node.part("variable_declaration"));
  const name = required(pattern.part("identifier"));
  const definition = defineProperty(reader, node, name);
  if (definition !== undefined) row.definition = definition;
  readTypeParameters(reader, node);
  readParameters(reader, node);
  row.traits = ["extension", "getter"];
  const type = declaredType(pattern);
  if (type) row.returns = reader.expression(type);
  else reader.bind("return", "value", typeOfProperty(reader, node), pattern, { scope });
  reader.bind(keyOf(reader, name), "declared", ["scope", scope], node, { definition });
}

export function readLoop(reader: Reader, node: Node): void {
  const pattern = required(node.part(...PATTERNS));
  const items = required(partAfter(node, "in"));
  bindPattern(reader, pattern, ["each", reader.expression(items)], pattern, {
    after: items.end,
    block: confinedBlock(items.end, node.end),
  });
}

export function readCatch(reader: Reader, node: Node): void {
  bindPattern(reader, node, null, required(node.part("identifier")), { block: confinedBlock(node.start, node.end) });
}

/** `when (val name = value)`. */
export function readSubject(reader: Reader, node: Node): void {
  const pattern = node.part("variable_declaration");
  if (pattern)
    bindPattern(reader, pattern, reader.expression(node.parts.at(-1)), node, {
      block: confinedBlock(node.end, node.holder.end),
    });
}
