/** Rust's fields, variants and constants. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { conditionOf } from "./attributes.ts";
import { positionalField } from "./bindings.ts";
import { targetName } from "./vocabulary.ts";

export function readField(reader: Reader, node: Node): void {
  const definition = reader.defineField(node, node.get("name"));
  reader.bind(`.${node.textOf("name")}`, "declared", ["is", reader.of(node, "type")], node, { definition });
}

export function readPositionalFields(reader: Reader, list: Node): void {
  for (const [index, type] of list.fields("type").entries()) {
    const names = [positionalField(list.holder.textOf("name"), index)];
    if (list.holder.is("struct_item")) names.push(`${index}`);
    for (const name of names) reader.bind(`.${name}`, "declared", ["is", reader.expression(type)], type);
  }
}

/** A variant with fields constructs its enum. One without is a value of it. */
export function readVariant(reader: Reader, node: Node): void {
  const body = node.field("body");
  const type: Expression = ["scope", body && reader.opensScope(body) ? reader.scopeOf(body) : reader.scope];
  const definition = reader.defineField(node, node.get("name"), { kind: "enum member" });
  reader.bind(`.${node.textOf("name")}`, "value", body ? type : ["new", type], node, { definition });
}

/** Variants may have fields of one name, so each has a scope for its own, which inherits the enum's methods. */
export function readVariantFields(reader: Reader, list: Node): void {
  reader.rowOf(list).bases = [["scope", reader.scope]];
}

export function isInImpl({ holder }: Node): boolean {
  return holder.parent?.is("impl_item") ?? false;
}

/** The linker gives only the functions of an `impl` to its type, so a constant there is recorded as a getter. */
export function readAssociatedConstant(reader: Reader, node: Node): void {
  reader.define(node, node.get("name"), "field", undefined, targetName(reader.innermost.target));
  Object.assign(reader.rowOf(node), { traits: ["getter"], returns: reader.of(node, "type") });
}

export function readConstant(reader: Reader, node: Node): void {
  const name = node.get("name");
  const value: Expression = ["is", reader.of(node, "type")];
  if (reader.innermost.kind === "class") {
    reader.bind(`.${name.text}`, "declared", value, node, { definition: reader.defineField(node, name) });
  } else {
    const definition = reader.innermost.kind === "module" ? reader.define(node, name, "variable") : undefined;
    reader.bind(name.text, "declared", value, node, { definition, block: conditionOf(node) });
  }
}
