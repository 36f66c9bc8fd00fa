/** The patterns and the `use` trees that give a Rust name its meaning. */
import type { Expression } from "../../read/facts.ts";
import { type Node, required } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { inside, rootName } from "./expressions.ts";

interface Use {
  path: Node[];
  /** The name after `as`, or `*`. */
  alias?: string;
}

export function readUse(reader: Reader, node: Node): void {
  for (const { path, alias } of usesIn(node.get("argument"), [])) {
    const names = path.map(({ text }) => text);
    if (names.length > 1 && names.at(-1) === "self") names.pop();
    const name = required(names.at(-1));
    reader.imported(names.join("::"));
    if (alias && alias !== "*") reader.rename(name, alias);
    const value = names.slice(1).reduce<Expression>(inside, rootName(reader, required(path[0])));
    reader.bind(alias ?? name, "alias", value, node);
  }
}

function usesIn(node: Node, prefix: Node[]): Use[] {
  switch (node.type) {
    case "use_list":
      return node.parts.flatMap((entry) => usesIn(entry, prefix));
    case "scoped_use_list":
      return usesIn(node.get("list"), [...prefix, ...wordsOf(node.field("path"))]);
    case "use_as_clause":
      return [{ path: [...prefix, ...wordsOf(node.field("path"))], alias: node.textOf("alias") }];
    case "use_wildcard":
      return [{ path: [...prefix, ...wordsOf(node.part())], alias: "*" }];
    default:
      return [{ path: [...prefix, ...wordsOf(node)] }];
  }
}

function wordsOf(path: Node | undefined): Node[] {
  if (!path) return [];
  return path.is("scoped_identifier") ? [...wordsOf(path.field("path")), path.get("name")] : [path];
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
  for (const [name, item] of unpack(reader, pattern, value))
    reader.bind(name, "value", item, pattern, { after, block });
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
      const unwraps = variant?.text === "Some" || variant?.text === "Ok";
      return items.flatMap((item) => unpack(reader, item, unwraps ? ["unwrap", value] : null));
    }
    case "struct_pattern": {
      const fields = pattern.parts.filter((item) => item.is("field_pattern"));
      return fields.flatMap((field) => unpackField(reader, field, reader.of(pattern, "type")));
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
  return pattern ? unpack(reader, pattern, inside(struct, name)) : [[name, inside(struct, name)]];
}
