/** Lambdas and anonymous methods. Most declare no result type, so it is inferred from what they return. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Syntax } from "../../../read/syntax/syntax.ts";
import { withArity } from "../../../read/tables.ts";
import { readSignature } from "./members.ts";
import { hasModifierToken, operandsOf } from "./nodes.ts";
import { LAMBDAS, targetTypeAt } from "./target-types.ts";

function readLambda(reader: Reader, node: Node): void {
  readSignature(reader, node);
  const row = reader.rowOf(node);
  row.expected = targetTypeAt(reader, node);
  const body = node.field("body") ?? node.part("block");
  if (!body) return;
  if (!body.is("block")) {
    returnFrom(reader, node, body);
    return;
  }
  // A block that ends by throwing fits any result type.
  if (body.parts.at(-1)?.is("throw_statement")) return;
  // This holds until a `return` with a value is read.
  row.returns ??= hasModifierToken(node, "async") ? "Task" : "void";
}

function readReturn(reader: Reader, node: Node): void {
  const [value] = operandsOf(node);
  const lambda = reader.innermost.kind === "closure" && node.ancestor(...LAMBDAS);
  if (!value || !lambda) return;
  if (!lambda.field("type")) delete reader.innermost.returns;
  returnFrom(reader, lambda, value);
}

function returnFrom(reader: Reader, lambda: Node, value: Node): void {
  const result = hasModifierToken(lambda, "async") ? taskOf(reader, value) : reader.expression(value);
  reader.bind("return", "value", result, value, { scope: reader.scopeOf(lambda) });
}

/** The task of `async () => await other` has a result only if the other has one. */
function taskOf(reader: Reader, value: Node): Expression {
  if (value.is("await_expression")) return reader.expression(value.part());
  return ["is", ["<>", withArity("Task", 1), ["typeof", reader.expression(value)]]];
}

export const lambdas: Syntax["constructs"] = {
  lambda_expression: { opens: "closure", read: readLambda },
  anonymous_method_expression: { opens: "closure", read: readLambda },
  return_statement: { read: readReturn },
};
