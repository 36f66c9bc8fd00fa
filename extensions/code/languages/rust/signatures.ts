/** Rust's parameters and arguments. */
import type { Passes, Takes } from "../../read/signatures.ts";
import type { Node } from "../../read/syntax/node.ts";

/** `self` counts as a parameter, and what stands before the dot of a method call as an argument. */
export function takes(node: Node): Takes | undefined {
  const list = node.field("parameters");
  // An attribute may be a `cfg` that takes its parameter away.
  if (!list || list.has("attribute_item", "variadic_parameter")) return undefined;
  return { least: list.parts.length, most: list.parts.length };
}

export function passes(call: Node): Passes {
  const count = call.is("identifier") ? countInMacro(call.next) : countIn(call.field("arguments"));
  const callee = call.field("function");
  const isMethodCall = callee ? (callee.field("function") ?? callee).is("field_expression") : call.previous?.is(".");
  return count !== null && isMethodCall ? count + 1 : count;
}

function countIn(given: Node | undefined): number | null {
  return given && !given.has("attribute_item") ? given.parts.length : null;
}

/** Among a macro's tokens, commas part the arguments, unless a closure, a generic or a repetition may hold some. */
function countInMacro(brackets: Node | undefined): number | null {
  if (!brackets?.is("token_tree")) return null;
  const tokens = brackets.children.slice(1, -1).filter(({ isExtra }) => !isExtra);
  if (tokens.some(({ text }) => /^[|<$]/.test(text))) return null;
  const commas = tokens.filter(({ text }, at) => text === "," && at < tokens.length - 1);
  return tokens.length === 0 ? 0 : commas.length + 1;
}
