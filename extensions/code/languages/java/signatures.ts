/** Java's parameters and arguments. */
import type { ArgumentShape, ParameterShape } from "../../read/signatures.ts";
import type { Node } from "../../read/syntax/node.ts";

/** A record takes its components. */
export function takes(node: Node): ParameterShape | undefined {
  const list = node.field("parameters");
  if (!list?.is("formal_parameters")) return undefined;
  const least = list.parts.filter((each) => each.is("formal_parameter")).length;
  return { least, most: list.has("spread_parameter") ? -1 : least };
}

export function passes(call: Node): ArgumentShape {
  return call.field("arguments")?.parts.length ?? null;
}
