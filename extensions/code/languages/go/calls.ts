/** Go's calls. Without types, the grammar cannot tell `get[T](x)` from an index or a conversion. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";

export function readCall(reader: Reader, node: Node): void {
  const written = node.get("function");
  const mayBeGeneric = written.is("index_expression") && mayBeType(written.get("index"));
  const name = mayBeGeneric ? written.get("operand") : written;
  const types = mayBeGeneric ? [reader.of(written, "index")] : reader.each(node.field("type_arguments"));
  const callee: Expression = types.length > 0 ? ["<>", reader.expression(name), ...types] : reader.expression(name);
  reader.call(node, name, callee, reader.each(node.field("arguments")));
}

function mayBeType(index: Node): boolean {
  if (index.is("unary_expression")) return index.has("*") && mayBeType(index.get("operand"));
  if (index.is("index_expression")) return mayBeType(index.get("operand")) && mayBeType(index.get("index"));
  return index.is("identifier", "selector_expression");
}

/** With one argument, it is read as a conversion to a generic type. */
export function isGenericCall(conversion: Node): boolean {
  return conversion.field("type")?.is("generic_type") ?? false;
}

export function readGenericCall(reader: Reader, node: Node): void {
  reader.call(node, node.get("type").get("type"), reader.of(node, "type"), [reader.of(node, "operand")]);
}
