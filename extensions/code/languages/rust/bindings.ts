/** The patterns that bind variables, in `let`, `for`, `match` and parameters. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { lastName, THIS } from "../../read/tables.ts";

/** A `let` statement, or the `let` of `if` and `while`. */
export function readLet(reader: Reader, node: Node): void {
  const value: Expression = node.field("type") ? ["is", reader.of(node, "type")] : reader.of(node, "value");
  const holder = node.holder.is("let_chain") ? node.holder.holder : node.holder;
  bindPattern(reader, node.get("pattern"), value, node.end, holder);
}

export function readLoop(reader: Reader, node: Node): void {
  bindPattern(reader, node.get("pattern"), ["each", reader.of(node, "value")], node.get("value").end, node);
}

export function readMatchArm(reader: Reader, node: Node): void {
  const pattern = node.field("pattern")?.part();
  // Evaluated inside the arm, a name that the pattern binds again is still the outer one.
  if (pattern) bindPattern(reader, pattern, reader.of(node.holder.holder, "value"), pattern.end, node);
}

function bindPattern(reader: Reader, pattern: Node, value: Expression, after: number, holder: Node): void {
  const block = reader.block(holder, { confined: true });
  for (const [name, item] of unpack(reader, pattern, value)) {
    reader.bind(name, "value", item, pattern, { after, block });
  }
}

/** The name of a member that no program can spell: the field at this place of a tuple struct or a tuple variant. */
export function positionalField(owner: string, index: number): string {
  return `${owner}(${index})`;
}

/** Each name in a pattern, with the part of `value` that it gets. */
export function unpack(reader: Reader, pattern: Node, value: Expression): [string, Expression][] {
  switch (pattern.type) {
    case "identifier": {
      const isConstantOrVariant = /^\p{Lu}/u.test(pattern.text);
      return isConstantOrVariant ? [] : [[pattern.text, value]];
    }
    case "tuple_struct_pattern": {
      const [variant, ...items] = pattern.parts;
      const owner = reader.expression(variant);
      if (owner === "Some" || owner === "Ok") return items.flatMap((item) => unpack(reader, item, ["unwrap", value]));
      if (owner === "Err") return items.flatMap((item) => unpack(reader, item, ["item", value, 1]));
      const isInOrder = !pattern.has("remaining_field_pattern") || items.at(-1)?.is("remaining_field_pattern");
      // A `_` takes a position too, though the grammar does not list it among the parts.
      const places = pattern.children.filter((child) => child.is("_") || items.includes(child));
      const fieldAt = (index: number): Expression => [".", owner, positionalField(lastName(owner), index)];
      return places.flatMap((item, index) => unpack(reader, item, isInOrder ? fieldAt(index) : null));
    }
    case "struct_pattern": {
      const fields = pattern.parts.filter((item) => item.is("field_pattern"));
      const type = reader.of(pattern, "type");
      // Only `self` knows the bounds that the `impl` puts on the types of its variant's fields.
      const isOwnVariant = value === THIS && pattern.get("type").is("scoped_type_identifier");
      const struct: Expression = isOwnVariant ? [".", THIS, lastName(type)] : ["is", type];
      return fields.flatMap((field) => unpackField(reader, field, struct));
    }
    case "tuple_pattern":
      return pattern.parts.flatMap((item, index) => unpack(reader, item, ["item", value, index]));
    default:
      return pattern.type.endsWith("_pattern") ? pattern.parts.flatMap((item) => unpack(reader, item, value)) : [];
  }
}

function unpackField(reader: Reader, field: Node, struct: Expression): [string, Expression][] {
  const name = field.textOf("name");
  const pattern = field.field("pattern");
  const value: Expression = [".", struct, name];
  return pattern ? unpack(reader, pattern, value) : [[name, value]];
}
