/** Rust's parameters and arguments. */
import type { Passes, Takes } from "../../read/signatures.ts";
import type { Node } from "../../read/syntax/node.ts";

export function takes(node: Node): Takes | undefined {
  const list = node.field("parameters");
  // An attribute may be a `cfg` that takes its parameter away.
  if (!list || list.has("attribute_item", "variadic_parameter")) return undefined;
  const [first] = list.parts;
  const hasReceiver = first !== undefined && (first.is("self_parameter") || first.textOf("pattern") === "self");
  const count = list.parts.length - Number(hasReceiver);
  return hasReceiver ? { least: count, most: count, receiver: true } : { least: count, most: count };
}

export function passes(call: Node): Passes {
  if (call.is("identifier")) return passedInMacro(call.next);
  const given = call.field("arguments");
  return given && !given.has("attribute_item") ? given.parts.length : null;
}

/** Among a macro's tokens, commas part the arguments, unless a closure, a generic or a repetition may hold some. */
function passedInMacro(brackets: Node | undefined): Passes {
  if (!brackets?.is("token_tree")) return null;
  const tokens = brackets.children.slice(1, -1).filter(({ isExtra }) => !isExtra);
  if (tokens.some(({ text }) => /^[|<$]/.test(text))) return null;
  const commas = tokens.filter(({ text }, at) => text === "," && at < tokens.length - 1);
  return tokens.length === 0 ? 0 : commas.length + 1;
}
