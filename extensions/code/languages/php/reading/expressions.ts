/** PHP's values and types as expressions. A variable keeps its `$`, and so never hides a function or a class. */
import type { Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { inner, last, literal, sameAs, sequence, unary } from "../../../read/syntax/translations.ts";
import { LITERAL, THIS } from "../../../read/tables.ts";
import { nameOf } from "./namespaces.ts";

const named = (reader: Reader, node: Node): Expression => nameOf(reader, node.text);
const choices = (reader: Reader, node: Node): Expression => ["|", ...reader.each(node)];

/** What stands left of `::`. A class is given as an instance, because static members are looked up the same way. */
export function classOf(reader: Reader, scope: Node): Expression {
  if (scope.is("relative_scope")) return scope.text.toLowerCase() === "parent" ? ["super"] : THIS;
  const isClassName = scope.type.endsWith("name") && !scope.is("variable_name");
  return isClassName ? ["is", named(reader, scope)] : reader.expression(scope);
}

function property(reader: Reader, node: Node): Expression {
  const name = node.get("name");
  return name.is("name") ? [".", reader.of(node, "object"), name.text] : null;
}

function staticProperty(reader: Reader, node: Node): Expression {
  return [".", classOf(reader, node.get("scope")), node.textOf("name").slice(1)];
}

function constant(reader: Reader, node: Node): Expression {
  const scope = required(node.part());
  const name = required(node.parts.at(-1)).text;
  if (name !== "class") return [".", classOf(reader, scope), name];
  return scope.is("relative_scope") ? ["static"] : reader.expression(scope);
}

function operation(reader: Reader, node: Node): Expression {
  return node.has("??") ? ["|", reader.of(node, "left"), reader.of(node, "right")] : LITERAL;
}

/** `$a ?: $b` has no middle. */
function conditional(reader: Reader, node: Node): Expression {
  return ["|", reader.expression(node.field("body") ?? node.field("condition")), reader.of(node, "alternative")];
}

function match(reader: Reader, node: Node): Expression {
  return ["|", ...node.partsOf("body").map((arm) => reader.of(arm, "return_expression"))];
}

export const expressions: Syntax["expressions"] = {
  variable_name: (_reader, { text }) => (text === "$this" ? THIS : text),
  name: named,
  qualified_name: named,
  relative_name: named,
  member_access_expression: property,
  nullsafe_member_access_expression: property,
  scoped_property_access_expression: staticProperty,
  class_constant_access_expression: constant,
  subscript_expression: unary("[]"),
  array_creation_expression: sequence,
  array_element_initializer: last,
  argument: last,
  parenthesized_expression: inner,
  clone_expression: inner,
  assignment_expression: sameAs("right"),
  augmented_assignment_expression: sameAs("left"),
  binary_expression: operation,
  conditional_expression: conditional,
  match_expression: match,
  throw_expression: () => "null",

  null: () => "null",
  string: literal,
  encapsed_string: literal,
  integer: literal,
  float: literal,
  boolean: literal,

  named_type: inner,
  optional_type: inner,
  primitive_type: (_reader, { text }) => text.toLowerCase(),
  union_type: choices,
  intersection_type: choices,
  disjunctive_normal_form_type: choices,
  type_list: choices,
};
