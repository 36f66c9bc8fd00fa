/** Local variables: those of declarations, loops, patterns, `out` arguments and queries. */

import type { BlockRange, Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { initialValueOf, operandsOf } from "./nodes.ts";
import { declaredTypeOf, parameterFor } from "./target-types.ts";

/** The nodes that limit a variable's scope. `if` is not one: a variable declared in its condition outlives it. */
const BLOCKS = [
  "block",
  "switch_body",
  "switch_expression_arm",
  "for_statement",
  "foreach_statement",
  "while_statement",
  "using_statement",
  "fixed_statement",
  "catch_clause",
  "lambda_expression",
  "arrow_expression_clause",
];

export function blockAround(reader: Reader, node: Node, ...others: string[]): BlockRange | undefined {
  const block = node.ancestor(...BLOCKS, ...others);
  return block && reader.block(block, { confined: true });
}

/** `name` may also be a pattern that takes a tuple apart. `from` is where `value` is written. */
function declare(reader: Reader, name: Node, value: Expression, from: Node, ...blocks: string[]): void {
  if (name.is("tuple_pattern")) {
    for (const [index, part] of name.parts.entries()) declare(reader, part, ["item", value, index], from);
  } else if (name.is("identifier")) {
    reader.bind(name.text, "declared", value, from, { block: blockAround(reader, name, ...blocks) });
  }
}

/** A value of the declaration's type, or `inferred` where that is `var`. */
function typedOr(reader: Reader, declaration: Node, inferred: () => Expression): Expression {
  const type = declaredTypeOf(declaration);
  return type ? ["is", reader.expression(type)] : inferred();
}

export function readVariable(reader: Reader, node: Node): void {
  const value = typedOr(reader, node.holder, () => reader.expression(initialValueOf(node)));
  declare(reader, required(node.part()), value, node);
}

function readLoop(reader: Reader, node: Node): void {
  const items = node.get("right");
  const value = typedOr(reader, node, () => ["each", reader.expression(items)]);
  declare(reader, node.get("left"), value, items);
}

/** `out var x`, and the `var x` of `(var x, y) = pair`. */
function readDeclarationExpression(reader: Reader, node: Node): void {
  const argument = node.holder;
  const tuple = argument.holder;
  const inferred = (): Expression => {
    if (!tuple.is("tuple_expression")) return parameterFor(reader, argument);
    const whole = reader.of(tuple.holder, "right");
    return ["item", tuple.holder.is("foreach_statement") ? ["each", whole] : whole, tuple.parts.indexOf(argument)];
  };
  declare(reader, node.get("name"), typedOr(reader, node, inferred), node);
}

/** The value that a pattern tests, as the type that the pattern names if it does. */
export function matchedBy(reader: Reader, pattern: Node): Expression {
  return typedOr(reader, pattern, () => {
    const { holder } = pattern;
    if (holder.is("is_pattern_expression")) return reader.of(holder, "expression");
    if (holder.is("switch_expression_arm")) return reader.expression(operandsOf(holder.holder)[0]);
    if (holder.is("switch_section")) return reader.of(holder.holder.holder, "value");
    if (holder.is("subpattern")) return testedProperty(reader, holder);
    if (holder.is("list_pattern")) return ["each", matchedBy(reader, holder)];
    return holder.type.endsWith("_pattern") ? matchedBy(reader, holder) : null;
  });
}

function testedProperty(reader: Reader, subpattern: Node): Expression {
  return subpattern.has(":") ? reader.expression(subpattern.part()) : null;
}

function readPattern(reader: Reader, node: Node): void {
  const name = node.field("name");
  if (name) declare(reader, name, matchedBy(reader, node), name, "switch_section");
}

/** The variable of a query's clause: the name that stands before `in` or `=`, or after `into`. */
export function isRangeVariable(name: Node): boolean {
  if (name.holder.is("query_expression", "join_into_clause")) return true;
  return name.holder.is("from_clause", "join_clause", "let_clause") && name.next?.is("in", "=") === true;
}

export function readRangeVariable(reader: Reader, name: Node): void {
  const source = name.next?.is("in", "=") ? name.next.next : undefined;
  const given = reader.expression(source);
  const value = typedOr(reader, name.holder, () => (name.next?.is("in") ? ["each", given] : given));
  declare(reader, name, value, source ?? name, "query_expression");
}

/**
 * What a query selects can only be evaluated inside the query, so it is bound there to a variable of this made-up name.
 */
export function selectionVariableOf(query: Node): string | null {
  return query.parts.at(-1)?.is("select_clause") ? `<query ${query.start}>` : null;
}

function readSelection(reader: Reader, clause: Node): void {
  const name = clause.next ? null : selectionVariableOf(clause.holder);
  if (name) reader.bind(name, "declared", reader.expression(operandsOf(clause)[0]), clause);
}

/**
 * A `switch` arm's result may use the variables of its pattern, so it is bound there to a variable of this made-up
 * name.
 */
export function armVariableOf(arm: Node): string | undefined {
  return arm.part()?.is("constant_pattern", "discard") ? undefined : `<arm ${arm.start}>`;
}

function readArm(reader: Reader, arm: Node): void {
  const name = armVariableOf(arm);
  const result = operandsOf(arm).at(-1);
  if (name && result) reader.bind(name, "declared", reader.expression(result), result);
}

export const variables: Syntax["constructs"] = {
  foreach_statement: { read: readLoop },
  declaration_expression: { read: readDeclarationExpression },
  declaration_pattern: { read: readPattern },
  recursive_pattern: { read: readPattern },
  select_clause: { read: readSelection },
  switch_expression_arm: { read: readArm },
  catch_declaration: { read: readPattern },
};
