/** A macro's argument may be anything: a type, an operator, a statement or nothing at all. */
import type { Mask } from "./mask.ts";
import { commaSeparated, type Token } from "./tokens.ts";
import { isName, PRIMITIVES, STATEMENTS, TAGS } from "./words.ts";

/** The grammar treats these as keywords. */
const STANDARD_TYPE = /^(?:s?size|ptrdiff|u?intptr|u?int\d+)_t$/;
const OPERATOR = /^(?:[-+*/%&|^<>=;]|[=!<]=|<<|&&)$/;

/** Turns each argument that is no expression into `0`. Returns the tokens of the others. */
export function maskNonExpressions(list: Token, mask: Mask): Token[] {
  const { inner = [] } = list;
  // The `(*)` of a function's type.
  if (inner.length === 1 && /^[*&]$/.test(inner[0]?.text ?? "")) return inner;
  for (const [at, token] of inner.entries()) {
    const isBesideEmpty = token.text === "," && (at === 0 || (inner[at + 1]?.text ?? ",") === ",");
    if (isBesideEmpty) mask.blank(token);
  }
  const odd = commaSeparated(list).filter((argument) => argument.length > 0 && !isExpression(argument));
  for (const argument of odd) mask.replaceByZero(argument);
  const masked = new Set(odd.flat());
  return inner.filter((token) => !masked.has(token));
}

export function isExpression(argument: Token[]): boolean {
  const [first, second] = argument;
  if (!first) return false;
  if (!second) {
    if (first.inner) return true;
    return first.kind !== "mark" && !isTypeWord(first) && !STATEMENTS.has(first.text);
  }
  if (argument.every(({ text }) => OPERATOR.test(text)) || argument.some(({ text }) => text === ";")) return false;
  if (first.text === "const" || second.text === ":") return false;
  // It may be a piece of `f<int, long>(x)`, which is cut at its comma.
  if (argument.some(({ text }) => text === "<" || text === ">")) return true;
  const isType = (isTypeWord(first) && !second.inner) || /^[*&]+$/.test(argument.at(-1)?.text ?? "");
  const declares = isName(first) && isName(second) && !argument.some(({ kind }) => kind === "string");
  return !isType && !declares && !STATEMENTS.has(first.text);
}

function isTypeWord({ text }: Token): boolean {
  return TAGS.has(text) || PRIMITIVES.has(text) || STANDARD_TYPE.test(text);
}
