/** Go's values and types as expressions. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { inner, literal, member, name, typedBy, unary } from "../../read/syntax/translations.ts";

function call(reader: Reader, node: Node): Expression {
  const firstArgument = node.field("arguments")?.part();
  switch (node.get("function").text) {
    case "new":
    case "make":
      return ["is", reader.expression(firstArgument)];
    case "append":
      return reader.expression(firstArgument);
    default:
      return reader.resultOf(node);
  }
}

function operation(reader: Reader, node: Node): Expression {
  const isReceive = node.get("operator").is("<-");
  return isReceive ? ["each", inner(reader, node)] : inner(reader, node);
}

function container(reader: Reader, node: Node): Expression {
  return ["<>", "[]", reader.expression(node.field("element") ?? node.field("value"))];
}

export const expressions: Syntax["expressions"] = {
  identifier: name,
  package_identifier: name,
  selector_expression: member("operand", "field"),
  call_expression: call,
  unary_expression: operation,
  parenthesized_expression: inner,
  slice_expression: inner,
  index_expression: unary("[]"),
  composite_literal: typedBy("type"),
  type_assertion_expression: typedBy("type"),
  type_conversion_expression: (reader, node) => reader.resultOf(node) ?? ["is", reader.of(node, "type")],

  interpreted_string_literal: literal,
  raw_string_literal: literal,
  int_literal: literal,
  float_literal: literal,

  type_identifier: name,
  qualified_type: member("package", "name"),
  generic_type: (reader, node) => ["<>", inner(reader, node), ...reader.each(node.field("type_arguments"))],
  map_type: (reader, node) => ["<>", "map", reader.of(node, "key"), reader.of(node, "value")],
  slice_type: container,
  array_type: container,
  implicit_length_array_type: container,
  channel_type: container,
  pointer_type: inner,
  parenthesized_type: inner,
  type_elem: inner,
  type_constraint: inner,
};
