/** Where `$value instanceof Type` is known to hold. */

import type { BlockRange } from "../../../read/facts.ts";
import { confinedBlock } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { blockNodeAround } from "./variables.ts";

const LEAVING = /^(?:return|continue|break|throw|exit)\b/;
/** Each test in a chain of conditions looks along the rest of it, so a very long chain is not followed to its end. */
const MAX_CONDITIONS = 16;

export function isInstanceTest(node: Node): boolean {
  return node.has("instanceof") && node.field("left")?.is("variable_name") === true;
}

export function readInstanceTest(reader: Reader, test: Node): void {
  const type = test.get("right");
  if (type.is("variable_name")) return;
  for (const block of extentsOf(test, true)) {
    reader.bind(test.textOf("left"), "narrowed", ["is", reader.expression(type)], test, { after: block[0], block });
  }
}

/** `assertInstanceOf(Type::class, $value)`, after which a test goes on only if it holds. */
export function readAssertion(reader: Reader, call: Node): void {
  if (call.textOf("name") !== "assertInstanceOf") return;
  const [type, value] = call.partsOf("arguments");
  if (!type?.text.endsWith("::class") || !value?.has("variable_name")) return;
  const [block] = restOfBlock(call);
  reader.bind(value.text, "narrowed", ["new", reader.expression(type)], call, { block });
}

const extentOf = (node: Node | undefined): BlockRange[] => (node ? [confinedBlock(node.start, node.end)] : []);

/** The code that runs only if `condition` has this `outcome`. */
function extentsOf(condition: Node, outcome: boolean, passed = 0): BlockRange[] {
  if (passed > MAX_CONDITIONS) return [];
  const { holder, fieldName } = condition;
  switch (holder.type) {
    case "parenthesized_expression":
      return extentsOf(holder, outcome, passed);
    case "unary_op_expression":
      return holder.has("!") ? extentsOf(holder, !outcome, passed) : [];
    case "binary_expression": {
      if (!holder.has(...(outcome ? ["&&", "and"] : ["||", "or"]))) return [];
      const next = fieldName === "left" ? extentOf(holder.field("right")) : [];
      return [...next, ...extentsOf(holder, outcome, passed + 1)];
    }
    case "conditional_expression":
      return fieldName === "condition" ? extentOf(holder.field(outcome ? "body" : "alternative")) : [];
    case "else_if_clause":
    case "while_statement":
      return outcome ? extentOf(holder.field("body")) : [];
    case "if_statement":
      return outcome ? extentOf(holder.field("body")) : afterFailure(holder);
    case "match_condition_list":
      return outcome && holder.parts.length === 1 ? extentOf(holder.holder.field("return_expression")) : [];
    case "argument":
      return outcome && holder.holder.holder.textOf("function").endsWith("assert") ? restOfBlock(holder) : [];
    default:
      return [];
  }
}

/** The other branches of an `if`, and what follows it if its own branch leaves. */
function afterFailure(statement: Node): BlockRange[] {
  const body = statement.field("body");
  const last = body?.is("compound_statement") ? body.parts.at(-1) : body;
  if (!body) return [];
  return LEAVING.test(last?.text ?? "") ? restOfBlock(body, statement) : [confinedBlock(body.end, statement.end)];
}

function restOfBlock(after: Node, statement = after): BlockRange[] {
  return [confinedBlock(after.end, blockNodeAround(statement.holder).end)];
}
