/** Rust's values and types as expressions. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax, Translation } from "../../read/syntax/syntax.ts";
import { inner, last, literal, name, self, typedBy, unary } from "../../read/syntax/translations.ts";
import { valueInMacro } from "./macros.ts";
import { pathMember, rootName } from "./paths.ts";

const BYTES: Expression = ["<>", "[]", "u8"];

function path(reader: Reader, node: Node): Expression {
  const start = node.field("path");
  if (!start) return node.textOf("name");
  return pathMember(start.is("self") ? rootName(reader, start) : reader.expression(start), node.textOf("name"));
}

function field(reader: Reader, node: Node): Expression {
  const name = node.get("field");
  if (!name.is("integer_literal")) return [".", reader.of(node, "value"), name.text];
  return /^\d+$/.test(name.text) ? ["item", reader.of(node, "value"), Number(name.text)] : null;
}

function generic(reader: Reader, node: Node): Expression {
  const args = node.partsOf("type_arguments").map((arg) => (arg.is("type_binding") ? arg.get("type") : arg));
  return ["<>", inner(reader, node), ...reader.all(args.filter((arg) => !arg.is("lifetime")))];
}

function bounds(reader: Reader, node: Node): Expression {
  return ["|", ...reader.each(node)];
}

function tuple(reader: Reader, node: Node): Expression {
  return ["tuple", ...reader.each(node)];
}

/** A number has the type of its suffix, as in `1u8`, and otherwise the `plain` type. */
function numberOf(plain: string): Translation {
  return (_reader, { text }) => {
    const suffix = text.startsWith("0x") ? /[iu](?:\d+|size)$/ : /[iuf](?:\d+|size)$/;
    return ["is", suffix.exec(text)?.[0] ?? plain];
  };
}

/** A literal has this type, unless a `b` before it makes it bytes, as in `b"text"`. */
function literalOf(type: string, asBytes: Expression = null): Translation {
  return (_reader, { text }) => ["is", text.startsWith("b") ? asBytes : type];
}

/**
 * A range gives a slice of the same elements. `self[..]` is left unknown, because it is written to reach the methods
 * of the slice instead of those of `self`.
 */
function index(reader: Reader, node: Node): Expression {
  if (!node.parts.at(-1)?.is("range_expression")) return ["[]", inner(reader, node)];
  return node.part()?.is("self") ? null : inner(reader, node);
}

/** The result of a call. The standard constructors, such as `Some` and `Box::new`, only wrap their argument. */
function callResult(reader: Reader, node: Node): Expression {
  const callee = node.textOf("function");
  const argument = (): Expression => reader.expression(node.partsOf("arguments")[0]);
  if (callee === "Some") return ["is", ["<>", "Option", ["typeof", argument()]]];
  if (callee === "Ok") return ["is", ["<>", "Result", ["typeof", argument()]]];
  return /^(?:Arc|Box|Rc)::(?:new|clone)$/.test(callee) ? argument() : reader.resultOf(node);
}

function macroResult(reader: Reader, node: Node): Expression {
  const tokens = node.part("token_tree")?.children.slice(1, -1) ?? [];
  switch (node.textOf("macro")) {
    case "format":
      return ["is", "String"];
    case "vec": {
      const end = tokens.findIndex((token) => token.is(",", ";"));
      return ["is", ["<>", "Vec", ["typeof", valueInMacro(reader, end < 0 ? tokens : tokens.slice(0, end))]]];
    }
    default:
      return null;
  }
}

/** The value of the first branch that has a known one. All have the same type, but a branch may return or panic. */
function branches(reader: Reader, node: Node): Expression {
  const arms = node.is("if_expression")
    ? [node.field("consequence"), node.field("alternative")]
    : node.partsOf("body").map((arm) => arm.field("value"));
  for (const arm of arms) {
    const value = reader.expression(arm);
    if (value !== null && value !== "None") return value;
  }
  return null;
}

/** `Fn(A) -> B`. */
function functionType(reader: Reader, node: Node): Expression {
  return ["<>", "Fn", ...reader.each(node.field("parameters")), reader.of(node, "return_type")];
}

export const expressions: Syntax["expressions"] = {
  identifier: rootName,
  crate: rootName,
  super: rootName,
  self,
  scoped_identifier: path,
  generic_function: generic,
  field_expression: field,
  index_expression: index,
  try_expression: unary("unwrap"),
  struct_expression: typedBy("name"),
  type_cast_expression: typedBy("type"),
  tuple_expression: tuple,
  reference_expression: last,
  unary_expression: last,
  parenthesized_expression: inner,
  await_expression: inner,
  block: last,
  unsafe_block: last,
  expression_statement: last,
  if_expression: branches,
  else_clause: last,
  match_expression: branches,
  array_expression: (reader, node) => ["is", ["<>", "[]", ["typeof", inner(reader, node)]]],
  call_expression: callResult,
  macro_invocation: macroResult,

  string_literal: literalOf("str", BYTES),
  raw_string_literal: literalOf("str", BYTES),
  char_literal: literalOf("char", "u8"),
  boolean_literal: literalOf("bool"),
  integer_literal: numberOf("{integer}"),
  float_literal: numberOf("{float}"),

  type_identifier: rootName,
  scoped_type_identifier: path,
  primitive_type: name,
  unit_type: literal,
  generic_type: generic,
  generic_type_with_turbofish: generic,
  array_type: (reader, node) => ["<>", "[]", reader.of(node, "element")],
  tuple_type: tuple,
  trait_bounds: bounds,
  bounded_type: bounds,
  function_type: functionType,
  reference_type: (reader, node) => ["<>", "&", last(reader, node)],
  pointer_type: last,
  abstract_type: last,
  dynamic_type: last,
  bracketed_type: inner,
  qualified_type: inner,
};
