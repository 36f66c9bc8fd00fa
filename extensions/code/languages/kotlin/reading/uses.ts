/** How Kotlin uses a name, other than by calling it. */
import type { Expression, UseKind } from "../../../read/facts.ts";
import { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { memberChain } from "../../../read/tables.ts";
import { keywordOf } from "./calls.ts";
import { isTypeApplication, nameOf, partsOfType } from "./nodes.ts";

/** A name in one of these is declared there, or is read by the construct around it. */
const DECLARING = new Set([
  "qualified_identifier",
  "import",
  "user_type",
  "variable_declaration",
  "parameter",
  "type_parameter",
  "type_constraint",
  "catch_block",
  "setter",
  "this_expression",
  "super_expression",
  "callable_reference",
]);
const KEYWORDS = new Set(["null", "true", "false", "break", "continue"]);

function isDeclared(name: Node): boolean {
  const { holder } = name;
  if (DECLARING.has(holder.type) || name.fieldName === "label" || keywordOf(holder) === name) return true;
  if (holder.is("class_parameter")) return holder.part("identifier") === name;
  return holder.is("navigation_expression") && name.previous !== undefined;
}

function isTypeArgument(node: Node): boolean {
  const { holder } = node;
  if (isTypeApplication(holder)) return node.previous !== undefined || isTypeArgument(holder);
  return holder.is("navigation_expression") && holder.holder.is("index_expression") && isTypeArgument(holder);
}

function kindOfUse(node: Node): UseKind | undefined {
  if (node.is("identifier") && (isDeclared(node) || KEYWORDS.has(node.text))) return undefined;
  if (node.has("::")) return undefined;
  const { holder } = node;
  if (isTypeArgument(node)) return "type";
  const isAssigned = holder.is("assignment")
    ? node.fieldName === "left"
    : holder.is("unary_expression") && holder.has("++", "--");
  return isAssigned ? "write" : "read";
}

export const uses: Syntax["uses"] = {
  identifier: kindOfUse,
  navigation_expression: kindOfUse,
};

export function readTypeName(reader: Reader, node: Node): void {
  const words = partsOfType(node, "identifier");
  const isBase = node.holder.is("delegation_specifier") || node.holder.parent?.is("delegation_specifier");
  for (const [index, word] of words.entries()) {
    const kind = isBase && index === words.length - 1 && !node.holder.is("annotation") ? "base" : "type";
    reader.use(word, kind, memberChain(words.slice(0, index + 1).map(nameOf)));
  }
}

/** `::name` and `owner::name`, which may mean a function or a property. */
export function readReference(reader: Reader, node: Node): void {
  const name = node.children.at(-1);
  if (!name?.is("identifier") || name.text === "class") return;
  const owner = node.parts.length > 1 ? reader.expression(node.part()) : undefined;
  const target: Expression = owner === undefined ? nameOf(name) : [".", owner, nameOf(name)];
  reader.useMethod(name, "read", target);
}

/** The grammar leaves the `$name` of a string as text. */
export function readTemplate(reader: Reader, text: Node): void {
  if (text.previous?.text !== "$") return;
  const [name] = /^[\p{L}_][\p{L}\d_]*/u.exec(text.text) ?? [];
  if (!name || name === "this") return;
  reader.use(new Node("", text, text.start, text.start + name.length, undefined, undefined), "read", name);
}
