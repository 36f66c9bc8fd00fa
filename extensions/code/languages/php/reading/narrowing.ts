/** Where `$value instanceof Type` is known to hold. */

import { BLOCK, type BlockRange, confinedBlock } from "../../../read/facts.ts";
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
  for (const block of rangesWhere(test, true)) {
    const after = block[BLOCK.from];
    reader.bind(test.textOf("left"), "narrowed", ["is", reader.expression(type)], test, { after, block });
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

const rangeOf = (node: Node | undefined): BlockRange[] => (node ? [confinedBlock(node.start, node.end)] : []);

/** The code that runs only if `condition` has this `outcome`. */
function rangesWhere(condition: Node, outcome: boolean, depth = 0): BlockRange[] {
  if (depth > MAX_CONDITIONS) return [];
  const { holder, fieldName } = condition;
  switch (holder.type) {
    case "parenthesized_expression":
      return rangesWhere(holder, outcome, depth);
    case "unary_op_expression":
      return holder.has("!") ? rangesWhere(holder, !outcome, depth) : [];
    case "binary_expression": {
      if (!holder.has(...(outcome ? ["&&", "and"] : ["||", "or"]))) return [];
      const next = fieldName === "left" ? rangeOf(holder.field("right")) : [];
      return [...next, ...rangesWhere(holder, outcome, depth + 1)];
    }
    case "conditional_expression":
      return fieldName === "condition" ? rangeOf(holder.field(outcome ? "body" : "alternative")) : [];
    case "else_if_clause":
    case "while_statement":
      return outcome ? rangeOf(holder.field("body")) : [];
    case "if_statement":
      return outcome ? rangeOf(holder.field("body")) : afterFailure(holder);
    case "match_condition_list":
      return outcome && holder.parts.length === 1 ? rangeOf(holder.holder.field("return_expression")) : [];
    case "argument":
      return outcome && holder.holder.holder.textOf("function").endsWith("assert") ? restOfBlock(holder) : [];
    default:
      return [];
  }
}

/** The other branches of an `if`, and what follows it if its own branch leaves. */
function afterFailure(statement: Node): BlockRange[] {
  const body = statement.field("body");
  if (!body) return [];
  const last = body.is("compound_statement") ? body.parts.at(-1) : body;
  return LEAVING.test(last?.text ?? "") ? restOfBlock(body, statement) : [confinedBlock(body.end, statement.end)];
}

function restOfBlock(after: Node, statement = after): BlockRange[] {
  return [confinedBlock(after.end, blockNodeAround(statement.holder).end)];
}
