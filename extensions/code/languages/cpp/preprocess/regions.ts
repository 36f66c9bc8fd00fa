/** Tells from the head before a pair of braces what they hold, and masks the macros in the head of a namespace or a type. */
import type { Mask } from "./mask.ts";
import { afterAngles, type Token } from "./tokens.ts";
import { ATTRIBUTES, isName, looksLikeAttribute, looksLikeMacro, TAGS } from "./words.ts";

/** What a pair of braces holds. A class's `owner` is its name. */
export type Region = { tokens: Token[] } & (
  | { holds: "declarations"; owner: string }
  | { holds: "code" | "enumerators" }
);

export function regionOf(head: Token[], tokens: Token[], mask: Mask): Region {
  const keyword = head.findIndex(({ text }) => text === "namespace");
  if (keyword >= 0) {
    const isInName = (at: number): boolean =>
      at === keyword + 1 || head[at]?.text === "::" || head[at - 1]?.text === "::";
    const after = head.filter((_, at) => at > keyword && !isInName(at));
    mask.hide([...head.slice(0, keyword).filter(looksLikeMacro), ...after]);
  }
  const isBlock = head.at(-1)?.text === "export" || (head.at(-2)?.text === "extern" && head.at(-1)?.kind === "string");
  if (keyword >= 0 || isBlock) return { holds: "declarations", tokens, owner: "" };
  return typeRegionOf(head, tokens, mask) ?? { holds: "code", tokens };
}

/** The body of a class or an enum, if that is what `head` leads up to, as `class KIT_API Name` does. */
export function typeRegionOf(head: Token[], tokens: Token[], mask: Mask): Region | undefined {
  const tag = indexOutsideAngles(head, (text) => TAGS.has(text) || text === "=");
  const terms = TAGS.has(head[tag]?.text ?? "") ? termsAfter(head, tag) : undefined;
  if (!terms) return undefined;
  const plain = terms.filter((term) => term.length === 1);
  const name = plain.findLast(([word]) => !looksLikeMacro(word)) ?? plain.at(-1);
  const others = terms.filter((term) => term !== name);
  // `struct point origin {0, 0}` is a variable.
  if (others.some(([word]) => isName(word) && !looksLikeMacro(word))) return undefined;
  mask.hide([...[head[tag - 1]].filter(looksLikeMacro), ...others.flat()]);
  maskMacrosInBases(head, mask);
  if (head[tag]?.text !== "enum") return { holds: "declarations", tokens, owner: name?.[0]?.text ?? "" };
  // The grammar knows no `enum : int` without a name.
  if (head[tag + 1]?.text === ":") mask.hide(head.slice(tag + 1));
  return { holds: "enumerators", tokens };
}

/** Of `public IF_WINDOWS(A, B)`, the macro's name is left as a base that cannot be seen. */
function maskMacrosInBases(head: Token[], mask: Mask): void {
  const bases = head.slice(indexOutsideAngles(head, (text) => text === ":"));
  mask.hide(bases.filter(({ text }, at) => text === "(" && looksLikeMacro(bases[at - 1])));
}

/** The index of the first wanted token that is not inside `<…>`, or the length of `head` if there is none. */
export function indexOutsideAngles(head: Token[], isWanted: (text: string) => boolean): number {
  let at = 0;
  while (at < head.length && !isWanted(head[at]?.text ?? "")) at = afterAngles(head, at + 1);
  return at;
}

/** The words up to the bases, each with its arguments. Undefined if the head goes on to declare something else. */
function termsAfter(head: Token[], tag: number): Token[][] | undefined {
  const terms: Token[][] = [];
  for (let at = tag + 1; at < head.length && head[at]?.text !== ":"; at = afterAngles(head, at + 1)) {
    const token = head[at] as Token;
    const followsMacro = ATTRIBUTES.has(head[at - 1]?.text ?? "") || looksLikeMacro(head[at - 1]);
    if (token.text === "(" && followsMacro) terms.at(-1)?.push(token);
    else if (token.text === "::") terms.pop();
    else if (ATTRIBUTES.has(token.text) || isName(token)) terms.push([token]);
    else if (token.kind !== "word" && token.inner?.[0]?.text !== "[") return undefined;
  }
  return terms;
}

/** `class KIT_API Name;` would be read as a variable, which `struct HEADER name;` is. */
export function maskMacroInForwardDeclaration(head: Token[], mask: Mask): void {
  const [tag, macro, name] = head.slice(-3);
  if (!tag || !TAGS.has(tag.text) || !looksLikeMacro(macro) || !isName(name)) return;
  if (tag.text === "class" || looksLikeAttribute(macro)) mask.hide([macro]);
}
