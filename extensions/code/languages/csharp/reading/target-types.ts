/**
 * Target typing: the type that the surrounding code expects. It gives `new()` its type, and a lambda its parameter
 * types.
 */

import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { hasModifierToken } from "./nodes.ts";
import { keywordOf } from "./signatures.ts";

export const LAMBDAS = ["lambda_expression", "anonymous_method_expression"];
const RETURNING = [
  ...LAMBDAS,
  "method_declaration",
  "local_function_statement",
  "operator_declaration",
  "conversion_operator_declaration",
  "property_declaration",
  "indexer_declaration",
];

/** The outermost expression whose value may be this one's: the whole of `a ? this : b`, `a ?? this` or a `switch`. */
function outermost(node: Node): Node {
  let outer = node;
  for (;;) {
    const { holder, fieldName } = outer;
    const isBranch = holder.is("conditional_expression") && fieldName !== "condition";
    const isFallback = holder.is("binary_expression") && holder.textOf("operator") === "??";
    if (holder.is("switch_expression_arm")) outer = holder.holder;
    else if (isBranch || isFallback || holder.is("parenthesized_expression")) outer = holder;
    else return outer;
  }
}

/** The function or the property whose result the expression is. */
function functionReturning(node: Node): Node | undefined {
  const { holder } = node;
  const isResult = holder.is("return_statement", "arrow_expression_clause", ...LAMBDAS);
  return isResult ? node.ancestor(...RETURNING) : undefined;
}

export function declaredTypeOf(declaration: Node): Node | undefined {
  const type = declaration.field("returns") ?? declaration.field("type");
  return type?.is("implicit_type") ? undefined : type;
}

/** The target type, where the source spells it out. */
export function writtenTypeAt(node: Node): Node | undefined {
  const whole = outermost(node);
  const { holder } = whole;
  if (holder.is("variable_declarator")) return declaredTypeOf(holder.holder);
  if (holder.is("property_declaration", "parameter", "cast_expression")) return declaredTypeOf(holder);
  if (isItem(whole)) return elementTypeOf(holder.is("argument") ? holder.holder : holder);
  const owningFunction = functionReturning(whole);
  const type = owningFunction && declaredTypeOf(owningFunction);
  const isAsync = owningFunction !== undefined && hasModifierToken(owningFunction, "async");
  return isAsync ? type?.part("type_argument_list")?.part() : type;
}

/** Whether the node is one of `{ a, b }` or `[a, b]`. */
function isItem({ holder }: Node): boolean {
  return (
    holder.is("initializer_expression") || (holder.is("argument") && holder.holder.is("element_binding_expression"))
  );
}

function elementTypeOf(items: Node): Node | undefined {
  const { holder } = items;
  const isTyped = holder.is("object_creation_expression", "array_creation_expression");
  const type = isTyped
    ? holder.field("type")
    : writtenTypeAt(holder.is("implicit_object_creation_expression") ? holder : items);
  if (type?.is("array_type")) return type.field("type");
  const [element, ...others] = type?.part("type_argument_list")?.parts ?? [];
  return others.length === 0 ? element : undefined;
}

/** A value of the target type, whether that is written or has to be inferred. */
export function targetTypeAt(reader: Reader, node: Node): Expression {
  const written = writtenTypeAt(node);
  if (written) return ["is", reader.expression(written)];
  if (node.fieldName === "right" && node.holder.textOf("operator") === "??") return reader.of(node.holder, "left");
  const whole = outermost(node);
  const { holder } = whole;
  if (holder.is("assignment_expression")) return whole.fieldName === "right" ? assigned(reader, holder) : null;
  if (holder.is("initializer_expression")) return ["[]", initialised(reader, holder)];
  if (isItem(whole)) return ["[]", targetTypeAt(reader, holder.holder)];
  if (holder.is("argument")) return parameterFor(reader, holder);
  const owningFunction = functionReturning(whole);
  return owningFunction?.is(...LAMBDAS) ? ["result", reader.scopeOf(owningFunction)] : null;
}

/** A value of the type of the parameter that an argument is given for. */
export function parameterFor(reader: Reader, argument: Node): Expression {
  const list = argument.holder;
  const call = reader.resultOf(list) ?? reader.resultOf(list.parent);
  if (typeof call !== "number" || keywordOf(argument)) return null;
  return ["argument", call, list.parts.indexOf(argument)];
}

/** What an assignment sets. In `new T { Name = … }`, that is a member of the new object. */
export function assigned(reader: Reader, assignment: Node): Expression {
  const left = assignment.get("left");
  if (!assignment.holder.is("initializer_expression")) return reader.expression(left);
  const owner = initialised(reader, assignment.holder);
  return left.is("identifier") ? [".", owner, left.text] : ["[]", owner];
}

/** The object or the collection that `{ … }` fills. */
function initialised(reader: Reader, initializer: Node): Expression {
  const { holder } = initializer;
  if (holder.is("implicit_array_creation_expression")) return null;
  // The pair in `{ { key, value } }` belongs to the map around it.
  if (holder.is("initializer_expression")) return initialised(reader, holder);
  return holder.type.endsWith("creation_expression") ? reader.expression(holder) : targetTypeAt(reader, initializer);
}
