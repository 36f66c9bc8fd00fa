/** The statements that give a JavaScript name or property its value. */

import type { BindingKind, DefinitionKind, Expression } from "../../read/facts.ts";
import { confinedBlock, unconfinedBlock } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { perFile } from "../../read/syntax/syntax.ts";
import { LITERAL } from "../../read/tables.ts";
import { importedBy, tagOf, unquoted } from "./expressions.ts";
import { assignedField, isNamedObject } from "./fields.ts";
import { declare, exportWhole, noteAlias } from "./modules.ts";
import { unpack } from "./patterns.ts";
import { lazyImport, unwrapped } from "./wrappers.ts";

const FUNCTIONS = ["arrow_function", "function_expression", "generator_function", "function_type"];
const TRANSPARENT = ["parenthesized_expression", "as_expression", "satisfies_expression", "type_annotation"];
export const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

/** Variables declared with neither a type nor a value, as `scope name`. They take the values assigned later. */
const emptyVariablesOf = perFile(() => new Set<string>());

export function readVariable(reader: Reader, node: Node): void {
  const target = node.get("name");
  const given = node.field("value");
  let [kind, value] = typeOrValue(reader, node);
  const isImport = comesFromImport(given);
  const isWrapper = given !== undefined && (lazyImport(given) !== undefined || unwrapped(given) !== given);
  if (isWrapper) value = reader.expression(given);
  let definition: number | undefined;
  if (target.is("identifier") && !isImport) {
    definition = defineValue(reader, node, target, given && ownFunction(given, target), "function");
    if (reader.innermost.kind === "module") definition ??= reader.define(node, target, "variable");
    if (kind === "value" && (!given || value === "undefined")) {
      emptyVariablesOf(reader).add(`${reader.scope} ${target.text}`);
      value = "undefined";
    }
  }
  const isExported = node.holder.holder.is("export_statement");
  for (const [name, item] of unpack(reader, target, value, isImport ? "import" : "read")) {
    if (isImport || isWrapper) noteAlias(reader, name.text, item);
    else if (isExported && name !== target) definition = reader.define(name, name, "variable");
    if (isImport && name === target) reader.use(name, "import", name.text);
    declare(reader, name.text, isImport || isWrapper ? "alias" : kind, item, node, definition);
  }
}

/** `const Page = memo(function Page() {})` is one definition, unless the function has another name. */
function ownFunction(given: Node, name: Node): Node {
  const wrapped = unwrapped(given);
  return [name.text, ""].includes(wrapped.textOf("name")) ? wrapped : given;
}

function typeOrValue(reader: Reader, node: Node): [BindingKind, Expression] {
  return node.field("type") ? ["declared", ["is", reader.of(node, "type")]] : ["value", reader.of(node, "value")];
}

/** Whether a value comes from an import, as `require("a").b` and `await import("a")` do. */
function comesFromImport(value: Node | undefined): boolean {
  let origin = value;
  while (origin?.is("member_expression", "await_expression")) origin = origin.part();
  return importedBy(origin) !== undefined;
}

export function readAssignment(reader: Reader, node: Node): void {
  const target = node.get("left");
  if (target.is("identifier")) fillEmptyVariable(reader, node, target.text);
  else if (target.text === "module.exports") exportWhole(reader, node.get("right"), node);
  else if (target.is("member_expression")) assignMember(reader, node, target.get("object"), target.get("property"));
}

function fillEmptyVariable(reader: Reader, node: Node, name: string): void {
  for (const scope of reader.open) {
    if (!emptyVariablesOf(reader).has(`${scope} ${name}`)) continue;
    reader.bind(name, "value", reader.of(node, "right"), node, { scope, block: unconfinedBlock(node.start, node.end) });
  }
}

function assignMember(reader: Reader, node: Node, owner: Node, name: Node): void {
  const given = node.get("right");
  const value = reader.expression(given);
  if (owner.text === "exports" || owner.text === "module.exports") {
    const isOwnValue = !given.is("identifier", "member_expression", "assignment_expression", "unary_expression");
    let definition = defineValue(reader, node, name, given, "function");
    if (isOwnValue) definition ??= reader.define(node, name, "variable");
    noteAlias(reader, name.text, value);
    reader.bind(`.${name.text}`, "alias", value, node, { scope: 0, definition });
  } else if (owner.is("this")) {
    const scope = scopeOfThis(reader);
    const definition = defineValue(reader, node, name, given, "method") ?? assignedField(reader, node, name, scope);
    reader.bind(`.${name.text}`, "value", value, node, { scope, definition });
  } else if (given.is(...FUNCTIONS)) {
    const path = owner.text.replace(/\.prototype$/, "");
    const qualifier = path.slice(path.lastIndexOf(".") + 1);
    defineValue(reader, node, name, given, "method", IDENTIFIER.test(qualifier) ? qualifier : undefined);
    reader.rowOf(given).target = reader.expression(owner);
  }
}

/** The class or object that `this` stands for, or else the function, which may be called with `new`. */
function scopeOfThis(reader: Reader): number {
  const kinds = reader.open.map((scope) => reader.rowAt(scope).kind);
  const depth = kinds.findLastIndex((kind) => kind === "function" || kind === "class");
  const isMethod = kinds[depth] === "function" && (kinds[depth - 1] === "class" || kinds[depth - 1] === "object");
  return reader.open[isMethod ? depth - 1 : depth] ?? 0;
}

/** `key: value` in an object. */
export function readPair(reader: Reader, node: Node): void {
  const key = node.get("key");
  const value = reader.of(node, "value");
  if (key.is("computed_property_name")) return;
  let definition = defineValue(reader, node, key, node.field("value"), "method");
  if (isNamedObject(reader, node.holder)) {
    definition ??= reader.defineField(node, key);
    if (node.field("value")?.is("identifier")) noteAlias(reader, unquoted(key), value);
  }
  reader.bind(`.${unquoted(key)}`, "value", value, key, { definition });
}

export function readField(reader: Reader, node: Node): void {
  const name = node.field("name") ?? node.get("property");
  let definition = defineValue(reader, node, name, node.field("value") ?? node.field("type"), "method");
  if (!name.is("computed_property_name")) definition ??= reader.defineField(node, name);
  const [kind, value] = typeOrValue(reader, node);
  // `[Kind.Circle]: …` is found again by `Shapes[Kind.Circle]`.
  const key = (name.is("computed_property_name") && tagOf(name.part())) || unquoted(name);
  reader.bind(`.${key}`, kind, value, name, { definition });
  if (reader.innermost.bases) reader.use(name, "override", [".", ["super"], unquoted(name)]);
}

/** `for … of` and `for … in`. */
export function readLoop(reader: Reader, node: Node): void {
  const right = node.get("right");
  const value: Expression = node.textOf("operator") === "of" ? ["each", reader.expression(right)] : LITERAL;
  const block = confinedBlock(node.start, node.end);
  for (const [name, item] of unpack(reader, node.field("left"), value)) {
    reader.bind(name.text, "value", item, node, { after: right.end, block });
  }
}

export function readCatch(reader: Reader, node: Node): void {
  for (const [name] of unpack(reader, node.field("parameter"), null)) {
    reader.bind(name.text, "value", null, node, { after: node.start, block: confinedBlock(node.start, node.end) });
  }
}

export function readReturn(reader: Reader, node: Node): void {
  if (reader.innermost.returns !== undefined || !node.part()) return;
  reader.bind("return", "value", reader.expression(node.part()), node);
}

/** Records a definition if `given` is a function or a class. */
function defineValue(
  reader: Reader,
  node: Node,
  name: Node,
  given: Node | undefined,
  kind: DefinitionKind,
  qualifier?: string,
): number | undefined {
  let value = given;
  while (value?.is(...TRANSPARENT)) value = value.part();
  if (!value?.is(...FUNCTIONS, "class")) return undefined;
  const definition = reader.define(node, name, value.is("class") ? "class" : kind, value.field("body"), qualifier);
  reader.rowOf(value).definition = definition;
  return definition;
}
