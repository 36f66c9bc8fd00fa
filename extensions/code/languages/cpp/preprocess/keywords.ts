/** C lets a program name things `new`, `class` or `this`. A header does not say which language it is in. */

import { words } from "../../../../text.ts";
import type { Mask } from "./mask.ts";
import type { Token } from "./tokens.ts";
import { isName, PRIMITIVES, TAGS } from "./words.ts";

const ONLY_IN_CPP = words(`
  and catch class concept delete explicit export friend import module mutable namespace new not operator or private
  protected public requires template this throw try typeid typename using virtual xor
`);

/** Makes a plain name of each keyword of C++ that this file declares, or uses as a field. */
export function maskKeywordsUsedAsNames(code: Token[], mask: Mask): void {
  const usedAsNames = code.filter(({ text }, at) => ONLY_IN_CPP.has(text) && isUsedAsName(code, at));
  const names = new Set(usedAsNames.map(({ text }) => text));
  for (const token of code) {
    if (!names.has(token.text)) continue;
    mask.put(token.start, "_");
    token.text = `_${token.text.slice(1)}`;
  }
}

function isUsedAsName(code: Token[], at: number): boolean {
  const before = code[at - 1]?.text ?? "";
  const word = code[at]?.text;
  const after = code[at + 1];
  if (word === "operator") return /^[;)]$/.test(after?.text ?? "");
  if (before === "." || before === "->") return after?.kind === "mark";
  if (TAGS.has(before)) return word !== "class";
  if (after?.text === "=" && /^[;{})]$/.test(before)) return true;
  let typeAt = at - 1;
  while (code[typeAt]?.text === "*") typeAt--;
  const followsType = isName(code[typeAt]) || PRIMITIVES.has(code[typeAt]?.text ?? "");
  // `int *old, *new;`
  if (before === "*" && code[typeAt]?.text === "," && word !== "this") return /^[,;]$/.test(after?.text ?? "");
  const mayFollow = word === "new" || word === "delete" ? /^[,;)=(]$/ : /^[,;)=[]$/;
  // In `CLEANUP throw;` a macro stands before a keyword.
  return followsType && !code[at]?.startsLine && mayFollow.test(after?.text ?? "");
}
