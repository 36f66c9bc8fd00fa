/** Masks the macros in code that are written as no function call could be. */
import { type Region, typeRegionOf } from "./declarations.ts";
import { afterName, maskMacrosInHead } from "./heads.ts";
import type { Mask } from "./mask.ts";
import { commaSeparated, type Token } from "./tokens.ts";
import { ATTRIBUTES, isKeyword, isName, looksLikeMacro, OPERATORS, PRIMITIVES, QUALIFIERS, TAGS } from "./words.ts";

const STATEMENT_KEYWORD = /^(?:break|continue|for|goto|if|return|switch|throw|while)$/;

/** Returns the regions inside it. */
export function maskCode(tokens: Token[], mask: Mask): Region[] {
  const regions: Region[] = [];
  let start = 0;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const end = at === start ? afterStatementMacro(tokens, at, mask, regions) : at;
    if (end > at) {
      start = end;
      at = end - 1;
    } else if (token.text === "{" || token.text === ";") {
      const head = tokens.slice(start, at);
      const type = token.inner && typeRegionOf(head, token.inner, mask);
      if (token.inner) regions.push(type ?? { holds: "code", tokens: token.inner });
      else if (!maskConstruction(head, mask) && isDeclaration(head)) maskMacrosInHead(head, "", mask);
      start = at + 1;
    } else if (token.inner) {
      regions.push({ holds: "code", tokens: isCalled(tokens, at) ? maskOddArguments(token, mask) : token.inner });
      if (at === start + 1 && STATEMENT_KEYWORD.test(tokens[start]?.text ?? "")) start = at + 1;
    } else if (token.text === "<<<") {
      at = afterKernelLaunch(tokens, at, mask) - 1;
    } else if ((token.text === ":" && !TAGS.has(tokens[start]?.text ?? "")) || token.text === "else") {
      start = at + 1;
    } else if (isSpliced(tokens, at)) {
      mask.setAside([token]);
    }
  }
  return regions;
}

/** A macro may be a statement with no semicolon, or the head of one as in `FOR_EACH(item, list) {`. */
function afterStatementMacro(tokens: Token[], at: number, mask: Mask, regions: Region[]): number {
  const [first, second, third] = [tokens[at] as Token, tokens[at + 1], tokens[at + 2]];
  if (/^(?:asm|__asm|__asm__)$/.test(first.text) && !second?.text.startsWith(";")) {
    const operands = tokens.slice(at, at + 4).findIndex(({ inner }) => inner) + 1;
    mask.setAside(tokens.slice(at, at + operands));
    return at + operands;
  }
  if (!isName(first)) return at;
  const word = first.text;
  if (second?.text !== "(") {
    const isSignal = /^(?:emit|Q_EMIT)$/.test(word) && second?.kind === "word";
    const standsAlone =
      second?.kind === "word" ? second.startsLine : second?.text === "{" && second.inner?.at(-1)?.text === ";";
    if (!isSignal && !(looksLikeMacro(first) && standsAlone)) return at;
    mask.setAside([first]);
    return at + 1;
  }
  const isFollowed = third?.text === "{" || (third?.kind === "word" && !/^(?:and|or|xor)$/.test(third.text));
  const endsBlock = !third && looksLikeMacro(first) && (at > 0 || first.startsLine);
  // A call in lower case with no semicolon is more likely half written, unless it heads a block or names a loop.
  const isMacro = looksLikeMacro(first) || third?.text === "{" || /each/i.test(word);
  if (!(isFollowed && isMacro) && !endsBlock) return at;
  const isType = isName(third) && !third.startsLine && /^[;=,]$/.test(tokens[at + 3]?.text ?? "");
  if (isType) mask.setAside([second]);
  // What stands alone in braces may as well be the one item of a list.
  else if ((third || at > 0) && mask.putAfter(second, ";"))
    regions.push({ holds: "code", tokens: maskOddArguments(second, mask) });
  else mask.setAside([first, second]);
  return at + 2;
}

/** The grammar takes `Lock guard(mutex())` for the declaration of a function. With braces it cannot. */
function maskConstruction(statement: Token[], mask: Mask): boolean {
  const type = statement.findIndex(({ text }) => !QUALIFIERS.has(text) || text === "extern");
  const isPrimitive = PRIMITIVES.has(statement[type]?.text ?? "");
  const name = isPrimitive ? type + 1 : afterName(statement, type);
  const list = statement[name + 1];
  if (name === type || !isName(statement[name]) || list?.text !== "(") return false;
  const args = commaSeparated(list);
  if (args.length === 0 || !args.every((each) => each.length > 0 && isExpression(each))) return false;
  mask.put(list.start, "{");
  mask.put(list.end - 1, "}");
  return true;
}

function isDeclaration(head: Token[]): boolean {
  const [first, second, third] = head;
  if (!first || QUALIFIERS.has(first.text) || PRIMITIVES.has(first.text) || ATTRIBUTES.has(first.text)) return true;
  return isName(first) && second?.kind === "word" && third?.kind === "word" && !OPERATORS.has(second.text);
}

/** Whether the brackets hold arguments, and not the parameters of a declaration. */
function isCalled(tokens: Token[], at: number): boolean {
  const before = tokens[at - 2];
  const isDeclared = before?.kind === "word" && !OPERATORS.has(before.text);
  return tokens[at]?.text === "(" && isName(tokens[at - 1]) && !isDeclared;
}

/** Turns each argument that is a type, an operator or a statement into `0`. Returns the tokens of the others. */
function maskOddArguments(list: Token, mask: Mask): Token[] {
  // The `(*)` of a function's type.
  if (list.inner?.length === 1 && list.inner[0]?.kind === "mark") return list.inner;
  const odd = new Set<Token>();
  for (const [at, token] of (list.inner ?? []).entries()) {
    const isBesideEmpty = token.text === "," && (at === 0 || (list.inner?.[at + 1]?.text ?? ",") === ",");
    if (isBesideEmpty) mask.blank(token);
  }
  for (const argument of commaSeparated(list)) {
    if (argument.length === 0 || isExpression(argument)) continue;
    mask.replaceByZero(argument);
    for (const token of argument) odd.add(token);
  }
  return (list.inner ?? []).filter((token) => !odd.has(token));
}

function isExpression(argument: Token[]): boolean {
  const [first, second] = argument as [Token, Token?];
  const last = argument.at(-1) as Token;
  // Either may be a piece of `f<int, long>(x)`, cut at its comma.
  const hasAngle = argument.length > 1 && argument.some(({ text }) => text === "<" || text === ">");
  if (hasAngle || (argument.length === 1 && PRIMITIVES.has(first.text) && first.text !== "void")) return hasAngle;
  if (argument.length === 1 && first.text.endsWith("_t")) return false;
  const isTypeWord = TAGS.has(first.text) || PRIMITIVES.has(first.text) || first.text === "const";
  if ((isTypeWord && !second?.inner) || STATEMENT_KEYWORD.test(first.text)) return false;
  const declares = isName(first) && isName(second) && !argument.some(({ kind }) => kind === "string");
  return !declares && !/^(?:[*&<>;]|[=!<]=)$/.test(last.text) && !(last.text === "=" && !isKeyword(first.text));
}

/** CUDA's `kernel<<<blocks, threads>>>(…)`. */
function afterKernelLaunch(tokens: Token[], from: number, mask: Mask): number {
  let at = from;
  while (at < tokens.length && tokens[at]?.text !== ";" && !(tokens[at]?.text === "(" && tokens[at - 1]?.text === ">"))
    at++;
  mask.setAside(tokens.slice(from, at));
  return at;
}

/** As `PRId64` is in `"%" PRId64`. A suffix, as in `"a"sv`, touches its string. */
function isSpliced(tokens: Token[], at: number): boolean {
  const [before, word, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!isName(word) || after?.text === "(") return false;
  const isInRun = looksLikeMacro(before) && (looksLikeMacro(after) || tokens[at - 2]?.kind === "string");
  const followsString = before?.kind === "string" && (before.end !== word.start || /^[A-Z]/.test(word.text));
  return followsString || after?.kind === "string" || isInRun;
}

/** An enumerator may be followed by a macro, and a macro may stand for many of them. */
export function maskEnumerators(tokens: Token[], mask: Mask): void {
  let isInValue = false;
  let isNamed = false;
  for (const [at, token] of tokens.entries()) {
    if (token.text === ",") [isInValue, isNamed] = [false, false];
    if (token.text === "=") isInValue = true;
    if (isInValue || token.kind !== "word") continue;
    const list = tokens[at + 1];
    if (list?.text === "(") mask.setAside([token, list]);
    else if (isNamed) mask.setAside([token]);
    else isNamed = true;
    const comma = tokens[at + 2];
    if (list?.text === "(" && !isNamed && comma?.text === ",") mask.blank(comma);
  }
}
