/** Parameters and arguments. */
import type { ArgumentShape, ParameterShape } from "../../../read/signatures.ts";
import type { Node } from "../../../read/syntax/node.ts";
import { functionIn, isPack } from "./declarators.ts";

/** The list of a function or a lambda. */
export function parameterListOf(node: Node): Node | undefined {
  const declarator = node.field("declarator");
  return (node.is("lambda_expression") ? declarator : functionIn(declarator))?.field("parameters");
}

/** `(void)` has none. */
export function parametersIn(list: Node | undefined): Node[] {
  return list?.parts.filter(({ text }) => text !== "void") ?? [];
}

export function takes(node: Node): ParameterShape | undefined {
  if (node.is("preproc_function_def")) {
    const names = node.fields("parameter");
    const least = names.filter(({ text, next }) => text !== "..." && next?.text !== "...").length;
    return { least, most: least < names.length ? -1 : least };
  }
  const list = parameterListOf(node);
  if (!list) return undefined;
  const parameters = parametersIn(list);
  const isVariadic = list.has("...", "variadic_parameter_declaration");
  const isRequired = (each: Node): boolean => each.is("parameter_declaration") && !isPack(each.field("declarator"));
  return { least: parameters.filter(isRequired).length, most: isVariadic ? -1 : parameters.length };
}

export function argumentsOf(call: Node): Node[] {
  if (call.is("preproc_call")) return call.fields("argument");
  if (call.is("initializer_list")) return call.parts;
  const maker = call.is("template_argument_list") ? callAround(call) : call;
  const list = maker?.field("arguments") ?? maker?.part("argument_list", "initializer_list");
  return list?.parts ?? [];
}

/** The call `make<…>(…)` whose template arguments these are. */
export function callAround(templateArguments: Node): Node | undefined {
  let callee = templateArguments.holder;
  while (callee.parent?.is("qualified_identifier")) callee = callee.holder;
  return callee.fieldName === "function" ? callee.holder : undefined;
}

export function passes(call: Node): ArgumentShape {
  const args = argumentsOf(call);
  // Unparsed code is split at every comma, also at one among template arguments.
  const isUncounted = call.is("preproc_call") && /__VA_|<|\.\.\./.test(args[0]?.text.slice(0, 1000) ?? "");
  return isUncounted || args.some((each) => each.is("parameter_pack_expansion")) ? null : args.length;
}
