/** A source as the preprocessor sees it: tokens, and the directives between them. */

export interface Token {
  kind: "word" | "string" | "number" | "mark" | "comment";
  text: string;
  start: number;
  end: number;
  startsLine: boolean;
  /** Set by `nested` on an opening bracket, whose `end` is then that of its closing one. */
  inner?: Token[];
}

export interface Directive {
  /** `define`, `ifdef` and so on. */
  name: string;
  start: number;
  end: number;
  /** What follows its name. */
  tokens: Token[];
  /** The comments just before it. */
  comments: Token[];
}

const PATTERNS = {
  newline: /\n/,
  space: /[^\S\n]+|\\\r?\n/,
  comment: /\/\/(?:\\\r?\n|[^\n])*|\/\*[\s\S]*?(?:\*\/|$)/,
  string: /(?:u8|[uUL])?(?:R"(?<fence>[^\s()\\]{0,16})\([\s\S]*?(?:\)\k<fence>"|$)|"(?:\\\r?\n|\\.|[^"\\\n])*"?)/,
  number: /(?:u8|[uUL])?'(?:\\.|[^'\\\n]){1,12}'|\.?\d(?:'?\w|\.)*/,
  word: /[\p{ID_Start}_$][\p{ID_Continue}$]*/u,
  mark: /::|->|\.\.\.|##|<<<?|&&|[=!<]=|[\s\S]/,
};
/** The kind of each group of `TOKEN`. A raw string has a second one, for its delimiter. */
const GROUPS = ["newline", "space", "comment", "string", "string", "number", "word", "mark"] as const;
const TOKEN = new RegExp(
  Object.values(PATTERNS)
    .map(({ source }) => `(${source})`)
    .join("|"),
  "gu",
);
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export function isDirective(piece: Token | Directive): piece is Directive {
  return "tokens" in piece;
}

export function tokenize(source: string): (Token | Directive)[] {
  const pieces: (Token | Directive)[] = [];
  let directive: Directive | undefined;
  let comments: Token[] = [];
  let startsLine = true;
  for (const match of source.matchAll(TOKEN)) {
    const { 0: text, index: start } = match;
    // The group that matched is the first one that holds the whole text.
    const kind = GROUPS[match.indexOf(text, 1) - 1] ?? "mark";
    if (kind === "newline") {
      directive = undefined;
      startsLine = true;
    }
    if (directive) directive.end = start + text.length;
    if (kind === "newline" || kind === "space") continue;
    const token: Token = { kind, text, start, end: start + text.length, startsLine };
    if (directive) {
      addTo(directive, token);
    } else if (kind === "comment") {
      comments.push(token);
    } else {
      if (startsLine && text === "#") directive = { name: "", start, end: token.end, tokens: [], comments };
      pieces.push(directive ?? token);
      comments = [];
      startsLine = false;
    }
  }
  return pieces;
}

function addTo(directive: Directive, token: Token): void {
  if (token.kind === "comment") return;
  if (directive.name) directive.tokens.push(token);
  else directive.name = token.text;
}

/** The outermost tokens, with what stands between brackets inside the opening one. */
export function nested(tokens: Token[]): Token[] {
  const outermost: Token[] = [];
  const open: Token[] = [];
  for (const token of tokens) {
    // A brace also ends the brackets that half-written code has left open inside it.
    while (token.text === "}" && open.length > 0 && open.at(-1)?.text !== "{") open.pop();
    const holder = open.at(-1);
    if (holder && CLOSERS[holder.text] === token.text) {
      holder.end = token.end;
      open.pop();
    } else if (Object.hasOwn(CLOSERS, token.text)) {
      const bracket = { ...token, inner: [] };
      (holder?.inner ?? outermost).push(bracket);
      open.push(bracket);
    } else {
      (holder?.inner ?? outermost).push(token);
    }
  }
  return outermost;
}

/** The arguments or the parameters in a pair of brackets. */
export function commaSeparated({ inner = [] }: Token): Token[][] {
  const lists: Token[][] = inner.length > 0 ? [[]] : [];
  for (const token of inner) {
    if (token.text === ",") lists.push([]);
    else lists.at(-1)?.push(token);
  }
  return lists;
}

/** More tokens than any list of template arguments has. It keeps a run of comparisons from taking quadratic time. */
const MAX_ANGLED = 400;

/** The index after the `<…>` that starts at `from`, or `from` if none does. */
export function afterAngles(tokens: Token[], from: number): number {
  if (tokens[from]?.text !== "<") return from;
  let depth = 0;
  for (let at = from; at < from + MAX_ANGLED; at++) {
    const text = tokens[at]?.text ?? ";";
    if (text === ";") break;
    if (text === "<") depth++;
    if (text === ">" && --depth === 0) return at + 1;
  }
  return from;
}
