/** Rust's values and types as expressions. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { inner, last, literal, sameAs, self, typedBy, unary } from "../../read/syntax/translations.ts";
import { THIS } from "../../read/tables.ts";

const MAX_MACRO_CHAIN = 8;

/** What the first word of a path stands for. */
export function rootName(reader: Reader, { text }: Node): Expression {
  switch (text) {
    case "Self":
      return ["static"];
    case "crate":
      return ["import", text];
    case "self":
      return ["scope", required(modulesAround(reader).at(-1))];
    case "super": {
      const outer = modulesAround(reader).at(-2);
      return outer === undefined ? ["import", text] : ["scope", outer];
    }
    default:
      return text;
  }
}

function modulesAround(reader: Reader): number[] {
  return reader.open.filter((scope) => reader.rowAt(scope).kind === "module");
}

/** `owner::name`. The left of `::` is looked up among types and modules, never among values. */
export function inside(owner: Expression, name: string): Expression {
  return [".", ["is", owner], name];
}

/** The path or the chain of calls that ends in this token of a macro's arguments. */
export function inMacro(reader: Reader, token: Node | undefined, depth = 0): Expression {
  if (!token || depth > MAX_MACRO_CHAIN) return null;
  const before = token.previous;
  if (token.is("token_tree")) return reader.resultOf(before);
  if (before?.is(".", "::")) {
    const owner = inMacro(reader, before.previous, depth + 1);
    return before.is(".") ? [".", owner, token.text] : inside(owner, token.text);
  }
  if (token.is("self")) return THIS;
  return token.isNamed ? rootName(reader, token) : null;
}

function path(reader: Reader, node: Node): Expression {
  const start = node.field("path");
  if (!start) return node.textOf("name");
  return inside(start.is("self") ? rootName(reader, start) : reader.expression(start), node.textOf("name"));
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

export const expressions: Syntax["expressions"] = {
  identifier: rootName,
  crate: rootName,
  super: rootName,
  self,
  scoped_identifier: path,
  generic_function: generic,
  field_expression: field,
  index_expression: unary("[]"),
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
  if_expression: sameAs("consequence"),
  match_expression: (reader, node) => reader.expression(node.field("body")?.part()?.field("value")),
  macro_invocation: () => null,

  string_literal: literal,
  integer_literal: literal,
  char_literal: literal,

  type_identifier: rootName,
  scoped_type_identifier: path,
  primitive_type: literal,
  unit_type: literal,
  generic_type: generic,
  generic_type_with_turbofish: generic,
  array_type: (reader, node) => ["<>", "Vec", reader.of(node, "element")],
  tuple_type: tuple,
  trait_bounds: bounds,
  bounded_type: bounds,
  reference_type: last,
  pointer_type: last,
  abstract_type: last,
  dynamic_type: last,
  bracketed_type: inner,
  qualified_type: inner,
};
