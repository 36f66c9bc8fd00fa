/** How Go uses a name, other than by calling it. */
import type { Expression, UseKind } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import type { Syntax } from "../../read/syntax/syntax.ts";

const PREDECLARED = /^(?:_|any|bool|byte|error|rune|string|uintptr|u?int\d*|float\d+)$/;
const CONTAINERS = ["map_type", "slice_type", "array_type", "implicit_length_array_type"];

function ofValue(node: Node): UseKind | undefined {
  const { holder, fieldName } = node;
  if (fieldName === "name" || holder.fieldName === "alias" || node.text === "_" || isFieldKey(node)) return undefined;
  if (holder.is("inc_statement", "dec_statement")) return "write";
  if (!holder.is("expression_list") || holder.fieldName !== "left") return "read";
  return holder.holder.has(":=") ? undefined : "write";
}

function ofType(node: Node): UseKind | undefined {
  if (node.fieldName === "name" || PREDECLARED.test(node.text)) return undefined;
  const { holder } = node.holder.is("generic_type") ? node.holder : node;
  const isEmbedded = holder.is("field_declaration")
    ? !holder.field("name")
    : holder.is("type_elem") && holder.holder.is("interface_type") && holder.parts.length === 1;
  return isEmbedded ? "base" : "type";
}

export const uses: Syntax["uses"] = {
  identifier: ofValue,
  selector_expression: ofValue,
  type_identifier: ofType,
  qualified_type: ofType,
};

/** The type that is written for a literal, or for the one around it that lets it leave its own out. */
function writtenType(literal: Node): Node | undefined {
  if (literal.holder.is("composite_literal")) return literal.holder.field("type");
  const outer = outerLiteral(literal);
  const container = outer && writtenType(outer);
  return container?.field("element") ?? container?.field("value");
}

function outerLiteral(literal: Node): Node | undefined {
  const { holder } = literal.holder;
  const outer = holder.is("keyed_element") ? holder.holder : holder;
  return outer.is("literal_value") ? outer : undefined;
}

function valueOfLiteral(reader: Reader, literal: Node): Expression {
  if (literal.holder.is("composite_literal")) return reader.expression(literal.holder);
  const outer = outerLiteral(literal);
  return outer ? ["[]", valueOfLiteral(reader, outer)] : null;
}

/** Whether a name is the key of a struct's literal. That of a map's or an array's is an ordinary value. */
function isFieldKey(node: Node): boolean {
  const entry = node.holder.parent;
  if (!node.is("identifier") || !entry?.is("keyed_element") || entry.part() !== node.holder) return false;
  return !writtenType(entry.holder)?.is(...CONTAINERS);
}

export function readKey(reader: Reader, entry: Node): void {
  const key = entry.part()?.part();
  if (key && isFieldKey(key)) reader.use(key, "key", [".", valueOfLiteral(reader, entry.holder), key.text]);
}
