/** The tests that tell more about a variable: `instanceof`, a type guard, and a look at the tag of a union. */

import type { Expression } from "../../read/facts.ts";
import { confinedBlock } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { tagOf } from "./expressions.ts";

type NarrowedRange = [from: number, to: number];

const MAX_TESTS = 12;
const EXITS = ["return_statement", "throw_statement", "continue_statement", "break_statement"];

/** `if` and `? :`. */
export function readBranch(reader: Reader, node: Node): void {
  const condition = node.get("condition");
  const consequence = node.get("consequence");
  const alternative = node.field("alternative");
  assume(reader, condition, true, [consequence.start, consequence.end]);
  if (alternative) assume(reader, condition, false, [alternative.start, alternative.end]);
  if (node.is("if_statement") && exits(consequence)) assume(reader, condition, false, [node.end, node.holder.end]);
}

/** The right of `&&` runs only if the left holds, and that of `||` if it does not. */
export function readLogical(reader: Reader, node: Node): void {
  const right = node.get("right");
  assume(reader, node.get("left"), node.has("&&"), [right.start, right.end]);
}

export function readSwitch(reader: Reader, node: Node): void {
  const subject = taggedMember(node.get("value").part());
  if (!subject) return;
  let tags: (string | undefined)[] = [];
  for (const branch of node.partsOf("body")) {
    tags.push(tagOf(branch.field("value")));
    const last = branch.fields("body").at(-1);
    if (!last) continue;
    if (tags.every((tag) => tag !== undefined)) {
      narrow(reader, subject.name, ["tagged", subject.name.text, subject.key, ...tags], [branch.start, branch.end]);
    }
    if (exits(last)) tags = [];
  }
}

function exits(statement: Node): boolean {
  const last = statement.is("statement_block") ? statement.parts.at(-1) : statement;
  return last?.is(...EXITS) ?? false;
}

/** Records what follows, within the range, from a condition having this outcome. */
function assume(reader: Reader, condition: Node, outcome: boolean, range: NarrowedRange): void {
  const pending: [Node | undefined, boolean][] = [[condition, outcome]];
  // A long chain of tests would otherwise be read again for each of its links.
  for (let count = 0; count < MAX_TESTS && pending.length > 0; count++) {
    const [test, holds = true] = pending.pop() ?? [];
    if (test?.is("parenthesized_expression")) pending.push([test.part(), holds]);
    else if (test?.is("unary_expression") && test.has("!")) pending.push([test.part(), !holds]);
    else if (test?.has(holds ? "&&" : "||")) pending.push([test.field("right"), holds], [test.field("left"), holds]);
    else if (test) assumeSimple(reader, test, holds, range);
  }
}

function assumeSimple(reader: Reader, test: Node, holds: boolean, range: NarrowedRange): void {
  const left = test.field("left");
  if (test.has("instanceof")) {
    if (holds && left?.is("identifier")) narrow(reader, left, ["new", reader.of(test, "right")], range);
  } else if (test.is("call_expression")) {
    const argument = test.field("arguments")?.part();
    const call = reader.resultOf(test);
    if (holds && argument?.is("identifier") && typeof call === "number") {
      narrow(reader, argument, ["guarded", argument.text, call], range);
    }
  } else if (test.has("===", "==", "!==", "!=")) {
    const subject = taggedMember(left);
    const tag = tagOf(test.field("right"));
    const operator = holds === test.has("===", "==") ? "tagged" : "untagged";
    if (subject && tag !== undefined)
      narrow(reader, subject.name, [operator, subject.name.text, subject.key, tag], range);
  } else {
    const subject = taggedMember(test);
    const ruledOut = holds ? ["false", ""] : ["true"];
    if (subject) narrow(reader, subject.name, ["untagged", subject.name.text, subject.key, ...ruledOut], range);
  }
}

/** The parts of `name.key`. */
function taggedMember(node: Node | undefined): { name: Node; key: string } | undefined {
  const name = node?.is("member_expression") ? node.get("object") : undefined;
  return node && name?.is("identifier") ? { name, key: node.textOf("property") } : undefined;
}

function narrow(reader: Reader, name: Node, value: Expression, [from, to]: NarrowedRange): void {
  reader.bind(name.text, "narrowed", value, name, { after: from, block: confinedBlock(from, to) });
}
