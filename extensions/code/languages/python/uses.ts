/** How Python uses a name, other than by calling it. */
import { hasOperator, operandsIn } from "../../read/expression.ts";
import type { UseKind } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { memberChain } from "../../read/tables.ts";
import { annotation } from "./expressions.ts";

/** A name in one of these is declared there, or is read by the construct around it. */
const DECLARING = new Set([
  "aliased_import",
  "dotted_name",
  "parameters",
  "lambda_parameters",
  "typed_parameter",
  "list_splat_pattern",
  "dictionary_splat_pattern",
  "keyword_pattern",
]);
const TARGET_LISTS = ["pattern_list", "tuple_pattern", "list_pattern"];
const WITHIN_TYPES = ["subscript", "binary_operator", "list", "tuple", "generic_type"];

function kindOf(node: Node): UseKind | undefined {
  const { holder, fieldName } = node;
  if (DECLARING.has(holder.type) || fieldName === "name" || fieldName === "attribute") return undefined;
  if (holder.is("member_type")) return undefined;
  const isAssigned = fieldName === "left" && !holder.is("binary_operator", "boolean_operator");
  if (isAssigned || holder.is(...TARGET_LISTS, "as_pattern_target")) return "write";
  const named = holder.is("subscript") && fieldName === "value" ? holder : node;
  if (named.holder.fieldName === "superclasses") return "base";
  return isInAnnotation(node) ? "type" : "read";
}

function isInAnnotation(node: Node): boolean {
  let { holder } = node;
  while (holder.is(...WITHIN_TYPES)) holder = holder.holder;
  return holder.is("type");
}

export const uses: Syntax["uses"] = { identifier: kindOf, attribute: kindOf };

/** A keyword may name a field of the class that is called. */
export function readKeyword(reader: Reader, node: Node): void {
  const callee = reader.of(node.holder.holder, "function");
  if (callee !== null && callee !== "dict") reader.use(node.get("name"), "key", [".", callee, node.textOf("name")]);
}

/** Whether a string holds a type: in an annotation, but not among the values of `Literal` or the notes of `Annotated`. */
export function isQuotedType(string: Node): boolean {
  if (!isInAnnotation(string)) return false;
  const argument = string.holder.is("type") ? string.holder : string;
  const generic = argument.holder.is("type_parameter") ? argument.holder.holder : argument.holder;
  const name = generic.is("generic_type", "subscript") ? (generic.part()?.text ?? "") : "";
  if (name.endsWith("Annotated")) return argument.previous?.type === "[";
  return !name.endsWith("Literal");
}

export function readQuotedType(reader: Reader, string: Node): void {
  const pending = [annotation(reader, string)];
  for (const type of pending) {
    if (typeof type === "string" || hasOperator(type, ".")) reader.use(string, "type", type);
    if (!Array.isArray(type)) continue;
    const [operator, object] = type;
    if (operator === ".") pending.push(object);
    else if (operator === "|" || operator === "<>" || operator === "tuple") pending.push(...operandsIn(type));
  }
}

/** Whether a string is an entry of `__all__`. */
export function isExportedName({ holder }: Node): boolean {
  return holder.is("list", "tuple", "expression_list") && holder.holder.textOf("left") === "__all__";
}

export function readExportedName(reader: Reader, string: Node): void {
  const name = string.part("string_content")?.text;
  if (name) reader.use(string, "export", name);
}

/** The class or the constant in a `case`. A single name there is a new variable. */
export function isPatternValue(node: Node): boolean {
  return node.holder.is("class_pattern") || (node.holder.type.endsWith("pattern") && node.parts.length > 1);
}

export function readPatternValue(reader: Reader, node: Node): void {
  const names = node.parts.map(({ text }) => text);
  for (const [index, part] of node.parts.entries()) reader.use(part, "read", memberChain(names.slice(0, index + 1)));
  const keys = node.holder.is("class_pattern") ? node.holder.parts : [];
  for (const key of keys.flatMap((each) => each.part("keyword_pattern")?.part() ?? [])) {
    reader.use(key, "read", [".", ["is", memberChain(names)], key.text]);
  }
}
