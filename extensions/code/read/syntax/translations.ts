/** Translations from a node to an expression that several languages share. */
import { LITERAL, THIS } from "../tables.ts";
import type { Translation } from "./syntax.ts";

export const name: Translation = (_reader, node) => node.text;

export const literal: Translation = () => LITERAL;

export const self: Translation = () => THIS;

/** For brackets, and whatever else means the same as its first part. */
export const inner: Translation = (reader, node) => reader.expression(node.part());

export const last: Translation = (reader, node) => reader.expression(node.parts.at(-1));

/** A few items are enough to tell what a list holds. */
export const sequence: Translation = (reader, node) => ["list", ...reader.all(node.parts.slice(0, 3))];

export function member(ownerField: string, nameField: string): Translation {
  return (reader, node) => [".", reader.of(node, ownerField), node.textOf(nameField)];
}

export function either(...fields: string[]): Translation {
  return (reader, node) => ["|", ...fields.map((field) => reader.of(node, field))];
}

/** Translates what means the same as one of its fields. */
export function sameAs(field: string): Translation {
  return (reader, node) => reader.of(node, field);
}

/** Translates a value whose type is written in one of its fields, as in a cast. */
export function typedBy(field: string): Translation {
  return (reader, node) => ["is", reader.of(node, field)];
}

/** Translates an operator that applies to the node's first part. */
export function unary(operator: "[]" | "typeof" | "await" | "each" | "unwrap"): Translation {
  return (reader, node) => [operator, inner(reader, node)];
}

/** Translates a literal that is always of this type. */
export function literalOf(type: string): Translation {
  return () => ["is", type];
}
