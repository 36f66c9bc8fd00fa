/** Rust's parameters and arguments. */
import type { ArgumentShape, ParameterShape } from "../../read/signatures.ts";
import type { Node } from "../../read/syntax/node.ts";
import { argumentsIn, bracketsAfter } from "./macros.ts";

/** `self` counts as a parameter, and what stands before the dot of a method call as an argument. */
export function takes(node: Node): ParameterShape | undefined {
  const list = node.field("parameters");
  // An attribute may be a `cfg` that takes its parameter away.
  if (!list || list.has("attribute_item", "variadic_parameter")) return undefined;
  return { least: list.parts.length, most: list.parts.length };
}

export function passes(call: Node): ArgumentShape {
  const count = call.is("identifier") ? countInMacro(call) : countIn(call.field("arguments"));
  const callee = call.field("function");
  const isMethodCall = callee ? (callee.field("function") ?? callee).is("field_expression") : call.previous?.is(".");
  return count !== null && isMethodCall ? count + 1 : count;
}

function countIn(given: Node | undefined): number | null {
  return given && !given.has("attribute_item") ? given.parts.length : null;
}

function countInMacro(name: Node): number | null {
  const brackets = name.next?.is("!") ? undefined : bracketsAfter(name);
  return (brackets && argumentsIn(brackets)?.length) ?? null;
}
