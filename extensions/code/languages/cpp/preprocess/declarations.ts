/** Masks the macros among the declarations of a file, a namespace or a class. */

import { maskMacrosInHead } from "./heads.ts";
import type { Mask } from "./mask.ts";
import { afterPreamble } from "./preambles.ts";
import { indexOutsideAngles, maskMacroInForwardDeclaration, type Region, regionOf } from "./regions.ts";
import { commaSeparated, type Token } from "./tokens.ts";
import { maskDefaultedBody, maskUnsupportedInHead } from "./unsupported.ts";
import { isName, looksLikeMacro } from "./words.ts";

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
    if (at === tokens.length && head.every((token) => looksLikeMacro(token) || token.text === "(")) mask.hide(head);
    at = afterOldStyleParameters(tokens, start, at, mask);
    const body = tokens[at++]?.inner;
    maskUnsupportedInHead(head, mask);
    if (!owner) maskDefaultedBody(head, mask);
    const inner = body && regionOf(head, body, mask);
    if (inner) regions.push(inner);
    if (inner && inner.holds !== "code") {
      maskMacrosAfterBody(tokens, at, head[0]?.text === "typedef", mask);
      continue;
    }
    if (!body) maskMacroInForwardDeclaration(head, mask);
    maskMacrosInHead(head, owner, mask);
    // What follows `=`, or the colon of a constructor.
    const initialiser = indexOutsideAngles(head, (text) => text === "=" || text === ":");
    regions.push({ holds: "code", tokens: head.slice(initialiser) });
  }
  return regions;
}

/** `} PACKED;` and `} PACKED name;` */
function maskMacrosAfterBody(tokens: Token[], at: number, isTypedef: boolean, mask: Mask): void {
  const first = tokens[at];
  const second = tokens[at + 1];
  const third = tokens[at + 2];
  const isAttribute = looksLikeMacro(first) && /PACK|ALIGN|^__/i.test(first.text);
  if (isAttribute && !isTypedef && second?.text === ";") mask.hide([first]);
  if (first?.startsLine || !isName(first) || !isName(second) || third?.text !== ";") return;
  mask.hide([looksLikeMacro(first) ? first : second]);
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
