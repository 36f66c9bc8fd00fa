/** Variables and fields. */

import { confinedBlock, type Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { BindOptions, Reader } from "../../../read/syntax/reader.ts";
import { declaredType, functionIn, nameIn } from "./declarators.ts";
import { qualifiersOf } from "./names.ts";
import { define, isInFunction } from "./scopes.ts";

const BLOCK = /^(?:compound|for|if|while|switch)_statement$|^(?:for_range_loop|catch_clause)$/;
/** Limits the size of the facts, since each nested `{…}` repeats the types of those around it. */
const MAX_NESTED_LISTS = 8;

export function readVariables(reader: Reader, node: Node): void {
  for (const declarator of node.fields("declarator")) {
    const name = nameIn(declarator);
    if (!name || functionIn(declarator)) continue;
    const value: Expression = ["is", declaredType(reader, node, declarator, initialiserOf(reader, node, declarator))];
    const isLocal = isInFunction(reader) || name.is("structured_binding_declarator");
    if (isLocal) bindLocal(reader, node, name, value, declarator);
    else if (reader.innermost.kind === "class") bindField(reader, node, name, value);
    else bindGlobal(reader, node, name, value);
  }
}

function initialiserOf(reader: Reader, declaration: Node, declarator: Node): Expression {
  if (declaration.is("for_range_loop")) return ["each", reader.of(declaration, "right")];
  const value = declarator.field("value") ?? declaration.field("value") ?? declaration.field("default_value");
  return reader.expression(value?.is("argument_list", "initializer_list") ? value.part() : value);
}

function bindLocal(reader: Reader, declaration: Node, name: Node, value: Expression, declarator: Node): void {
  let holder = declaration;
  while (holder.parent && !BLOCK.test(holder.type)) holder = holder.parent;
  const last = declaration.field("right") ?? declaration.field("value") ?? declarator;
  // Until it is declared, its name still means what it does outside.
  const options: BindOptions = { block: confinedBlock(name.start, holder.end), after: last.end };
  if (!name.is("structured_binding_declarator")) {
    reader.bind(name.text, "value", value, name, options);
    return;
  }
  for (const [index, part] of name.parts.entries()) {
    reader.bind(part.text, "value", [".", value, String(index)], part, options);
  }
}

function bindField(reader: Reader, declaration: Node, name: Node, value: Expression): void {
  const owner = reader.open.map((scope) => reader.rowAt(scope).definition).findLast((each) => each !== undefined);
  const definition = reader.defineField(declaration, name, { owner: owner ?? -1 });
  reader.bind(`.${name.text}`, "declared", value, name, { definition });
}

/** `int Type::count = 0` defines a field that its class declares. */
function bindGlobal(reader: Reader, declaration: Node, name: Node, value: Expression): void {
  const definition = define(reader, declaration, name, { kind: "variable" });
  if (qualifiersOf(name).length === 0) reader.bind(name.text, "value", value, name, { definition });
}

export function isCaught(parameter: Node): boolean {
  return parameter.holder.parent?.is("catch_clause") ?? false;
}

/** The value that a list in braces initialises, where the code around it says. */
function initialisedBy(reader: Reader, list: Node, depth = 0): Expression {
  const { holder } = list;
  if (depth > MAX_NESTED_LISTS) return null;
  switch (holder.type) {
    case "init_declarator":
      return ["is", declaredType(reader, holder.holder, holder)];
    case "compound_literal_expression":
      return ["is", reader.of(holder, "type")];
    case "initializer_list":
      return ["[]", initialisedBy(reader, holder, depth + 1)];
    case "initializer_pair":
      return designatedBy(reader, holder, holder.fields("designator"), depth + 1);
    case "return_statement":
      return ["result", reader.scope];
    default:
      return reader.expectedArgument(list) ?? null;
  }
}

function designatedBy(reader: Reader, pair: Node, designators: Node[], depth = 0): Expression {
  return designators.reduce<Expression>(
    (owner, each) => (each.is("field_designator") ? [".", owner, each.part()?.text ?? ""] : ["[]", owner]),
    initialisedBy(reader, pair.holder, depth),
  );
}

/** `.field = value`. */
export function readDesignators(reader: Reader, pair: Node): void {
  const designators = pair.fields("designator");
  for (const [index, designator] of designators.entries()) {
    reader.use(designator, "key", designatedBy(reader, pair, designators.slice(0, index + 1)));
  }
}
