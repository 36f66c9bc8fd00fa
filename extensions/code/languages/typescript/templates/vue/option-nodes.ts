/** Where a node stands among the options of a Vue component. */
import type { Node } from "../../../../read/syntax/node.ts";
import { unquoted } from "../../expressions.ts";

/** The options whose entries are members of the component. */
export const MEMBER_OPTIONS = ["props", "methods", "computed", "inject"];
/** The options that are functions, and return more members. */
export const MEMBER_FUNCTIONS = ["data", "setup", "asyncData"];
export const FUNCTIONS = ["method_definition", "function_expression", "arrow_function"];
const WRAPPERS = ["arguments", "call_expression", "as_expression", "satisfies_expression", "parenthesized_expression"];

/** The object of `export default { … }` or of `export default defineComponent({ … })`. */
export function isOptions(node: Node): boolean {
  if (!node.is("object")) return false;
  let { holder } = node;
  while (holder.is(...WRAPPERS)) holder = holder.holder;
  return holder.is("export_statement");
}

export function keyOf(entry: Node): string {
  return unquoted(entry.field("key") ?? entry.field("name"));
}

/** Whether the node is the value of one of these options, or is that option as a method. */
export function isOption(node: Node, names: string[]): boolean {
  const entry = node.fieldName === "value" ? node.holder : node;
  return entry.is("pair", "method_definition") && names.includes(keyOf(entry)) && isOptions(entry.holder);
}

/** The options around a node, unless a function lies in between. */
export function optionsAround(node: Node): Node | undefined {
  let around = node.parent;
  while (around?.is("object", "pair") && !isOptions(around)) around = around.parent;
  return around && isOptions(around) ? around : undefined;
}

export function holdsMembers(object: Node): boolean {
  // In code that the grammar cannot read, an entry may stand in anything, even the root.
  if (!object.is("object")) return false;
  if (isOption(object, MEMBER_OPTIONS)) return true;
  const isReturned = object.holder.is("return_statement") || object.holder.fieldName === "body";
  const around = isReturned ? object.ancestor(...FUNCTIONS, "function_declaration") : undefined;
  return around !== undefined && isOption(around, MEMBER_FUNCTIONS);
}

/** The object that an exported value is, or that it is made from. */
export function optionsIn(node: Node | undefined): Node | undefined {
  if (!node?.is(...WRAPPERS)) return node?.is("object") ? node : undefined;
  return optionsIn(node.field("arguments") ?? node.part());
}
