/** The shapes of C#'s nodes that several parts of the reader need. */
import type { Node } from "../../../read/syntax/node.ts";

export function hasModifierToken(node: Node, ...words: string[]): boolean {
  return node.children.some((child) => child.is("modifier") && words.includes(child.text));
}

/** The node's `parts`, and any `this`, which the grammar has as a mere keyword. */
export function operandsOf(node: Node): Node[] {
  return node.children.filter((child) => (child.isNamed && !child.isExtra) || child.is("this"));
}

/** What follows the `=` of a declaration. */
export function initialValueOf(node: Node): Node | undefined {
  return node.has("=") ? operandsOf(node).at(-1) : undefined;
}

/** The `Name` of `Name` or `Name<T>`. */
export function wordOf(simpleName: Node): Node {
  return simpleName.is("generic_name") ? (simpleName.part() ?? simpleName) : simpleName;
}

/** The `C` of `a.b.C<T>`, `a?.C` or `C?`. Any other node is returned as it is. */
export function lastWordOf(node: Node): Node {
  if (node.is("nullable_type")) return lastWordOf(node.get("type"));
  const access = node.is("conditional_access_expression") ? node.part("member_binding_expression") : node;
  return wordOf(access?.field("name") ?? node);
}
