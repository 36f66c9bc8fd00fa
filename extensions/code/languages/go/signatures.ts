/** Go's parameters and arguments. */
import type { ArgumentShape, ParameterShape } from "../../read/signatures.ts";
import type { Node } from "../../read/syntax/node.ts";

export function takes(node: Node): ParameterShape | undefined {
  const list = node.field("parameters");
  if (!list) return undefined;
  const fixed = list.parts.filter((each) => each.is("parameter_declaration"));
  const least = fixed.reduce((count, each) => count + Math.max(each.fields("name").length, 1), 0);
  const taken: ParameterShape = { least, most: list.has("variadic_parameter_declaration") ? -1 : least };
  return node.is("method_declaration", "method_elem") ? { ...taken, receiver: true } : taken;
}

export function passes(call: Node): ArgumentShape {
  if (call.is("type_conversion_expression")) return 1;
  const given = call.partsOf("arguments");
  return given.some((each) => each.is("variadic_argument")) ? null : given.length;
}
