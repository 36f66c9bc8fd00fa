/** What may stand between declarations and is none: a label, or a macro by itself such as `Q_OBJECT` or `REGISTER(x)`. */
import { isBracketedName } from "./heads.ts";
import type { Mask } from "./mask.ts";
import type { Token } from "./tokens.ts";
import { isKeyword, isName, looksLikeMacro } from "./words.ts";

const ACCESS = /^(?:public|protected|private)$/;
const QT_SECTION = /^(?:signals|slots|Q_SIGNALS|Q_SLOTS)$/;
const BOUNDARY = /(?:^|_)(?:BEGIN|START|END)(?:_|$)/;

/** The index after one of them, or `at` if none stands there. `owner` is the name of the class around it. */
export function afterPreamble(tokens: Token[], at: number, owner: string, mask: Mask): number {
  const first = tokens[at] as Token;
  const second = tokens[at + 1];
  if (ACCESS.test(first.text)) {
    if (second?.text === ":") return at + 2;
    // `public slots:`
    if (second) mask.blank(second);
    return at + 3;
  }
  if (second?.text === ":" && (QT_SECTION.test(first.text) || looksLikeMacro(first))) {
    mask.blank({ start: first.start, end: second.end });
    return at + 2;
  }
  const mayBeMacro = isName(first) && first.text !== owner && !isBracketedName(tokens, at + 1);
  return mayBeMacro ? afterMacro(tokens, at, mask) : at;
}

function afterMacro(tokens: Token[], at: number, mask: Mask): number {
  const macro = tokens[at] as Token;
  const list = tokens[at + 1]?.text === "(" ? tokens[at + 1] : undefined;
  const end = list ? at + 2 : at + 1;
  const next = tokens[end];
  if (list && looksLikeMacro(macro) && maskFunctionMacro(macro, list, next?.text, mask)) return end;
  const isBoundary = looksLikeMacro(macro) && macro.startsLine && BOUNDARY.test(macro.text);
  // With no type before it, a name with arguments is a macro however it is spelled.
  const standsAlone =
    isBoundary || ((list !== undefined || looksLikeMacro(macro)) && startsNewDeclaration(tokens, end));
  if (!standsAlone) return at;
  mask.hide(tokens.slice(at, end));
  if (next?.text === ";") mask.blank(next);
  return end;
}

/** Makes a function of `UNUSED(int f(void));` and of `TEST(a, b) {…}`. False for any other macro. */
function maskFunctionMacro(macro: Token, list: Token, next: string | undefined, mask: Mask): boolean {
  if ((next === "{" || next === ";") && holdsFunctionHead(list)) {
    mask.unwrap(macro, list);
    return true;
  }
  if (next !== "{") return false;
  mask.blank({ start: list.start + 1, end: list.end - 1 });
  mask.noteCall(macro, list);
  return true;
}

function holdsFunctionHead({ inner = [] }: Token): boolean {
  const words = inner.slice(0, -1);
  return (
    words.length > 1 && inner.at(-1)?.text === "(" && words.every(({ kind, text }) => kind === "word" || text === "*")
  );
}

/** Whether the word before this token cannot be its type. */
function startsNewDeclaration(tokens: Token[], at: number): boolean {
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
