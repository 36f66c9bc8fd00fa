/** How PHP uses a name, other than by calling it. */
import type { UseKind } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";

/** A name in one of these is declared there, is part of a longer one, or is read by the construct around it. */
const SKIPPED = new Set([
  "variable_name",
  "namespace_name",
  "qualified_name",
  "relative_name",
  "namespace_use_clause",
  "use_as_clause",
  "named_label_statement",
  "goto_statement",
  "property_hook",
]);
const KEYWORDS = /^(?:self|static|parent|__\w+__)$/i;

function useOfName(node: Node): UseKind | undefined {
  const { holder, fieldName } = node;
  if (fieldName === "name" || SKIPPED.has(holder.type) || KEYWORDS.test(node.text)) return undefined;
  if (holder.is("base_clause", "class_interface_clause", "use_declaration")) return "base";
  if (holder.is("class_constant_access_expression")) return holder.part() === node ? "type" : undefined;
  const isType = holder.is("named_type", "use_instead_of_clause") || fieldName === "scope" || holder.has("instanceof");
  return isType ? "type" : "read";
}

function useOfMember(node: Node): UseKind | undefined {
  // `$this->items[] = …` changes the property too.
  const { holder, fieldName } = node.holder.is("subscript_expression") && !node.previous ? node.holder : node;
  const isAssigned =
    (fieldName === "left" && holder.type.endsWith("assignment_expression")) || holder.is("update_expression");
  return isAssigned ? "write" : "read";
}

export const uses: Syntax["uses"] = {
  name: useOfName,
  qualified_name: useOfName,
  relative_name: useOfName,
  member_access_expression: useOfMember,
  nullsafe_member_access_expression: useOfMember,
  scoped_property_access_expression: useOfMember,
  class_constant_access_expression: (node) => (node.text.endsWith("::class") ? undefined : "read"),
};
