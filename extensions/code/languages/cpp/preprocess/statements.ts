/** Masks the macros in code that are written as no function call could be. */
import { maskNonExpressions } from "./arguments.ts";
import { maskConstruction, maskValueOfDecltype } from "./constructions.ts";
import { maskMacrosInHead } from "./heads.ts";
import type { Mask } from "./mask.ts";
import { type Region, typeRegionOf } from "./regions.ts";
import type { Token } from "./tokens.ts";
import { ATTRIBUTES, isName, looksLikeMacro, OPERATORS, PRIMITIVES, QUALIFIERS, STATEMENTS, TAGS } from "./words.ts";

const ASSEMBLY = /^(?:asm|__asm|__asm__)$/;

/** Masks the macros in a run of statements, and returns the regions inside those. */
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
      regions.push({ holds: "code", tokens: isCalled(tokens, at) ? maskNonExpressions(token, mask) : token.inner });
      if (at === start + 1 && STATEMENTS.has(tokens[start]?.text ?? "")) start = at + 1;
    } else if (token.text === "decltype") {
      maskValueOfDecltype(tokens, at, mask);
    } else if (token.text === "<<<") {
      at = afterKernelLaunch(tokens, at, mask) - 1;
    } else if ((token.text === ":" && !TAGS.has(tokens[start]?.text ?? "")) || token.text === "else") {
      start = at + 1;
    } else if (isSpliced(tokens, at)) {
      mask.hide([token]);
    }
  }
  return regions;
}

/** A macro may be a statement with no semicolon, or the head of one. Returns the index after it, or else `at`. */
function afterStatementMacro(tokens: Token[], at: number, mask: Mask, regions: Region[]): number {
  const first = tokens[at] as Token;
  const list = tokens[at + 1];
  const next = tokens[at + 2];
  if (ASSEMBLY.test(first.text)) {
    const length = tokens.slice(at, at + 4).findIndex(({ inner }) => inner) + 1;
    mask.hide(tokens.slice(at, at + length));
    return at + length;
  }
  if (!isName(first)) return at;
  if (list?.text !== "(") {
    if (!isBareMacro(tokens, at)) return at;
    mask.hide([first]);
    return at + 1;
  }
  if (!isMacroCall(tokens, at)) return at;
  const isType = isName(next) && !next.startsLine && /^[;=,]$/.test(tokens[at + 3]?.text ?? "");
  // What stands alone in braces may as well be the one item of a list, and so can take no semicolon.
  const isAlone = tokens.length === 2;
  if (isType) mask.hide([list]);
  else if (!isAlone && mask.putAfter(list, ";"))
    regions.push({ holds: "code", tokens: maskNonExpressions(list, mask) });
  else mask.hide([first, list]);
  return at + 2;
}

/** `TRY {…}`, `UNLOCK` on a line of its own, or Qt's `emit`. */
function isBareMacro(tokens: Token[], at: number): boolean {
  const word = tokens[at];
  const next = tokens[at + 1];
  if (/^(?:emit|Q_EMIT)$/.test(word?.text ?? "")) return next?.kind === "word";
  if (!looksLikeMacro(word)) return false;
  if (!next) return at > 0 && word.startsLine && tokens[at - 1]?.text !== ":";
  return next.kind === "word" ? next.startsLine : next.text === "{" && /^[;{]$/.test(next.inner?.at(-1)?.text ?? "");
}

/** `LOCK(m)` with no semicolon, or `for_each(item, list) {`. Any other call without one is taken to be half written. */
function isMacroCall(tokens: Token[], at: number): boolean {
  const name = tokens[at] as Token;
  const next = tokens[at + 2];
  if (!next) return looksLikeMacro(name) && (at > 0 || name.startsLine);
  const startsStatement = next.kind === "word" && !/^(?:and|or|xor)$/.test(next.text);
  return next.text === "{" || (startsStatement && (/each/i.test(name.text) || looksLikeMacro(name)));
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

/** CUDA's `kernel<<<blocks, threads>>>(…)`. */
function afterKernelLaunch(tokens: Token[], from: number, mask: Mask): number {
  const startsArguments = (at: number): boolean => tokens[at]?.text === "(" && tokens[at - 1]?.text === ">";
  let at = from;
  while (at < tokens.length && tokens[at]?.text !== ";" && !startsArguments(at)) at++;
  mask.hide(tokens.slice(from, at));
  return at;
}

/**
 * Whether a macro is joined to a string, as `PRId64` is in `"%" PRId64`. A suffix, as in `"a"sv`, touches its string.
 */
function isSpliced(tokens: Token[], at: number): boolean {
  const before = tokens[at - 1];
  const word = tokens[at];
  const after = tokens[at + 1];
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
    if (token.text === ",") {
      isInValue = false;
      isNamed = false;
    }
    if (token.text === "=") isInValue = true;
    if (isInValue || token.kind !== "word") continue;
    const list = tokens[at + 1];
    if (list?.text === "(") mask.hide([token, list]);
    else if (isNamed) mask.hide([token]);
    else isNamed = true;
    const comma = tokens[at + 2];
    if (list?.text === "(" && !isNamed && comma?.text === ",") mask.blank(comma);
  }
}
