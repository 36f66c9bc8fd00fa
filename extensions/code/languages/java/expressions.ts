/** Java's values and types as expressions. */

import { operandOf } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax, Translation } from "../../read/syntax/syntax.ts";
import {
  either,
  inner,
  last,
  literal,
  literalOf,
  name,
  sameAs,
  self,
  typedBy,
  unary,
} from "../../read/syntax/translations.ts";
import { REFERENCE } from "../jvm/keys.ts";

const BOOLEAN_OPERATOR = /^(?:[<>=!]=?|&&|\|\|)$/;

/** A number's suffix says how wide it is. */
function numberLiteral(plainType: string): Translation {
  return (_reader, { text }) => {
    const isFloat = plainType === "double" && /f$/i.test(text);
    if (isFloat) return ["is", "float"];
    return ["is", /l$/i.test(text) ? "long" : plainType];
  };
}

function operation(reader: Reader, node: Node): Expression {
  const operator = node.textOf("operator");
  if (BOOLEAN_OPERATOR.test(operator)) return ["is", "boolean"];
  const operands = node.is("unary_expression")
    ? [reader.of(node, "operand")]
    : [reader.of(node, "left"), reader.of(node, "right")];
  const isText = operands.some((each) => operandOf(each, "is") === "String");
  if (isText) return ["is", "String"];
  return operands.length === 1 ? (operands[0] ?? null) : null;
}

/** `int a[]` is `int[] a`. */
export function arrayOf(element: Expression, dimensions: Node | undefined): Expression {
  const brackets = dimensions?.children.filter((child) => child.is("[")) ?? [];
  return brackets.reduce<Expression>((type) => ["<>", "[]", type], element);
}

function newArray(reader: Reader, node: Node): Expression {
  return ["is", node.fields("dimensions").reduce(arrayOf, reader.of(node, "type"))];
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
  array_creation_expression: newArray,
  binary_expression: operation,
  unary_expression: operation,
  update_expression: inner,
  instanceof_expression: literalOf("boolean"),
  assignment_expression: sameAs("left"),
  method_reference: literalOf(REFERENCE),
  ternary_expression: either("consequence", "alternative"),
  parenthesized_expression: inner,

  null_literal: name,
  decimal_integer_literal: numberLiteral("int"),
  hex_integer_literal: numberLiteral("int"),
  decimal_floating_point_literal: numberLiteral("double"),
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
  array_type: (reader, node) => arrayOf(reader.of(node, "element"), node.field("dimensions")),
  annotated_type: last,
  wildcard: last,
  type_bound: inner,
  catch_type: inner,
};
