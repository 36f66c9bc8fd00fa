/** Classes, structs, records, interfaces, enums and delegates. */
import type { DefinitionKind } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../../read/syntax/syntax.ts";
import { lastName, withArity } from "../../../read/tables.ts";
import { defineField, describeParameters, readTypeParameters } from "./members.ts";
import { hasModifierToken } from "./nodes.ts";
import { parametersOf } from "./signatures.ts";

function readType(reader: Reader, node: Node, kind: DefinitionKind): void {
  const row = reader.rowOf(node);
  const name = node.get("name");
  const definition = reader.define(node, name, node.has("struct") ? "struct" : kind, node.field("body"));
  readTypeParameters(reader, node);
  const key = withArity(name.text, row.typeParameters?.length ?? 0);
  const dot = reader.innermost.kind === "class" ? "." : "";
  reader.bind(dot + key, "both", reader.expression(node), node, { definition });
  if (reader.isTopLevel) reader.innermost.namespace = "";
  if (hasModifierToken(node, "partial")) row.traits = ["partial"];
  // What follows an enum's colon is how it is stored.
  if (kind !== "enum") reader.extend(row, reader.all(basesOf(node)));

  // A use of an attribute is recorded with the suffix, which its class need not have.
  const isAttribute = row.bases?.some((base) => lastName(base).endsWith("Attribute"));
  if (isAttribute && !name.text.endsWith("Attribute")) reader.rename(name.text, `${name.text}Attribute`);
}

function basesOf(type: Node): Node[] {
  return type.part("base_list")?.parts.filter((part) => !part.is("argument_list")) ?? [];
}

/** A record has a property for each parameter. In a class, the members can use the parameters as if they were fields. */
function readPrimaryConstructor(reader: Reader, list: Node): void {
  describeParameters(reader, list.holder);
  for (const { node, name, type } of parametersOf(list.holder)) {
    if (list.holder.is("record_declaration")) defineField(reader, node, name, type);
    else reader.bind(`.${name.text}`, "declared", ["is", reader.expression(type)], name);
  }
}

/** A delegate is a type whose instances can be called. */
function readDelegateSignature(reader: Reader, list: Node): void {
  describeParameters(reader, list.holder, list);
  reader.rowOf(list).returns = reader.of(list.holder, "type");
  for (const key of [".()", ".Invoke"]) reader.bind(key, "value", reader.expression(list), list);
}

function typeDeclaration(kind: DefinitionKind): Construct {
  return { opens: "class", read: (reader, node) => readType(reader, node, kind) };
}

export const types: Syntax["constructs"] = {
  class_declaration: typeDeclaration("class"),
  record_declaration: typeDeclaration("class"),
  struct_declaration: typeDeclaration("struct"),
  interface_declaration: typeDeclaration("interface"),
  enum_declaration: typeDeclaration("enum"),
  delegate_declaration: typeDeclaration("type"),
  parameter_list: [
    { when: ({ holder }) => holder.is("delegate_declaration"), opens: "function", read: readDelegateSignature },
    {
      when: ({ holder }) => holder.is("class_declaration", "record_declaration", "struct_declaration"),
      read: readPrimaryConstructor,
    },
  ],
};
