/** Masks the macros among the declarations of a file, a namespace or a class. */
import { maskGapsInHead } from "./gaps.ts";
import { isBracketedName, maskMacrosInHead } from "./heads.ts";
import type { Mask } from "./mask.ts";
import { afterAngles, commaSeparated, type Token } from "./tokens.ts";
import { ATTRIBUTES, isKeyword, isName, looksLikeMacro, TAGS } from "./words.ts";

/** What a pair of braces holds. A class's `owner` is its name. */
export type Region = { tokens: Token[] } & (
  | { holds: "declarations"; owner: string }
  | { holds: "code" | "enumerators" }
);

const ACCESS = /^(?:public|protected|private)$/;
const QT_SECTION = /^(?:signals|slots|Q_SIGNALS|Q_SLOTS)$/;

/** Returns the regions inside them. */
export function maskDeclarations(tokens: Token[], owner: string, mask: Mask): Region[] {
  const regions: Region[] = [];
  for (let at = 0; at < tokens.length; ) {
    const start = afterPreamble(tokens, at, owner, mask);
    if (start > at) {
      at = start;
      continue;
    }
    while (at < tokens.length && tokens[at]?.text !== ";" && tokens[at]?.text !== "{") at++;
    const head = tokens.slice(start, at);
    // Macros may stand for the last fields of a struct.
    if (at === tokens.length && head.every((token) => looksLikeMacro(token) || token.text === "(")) mask.setAside(head);
    at = afterOldStyleParameters(tokens, start, at, mask);
    const body = tokens[at++]?.inner;
    maskGapsInHead(head, mask);
    const inner = body && regionOf(head, body, mask);
    if (inner) regions.push(inner);
    if (inner && inner.holds !== "code") {
      maskMacrosAfterBody(tokens, at, head[0]?.text === "typedef", mask);
      continue;
    }
    maskMacrosInHead(head, owner, mask);
    regions.push({ holds: "code", tokens: initialiserIn(head) });
  }
  return regions;
}

/** What follows `=`, or the colon of a constructor. */
function initialiserIn(head: Token[]): Token[] {
  let at = 0;
  while (at < head.length && !/^[=:]$/.test(head[at]?.text ?? "")) at = afterAngles(head, at + 1);
  return head.slice(at);
}

/** Steps over one label, or one macro that stands by itself such as `Q_OBJECT` or `REGISTER(x)`. */
function afterPreamble(tokens: Token[], at: number, owner: string, mask: Mask): number {
  const [first, second] = [tokens[at] as Token, tokens[at + 1]];
  if (ACCESS.test(first.text)) {
    if (second?.text === ":") return at + 2;
    if (second) mask.blank(second);
    return at + 3;
  }
  if (second?.text === ":" && (QT_SECTION.test(first.text) || looksLikeMacro(first))) {
    mask.blank({ start: first.start, end: second.end });
    return at + 2;
  }
  if (!isName(first) || first.text === owner || isBracketedName(tokens, at + 1)) return at;
  const list = second?.text === "(" ? second : undefined;
  const end = list ? at + 2 : at + 1;
  if (list && looksLikeMacro(first) && /^[{;]$/.test(tokens[end]?.text ?? "") && holdsFunctionHead(list)) {
    mask.unwrap(first, list);
    return end;
  }
  if (list && tokens[end]?.text === "{" && looksLikeMacro(first)) {
    // The grammar then reads `TEST(a, b) {…}` as a function.
    mask.blank({ start: list.start + 1, end: list.end - 1 });
    mask.noteCall(first, list);
    return end;
  }
  const isBoundary = looksLikeMacro(first) && /(?:^|_)(?:BEGIN|START|END)(?:_|$)/.test(first.text) && first.startsLine;
  if (!(list || looksLikeMacro(first)) || !(isBoundary || startsAnew(tokens, end))) return at;
  mask.setAside(tokens.slice(at, end));
  const semicolon = tokens[end];
  if (semicolon?.text === ";") mask.blank(semicolon);
  return end;
}

/** As `UNUSED(static int f(void))` does. */
function holdsFunctionHead({ inner = [] }: Token): boolean {
  const words = inner.slice(0, -1);
  return (
    words.length > 1 && inner.at(-1)?.text === "(" && words.every(({ kind, text }) => kind === "word" || text === "*")
  );
}

/** Whether the word before this token cannot be its type. */
function startsAnew(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (!token || /^(?:~|signals)$/.test(token.text)) return true;
  // `} NAME;` ends a typedef.
  if (token.text === ";") return tokens[at - 2]?.text !== "{" || tokens[at - 1]?.startsLine === true;
  if (isKeyword(token.text)) return token.startsLine || !/^(?:const|volatile|operator)$/.test(token.text);
  if (!token.startsLine) return false;
  if (tokens[at - 1]?.text === "(") return looksLikeMacro(token) || token.text === tokens[at - 2]?.text;
  // `Q_OBJECT`, and then a line that is all one macro.
  const after = tokens[at + 2];
  return looksLikeMacro(token) && tokens[at + 1]?.text === "(" && after?.kind === "word" && after.startsLine;
}

function regionOf(head: Token[], tokens: Token[], mask: Mask): Region {
  const namespace = head.findIndex(({ text }) => text === "namespace");
  if (namespace >= 0) {
    const isAttribute = (token: Token, at: number): boolean =>
      at < namespace ? looksLikeMacro(token) : at > namespace + 1 && token.text !== "::" && head[at - 1]?.text !== "::";
    mask.setAside(head.filter(isAttribute));
  }
  const isBlock = head.at(-1)?.text === "export" || (head.at(-2)?.text === "extern" && head.at(-1)?.kind === "string");
  if (namespace >= 0 || isBlock) return { holds: "declarations", tokens, owner: "" };
  return typeRegionOf(head, tokens, mask) ?? { holds: "code", tokens };
}

/** The body of a class or an enum, if that is what `head` leads up to. It masks the macros of `class KIT_API Name`. */
export function typeRegionOf(head: Token[], tokens: Token[], mask: Mask): Region | undefined {
  let tag = 0;
  while (tag < head.length && !/^(?:class|enum|struct|union|=)$/.test(head[tag]?.text ?? ""))
    tag = afterAngles(head, tag + 1);
  if (!TAGS.has(head[tag]?.text ?? "")) return undefined;
  const terms: Token[][] = [];
  for (let at = tag + 1; at < head.length && head[at]?.text !== ":"; at = afterAngles(head, at + 1)) {
    const token = head[at] as Token;
    const isMacroArgument =
      token.text === "(" && (looksLikeMacro(head[at - 1]) || ATTRIBUTES.has(head[at - 1]?.text ?? ""));
    if (isMacroArgument) terms.at(-1)?.push(token);
    else if (token.text === "::") terms.pop();
    else if (isName(token) || ATTRIBUTES.has(token.text)) terms.push([token]);
    else if (token.kind !== "word" && token.inner?.[0]?.text !== "[") return undefined;
  }
  const plain = terms.filter((term) => term.length === 1);
  const name = plain.findLast(([word]) => !looksLikeMacro(word)) ?? plain.at(-1);
  const others = terms.filter((term) => term !== name);
  // `struct point origin {0, 0}` is a variable.
  if (others.some(([word]) => isName(word) && !looksLikeMacro(word))) return undefined;
  mask.setAside([
    ...head.slice(0, tag).filter((token, at) => at === tag - 1 && looksLikeMacro(token)),
    ...others.flat(),
  ]);
  // The grammar knows no `enum : int` without a name.
  if (head[tag]?.text === "enum" && head[tag + 1]?.text === ":") mask.setAside(head.slice(tag + 1));
  if (head[tag]?.text === "enum") return { holds: "enumerators", tokens };
  return { holds: "declarations", tokens, owner: name?.[0]?.text ?? "" };
}

/** `} PACKED;` and `} PACKED name;` */
function maskMacrosAfterBody(tokens: Token[], at: number, isTypedef: boolean, mask: Mask): void {
  const [first, second, third] = [tokens[at], tokens[at + 1], tokens[at + 2]];
  if (!isTypedef && second?.text === ";" && looksLikeMacro(first) && /PACK|ALIGN|^__/i.test(first.text))
    mask.setAside([first]);
  if (first?.startsLine || !isName(first) || !isName(second) || third?.text !== ";") return;
  mask.setAside([looksLikeMacro(first) ? first : second]);
}

/** In `int add(a, b) int a; int b; {`, masks up to the body and returns its index. Otherwise returns `end`. */
function afterOldStyleParameters(tokens: Token[], start: number, end: number, mask: Mask): number {
  let list = start;
  while (list < end && tokens[list]?.text !== "(") list++;
  if (tokens[end]?.text !== ";" || list > end - 3) return end;
  const names = commaSeparated(tokens[list] as Token);
  if (!names.every((name) => name.length === 1 && isName(name[0]))) return end;
  let semicolons = 0;
  for (let at = end; at < tokens.length && semicolons < names.length && tokens[at]?.text !== "{"; at++) {
    if (tokens[at]?.text !== ";") continue;
    semicolons++;
    if (tokens[at + 1]?.text !== "{") continue;
    for (const token of tokens.slice(list + 1, at + 1)) mask.blank(token);
    return at + 1;
  }
  return end;
}
