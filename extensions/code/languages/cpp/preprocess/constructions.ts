/** The ways to initialise a variable that the grammar misreads. */
import { isExpression } from "./arguments.ts";
import { afterName } from "./heads.ts";
import type { Mask } from "./mask.ts";
import { commaSeparated, type Token } from "./tokens.ts";
import { isName, PRIMITIVES, QUALIFIERS } from "./words.ts";

/** The grammar takes `Lock guard(mutex())` for the declaration of a function. With braces it cannot. */
export function maskConstruction(statement: Token[], mask: Mask): boolean {
  const name = variableNameIn(statement);
  const list = name === undefined ? undefined : statement[name + 1];
  if (list?.text !== "(") return false;
  const args = commaSeparated(list);
  if (args.length === 0 || !args.every((each) => each.length > 0 && isExpression(each))) return false;
  mask.put(list.start, "{");
  mask.put(list.end - 1, "}");
  return true;
}

/** The index of the name that follows a type, if the statement starts with one. */
function variableNameIn(statement: Token[]): number | undefined {
  const textAt = (at: number): string => statement[at]?.text ?? "";
  const type = statement.findIndex(({ text }) => !QUALIFIERS.has(text) || text === "extern");
  let at = afterName(statement, type);
  while (PRIMITIVES.has(textAt(at))) at++;
  if (at === type) return undefined;
  // In the head of a loop, `flags & mask(bit)` is a condition.
  const isSurelyType = type > 0 || statement[0]?.startsLine || PRIMITIVES.has(textAt(type)) || textAt(at) === "const";
  while (isSurelyType && /^(?:const|[*&])$/.test(textAt(at))) at++;
  return isName(statement[at]) ? at : undefined;
}

/** The grammar knows no `decltype(other){}`. Plain `(other)` has the same type. */
export function maskValueOfDecltype(tokens: Token[], at: number, mask: Mask): void {
  const keyword = tokens[at];
  const braces = tokens[at + 2];
  const isValue = /^(?:=|,|return)$/.test(tokens[at - 1]?.text ?? ",");
  if (!keyword || !isValue || braces?.text !== "{") return;
  mask.blank(keyword);
  mask.hide([braces]);
}
