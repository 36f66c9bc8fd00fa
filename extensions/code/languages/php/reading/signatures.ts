/** PHP's parameters and arguments. */
import type { ArgumentShape, ParameterShape } from "../../../read/signatures.ts";
import type { Node } from "../../../read/syntax/node.ts";

export function takes(node: Node): ParameterShape | undefined {
  const list = node.field("parameters");
  if (!list) return undefined;
  const fixed = list.parts.filter((each) => !each.is("variadic_parameter"));
  const names = fixed.map((each) => each.textOf("name").replace(/^[&\s]*\$/, ""));
  const required = fixed.findLastIndex((each) => !each.field("default_value")) + 1;
  const least = isQueryScope(node) ? Math.max(required - 1, 0) : required;
  if (list.has("variadic_parameter")) return { least, most: -1, names, anyKeyword: true };
  const readsExtras = /\bfunc_(?:get_args?|num_args)\(/.test(node.textOf("body"));
  return { least, most: readsExtras ? -1 : fixed.length, names };
}

/** Laravel passes a query scope its first argument, so callers give one fewer. */
function isQueryScope(method: Node): boolean {
  return /^scope\p{Lu}/u.test(method.textOf("name")) || /\bScope\]/.test(method.textOf("attributes"));
}

export function passes(call: Node): ArgumentShape {
  const given = (call.part("anonymous_class") ?? call).part("arguments")?.parts ?? [];
  if (given.some((each) => each.is("variadic_placeholder") || each.has("variadic_unpacking"))) return null;
  const keywords = given.flatMap((each) => each.field("name")?.text ?? []);
  return keywords.length > 0 ? [given.length - keywords.length, ...keywords] : given.length;
}
