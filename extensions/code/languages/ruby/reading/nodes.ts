/** The parts of calls and literals. Most of what Ruby declares is written as a call. */
import type { Node } from "../../../read/syntax/node.ts";

export const isBlock = (node: Node): boolean => node.is("block", "do_block");
export const isConstant = (node: Node | undefined): node is Node & { isNamed: true } =>
  node?.is("constant", "scope_resolution") === true;
export const methodOf = (call: Node | undefined): string => (call?.is("call") ? call.textOf("method") : "");

export function isOnSelf(call: Node): boolean {
  return call.field("receiver")?.is("self") ?? true;
}

export function positionalArguments(call: Node): Node[] {
  return call.partsOf("arguments").filter((each) => !each.is("pair", "block_argument", "hash_splat_argument"));
}

/** The value of a keyword argument. */
export function optionOf(call: Node, keyword: string): Node | undefined {
  const pair = call
    .partsOf("arguments")
    .find((each) => each.is("pair") && literalTextOf(each.field("key")) === keyword);
  return pair?.field("value");
}

/** The call that has this node as an argument. */
export function callAround(node: Node): Node | undefined {
  const call = node.parent?.is("argument_list") ? node.parent.parent : undefined;
  return call?.is("call") ? call : undefined;
}

export const isFirstArgument = (node: Node): boolean => node.parent?.part() === node;

/** The text of a symbol, or of a string without blanks or interpolation. Empty for anything else. */
export function literalTextOf(node: Node | undefined): string {
  if (node?.is("simple_symbol")) return node.text.slice(1);
  if (node?.is("hash_key_symbol")) return node.text;
  if (!node?.is("string", "delimited_symbol", "bare_symbol")) return "";
  const [content, more] = node.parts;
  return content?.is("string_content") && !more && !/\s/.test(content.text) ? content.text : "";
}

/** The names in `A::B`, with an empty one first for `::A`. None if a part is computed. */
export function segmentsOf(node: Node | undefined): string[] {
  return isConstant(node) && /^(?:::)?\p{Lu}[\p{L}\p{N}_:]*$/u.test(node.text) ? node.text.split("::") : [];
}

/** The `B` of `A::B`. */
export function lastSegment(node: Node): Node {
  return node.is("scope_resolution") ? node.get("name") : node;
}

const CLASS_MAKERS = new Set(["Struct.new", "Data.define", "Class.new", "Module.new"]);

/** The class maker, such as `Struct.new`, if the node is a call that makes a class. */
export function classMakerOf(node: Node | undefined): string | undefined {
  const receiver = node?.field("receiver");
  const written = isConstant(receiver) ? `${receiver.text.replace(/^::/, "")}.${methodOf(node)}` : "";
  return CLASS_MAKERS.has(written) ? written : undefined;
}
