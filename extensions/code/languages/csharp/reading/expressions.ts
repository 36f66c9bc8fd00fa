/** C#'s values and types as expressions. */

import { words } from "../../../../text.ts";
import { operandOf } from "../../../read/expression.ts";
import type { Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax, Translation } from "../../../read/syntax/syntax.ts";
import { either, literalOf, sameAs, self, typedBy, unary } from "../../../read/syntax/translations.ts";
import { withArity } from "../../../read/tables.ts";
import { REFERENCE, STRUCTS } from "../keys.ts";
import { operandsOf, wordOf } from "./nodes.ts";
import { targetTypeAt } from "./target-types.ts";
import { keyAt } from "./uses.ts";
import { armVariableOf, selectionVariableOf } from "./variables.ts";

const LIBRARY_STRUCTS = words(STRUCTS);
const LOOSER_THAN_A_DOT = /^(?:binary|is_pattern|prefix_unary|cast|await)_expression$|_pattern$/;
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"]);
/** The first few items of a collection are enough to tell what it holds. */
const MAX_ITEMS = 3;
const NUMBER_SUFFIXES: Record<string, string> = {
  u: "uint",
  l: "long",
  ul: "ulong",
  lu: "ulong",
  f: "float",
  d: "double",
  m: "decimal",
};

function numberLiteral(plainType: string, suffix: RegExp): Translation {
  return (_reader, node) => {
    const [written = ""] = suffix.exec(node.text.toLowerCase()) ?? [];
    return ["is", NUMBER_SUFFIXES[written] ?? plainType];
  };
}

/** Unlike the shared `inner` and `last`, these count `this` as an operand. */
const inner: Translation = (reader, node) => reader.expression(operandsOf(node)[0]);

const last: Translation = (reader, node) => reader.expression(operandsOf(node).at(-1));

function arrayOf(element: Expression): Expression {
  return ["<>", "[]", element];
}

function isCalled(simpleName: Node): boolean {
  let callee = simpleName.fieldName === "name" ? simpleName.holder : simpleName;
  if (callee.is("member_binding_expression")) callee = callee.holder;
  return callee.fieldName === "function";
}

/** `Name` or `Name<T>`, perhaps as a member. Only a type's name includes its arity: a call may leave that unsaid. */
function named(reader: Reader, simpleName: Node, owner?: Expression): Expression {
  const list = simpleName.part("type_argument_list");
  // The commas count, since `typeof(Name<,>)` has no arguments.
  const arity = list?.children.filter((child) => child.is("<", ",")).length ?? 0;
  const name = withArity(wordOf(simpleName).text, isCalled(simpleName) ? 0 : arity);
  const reference: Expression = owner === undefined ? name : [".", owner, name];
  return list ? ["<>", reference, ...reader.each(list)] : reference;
}

/** The grammar reads `a is null || b?.C` as if all before the `?.` were its receiver. */
function receiverIn(written: Node): Node {
  let receiver = written;
  while (LOOSER_THAN_A_DOT.test(receiver.type)) receiver = required(operandsOf(receiver).at(-1));
  return receiver;
}

function access(reader: Reader, node: Node): Expression {
  const owner = node.field("expression") ?? node.get("qualifier");
  return named(reader, node.get("name"), reader.expression(receiverIn(owner)));
}

function conditionalAccess(reader: Reader, node: Node): Expression {
  const owner = reader.expression(receiverIn(node.get("condition")));
  const member = node.part("member_binding_expression");
  return member ? named(reader, member.get("name"), owner) : ["[]", owner];
}

function binary(reader: Reader, node: Node): Expression {
  const operator = node.textOf("operator");
  if (COMPARISONS.has(operator)) return ["is", "bool"];
  const left = reader.of(node, "left");
  const right = reader.of(node, "right");
  if (operator === "??") return ["|", left, right];
  if (operator === "<<" || operator === ">>") return left;
  const isText = (operand: Expression): boolean => operandOf(operand, "is") === "string";
  if (operator === "+" && (isText(left) || isText(right))) return ["is", "string"];
  // Flags keep their type. Any other operator may widen a number, or be overloaded to give anything.
  return operator === "|" ? ["|", left, right] : null;
}

function prefixed(reader: Reader, node: Node): Expression {
  if (node.has("!")) return ["is", "bool"];
  return node.has("^", "&") ? null : inner(reader, node);
}

/** The grammar takes the collection `[a, b]` for an index. */
function collection(reader: Reader, node: Node): Expression {
  return ["list", ...reader.all(operandsOf(node).slice(0, MAX_ITEMS))];
}

function tupleType(reader: Reader, node: Node): Expression {
  const tuple: Expression = ["tuple", ...node.parts.map((item) => reader.of(item, "type"))];
  const labels = node.parts.map((item) => item.textOf("name"));
  return labels.some(Boolean) ? ["labelled", tuple, ...labels] : tuple;
}

function switchResults(reader: Reader, node: Node): Expression {
  const arms = node.parts.filter((part) => part.is("switch_expression_arm"));
  return ["|", ...arms.map((arm) => armVariableOf(arm) ?? last(reader, arm))];
}

function nullable(reader: Reader, node: Node): Expression {
  const type = reader.of(node, "type");
  return typeof type === "string" && LIBRARY_STRUCTS.has(type) ? `${type}?` : ["<>", withArity("Nullable", 1), type];
}

function argument(reader: Reader, node: Node): Expression {
  // `new()` takes its type from the overload, and so cannot help to choose that.
  if (node.has("implicit_object_creation_expression")) return null;
  return node.has("out", "ref") ? ["<>", last(reader, node), REFERENCE] : last(reader, node);
}

export const expressions: Syntax["expressions"] = {
  identifier: (reader, node) => keyAt(reader, node) ?? node.text,
  generic_name: named,
  qualified_name: access,
  member_access_expression: access,
  alias_qualified_name: sameAs("name"),
  conditional_access_expression: conditionalAccess,
  this: self,
  base: () => ["super"],
  element_access_expression: (reader, node) => ["[]", reader.of(node, "expression")],
  await_expression: unary("await"),
  cast_expression: typedBy("type"),
  as_expression: typedBy("right"),
  default_expression: typedBy("type"),
  declaration_expression: typedBy("type"),
  array_creation_expression: typedBy("type"),
  implicit_array_creation_expression: last,
  initializer_expression: collection,
  element_binding_expression: collection,
  tuple_expression: (reader, node) => ["tuple", ...reader.each(node)],
  query_expression: (_reader, node) => ["list", selectionVariableOf(node)],
  conditional_expression: either("consequence", "alternative"),
  switch_expression: switchResults,
  binary_expression: binary,
  prefix_unary_expression: prefixed,
  assignment_expression: sameAs("left"),
  implicit_object_creation_expression: targetTypeAt,
  throw_expression: () => "null",
  // Of all the calls, only `nameof` has no result of its own.
  invocation_expression: (reader, node) => reader.resultOf(node) ?? ["is", "string"],
  argument,
  attribute_argument: last,
  arrow_expression_clause: inner,
  checked_expression: inner,
  parenthesized_expression: inner,
  postfix_unary_expression: inner,
  ref_expression: inner,
  with_expression: inner,

  null_literal: () => "null",
  boolean_literal: literalOf("bool"),
  is_expression: literalOf("bool"),
  is_pattern_expression: literalOf("bool"),
  character_literal: literalOf("char"),
  integer_literal: numberLiteral("int", /[ul]+$/),
  real_literal: numberLiteral("double", /[fdm]$/),
  sizeof_expression: literalOf("int"),
  string_literal: literalOf("string"),
  verbatim_string_literal: literalOf("string"),
  raw_string_literal: literalOf("string"),
  interpolated_string_expression: literalOf("string"),
  typeof_expression: literalOf("Type"),

  predefined_type: (_reader, node) => node.text,
  array_type: (reader, node) => arrayOf(reader.of(node, "type")),
  tuple_type: tupleType,
  nullable_type: nullable,
  ref_type: sameAs("type"),
  scoped_type: sameAs("type"),
  primary_constructor_base_type: sameAs("type"),
};
