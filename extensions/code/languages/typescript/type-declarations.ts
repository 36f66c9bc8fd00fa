/** The declarations that TypeScript adds to JavaScript. */
import type { BindingKind, DefinitionKind } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { LITERAL } from "../../read/tables.ts";
import { readSignature, readTypeParameters } from "./definitions.ts";
import { unquoted } from "./expressions.ts";
import { declare } from "./modules.ts";

export function readInterface(reader: Reader, node: Node): void {
  declareType(reader, node, "interface", "type");
  reader.extend(reader.rowOf(node), reader.each(node.part("extends_type_clause")));
}

export function readAlias(reader: Reader, node: Node): void {
  declareType(reader, node, "type", "type");
  reader.rowOf(node).returns = reader.of(node, "value");
}

export function readEnum(reader: Reader, node: Node): void {
  declareType(reader, node, "enum", "both");
  for (const member of node.partsOf("body")) {
    const name = member.field("name") ?? member;
    const definition = reader.defineField(member, name, { kind: "enum member" });
    reader.bind(`.${unquoted(name)}`, "both", LITERAL, member, { scope: reader.scopeOf(node), definition });
  }
}

export function readNamespace(reader: Reader, node: Node): void {
  // `declare module "name"` describes another module, and declares no name in this one.
  if (!node.get("name").is("string")) declareType(reader, node, "module", "both");
}

/** How an object is called or constructed. */
export function readCallSignature(reader: Reader, node: Node): void {
  readSignature(reader, node);
  reader.rowOf(node).traits = ["signature"];
  reader.bind(node.is("call_signature") ? ".()" : ".new()", "value", reader.expression(node), node);
}

export function readIndexSignature(reader: Reader, node: Node): void {
  reader.bind(".[]", "declared", ["is", reader.of(node, "type")], node);
}

function declareType(reader: Reader, node: Node, kind: DefinitionKind, meaning: BindingKind): void {
  const name = node.get("name");
  const value = node.field("value");
  const definition = reader.define(node, name, kind, value?.is("object_type") ? value : node.field("body"));
  declare(reader, name.text, meaning, reader.expression(node), node, definition);
  readTypeParameters(reader, node);
}
