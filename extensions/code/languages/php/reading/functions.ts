/** Functions, methods and closures, with their parameters and results. */
import type { DefinitionKind, Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { bestType, readTemplates, tagsAbove, variableOf } from "./docblocks.ts";
import { namespaceScope } from "./namespaces.ts";
import { declareProperty } from "./types.ts";

function kindOf(node: Node): DefinitionKind {
  if (node.is("function_definition")) return "function";
  return node.textOf("name").toLowerCase() === "__construct" ? "constructor" : "method";
}

export function readFunction(reader: Reader, node: Node): void {
  const name = node.get("name");
  const kind = kindOf(node);
  const definition = reader.define(node, name, kind, node.field("body"));
  const isMember = kind !== "function";
  const scope = isMember ? reader.scope : namespaceScope(reader);
  reader.bind(isMember ? `.${name.text}` : name.text, "value", reader.expression(node), node, { scope, definition });
  if (node.has("static_modifier")) reader.rowOf(node).traits = ["static"];
  readSignature(reader, node);
}

export function readClosure(reader: Reader, node: Node): void {
  readSignature(reader, node);
  const body = node.get("body");
  if (node.is("arrow_function")) {
    reader.bind("return", "value", reader.expression(body), body, { scope: reader.scopeOf(node) });
  }
}

function readSignature(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const scope = reader.scopeOf(node);
  const tags = tagsAbove(node);
  readTemplates(reader, node, tags);
  row.parameters = node.partsOf("parameters").map((parameter, index): Expression => {
    const written = parameter.get("name");
    const variable = written.part("variable_name") ?? written;
    const tag = tags.findLast((each) => each.name === "param" && variableOf(each) === variable.text);
    const type = bestType(reader, parameter.field("type"), tag);
    reader.bind(variable.text, "value", ["parameter", scope, index], parameter, { scope });
    const name = parameter.is("property_promotion_parameter") ? variable.part() : undefined;
    if (name) declareProperty(reader, parameter, name, type ?? "mixed", reader.scope);
    return parameter.is("variadic_parameter") ? ["<>", "array", type] : type;
  });
  const returnTag = tags.findLast(({ name }) => name === "return");
  const result = bestType(reader, node.field("return_type"), returnTag);
  if (result !== null) row.returns = result;
}

/** A `return` counts only for a function that does not say what it gives. */
export function readReturn(reader: Reader, node: Node): void {
  const value = node.part();
  if (value && reader.innermost.returns === undefined) reader.bind("return", "value", reader.expression(value), node);
}
