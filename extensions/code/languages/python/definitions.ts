/** Python's classes and functions. */

import { hasOperator } from "../../read/expression.ts";
import type { Expression, ScopeRow } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { lastName, THIS } from "../../read/tables.ts";
import { blockAround, methodsOf, receiversOf } from "./bindings.ts";
import { annotation } from "./expressions.ts";
import { decoratorsOf } from "./signatures.ts";

const ACCESSORS = ["setter", "deleter", "getter"];
const IMPLICIT_CLASS_METHODS = ["__new__", "__init_subclass__"];

export function docstring(body: Node | undefined): string {
  const opening = body?.part();
  const string = opening?.is("expression_statement") ? opening.part() : opening;
  const content = string?.is("string") ? string.part("string_content") : undefined;
  return content?.text ?? "";
}

export function readClass(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  declare(reader, node, reader.define(node, node.get("name"), "class", node.field("body")));
  for (const member of node.partsOf("body")) {
    const name = (member.field("definition") ?? member).field("name");
    if (name) methodsOf(reader).add(`${reader.scopeOf(node)} ${name.text}`);
  }
  const bases = node.partsOf("superclasses").map((base) => annotation(reader, base));
  reader.extend(row, bases);
  // In the older style, the bases declare the type parameters: `class Box(Generic[T])`.
  const inherited = [...new Set(bases.flatMap(typeArgumentNames))];
  if (inherited.length > 0) row.typeParameters ??= inherited;
}

function typeArgumentNames(type: Expression): string[] {
  if (!hasOperator(type, "<>")) return [];
  const [, , ...args] = type;
  return args.filter((arg) => typeof arg === "string");
}

export function readFunction(reader: Reader, node: Node): void {
  const name = node.get("name").text;
  const row = reader.rowOf(node);
  const isMethod = reader.innermost.kind === "class";
  const methodKind = name === "__init__" ? "constructor" : "method";
  const definition = reader.defineFunction(node, isMethod ? methodKind : "function");
  declare(reader, node, definition);

  const decorators = reader.all(decoratorsOf(node));
  const decoratorNames = decorators.map(lastName);
  const trait = traitOf(decoratorNames);
  if (trait) row.traits = [trait];
  if (trait === "getter" || trait === "signature") reader.expectOverload(definition);
  if (decorators.length > 0 && !isMethod) row.decorator = decorators[0];

  const returns = annotation(reader, node.field("return_type"));
  if (returns !== null) {
    const isContextManager = decoratorNames.some((each) => each.endsWith("contextmanager"));
    row.returns = isContextManager ? ["<>", "ContextManager", ["typeof", ["each", ["is", returns]]]] : returns;
  }
  readParameters(reader, node, isMethod ? receiverOf(name, decoratorNames) : null);
}

export function readLambda(reader: Reader, node: Node): void {
  readParameters(reader, node, null);
  reader.bind("return", "value", reader.of(node, "body"), node.get("body"), { scope: reader.scopeOf(node) });
}

function traitOf(decorators: string[]): NonNullable<ScopeRow["traits"]>[number] | undefined {
  if (decorators.includes("fixture")) return "fixture";
  if (decorators.includes("overload")) return "signature";
  if (decorators.includes("staticmethod")) return "static";
  return decorators.some((each) => /property$/i.test(each) || ACCESSORS.includes(each)) ? "getter" : undefined;
}

/** What a method's first parameter stands for. Null if it is an ordinary one. */
function receiverOf(name: string, decorators: string[]): Expression {
  if (decorators.includes("staticmethod")) return null;
  return decorators.includes("classmethod") || IMPLICIT_CLASS_METHODS.includes(name) ? ["static"] : THIS;
}

/** Binds the name of a class or a function, and its type parameters. */
function declare(reader: Reader, node: Node, definition: number): void {
  const name = (reader.innermost.kind === "class" ? "." : "") + node.textOf("name");
  reader.bind(name, "both", reader.expression(node), node, { definition, block: blockAround(reader, node) });
  for (const written of node.partsOf("type_parameters").flatMap((entry) => entry.part() ?? [])) {
    const [parameter, bound] = written.is("constrained_type") ? written.parts : [written];
    reader.typeParameter(node, required(parameter), annotation(reader, bound));
  }
}

function readParameters(reader: Reader, node: Node, receiver: Expression): void {
  const scope = reader.scopeOf(node);
  const types: Expression[] = [];
  for (const [position, parameter] of node.partsOf("parameters").entries()) {
    const target =
      parameter.field("name") ?? (parameter.is("typed_parameter") ? required(parameter.part()) : parameter);
    const declared = annotation(reader, parameter.field("type"));
    if (target.is("list_splat_pattern", "dictionary_splat_pattern")) {
      const type: Expression = target.is("list_splat_pattern")
        ? ["<>", "list", declared]
        : ["<>", "dict", null, declared];
      reader.bind(target.part()?.text ?? "", "declared", ["is", type], target, { scope });
    } else if (target.is("identifier") && position === 0 && receiver) {
      reader.bind(target.text, "declared", receiver, target, { scope });
      receiversOf(reader).set(scope, { name: target.text, classScope: reader.scope });
    } else if (target.is("identifier")) {
      const kind = declared === null ? "value" : "declared";
      reader.bind(target.text, kind, ["parameter", scope, types.length], target, { scope, after: parameter.end });
      types.push(declared);
    }
  }
  if (types.some((type) => type !== null)) reader.rowOf(node).parameters = types;
}
