/** Kotlin's written types as expressions. Whether one may be null makes no difference to its members. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { inner, last } from "../../../read/syntax/translations.ts";
import { memberChain } from "../../../read/tables.ts";
import { FUNCTION, FUNCTION_WITH_RECEIVER } from "../../jvm/keys.ts";
import { declaredType, nameOf, partsOfType, receiverOf } from "./nodes.ts";

function userType(reader: Reader, node: Node): Expression {
  const path = memberChain(partsOfType(node, "identifier").map(nameOf));
  const end = node.parts.at(-1);
  return end?.is("type_arguments") ? ["<>", path, ...reader.each(end)] : path;
}

function functionType(reader: Reader, node: Node): Expression {
  const receiver = receiverOf(node);
  const parameters = reader.each(node.part("function_type_parameters"));
  const result = last(reader, node);
  if (!receiver) return ["<>", FUNCTION, ...parameters, result];
  return ["<>", FUNCTION_WITH_RECEIVER, ...parameters, reader.expression(receiver), result];
}

export const types: Syntax["expressions"] = {
  user_type: userType,
  function_type: functionType,
  nullable_type: last,
  parenthesized_type: last,
  non_nullable_type: inner,
  type_projection: last,
  parameter: last,
};

export function readTypeParameters(reader: Reader, node: Node): void {
  const constraints = node.part("type_constraints")?.parts ?? [];
  for (const parameter of node.part("type_parameters")?.parts ?? []) {
    const name = parameter.part("identifier");
    const constraint = constraints.find((each) => each.part()?.text === name?.text);
    if (name) reader.typeParameter(node, name, reader.expression(declaredType(constraint ?? parameter)));
  }
}
