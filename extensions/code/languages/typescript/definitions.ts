/** Functions, classes and objects, with the types that TypeScript may give them. */
import type { DefinitionKind, Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { THIS } from "../../read/tables.ts";
import { expected, unquoted } from "./expressions.ts";
import { isParameterProperty } from "./fields.ts";
import { declare } from "./modules.ts";
import { unpack } from "./patterns.ts";
import { useKeys } from "./uses.ts";

export function readFunction(reader: Reader, node: Node): void {
  const definition = defineOverloaded(reader, node, "function");
  declare(reader, node.textOf("name"), "value", reader.expression(node), node, definition);
}

export function readMethod(reader: Reader, node: Node): void {
  const name = unquoted(node.field("name"));
  const definition = defineOverloaded(reader, node, name === "constructor" ? "constructor" : "method");
  if (node.has("get", "set")) {
    reader.rowOf(node).traits = ["getter"];
    reader.expectOverload(definition);
  }
  reader.bind(`.${name}`, "value", reader.expression(node), node, { definition });
}

function defineOverloaded(reader: Reader, node: Node, kind: DefinitionKind): number {
  const definition = reader.defineFunction(node, kind);
  readSignature(reader, node);
  if (!node.field("body")) {
    reader.rowOf(node).traits = ["signature"];
    reader.expectOverload(definition);
  }
  return definition;
}

/** A function that is a value or a type. What it is assigned to may have defined it already. */
export function readLambda(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const name = node.field("name");
  const body = node.field("body");
  readSignature(reader, node);
  if (name) {
    const definition = row.definition ?? defineByOwnName(reader, node, name, "function");
    reader.bind(name.text, "value", ["scope", scope], name, { scope, definition });
  }
  if (body?.previous && !body.is("statement_block") && row.returns === undefined) {
    // At the arrow, since a body that is itself a function starts inside that function.
    reader.bind("return", "value", reader.expression(body), body.previous, { scope });
  }
}

export function readClass(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const name = node.field("name");
  if (name) {
    const definition = row.definition ?? defineByOwnName(reader, node, name, "class");
    declare(reader, name.text, "both", reader.expression(node), node, definition);
  }
  readTypeParameters(reader, node);
  for (const clause of node.part("class_heritage")?.parts ?? []) reader.extend(row, basesIn(reader, clause));
  readComponentTypes(reader, node);
}

/** Defines a function or a class that no variable or key has named, such as the one in `run(function step() {})`. */
function defineByOwnName(reader: Reader, node: Node, name: Node, kind: DefinitionKind): number {
  if (node.is("function_expression", "generator_function", "class")) reader.rowOf(node).traits = ["expression"];
  return reader.define(node, name, kind, node.field("body"));
}

/** `extends Component<Props, State>` says what the class is given, and what two of its members hold. */
function readComponentTypes(reader: Reader, node: Node): void {
  const clause = node.part("class_heritage")?.part("extends_clause");
  if (!clause || !/^(\w+\.)?(Pure)?Component$/.test(clause.textOf("value"))) return;
  const [props, state] = reader.each(clause.field("type_arguments"));
  const scope = reader.scopeOf(node);
  if (props) {
    reader.rowOf(node).parameters = [props];
    reader.bind(".props", "declared", ["is", props], clause, { scope });
  }
  if (state) reader.bind(".state", "declared", ["is", state], clause, { scope });
}

/** JavaScript's grammar has the base itself where TypeScript's has a clause. */
function basesIn(reader: Reader, clause: Node): Expression[] {
  if (clause.is("implements_clause")) return reader.each(clause);
  const base = reader.expression(clause.is("extends_clause") ? clause.field("value") : clause);
  const args = reader.each(clause.field("type_arguments"));
  return [args.length > 0 ? ["<>", base, ...args] : base];
}

export function readObject(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  for (const entry of node.parts) {
    if (entry.is("shorthand_property_identifier")) {
      reader.bind(`.${entry.text}`, "alias", entry.text, entry, { scope: reader.scopeOf(node) });
    } else if (entry.is("spread_element")) {
      row.bases = [...(row.bases ?? []), ["typeof", reader.expression(entry.part())]];
    } else if (entry.is("index_signature")) {
      reader.extend(row, [copiedType(reader, entry)]);
    }
  }
  if (!node.is("object") || !node.part()) return;
  noteExpected(reader, node);
  useKeys(reader, node);
}

/** The `T` of `{ [K in keyof T]?: T[K] }`, which has the members of `T`. */
function copiedType(reader: Reader, signature: Node): Expression {
  const clause = signature.part("mapped_type_clause");
  const source = clause?.field("type")?.is("index_type_query") ? clause.get("type").part() : undefined;
  const memberType = signature.field("type")?.part();
  if (!source || !memberType || memberType.is("generic_type")) return null;
  const isCopy = memberType.text.includes(`${source.text}[${clause?.textOf("name")}]`);
  return isCopy ? reader.expression(source) : null;
}

export function readTypeParameters(reader: Reader, node: Node): void {
  for (const each of node.partsOf("type_parameters")) {
    reader.typeParameter(node, each.get("name"), reader.expression(each.field("constraint") ?? each.field("value")));
  }
}

/** Reads the parameters and the result of anything that has them. */
export function readSignature(reader: Reader, node: Node): void {
  readTypeParameters(reader, node);
  const returns = node.field("return_type") ?? node.field("type");
  if (returns) reader.rowOf(node).returns = reader.expression(returns);
  const predicate = returns?.is("type_predicate") ? returns : returns?.part("type_predicate");
  const first = node.partsOf("parameters")[0]?.textOf("pattern");
  if (predicate && predicate.textOf("name") === first) reader.rowOf(node).guards = reader.of(predicate, "type");
  const isClassMethod = node.is("method_definition") && !node.holder.is("object");
  if (node.field("body") && !isClassMethod) noteExpected(reader, node);
  readParameters(reader, node);
}

function noteExpected(reader: Reader, node: Node): void {
  const wanted = expected(reader, node);
  if (wanted !== null) reader.rowOf(node).expected = wanted;
}

function readParameters(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const types: Expression[] = [];
  let least = 0;
  let isVariadic = false;
  for (const parameter of [...node.partsOf("parameters"), ...node.fields("parameter")]) {
    const pattern = parameter.field("pattern") ?? parameter;
    const declared = parameter.field("type");
    if (pattern.is("this")) {
      // `this: this` tells nothing new.
      const type = reader.expression(declared);
      if (type !== THIS) reader.bind("this", "declared", ["is", type], pattern, { scope });
      continue;
    }
    const fallback = parameter.field("value") ?? parameter.field("right");
    const passed: Expression = ["parameter", scope, types.length];
    const value: Expression = fallback && !declared ? ["|", passed, reader.expression(fallback)] : passed;
    for (const [name, item] of unpack(reader, pattern, value)) {
      reader.bind(name.text, declared ? "declared" : "value", item, parameter, { scope });
      if (!isParameterProperty(parameter)) continue;
      const definition = reader.defineField(parameter, name, { owner: reader.innermost.definition });
      reader.bind(`.${name.text}`, "declared", item, parameter, { definition });
    }
    types.push(reader.expression(declared));
    isVariadic = pattern.is("rest_pattern");
    if (!isVariadic && !fallback && !parameter.is("optional_parameter")) least++;
  }
  row.arity = [least, isVariadic ? -1 : types.length];
  if (types.some((type) => type !== null)) row.parameters = types;
}
