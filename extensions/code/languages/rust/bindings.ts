/** The patterns and the `use` trees that give a Rust name its meaning. */

import { type BlockRange, type Expression, unconfinedBlock } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { lastName, THIS } from "../../read/tables.ts";
import { pathMember, rootName } from "./paths.ts";

interface UseDeclaration {
  path: Node[];
  /** The name after `as`, or `*`. */
  alias?: string;
}

export function attributesOf(item: Node): Node[] {
  const attributes: Node[] = [];
  for (let before = item.previous; before?.isExtra || before?.is("attribute_item"); before = before.previous) {
    attributes.push(before);
  }
  return attributes;
}

/** The block of an item under `#[cfg(…)]`. It is bound as a branch, so a use may mean any item of that name. */
export function conditionOf(item: Node): BlockRange | undefined {
  const isConditional = attributesOf(item).some(({ text }) => text.startsWith("#[cfg("));
  return isConditional ? unconfinedBlock(item.start, item.end) : undefined;
}

export function readUse(reader: Reader, node: Node): void {
  const kind = node.has("visibility_modifier") ? "export" : "import";
  // The entries of a list share the segments before it.
  const seen = new Set<Node>();
  for (const { path, alias } of usesIn(node.get("argument"), [])) {
    const segments = path.length > 1 && path.at(-1)?.is("self") ? path.slice(0, -1) : path;
    const name = required(segments.at(-1)).text;
    reader.imported(segments.map(({ text }) => text).join("::"));
    if (alias && alias !== "*") reader.rename(name, alias);
    let value: Expression = null;
    for (const segment of segments) {
      value = value === null ? rootName(reader, segment) : pathMember(value, segment.text);
      if (!seen.has(segment)) reader.use(segment, kind, value);
      seen.add(segment);
    }
    reader.bind(alias ?? name, "alias", alias === "*" ? ["is", value] : value, node, { block: conditionOf(node) });
  }
}

/** `pub extern crate a as b;`, with which a facade passes a whole crate on. */
export function readExternCrate(reader: Reader, node: Node): void {
  const name = node.textOf("name");
  if (name === "self") return;
  reader.bind(node.textOf("alias") || name, "alias", reader.imported(name), node, { block: conditionOf(node) });
}

function usesIn(node: Node, prefix: Node[]): UseDeclaration[] {
  switch (node.type) {
    case "use_list":
      return node.parts.flatMap((entry) => usesIn(entry, prefix));
    case "scoped_use_list":
      return usesIn(node.get("list"), [...prefix, ...segmentsOf(node.field("path"))]);
    case "use_as_clause":
      return [{ path: [...prefix, ...segmentsOf(node.field("path"))], alias: node.textOf("alias") }];
    case "use_wildcard":
      return [{ path: [...prefix, ...segmentsOf(node.part())], alias: "*" }];
    default:
      return [{ path: [...prefix, ...segmentsOf(node)] }];
  }
}

function segmentsOf(path: Node | undefined): Node[] {
  if (!path) return [];
  return path.is("scoped_identifier") ? [...segmentsOf(path.field("path")), path.get("name")] : [path];
}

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
