/** Kotlin's values as expressions. */

import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { inner, last, literalOf, sameAs, sequence, typedBy } from "../../../read/syntax/translations.ts";
import { INDEXED, INTEGER, OPERATOR, REFERENCE } from "../../jvm/keys.ts";
import { isTypeApplication, nameOf, partsOfType } from "./nodes.ts";
import { types } from "./types.ts";

/** The value of `return`, `throw` and the like. The linker ignores it, so `a ?: return` has the type of `a`. */
const NOTHING = "null";
const JUMPS = new Set(["break", "continue"]);
const OPERATORS: Record<string, string> = { "+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem" };

function identifier(_reader: Reader, node: Node): Expression {
  const name = nameOf(node);
  if (name === "true" || name === "false") return ["is", "Boolean"];
  return JUMPS.has(name) ? NOTHING : name;
}

function number(_reader: Reader, { text }: Node): Expression {
  if (/ul?$/i.test(text)) return ["literal"];
  return ["is", text.endsWith("L") ? "Long" : INTEGER];
}

function navigation(reader: Reader, node: Node): Expression {
  const name = nameOf(node.parts.at(-1));
  return node.has("::") ? reference(reader, node) : [".", inner(reader, node), name];
}

function reference(reader: Reader, node: Node): Expression {
  const isClass = node.children.at(-1)?.text === "class";
  return ["is", isClass ? ["<>", "KClass", inner(reader, node)] : REFERENCE];
}

function binary(reader: Reader, node: Node): Expression {
  const operator = node.textOf("operator");
  if (operator === "?:") return ["|", reader.of(node, "left"), reader.of(node, "right")];
  const name = OPERATORS[operator];
  return name ? [".", reader.of(node, "left"), OPERATOR + name] : ["is", "Boolean"];
}

function index(reader: Reader, node: Node): Expression {
  if (!isTypeApplication(node)) return [".", inner(reader, node), INDEXED];
  return ["<>", inner(reader, node), ...reader.all(node.parts.slice(1))];
}

/** The value of a block or a lambda is that of its last statement. */
export function lastValue(reader: Reader, node: Node): Expression {
  const statement = node.parts.at(-1);
  const hasValue = statement && !statement.is("assignment", "for_statement", "while_statement", "lambda_parameters");
  return hasValue ? reader.expression(statement) : ["is", "Unit"];
}

export const expressions: Syntax["expressions"] = {
  ...types,
  identifier,
  // Which receiver it means depends on the types of the lambdas around it, so it is looked up as a name.
  this_expression: (_reader, node) => node.text,
  super_expression: (reader, node) => (node.has("<") ? ["is", inner(reader, node)] : ["super"]),
  navigation_expression: navigation,
  callable_reference: reference,
  index_expression: index,
  binary_expression: binary,
  unary_expression: sameAs("argument"),
  as_expression: typedBy("right"),
  is_expression: literalOf("Boolean"),
  in_expression: literalOf("Boolean"),
  range_expression: (reader, node) => ["is", ["<>", "ClosedRange", ["typeof", inner(reader, node)]]],
  parenthesized_expression: inner,
  annotated_expression: last,
  labeled_expression: last,
  annotated_lambda: last,
  spread_expression: (reader, node) => ["each", inner(reader, node)],
  value_argument: (reader, node) => (node.has("*") ? ["each", last(reader, node)] : last(reader, node)),
  collection_literal: sequence,

  block: lastValue,
  if_expression: (reader, node) => ["|", ...reader.all(node.parts.slice(1))],
  when_expression: (reader, node) => ["|", ...reader.all(partsOfType(node, "when_entry"))],
  when_entry: last,
  try_expression: (reader, node) => ["|", ...reader.all(partsOfType(node, "block", "catch_block"))],
  catch_block: last,
  return_expression: () => NOTHING,
  throw_expression: () => NOTHING,

  number_literal: number,
  float_literal: (_reader, { text }) => ["is", /f$/i.test(text) ? "Float" : "Double"],
  character_literal: literalOf("Char"),
  string_literal: literalOf("String"),
  multiline_string_literal: literalOf("String"),
  object_literal: (reader, node) => ["new", ["scope", reader.scopeOf(node)]],
};
