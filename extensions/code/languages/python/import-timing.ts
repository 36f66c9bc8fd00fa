/** Which imports do not run when their module is imported. */
import type { ImportOptions } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";

/** `if False:` and `if MYPY:` are older spellings. */
const CHECKING = /^(?:(?:\w+\.)?_?TYPE_CHECKING|MYPY|False)(?:\s+and\b(?!.*\bor\b).*)?$/s;
const RUNNING = /^not\s+(?:\w+\.)?_?TYPE_CHECKING$/;
const AS_PROGRAM = /^__name__\s*==\s*["']__main__["']$/;

export function timingOf(reader: Reader, statement: Node): ImportOptions | undefined {
  let isLazy = reader.isInFunction;
  for (let node = statement; node.parent; node = node.parent) {
    const condition = node.parent.is("if_statement", "elif_clause") ? conditionOf(node.parent) : "";
    const holds = node.fieldName === "consequence";
    if (holds ? CHECKING.test(condition) : RUNNING.test(condition)) return { timing: "type" };
    isLazy ||= holds && AS_PROGRAM.test(condition);
  }
  return isLazy ? { timing: "lazy" } : undefined;
}

function conditionOf(branch: Node): string {
  const condition = branch.field("condition");
  return (condition?.is("parenthesized_expression") ? condition.part() : condition)?.text ?? "";
}
