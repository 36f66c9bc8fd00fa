/** Functions, methods and lambdas, with or without a body. */
import type { DefinitionKind, Expression, Trait } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { THIS } from "../../../read/tables.ts";
import { CONST, CONSTRUCTOR, ELLIPSIS, RVALUE_REFERENCE, wrapped } from "../forms.ts";
import { declaredType, functionIn, hasWord, isAuto, nameIn } from "./declarators.ts";
import { lastWord, pathTo, qualifiersOf, segmentsOf, spelling } from "./names.ts";
import { define, isInFunction, keyIn, nameOfDefinition, namespaceScope, readTemplateParameters } from "./scopes.ts";
import { parameterListOf, parametersIn } from "./signatures.ts";
import { isMacroBlock, readMacroBlock } from "./test-blocks.ts";

export function declaresFunction(node: Node): boolean {
  return functionIn(node.field("declarator")) !== undefined;
}

export function readFunction(reader: Reader, node: Node): void {
  const name = required(nameIn(node.field("declarator")));
  if (isMacroBlock(reader, node, name)) {
    readMacroBlock(reader, node, name);
    return;
  }
  readTemplateParameters(reader, node);
  readParameters(reader, node);
  readResult(reader, node, name);
  const row = reader.rowOf(node);
  const traits: Trait[] = node.is("function_definition") ? [] : ["signature"];
  row.traits = hasWord(node, "static") ? [...traits, "static"] : traits;

  const isFriend = node.holder.is("friend_declaration");
  const qualifiers = segmentsOf(name).slice(0, -1);
  // `friend void Other::f();` only refers to a function that is declared elsewhere.
  if (isFriend && qualifiers.length > 0) return;
  const scope = isFriend || isInFunction(reader) ? namespaceScope(reader) : reader.scope;
  const kind = kindOf(reader, name, scope);
  const body = node.part("field_initializer_list") ?? node.field("body");
  const definition = define(reader, node, name, { kind, body, scope });
  if (qualifiers.length > 0) {
    row.target = pathTo(reader, name, qualifiers);
    return;
  }
  const key = keyIn(reader, kind === "constructor" ? CONSTRUCTOR : nameOfDefinition(reader, definition), scope);
  reader.bind(key, "value", reader.expression(node), node, { definition, scope });
}

function kindOf(reader: Reader, name: Node, scope: number): DefinitionKind {
  const { kind, definition } = reader.rowAt(scope);
  const qualifier = qualifiersOf(name).at(-1);
  if (qualifier === undefined && kind !== "class") return "function";
  const owner = qualifier ?? (definition === undefined ? "" : nameOfDefinition(reader, definition));
  return owner === lastWord(name).text ? "constructor" : "method";
}

function readResult(reader: Reader, node: Node, name: Node): void {
  const row = reader.rowOf(node);
  const declarator = node.get("declarator");
  const head = required(functionIn(declarator));
  const word = lastWord(name);
  const trailing = head.part("trailing_return_type");
  if (trailing) row.returns = reader.expression(trailing.part());
  else if (word.is("operator_cast")) row.returns = declaredType(reader, word, undefined);
  else if (!isAuto(node)) row.returns = declaredType(reader, node, declarator);
  // `a->b` goes on through the pointer that this gives.
  if (spelling(word) === "operator->") row.returns = ["typeof", ["unwrap", ["is", row.returns ?? null]]];

  let self = hasWord(head, "const") ? wrapped(CONST, THIS) : THIS;
  if (hasWord(head, "&&")) self = wrapped(RVALUE_REFERENCE, self);
  if (self !== THIS) reader.bind("this", "declared", self, node, { scope: reader.scopeOf(node) });
}

function readParameters(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const list = parameterListOf(node);
  row.parameters = parametersIn(list).map((parameter, index): Expression => {
    const declarator = parameter.field("declarator");
    const name = nameIn(declarator);
    if (name) reader.bind(name.text, "value", ["parameter", scope, index], name, { scope });
    return declaredType(reader, parameter, declarator);
  });
  if (list?.has("...")) row.parameters.push(ELLIPSIS);
}

export function readLambda(reader: Reader, node: Node): void {
  readTemplateParameters(reader, node);
  readParameters(reader, node);
  const trailing = node.field("declarator")?.part("trailing_return_type");
  if (trailing) reader.rowOf(node).returns = reader.expression(trailing.part());
}

/** `[name = value]`. */
export function readCapture(reader: Reader, node: Node): void {
  reader.bind(node.textOf("left"), "value", reader.of(node, "right"), node);
}

/** A `return` gives the result of a function that returns `auto`. */
export function readReturn(reader: Reader, node: Node): void {
  const isDeduced = isInFunction(reader) && reader.innermost.returns === undefined;
  if (isDeduced) reader.bind("return", "value", reader.expression(node.part()), node);
}
