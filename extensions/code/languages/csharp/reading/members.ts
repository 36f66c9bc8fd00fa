/** Methods, constructors, fields, properties and the like, and the functions inside them. */

import type { DefinitionKind, Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { CONSTRUCTOR, CONVERSION, INDEXER, REFERENCE } from "../keys.ts";
import { hasModifierToken, lastWordOf, operandsOf } from "./nodes.ts";
import { arityOf, isExtensionBlock, isExtensionMethod, isInExtensionBlock, parametersOf } from "./signatures.ts";
import { declaredTypeOf } from "./target-types.ts";
import { blockAround } from "./variables.ts";

/** Reads the type parameters of the scope that `node` opens, each with its constraints as its bound. */
export function readTypeParameters(reader: Reader, node: Node): void {
  const clauses = node.parts.filter((part) => part.is("type_parameter_constraints_clause"));
  for (const parameter of node.part("type_parameter_list")?.parts ?? []) {
    const name = parameter.get("name");
    const constraints = clauses.find((clause) => clause.part()?.text === name.text)?.parts ?? [];
    const bounds = reader.all(constraints.flatMap((constraint) => constraint.field("type") ?? []));
    reader.typeParameter(node, name, bounds.length > 1 ? ["|", ...bounds] : (bounds[0] ?? null));
  }
}

/** Gives the scope that `opener` opens the parameters of `node`. */
export function describeParameters(reader: Reader, node: Node, opener = node): void {
  const parameters = parametersOf(node);
  const row = reader.rowOf(opener);
  row.parameters = parameters.map(({ node: parameter, type }): Expression => {
    const isReference = hasModifierToken(parameter, "out", "ref") && !hasModifierToken(parameter, "this", "readonly");
    return isReference && type ? ["<>", REFERENCE, reader.expression(type)] : reader.expression(type);
  });
  const { least, most } = arityOf(parameters);
  row.arity = [least, most];
}

export function readSignature(reader: Reader, node: Node): void {
  const scope = reader.scopeOf(node);
  readTypeParameters(reader, node);
  describeParameters(reader, node);
  for (const [index, { name }] of parametersOf(node).entries()) {
    reader.bind(name.text, "declared", ["parameter", scope, index], name, { scope });
  }
  const result = declaredTypeOf(node);
  if (result) reader.rowOf(node).returns = reader.expression(result);
}

function defineFunction(reader: Reader, node: Node, name: Node | string, kind: DefinitionKind): number {
  const body =
    node.part("constructor_initializer") ?? node.field("body") ?? node.field("accessors") ?? node.field("value");
  const definition = reader.define(node, name, kind, body);
  readSignature(reader, node);
  return definition;
}

/** An explicit implementation can only be reached through its interface, and so hides no member of its name. */
function isExplicitImplementation(node: Node): boolean {
  return node.has("explicit_interface_specifier");
}

function readMethod(reader: Reader, node: Node): void {
  const name = node.is("indexer_declaration") ? INDEXER : node.get("name");
  const definition = defineFunction(reader, node, name, "method");
  if (isExtensionMethod(node)) reader.rowOf(node).traits = ["extension"];
  else if (hasModifierToken(node, "static")) reader.rowOf(node).traits = ["static"];
  else if (node.has(";") && !node.has("arrow_expression_clause")) reader.rowOf(node).traits = ["signature"];
  const key = typeof name === "string" ? name : name.text;
  reader.bind(`.${key}`, "value", reader.expression(node), node, { definition });
}

function readConstructor(reader: Reader, node: Node): void {
  // Nothing calls a static constructor, so `new` must not count as a use of it.
  if (hasModifierToken(node, "static")) {
    defineFunction(reader, node, `static ${node.textOf("name")}`, "method");
    return;
  }
  const definition = defineFunction(reader, node, node.get("name"), "constructor");
  reader.bind(`.${CONSTRUCTOR}`, "value", reader.expression(node), node, { definition });
}

function readOperator(reader: Reader, node: Node): void {
  defineFunction(reader, node, `operator ${node.textOf("operator") || node.textOf("type")}`, "method");
  if (node.has("implicit")) reader.bind(`.${CONVERSION}`, "value", reader.expression(node), node);
}

function readFinalizer(reader: Reader, node: Node): void {
  defineFunction(reader, node, `~${node.textOf("name")}`, "method");
}

/** A local function can be called anywhere in its block, also before it is written. */
function readLocalFunction(reader: Reader, node: Node): void {
  const definition = defineFunction(reader, node, node.get("name"), "function");
  const block = blockAround(reader, node);
  reader.bind(node.textOf("name"), "value", reader.expression(node), node, { definition, block, after: 0 });
}

export function defineField(reader: Reader, whole: Node, name: Node, type = whole.field("type")): void {
  const kind = whole.is("property_declaration", "event_declaration") ? "property" : "field";
  const definition = reader.defineField(whole, name, { kind, owner: reader.innermost.definition });
  const value: Expression = ["is", reader.expression(type)];
  if (!isExplicitImplementation(whole)) reader.bind(`.${name.text}`, "declared", value, name, { definition });
}

function readProperty(reader: Reader, node: Node): void {
  const name = node.get("name");
  defineField(reader, node, name);
  if (reader.innermost.bases) reader.use(name, "override", [".", ["super"], name.text]);
}

function readAccessor(reader: Reader, node: Node): void {
  const type = reader.of(node.holder.holder, "type");
  reader.bind("value", "declared", ["is", type], node, { scope: reader.scopeOf(node), after: node.start });
}

function isSetter(accessor: Node): boolean {
  return accessor.textOf("name") !== "get" && accessor.field("body") !== undefined;
}

function readEnumMember(reader: Reader, node: Node): void {
  const name = node.get("name");
  const definition = reader.defineField(node, name, { kind: "enum member", owner: reader.innermost.definition });
  reader.bind(`.${name.text}`, "declared", ["new", ["scope", reader.scope]], node, { definition });
}

/** `new { Name = value, other.Id }`. */
function readAnonymousObject(reader: Reader, node: Node): void {
  const scope = reader.scopeOf(node);
  for (const value of operandsOf(node).filter(({ next }) => !next?.is("="))) {
    const name = value.previous?.is("=") ? required(value.previous.previous) : lastWordOf(value);
    if (name.is("identifier")) reader.bind(`.${name.text}`, "declared", reader.expression(value), value, { scope });
  }
}

export const members: Syntax["constructs"] = {
  method_declaration: { opens: "function", read: readMethod },
  indexer_declaration: { opens: "function", read: readMethod },
  constructor_declaration: { when: (node) => !isExtensionBlock(node), opens: "function", read: readConstructor },
  destructor_declaration: { opens: "function", read: readFinalizer },
  operator_declaration: { opens: "function", read: readOperator },
  conversion_operator_declaration: { opens: "function", read: readOperator },
  local_function_statement: [
    { when: isInExtensionBlock, opens: "function", read: readMethod },
    { opens: "function", read: readLocalFunction },
  ],
  property_declaration: { read: readProperty },
  event_declaration: { read: readProperty },
  accessor_declaration: { when: isSetter, opens: "function", read: readAccessor },
  enum_member_declaration: { read: readEnumMember },
  anonymous_object_creation_expression: { opens: "object", read: readAnonymousObject },
};
