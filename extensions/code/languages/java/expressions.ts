/** Java's values and types as expressions. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax, Translation } from "../../read/syntax/syntax.ts";
import { either, inner, last, literal, name, self, typedBy, unary } from "../../read/syntax/translations.ts";

/** A literal keeps its type, since that chooses between overloads. */
function literalOf(type: string): Translation {
  return () => ["is", type];
}

function field(reader: Reader, node: Node): Expression {
  const owner = reader.of(node, "object");
  const isOuterThis = node.get("field").is("this");
  return isOuterThis ? ["is", owner] : [".", owner, node.textOf("field")];
}

export const expressions: Syntax["expressions"] = {
  identifier: name,
  this: self,
  super: () => ["super"],
  field_access: field,
  array_access: unary("[]"),
  cast_expression: typedBy("type"),
  array_creation_expression: (reader, node) => ["is", ["<>", "[]", reader.of(node, "type")]],
  ternary_expression: either("consequence", "alternative"),
  parenthesized_expression: inner,

  decimal_integer_literal: literalOf("int"),
  hex_integer_literal: literalOf("int"),
  decimal_floating_point_literal: literalOf("double"),
  true: literalOf("boolean"),
  false: literalOf("boolean"),
  character_literal: literalOf("char"),
  string_literal: literalOf("String"),
  class_literal: literalOf("Class"),

  type_identifier: name,
  integral_type: name,
  floating_point_type: name,
  boolean_type: name,
  void_type: literal,
  scoped_type_identifier: (reader, node) => [".", inner(reader, node), node.parts.at(-1)?.text ?? ""],
  generic_type: (reader, node) => ["<>", inner(reader, node), ...reader.each(node.part("type_arguments"))],
  array_type: (reader, node) => ["<>", "[]", reader.of(node, "element")],
  wildcard: last,
  type_bound: inner,
  catch_type: inner,
};
