/** A declaration has one type and one name. Any more words in its head are macros, which the grammar must not see. */

import type { Mask } from "./mask.ts";
import { afterAngles, commaSeparated, type Token } from "./tokens.ts";
import { maskUnsupportedInParameter } from "./unsupported.ts";
import { ATTRIBUTES, isName, looksLikeAttribute, looksLikeMacro, PRIMITIVES, QUALIFIERS, TAGS } from "./words.ts";

/** A type, a name or a macro. */
interface HeadTerm {
  role: "type" | "name" | "macro" | "unknown";
  tokens: Token[];
  /** The brackets that follow it. */
  list?: Token | undefined;
}

const DECLARATOR_MARK = /^(?:[*&~^]|&&|\.\.\.)$/;

/** `owner` is the name of the class that the declaration stands in. */
export function maskMacrosInHead(head: Token[], owner: string, mask: Mask): void {
  const { terms, rest } = termsOf(head, mask);
  const name = nameAmong(terms, owner);
  if (!name) return;
  const before = terms.slice(0, terms.indexOf(name));
  const type = needsNoType(name, owner) ? undefined : typeAmong(before);
  const isOneTooMany = name.list !== undefined && before.filter(({ role }) => role === "unknown").length === 2;
  for (const term of terms) {
    // Any word may be a macro, as in `static av_cold int open(void)`. Several are more likely a lost semicolon.
    const isSurplus = term.role === "macro" || (term.role === "unknown" && (type?.role === "type" || isOneTooMany));
    if (term !== name && term !== type && isSurplus) mask.hide([...term.tokens, ...(term.list ? [term.list] : [])]);
  }
  if (type?.list) unwrapType(type, type.list, mask);
  maskTrailingMacros(rest, mask);
  if (!name.list) return;
  unwrapName(name, mask);
  for (const parameter of commaSeparated(name.list)) maskMacrosInParameter(parameter, mask);
}

function maskMacrosInParameter(parameter: Token[], mask: Mask): void {
  maskUnsupportedInParameter(parameter, mask);
  const { terms } = termsOf(parameter, mask);
  const macros = terms.filter(({ role }) => role === "macro");
  const surplus = macros.toSorted((a, b) => Number(isAttribute(b)) - Number(isAttribute(a)));
  for (const { tokens, list } of surplus.slice(0, Math.max(terms.length - 2, 0))) {
    mask.hide(list ? [...tokens, list] : tokens);
  }
}

/** `int (name)(void)` keeps a macro of that name from expanding. */
function unwrapName({ tokens: [first] }: HeadTerm, mask: Mask): void {
  const words = first?.inner ?? [];
  if (first && words.length === 1) for (const at of [first.start, first.end - 1]) mask.put(at, " ");
  // `(CALLBACK *name)`.
  if (looksLikeMacro(words[0]) && words[1]?.text === "*") mask.hide([words[0]]);
}

/** The terms up to the parameters or the initialiser, and the tokens after those. */
function termsOf(head: Token[], mask: Mask): { terms: HeadTerm[]; rest: Token[] } {
  const terms: HeadTerm[] = [];
  let at = 0;
  for (let token = head[at]; token && terms.at(-1)?.role !== "name"; token = head[at]) {
    const { text } = token;
    if (ATTRIBUTES.has(text)) {
      mask.blank(token);
      if (head[++at]?.text === "(") mask.blank(head[at++] as Token);
    } else if (text === "template") {
      at = afterAngles(head, at + 1);
    } else if (
      QUALIFIERS.has(text) ||
      DECLARATOR_MARK.test(text) ||
      token.kind === "string" ||
      isAttributeList(token)
    ) {
      at++;
    } else if (PRIMITIVES.has(text) || TAGS.has(text)) {
      if (!terms.some(({ role }) => role === "type")) terms.push({ role: "type", tokens: [token] });
      at = TAGS.has(text) ? afterName(head, at + 1) : at + 1;
    } else {
      const term = termAt(head, at);
      if (!term) break;
      terms.push(term);
      at += term.tokens.length + (term.list ? 1 : 0);
    }
  }
  return { terms, rest: head.slice(at) };
}

function termAt(head: Token[], at: number): HeadTerm | undefined {
  const first = head[at] as Token;
  const second = head[at + 1];
  if (isBracketedName(head, at)) {
    return { role: "name", tokens: [first], list: second?.text === "(" ? second : undefined };
  }
  if (first.text === "decltype" && second) return { role: "type", tokens: [first, second] };
  const end = afterName(head, at);
  if (end === at) return undefined;
  const tokens = head.slice(at, end);
  const list = head[end]?.text === "(" && !isBracketedName(head, end) ? head[end] : undefined;
  // A word with numbers for arguments, as in `printflike(1, 2) log(…)`, is a macro however it is spelled.
  const isAnnotation = list?.inner?.[0]?.kind === "number" && isName(head[end + 1]);
  if (tokens.length === 1 && (looksLikeMacro(first) || isAnnotation)) return { role: "macro", tokens, list };
  return { role: list ? "name" : "unknown", tokens, list };
}

/** The index after `a::b<c>::d`, or after `a::operator==`. */
export function afterName(head: Token[], from: number): number {
  let at = head[from]?.text === "::" ? from + 1 : from;
  while (isName(head[at])) {
    at = afterAngles(head, at + 1);
    if (head[at]?.text !== "::") return at;
    at += /^(?:~|template)$/.test(head[at + 1]?.text ?? "") ? 2 : 1;
  }
  if (head[at]?.text !== "operator") return at;
  const parameters = head.findIndex(({ text }, index) => index > at + 1 && text === "(");
  return parameters < 0 ? at : parameters;
}

/** `(*name)`, or the `(name)` before a list of parameters. */
export function isBracketedName(tokens: Token[], at: number): boolean {
  const { text, inner = [] } = tokens[at] ?? {};
  return text === "(" && (inner[0]?.text === "*" || tokens[at + 1]?.text === "(");
}

function isAttributeList({ text, inner }: Token): boolean {
  return text === "[" && inner?.[0]?.text === "[";
}

function isAttribute({ role, tokens: [first] }: HeadTerm): boolean {
  return role === "macro" && first !== undefined && looksLikeAttribute(first);
}

function nameAmong(terms: HeadTerm[], owner: string): HeadTerm | undefined {
  const certain = terms.find((term) => term.role === "name" || (term.list && needsNoType(term, owner)));
  if (certain) return certain;
  const plain = terms.filter((term) => !isAttribute(term));
  const candidates = (plain.length > 1 ? plain : terms).slice(1).filter(({ role }) => role !== "type");
  return (
    candidates.findLast(({ role }) => role === "unknown") ?? candidates.find(({ list }) => list) ?? candidates.at(-1)
  );
}

/** A constructor, a destructor or a conversion. */
function needsNoType({ tokens, list }: HeadTerm, owner: string): boolean {
  const words = tokens.filter(({ kind }) => kind === "word").map(({ text }) => text);
  const last = words.at(-1);
  if (!last) return false;
  const isConversion = words.includes("operator") && !/^(?:operator|new|delete)$/.test(last);
  return list !== undefined && (isConversion || last === owner || words.indexOf(last) < words.length - 1);
}

function typeAmong(terms: HeadTerm[]): HeadTerm | undefined {
  return (
    terms.find(({ role }) => role === "type") ??
    terms.findLast(({ role }) => role === "unknown") ??
    terms.findLast((term) => !isAttribute(term)) ??
    terms.at(-1)
  );
}

/** `PUBLIC(Node *) parse(…)` returns what its macro is given. Of `LIST_OF(a, b) items`, the macro's name is the type. */
function unwrapType({ tokens: [macro] }: HeadTerm, list: Token, mask: Mask): void {
  const isType = list.inner?.length && list.inner.every(({ kind, text }) => kind === "word" || text === "*");
  if (macro && isType) mask.unwrap(macro, list);
  else mask.hide([list]);
}

/**
 * Masks the macros between a function's parameters and its body, as in `void lock() const NOEXCEPT REQUIRES(mutex)`.
 */
function maskTrailingMacros(rest: Token[], mask: Mask): void {
  for (const [at, token] of rest.entries()) {
    if (/^(?:[:=,]|->|requires)$/.test(token.text)) return;
    if (!looksLikeMacro(token) && !ATTRIBUTES.has(token.text)) continue;
    const next = rest[at + 1];
    mask.hide(next?.text === "(" ? [token, next] : [token]);
  }
}
