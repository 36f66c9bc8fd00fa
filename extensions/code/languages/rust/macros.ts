/** A macro's arguments are only tokens to the grammar, so calls among them are told by their shape. */
import type { Expression } from "../../read/facts.ts";
import type { Node } from "../../read/syntax/node.ts";
import type { Reader } from "../../read/syntax/reader.ts";
import { THIS } from "../../read/tables.ts";
import { pathMember, rootName } from "./paths.ts";

const MAX_CHAIN = 8;
const MAX_TYPE_TOKENS = 40;
/** The tokens that join names, brackets and literals into one operand. */
const JOINING = [".", "::", "?", "&", "*"];

/** The brackets of `name(…)`, `name::<T>(…)` or `name!(…)`. */
export function bracketsAfter(name: Node): Node | undefined {
  const { next } = name;
  if (next?.is("!")) return next.next?.is("token_tree") ? next.next : undefined;
  const brackets = next?.is("::") && next.next?.is("<") ? matchingAngleBracket(next.next, "next")?.next : next;
  return brackets?.is("token_tree") && brackets.has("(") ? brackets : undefined;
}

/** How many more angle brackets a token opens than it closes. */
function nesting(token: Node): number {
  if (token.is("<", "<<")) return token.type.length;
  return token.is(">", ">>") ? -token.type.length : 0;
}

function matchingAngleBracket(start: Node, direction: "next" | "previous"): Node | undefined {
  let token: Node | undefined = start;
  let depth = 0;
  for (let steps = 0; token && steps < MAX_TYPE_TOKENS; steps++) {
    depth += nesting(token);
    if (depth === 0) return token;
    token = token[direction];
  }
  return undefined;
}

/** For the `>` that ends `name::<T>`, the name. Any other token is returned as it is. */
function withoutTypeArguments(token: Node | undefined): Node | undefined {
  if (!token?.is(">", ">>")) return token;
  const colons = matchingAngleBracket(token, "previous")?.previous;
  return colons?.is("::") ? colons.previous : undefined;
}

/** The path or the chain of calls that ends in this token. */
export function expressionInMacro(reader: Reader, last: Node | undefined, depth = 0): Expression {
  const token = withoutTypeArguments(last);
  if (!token || depth > MAX_CHAIN) return null;
  const before = token.previous;
  if (token.is("?")) return ["unwrap", expressionInMacro(reader, before, depth + 1)];
  if (token.is("token_tree")) {
    if (token.has("[") && before?.isNamed) {
      const whole = expressionInMacro(reader, before, depth + 1);
      return token.has("..", "..=") ? whole : ["[]", whole];
    }
    return reader.resultOf(withoutTypeArguments(before));
  }
  if (before?.is(".", "::")) {
    const owner = expressionInMacro(reader, before.previous, depth + 1);
    return before.is(".") ? [".", owner, token.text] : pathMember(owner, token.text);
  }
  if (token.is("self")) return THIS;
  if (token.type.endsWith("_literal")) return reader.expression(token);
  return token.isNamed ? rootName(reader, token) : null;
}

/** The tokens of each argument. Undefined where a closure, a generic or a repetition may hold some of the commas. */
export function argumentsIn(brackets: Node): Node[][] | undefined {
  const tokens = brackets.children.slice(1, -1).filter(({ isExtra }) => !isExtra);
  if (tokens.some(({ text }) => /^[|<$]/.test(text))) return undefined;
  const all: Node[][] = [[]];
  for (const token of tokens) {
    if (token.text === ",") all.push([]);
    else all.at(-1)?.push(token);
  }
  return all.filter(({ length }) => length > 0);
}

/** The value of one argument, if no operator stands in it. */
export function valueInMacro(reader: Reader, tokens: Node[]): Expression {
  const isOneOperand = tokens.every((token) => token.isNamed || token.is(...JOINING));
  return isOneOperand ? expressionInMacro(reader, tokens.at(-1)) : null;
}

export function isCallInMacro(name: Node): boolean {
  return (
    name.holder.is("token_tree", "token_repetition") && !name.previous?.is("fn") && bracketsAfter(name) !== undefined
  );
}

export function readCallInMacro(reader: Reader, name: Node): void {
  const callee = expressionInMacro(reader, name);
  if (name.next?.is("!")) {
    reader.call(name, name, ["new", callee], []);
    return;
  }
  const brackets = bracketsAfter(name);
  const written = (brackets && argumentsIn(brackets)) ?? [];
  const args = written.map((tokens) => valueInMacro(reader, tokens));
  reader.call(name, name, callee, args);
}
