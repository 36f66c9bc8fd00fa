/** The grammar names few of its fields, so parts are found by their type and their place. */
import type { BlockRange } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";

const TYPES = ["user_type", "nullable_type", "function_type", "non_nullable_type", "parenthesized_type"];

export function nameOf(identifier: Node | undefined): string {
  return identifier?.text.replaceAll("`", "") ?? "";
}

/** The name under which a declaration is bound: as a member if it stands in a class. */
export function keyOf(reader: Reader, name: Node): string {
  return (reader.innermost.kind === "class" ? "." : "") + nameOf(name);
}

export function partsOfType(node: Node | undefined, ...types: string[]): Node[] {
  return node?.parts.filter((part) => part.is(...types)) ?? [];
}

/** The part that follows one of a node's own marks, such as `=`. */
export function partAfter(node: Node, mark: string): Node | undefined {
  const start = node.children.find((child) => child.is(mark))?.end;
  return start === undefined ? undefined : node.parts.find((part) => part.start >= start);
}

export function declaredType(node: Node): Node | undefined {
  return partAfter(node, ":");
}

/** The `A` of `fun A.name()`, `val A.name` and `A.() -> Unit`. */
export function receiverOf(node: Node): Node | undefined {
  const first = node.part(
    ...TYPES,
    "identifier",
    "variable_declaration",
    "function_value_parameters",
    "function_type_parameters",
  );
  return first?.is(...TYPES) ? first : undefined;
}

/** Compares the source text and not the node's type, because a modifier may have been masked as another. */
export function hasModifierToken(node: Node, word: string): boolean {
  const written = node.part("modifiers")?.parts ?? [];
  return written.some(({ start }) => node.text.startsWith(word, start - node.start));
}

/** The `f<T>` that was masked as `f[T]`. */
export function isTypeApplication(node: Node): boolean {
  return node.is("index_expression") && node.children[1]?.text === "<";
}

/** The grammar takes `!a.b()` for `(!a).b()`. */
export function withoutPrefix(node: Node): Node {
  const isPrefixed = node.is("unary_expression") && node.children[0]?.fieldName === "operator";
  return isPrefixed ? withoutPrefix(node.get("argument")) : node;
}

export function bodyOf(node: Node): Node | undefined {
  return node.part("function_body", "class_body", "enum_class_body", "block");
}

/** The stretch of code in which a local declaration holds. */
export function blockOf(reader: Reader, declaration: Node): BlockRange | undefined {
  // What `do` declares can be used in its condition.
  const { holder } = declaration;
  return reader.block(holder.parent?.is("do_while_statement") ? holder.holder : holder, { confined: true });
}
