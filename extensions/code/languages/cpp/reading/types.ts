/** Classes, enums and the other names of types. */

import { DEFINITION, type DefinitionKind } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { compactLine } from "../../../read/tables.ts";
import { declaredType, nameIn } from "./declarators.ts";
import { lastWord, qualifiersOf } from "./names.ts";
import { define, definitionRowOf, keyIn, readTemplateParameters } from "./scopes.ts";

const KINDS: Record<string, DefinitionKind> = { class_specifier: "class", enum_specifier: "enum" };
const BASES = ["type_identifier", "qualified_identifier", "template_type"];

/** The members of a `union {…};` with no name belong to what is around it. */
export function hasMembers(node: Node): boolean {
  const isMerged = !node.field("name") && node.holder.is("field_declaration") && !node.holder.field("declarator");
  return node.field("body") !== undefined && (!isMerged || node.is("enum_specifier"));
}

/** A type with no name of its own is known by that of its typedef. */
function nameOf(specifier: Node): Node | undefined {
  const alias = specifier.holder.is("type_definition") ? specifier.holder.field("declarator") : undefined;
  return specifier.field("name") ?? (alias?.is("type_identifier", "primitive_type") ? alias : undefined);
}

export function readType(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  readTemplateParameters(reader, node);
  reader.extend(row, reader.all(node.part("base_class_clause")?.parts.filter((each) => each.is(...BASES)) ?? []));
  const name = nameOf(node);
  if (!name) return;
  const whole = node.holder.is("type_definition") ? node.holder : node;
  const definition = define(reader, whole, name, { kind: KINDS[node.type] ?? "struct", body: node.field("body") });
  row.definition = definition;
  const word = lastWord(name);
  // A specialisation is found through its template, by these arguments, and `Outer::Inner` through `Outer`.
  if (word.holder.is("template_type")) row.parameters = reader.each(word.holder.field("arguments"));
  else if (qualifiersOf(name).length === 0) {
    reader.bind(keyIn(reader, word.text), "both", ["scope", reader.scopeOf(node)], node, { definition });
  }
  // In C, a struct that is written inside another is as visible as that one.
  const isNested = reader.innermost.kind === "class" && node.holder.field("declarator") && !node.is("class_specifier");
  if (isNested) reader.bind(word.text, "type", ["scope", reader.scopeOf(node)], node, { definition, scope: 0 });
}

/** Unless its enum is an `enum class`, it is also a name of the scope around that. */
export function readEnumerator(reader: Reader, node: Node): void {
  const name = node.get("name");
  const around = required(reader.open.at(-2));
  const owner = reader.innermost.definition ?? reader.rowAt(around).definition ?? -1;
  const definition = reader.defineField(node, name, { kind: "enum member", owner });
  const bindIn = (scope: number): void =>
    reader.bind(keyIn(reader, name.text, scope), "declared", ["new", ["scope", reader.scope]], node, {
      definition,
      scope,
    });
  bindIn(reader.scope);
  if (!node.holder.holder.has("class", "struct")) bindIn(around);
}

/** `typedef struct node node` adds no name. */
export function isTypedefName(declarator: Node): boolean {
  if (declarator.fieldName !== "declarator" || !declarator.holder.is("type_definition")) return false;
  const type = declarator.holder.field("type");
  return !type?.type.endsWith("_specifier") || nameOf(type)?.text !== declarator.text;
}

export function readTypedef(reader: Reader, declarator: Node): void {
  const { holder } = declarator;
  const name = required(nameIn(declarator));
  const body = holder.field("type")?.field("body");
  const definition = define(reader, body ? declarator : holder, name, { kind: "type" });
  if (body) {
    const head = holder.text.slice(0, body.start - holder.start);
    definitionRowOf(reader, definition)[DEFINITION.signature] = compactLine(`${head} ${declarator.text}`);
  }
  Object.assign(reader.rowOf(declarator), { definition, returns: declaredType(reader, holder, declarator) });
  reader.bind(keyIn(reader, name.text), "both", ["scope", reader.scopeOf(declarator)], declarator, { definition });
}

/** `using Name = Type`, and a concept, which is used as a type is. */
export function readAlias(reader: Reader, node: Node): void {
  const name = node.get("name");
  const definition = define(reader, node, name, { kind: "type" });
  readTemplateParameters(reader, node);
  reader.rowOf(node).returns = reader.of(node, "type");
  reader.bind(keyIn(reader, name.text), "both", ["scope", reader.scopeOf(node)], node, { definition });
}
