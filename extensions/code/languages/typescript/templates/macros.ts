/** The calls that the compilers of Vue and Svelte replace, and whose result is what they are given. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";

const MACROS = new Set(["defineProps", "withDefaults", "$props", "$state", "$state.raw", "$derived"]);

/** Undefined for any other call. */
export function resultOfMacro(reader: Reader, call: Node): Expression | undefined {
  const name = call.textOf("function");
  // `...toRefs(state)` is how a `setup` hands its state to the template.
  const isSpreadState = name === "toRefs" && call.holder.is("spread_element");
  if (!MACROS.has(name) && !isSpreadState) return undefined;
  const type = call.field("type_arguments")?.part();
  return type ? ["is", reader.expression(type)] : reader.expression(call.field("arguments")?.part());
}
