/** Valid C++ that the grammar cannot read. What is masked for it changes no definition and no call. */
import type { Mask } from "./mask.ts";
import { afterAngles, type Token } from "./tokens.ts";
import { isName, looksLikeMacro, TAGS } from "./words.ts";

/** `p->*member`, `Type::*`, `new const T*[n]`, `typename T::U()` and `offsetof`, wherever they stand. */
export function maskUnsupported(code: Token[], mask: Mask): void {
  for (const [at, token] of code.entries()) {
    const before = code[at - 1];
    const after = code[at + 1];
    if (token.text === "const" && before?.text === "new") mask.blank(token);
    if (token.text === "*" && after?.text === "[" && isName(before) && code[at + 2]?.text !== "[") mask.blank(token);
    if (token.text === "typename" && startsPlainPath(code, at + 1)) mask.blank(token);
    if (token.text === "offsetof") mask.put(token.start, "_");
    if (after?.text !== "*") continue;
    if (token.text === "->") mask.blank(token);
    if (token.text === "::" && isName(before) && code[at - 2]?.text !== "::") mask.hide([before, token]);
  }
}

function startsPlainPath(code: Token[], at: number): boolean {
  return isName(code[at]) && /^(?:::|<)$/.test(code[at + 1]?.text ?? "") && code[at + 2]?.text !== "template";
}

/**
 * An explicit instantiation of a class, a friend that starts with `::`, a comma in `decltype`, `= delete`, and the
 * defaults of a template's values.
 */
export function maskUnsupportedInHead(head: Token[], mask: Mask): void {
  for (const [at, { text, inner }] of head.entries()) {
    const before = head[at - 1]?.text;
    const isGlobalFriend = before === "friend" && head[at + 1]?.text === "::";
    if (TAGS.has(text) && (before === "template" || isGlobalFriend)) mask.hide(head);
    if (before === "decltype" && inner?.some((each) => each.text === ",")) mask.replaceByZero(inner);
    if (text === "template") maskTemplateParameters(head.slice(at + 1, afterAngles(head, at + 1)), mask);
    if (text === "delete" && before === "=") mask.hide(head.slice(at - 1));
  }
}

/** Outside of its class, the grammar takes `T::T() = default` for an assignment. It gets an empty body instead. */
export function maskDefaultedBody(head: Token[], mask: Mask): void {
  const [sign, word] = head.slice(-2);
  if (sign?.text !== "=" || word?.text !== "default") return;
  mask.blank(word);
  mask.put(sign.start, "{");
  mask.put(word.end - 1, "}");
}

/** `ENABLE_IF(…)`, `enable_if_t<…>* = nullptr` and `typename enable_if<…>::type = 0`. */
function maskTemplateParameters(list: Token[], mask: Mask): void {
  for (const [at, token] of list.entries()) {
    const isMacro = looksLikeMacro(token) && list[at + 1]?.text === "(" && /^[<,]$/.test(list[at - 1]?.text ?? "");
    if (isMacro) {
      mask.hide(list.slice(at, at + 2));
      mask.put(token.start, "_");
    }
    const isUnnamed = /^[*>]$/.test(list[at - 1]?.text ?? "") || list[at - 2]?.text === "::";
    const isOneWord = /^[,>]$/.test(list[at + 2]?.text ?? "");
    if (token.text !== "=" || !isUnnamed || !isOneWord) continue;
    mask.hide(list.slice(at, at + 2));
    mask.put(token.start, "_");
  }
}

/** `int a = {}` and, with no name, `int* = 0`. */
export function maskUnsupportedInParameter(parameter: Token[], mask: Mask): void {
  const at = parameter.findIndex(({ text }) => text === "=");
  const before = parameter[at - 1];
  const sign = parameter[at];
  const value = parameter[at + 1];
  if (!before || !sign || !value) return;
  if (value.text === "{") mask.replaceByZero([value]);
  if (!/^[*&]+$/.test(before.text)) return;
  const hasRoom = sign.start > before.end;
  mask.blank(hasRoom ? { start: before.end, end: sign.start } : before);
  if (hasRoom) mask.put(before.end, "_");
}
