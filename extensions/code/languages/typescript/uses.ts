/** How JavaScript and TypeScript use a name, other than by calling it. */
import type { Expression, UseKind } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { expectedObject, isSplitCastType, splitCastType, unquoted } from "./expressions.ts";

/** A name in one of these is declared there, or is read by the construct around it. */
const DECLARING = new Set([
  "import_specifier",
  "export_specifier",
  "namespace_import",
  "namespace_export",
  "formal_parameters",
  "rest_pattern",
  "array_pattern",
  "pair_pattern",
  "index_signature",
  "type_predicate",
  "asserts",
  "infer_type",
  "jsx_closing_element",
]);
const DECLARING_FIELDS = new Set(["name", "pattern", "parameter"]);
const TAGS = ["jsx_opening_element", "jsx_self_closing_element"];
const HERITAGE = ["class_heritage", "extends_clause", "implements_clause", "extends_type_clause"];
const ASSIGNMENTS = ["assignment_expression", "augmented_assignment_expression"];

function ofValue(node: Node): UseKind | undefined {
  const { holder, fieldName = "" } = node;
  if (DECLARING.has(holder.type) || DECLARING_FIELDS.has(fieldName) || holder.is(...TAGS)) return undefined;
  if (fieldName === "left" && holder.is("assignment_pattern", "for_in_statement")) return undefined;
  if (holder.is("member_expression") && holder.holder.is("jsx_closing_element")) return undefined;
  if (isTemplateTypeArgument(node)) return "type";
  if (holder.is("import_clause", "import_require_clause")) return "import";
  if (holder.is("export_statement")) return "export";
  if (holder.is(...HERITAGE)) return "base";
  const isAssigned = (fieldName === "left" && holder.is(...ASSIGNMENTS)) || holder.is("update_expression");
  return isAssigned ? "write" : "read";
}

/** The grammar takes the `<Props>` between a tag and its template for two comparisons. */
function isTemplateTypeArgument({ previous, holder }: Node): boolean {
  return previous?.type === "<" && holder.next?.type === ">" && holder.next.next?.type === "template_string";
}

function ofType(node: Node): UseKind | undefined {
  const isGeneric = node.holder.is("generic_type");
  if (node.fieldName === "name" && !isGeneric) return undefined;
  if (node.holder.is("infer_type")) return undefined;
  return (isGeneric ? node.holder : node).holder.is(...HERITAGE) ? "base" : "type";
}

export const uses: Syntax["uses"] = {
  identifier: ofValue,
  shorthand_property_identifier: () => "read",
  member_expression: (node) => (isSplitCastType(node) ? undefined : ofValue(node)),
  subscript_expression: ofValue,
  type_identifier: ofType,
  nested_type_identifier: ofType,
  nested_identifier: (node) => (node.fieldName === "name" ? undefined : "read"),
};

/** The keys of an object name the members of the type that is wanted where it stands. */
export function useKeys(reader: Reader, object: Node): void {
  const wanted = expectedObject(reader, object);
  if (wanted === null) return;
  for (const entry of object.parts) {
    const key = entry.is("shorthand_property_identifier") ? entry : (entry.field("key") ?? entry.field("name"));
    if (key && !key.is("computed_property_name")) reader.use(key, "key", [".", wanted, unquoted(key)]);
  }
}

/** `<Tag name={…}>` passes an object with that key to the component. */
export function readAttribute(reader: Reader, node: Node): void {
  const call = reader.resultOf(node.holder.field("name"));
  const name = node.part("property_identifier");
  if (typeof call === "number" && name) reader.use(name, "key", [".", ["argument", call, 0], name.text]);
}

export function readSplitCastType(reader: Reader, node: Node): void {
  reader.use(node, "type", splitCastType(reader, node));
}

/** `Type["name"]`. */
export function readLookup(reader: Reader, node: Node): void {
  const [type, index] = node.parts;
  useQuoted(reader, index, ["is", reader.expression(type)]);
}

/** `Pick<Type, "a" | "b">` and `Omit`. */
export function readGeneric(reader: Reader, node: Node): void {
  if (!["Pick", "Omit"].includes(node.textOf("name"))) return;
  const [type, keys] = node.partsOf("type_arguments");
  useQuoted(reader, keys, ["is", reader.expression(type)]);
}

function useQuoted(reader: Reader, keys: Node | undefined, owner: Expression): void {
  const pending = keys ? [keys] : [];
  for (const each of pending) {
    if (each.is("union_type", "literal_type")) pending.push(...each.parts);
    else if (each.is("string")) reader.use(each, "read", [".", owner, unquoted(each)]);
  }
}
