/** C#'s parameters and arguments. */
import type { ArgumentShape, ParameterShape } from "../../../read/signatures.ts";
import type { Node } from "../../../read/syntax/node.ts";
import { hasModifierToken } from "./nodes.ts";

interface ParameterSyntax {
  node: Node;
  name: Node;
  type: Node | undefined;
  isOptional: boolean;
  /** Whether it is marked `params`, and so takes any number of arguments. */
  isRest: boolean;
}

function parameterList(node: Node): Node | undefined {
  return node.field("parameters") ?? node.part("parameter_list");
}

/** The grammar takes `extension(string text) { … }` for a constructor, and the methods in it for local functions. */
export function isExtensionBlock(node: Node | undefined): boolean {
  return node?.type === "constructor_declaration" && node.textOf("name") === "extension";
}

export function isInExtensionBlock(method: Node): boolean {
  return method.is("local_function_statement") && isExtensionBlock(method.holder.parent);
}

/** The parameters of a function, a lambda, an indexer or a primary constructor. An extension's receiver comes first. */
export function parametersOf(node: Node): ParameterSyntax[] {
  const hasReceiver = isInExtensionBlock(node) && !hasModifierToken(node, "static");
  return [...(hasReceiver ? writtenParameters(node.holder.holder) : []), ...writtenParameters(node)];
}

function writtenParameters(node: Node): ParameterSyntax[] {
  const list = parameterList(node);
  if (!list) return [];
  if (list.is("implicit_parameter")) {
    return [{ node: list, name: list, type: undefined, isOptional: false, isRest: false }];
  }
  // The grammar gives a `params` parameter no node of its own: its parts lie in the list.
  const holders = [...list.parts.filter((part) => part.is("parameter")), list];
  return holders.flatMap((holder) => {
    const name = holder.field("name");
    if (!name) return [];
    const isRest = holder === list;
    return { node: isRest ? name : holder, name, type: holder.field("type"), isOptional: holder.has("="), isRest };
  });
}

export function isExtensionMethod(node: Node): boolean {
  if (isInExtensionBlock(node)) return !hasModifierToken(node, "static");
  const first = parameterList(node)?.part("parameter");
  return first !== undefined && hasModifierToken(first, "this");
}

export function takes(node: Node): ParameterShape | undefined {
  // A delegate's parameters are not those of its constructor.
  if (!parameterList(node)?.is("parameter_list") || node.is("delegate_declaration")) return undefined;
  const parameters = parametersOf(node);
  return { ...arityOf(parameters), names: parameters.map(({ name }) => name.text) };
}

/** How many arguments these parameters take. `most` is -1 if there is no limit. */
export function arityOf(parameters: ParameterSyntax[]): { least: number; most: number } {
  return {
    least: parameters.filter(({ isOptional, isRest }) => !isOptional && !isRest).length,
    most: parameters.at(-1)?.isRest ? -1 : parameters.length,
  };
}

/** In an attribute, `Name = value` sets a property and is no argument. */
export function argumentsOf(call: Node): Node[] {
  const list = call.is("argument_list") ? call : call.part("argument_list", "attribute_argument_list");
  const setsProperty = (argument: Node): boolean => call.is("attribute") && argument.has("assignment_expression");
  return list?.parts.filter((argument) => !setsProperty(argument)) ?? [];
}

export function keywordOf(argument: Node): Node | undefined {
  return argument.has(":") ? argument.part() : undefined;
}

export function passes(call: Node): ArgumentShape {
  if (call.is("comment")) return null;
  const all = argumentsOf(call);
  // A named argument that stands before an unnamed one is in its own position.
  const count = all.findLastIndex((argument) => !keywordOf(argument)) + 1;
  const keywords = all.slice(count).flatMap((argument) => keywordOf(argument)?.text ?? []);
  return keywords.length > 0 ? [count, ...keywords] : count;
}
