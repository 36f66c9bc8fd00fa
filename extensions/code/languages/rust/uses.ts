/** How Rust uses a name, other than by calling it. */
import type { UseKind } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";
import { expressionInMacro } from "./macros.ts";
import { pathMember } from "./paths.ts";

/** A name in one of these refers to no definition, or is read by the construct around it. */
const SKIPPED = new Set([
  "use_declaration",
  "use_list",
  "scoped_use_list",
  "use_as_clause",
  "use_wildcard",
  "extern_crate_declaration",
  "visibility_modifier",
  "attribute",
  "lifetime",
  "label",
  "token_tree",
  "token_repetition",
  "token_tree_pattern",
  "token_repetition_pattern",
]);
const PLACEHOLDER = /\{\{|\{[^{}]*\}/g;
/** A constant that a placeholder names as its value, its width or its precision. */
const CAPTURED_CONSTANT = /(?<=^\{)\p{Lu}[\p{Lu}\d_]+(?=[:}])|\p{Lu}[\p{Lu}\d_]*(?=\$)/gu;

const isCapitalised = (name: Node): boolean => /^\p{Lu}/u.test(name.text);

/** The node that holds the whole path that a name is part of. */
function nodeAroundPath(node: Node): Node {
  return node.holder.is("scoped_identifier") ? nodeAroundPath(node.holder) : node.holder;
}

/** `Type::method` as a value. It is looked up as a method, because the type may have a field of the same name. */
export function isFunctionPath(path: Node): boolean {
  return useOfValue(path) === "read" && !isCapitalised(path.get("name"));
}

function useOfValue(node: Node): UseKind | undefined {
  const { holder, fieldName } = node;
  if (fieldName === "name" || SKIPPED.has(nodeAroundPath(node).type)) return undefined;
  if (fieldName === "path") return "type";
  const isPattern = fieldName === "pattern" || holder.is("closure_parameters") || holder.type.endsWith("_pattern");
  const isNewVariable = isPattern && fieldName !== "condition" && node.is("identifier") && !isCapitalised(node);
  if (isNewVariable) return undefined;
  const isAssigned = fieldName === "left" && holder.is("assignment_expression", "compound_assignment_expr");
  return isAssigned ? "write" : "read";
}

function useOfType(node: Node): UseKind | undefined {
  if (node.fieldName === "name" && !node.holder.is("struct_expression")) return undefined;
  const { holder, fieldName } = node.holder.is("generic_type") ? node.holder : node;
  const isSupertrait = holder.is("trait_bounds") && holder.holder.is("trait_item");
  return isSupertrait || (fieldName === "trait" && holder.is("impl_item")) ? "base" : "type";
}

export const uses: Syntax["uses"] = {
  identifier: useOfValue,
  scoped_identifier: (path) => (isFunctionPath(path) ? undefined : useOfValue(path)),
  field_expression: useOfValue,
  type_identifier: useOfType,
  scoped_type_identifier: useOfType,
};

export function readFunctionPath(reader: Reader, path: Node): void {
  reader.useMethod(path, "read", reader.expression(path));
}

/** `Name { key: value, shorthand }`. */
export function readKeys(reader: Reader, literal: Node): void {
  const type = reader.of(literal, "name");
  for (const entry of literal.partsOf("body")) {
    const key = entry.is("shorthand_field_initializer") ? entry.part("identifier") : entry.field("field");
    if (key?.is("identifier", "field_identifier")) reader.use(key, "key", pathMember(type, key.text));
  }
}

export function readFieldPattern(reader: Reader, field: Node): void {
  reader.use(field.get("name"), "read", pathMember(reader.of(field.holder, "type"), field.textOf("name")));
}

/** Whether a token is among a macro's arguments or in what it expands to. An attribute's tokens are not. */
export function isInMacro({ holder }: Node): boolean {
  if (!holder.is("token_tree", "token_repetition")) return false;
  return holder.holder.is("macro_invocation", "macro_rule") || isInMacro(holder);
}

/** A macro's arguments are only tokens to the grammar, so a name's neighbours have to tell how it is used. */
export function readNameInMacro(reader: Reader, name: Node): void {
  const { previous, next, holder } = name;
  const startsEntry = previous?.is("{", "(", ",") ?? false;
  const type = holder.has("{") ? holder.previous : undefined;
  const isInStructLiteral = type?.is("identifier") && isCapitalised(type);
  if (isInStructLiteral && startsEntry && next?.is(":", ",", "}")) {
    reader.use(name, "key", pathMember(expressionInMacro(reader, type), name.text));
  }
  const isDeclared = previous?.is("let", "mut", "fn", "for", "'", "$") && !isCapitalised(name);
  const isKey = next?.is(":") || (startsEntry && next?.is("="));
  if (isDeclared || isKey) return;
  const target = expressionInMacro(reader, name);
  if (next?.is("::")) reader.use(name, "type", target);
  else if (previous?.is("::") && !isCapitalised(name)) reader.useMethod(name, "read", target);
  else reader.use(name, "read", target);
}

/** `println!("{LIMIT:WIDTH$}")`. */
export function readFormatString(reader: Reader, string: Node): void {
  for (const [placeholder] of string.text.matchAll(PLACEHOLDER)) {
    for (const [name] of placeholder.matchAll(CAPTURED_CONSTANT)) reader.use(string, "read", name);
  }
}
