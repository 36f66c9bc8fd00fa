/** Functions, accessors and lambdas. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { expectedOf } from "./calls.ts";
import { lastValue } from "./expressions.ts";
import { blockOf, bodyOf, declaredType, keyOf, nameOf, partAfter } from "./nodes.ts";
import { readParameters } from "./parameters.ts";
import { readTypeParameters } from "./types.ts";
import { bindPattern, typeOfProperty } from "./variables.ts";

export function readFunction(reader: Reader, node: Node): void {
  const name = node.get("name");
  const body = bodyOf(node);
  const isMember = reader.innermost.kind === "class";
  const definition = reader.define(node, name, isMember ? "method" : "function", body);
  const block = isMember ? undefined : blockOf(reader, node);
  reader.bind(keyOf(reader, name), "value", reader.expression(node), node, { definition, block, after: node.start });
  // A lambda of a `fun interface` implements this method, and so gets its parameter types from it.
  if (isMember && !body && node.holder.holder.has("fun")) reader.bind(".()", "value", reader.expression(node), node);
  readTypeParameters(reader, node);
  readAnonymousFunction(reader, node);
  const row = reader.rowOf(node);
  if (!body) row.traits = [...(row.traits ?? []), "signature"];
}

export function readAnonymousFunction(reader: Reader, node: Node): void {
  readParameters(reader, node);
  const type = declaredType(node);
  const body = bodyOf(node);
  const result = body && partAfter(body, "=");
  if (type || !result) reader.rowOf(node).returns = type ? reader.expression(type) : "Unit";
  else reader.bind("return", "value", reader.expression(result), body, { scope: reader.scopeOf(node) });
}

/** `field` and a setter's parameter have the property's type. */
export function readAccessor(reader: Reader, node: Node): void {
  const options = { scope: reader.scopeOf(node), after: node.start };
  const hasWrittenType = declaredType(node.holder.part("variable_declaration") ?? node) !== undefined;
  const value = node.is("setter") || hasWrittenType ? typeOfProperty(reader, node.holder) : null;
  const parameter = node.is("setter") ? node.part("identifier") : undefined;
  reader.bind("field", "declared", value, node, options);
  if (parameter) reader.bind(nameOf(parameter), "declared", value, node, options);
}

export function readLambda(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const parameters = node.part("lambda_parameters")?.parts ?? [];
  const takesIt = !node.has("->");
  row.parameters = parameters.map((each) => reader.expression(declaredType(each)));
  row.arity = [parameters.length, takesIt ? 1 : parameters.length];
  row.expected = expectedOf(reader, node) ?? declaredFor(reader, node);
  for (const [index, each] of parameters.entries())
    bindPattern(reader, each, ["parameter", scope, index], each, { scope });
  if (takesIt) reader.bind("it", "declared", ["parameter", scope, 0], node, { scope, after: node.start });
  reader.bind("return", "value", lastValue(reader, node), node.parts.at(-1) ?? node, { scope });
}

/** A value of the type that is written for the variable, the parameter or the result which a lambda is given to. */
function declaredFor(reader: Reader, lambda: Node): Expression {
  const { holder } = lambda;
  if (holder.is("assignment")) return reader.of(holder, "left");
  if (holder.is("return_expression")) {
    const enclosingFunction = reader.open.findLast((each) => reader.rowAt(each).kind === "function");
    return ["result", enclosingFunction ?? 0];
  }
  const declaration = declarationInitialisedBy(lambda);
  const type = declaration && declaredType(declaration);
  return type ? ["is", reader.expression(type)] : null;
}

/** The variable, the parameter or the function whose `=` the lambda follows. */
function declarationInitialisedBy(lambda: Node): Node | undefined {
  const { holder } = lambda;
  if (holder.is("property_declaration", "function_value_parameters")) return lambda.previous?.previous;
  if (holder.is("function_body")) return holder.parent;
  return holder.is("class_parameter") ? holder : undefined;
}
