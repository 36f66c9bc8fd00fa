/** Smart casts: where a test of a variable's type holds, the variable has that type. */
import { confinedBlock } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { nameOf } from "./nodes.ts";

type NarrowedRange = [from: number, to: number];

/** These functions return only if their first argument is true. */
const ASSERTIONS = new Set(["require", "check", "assertTrue"]);

/**
 * Each test in a chain of `&&` holds in all that follow it. This limit keeps a generated chain from taking quadratic
 * time.
 */
const MAX_DEPTH = 20;

function narrow(reader: Reader, subject: Node | undefined, type: Node | undefined, ranges: NarrowedRange[]): void {
  if (!type || !subject?.is("identifier", "this_expression")) return;
  for (const [from, to] of ranges) {
    reader.bind(nameOf(subject), "narrowed", ["is", reader.expression(type)], type, {
      after: from,
      block: confinedBlock(from, to),
    });
  }
}

function exitsEarly(branch: Node | undefined): boolean {
  if (branch?.is("block")) return exitsEarly(branch.parts.at(-1));
  return branch !== undefined && /^(?:return|throw|continue|break|error\(|fail\()/.test(branch.text);
}

/** The code from the end of a statement to the end of its block. */
function restOfBlock(statement: Node): NarrowedRange[] {
  return statement.holder.is("block", "lambda_literal") ? [[statement.end, statement.holder.end]] : [];
}

/** The code that runs only if the condition has this outcome. */
function rangesWhere(condition: Node, outcome: boolean, depth = 0): NarrowedRange[] {
  if (depth > MAX_DEPTH) return [];
  const { holder } = condition;
  const operator = holder.textOf("operator");
  if (holder.is("parenthesized_expression")) return rangesWhere(holder, outcome, depth + 1);
  if (operator === "!") return rangesWhere(holder, !outcome, depth + 1);
  if (operator === (outcome ? "&&" : "||")) {
    const right: NarrowedRange[] = condition.fieldName === "left" ? [[condition.end, holder.end]] : [];
    return [...right, ...rangesWhere(holder, outcome, depth + 1)];
  }
  if (holder.is("value_argument")) {
    const call = holder.holder.holder;
    const isAsserted = outcome && ASSERTIONS.has(call.part("identifier")?.text ?? "");
    return isAsserted ? restOfBlock(call.holder.is("call_expression") ? call.holder : call) : [];
  }
  if (condition.fieldName !== "condition") return [];
  if (!holder.is("if_expression")) return outcome ? [[condition.end, holder.end]] : [];
  const [, consequence, alternative] = holder.parts;
  const [taken, other] = outcome ? [consequence, alternative] : [alternative, consequence];
  const inBranch: NarrowedRange[] = taken ? [[taken.start, taken.end]] : [];
  return exitsEarly(other) ? [...inBranch, ...restOfBlock(holder)] : inBranch;
}

/** `value is Type` and `value !is Type`. */
export function readTypeCheck(reader: Reader, node: Node): void {
  narrow(reader, node.field("left"), node.field("right"), rangesWhere(node, node.has("is")));
}

/** `is Type ->` in a `when`. */
export function readTypeTest(reader: Reader, node: Node): void {
  const entry = node.holder;
  // The guard in `is Type if ready ->` is masked as a second condition, but has no comma in the source.
  const isOnlyTest = entry.fields("condition").length === 1 || node.next?.text !== ",";
  if (!node.has("is") || !isOnlyTest || node.previous) return;
  const subject = entry.holder.part("when_subject");
  const tested = subject?.part("variable_declaration")?.part("identifier") ?? subject?.part();
  narrow(reader, tested, node.part(), [[node.end, entry.end]]);
}

/** `value as Type`, as a statement. */
export function readCast(reader: Reader, node: Node): void {
  if (node.has("as")) narrow(reader, node.field("left"), node.field("right"), restOfBlock(node));
}
