/**
 * A range of a template's source, with just enough of JavaScript's syntax to split an expression without parsing it.
 */

/** A comment, a string, a regular expression, or one bracket. A slash counts as a regular expression only after an operator. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|\/(?<=(?:[(,=:[!&|?]|\bif)\s{0,9}\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/|[()[\]{}`]/g;
/** Within backticks: their end, or the start of a substitution. */
const QUOTED_TOKEN = /\\[\s\S]|`|\$\{/g;
const OPENERS = ["(", "[", "{", "${"];
const CLOSERS = [")", "]", "}"];

export class SourceSpan {
  readonly source: string;
  readonly from: number;
  readonly to: number;

  constructor(source: string, from: number, to: number) {
    this.source = source;
    this.from = from;
    this.to = Math.max(from, to);
  }

  get text(): string {
    return this.source.slice(this.from, this.to);
  }

  get isBlank(): boolean {
    return this.text.trim() === "";
  }

  /** The text at its full length, with comments blanked and with `_` for all that stands within quotes or brackets. */
  get outline(): string {
    const { text } = this;
    let outline = "";
    for (let token = tokenAt(TOKEN, text, 0); token; token = tokenAt(TOKEN, text, outline.length)) {
      const [written] = token;
      const isOpener = OPENERS.includes(written) || written === "`";
      const end = isOpener ? (endOfBrackets(text, token.index) ?? text.length) : token.index + written.length;
      outline += text.slice(outline.length, token.index) + blanked(text.slice(token.index, end));
    }
    return outline + text.slice(outline.length);
  }

  /** Whether all its brackets are closed, so that it cannot swallow the code that follows it. */
  get isBalanced(): boolean {
    const wrapped = `(${this.text}\n)`;
    return endOfBrackets(wrapped, 0) === wrapped.length;
  }

  /** The offsets count from its own start. */
  slice(from: number, to = this.to - this.from): SourceSpan {
    return new SourceSpan(this.source, this.from + from, this.from + to);
  }

  trim(): SourceSpan {
    const { text } = this;
    return this.slice(text.length - text.trimStart().length, text.trimEnd().length);
  }

  /** Splits at each separator outside of quotes and brackets. The pattern needs the `g` flag. */
  split(separator: RegExp): [SourceSpan, ...SourceSpan[]] {
    const parts: SourceSpan[] = [];
    let from = 0;
    for (const match of this.outline.matchAll(separator)) {
      parts.push(this.slice(from, match.index));
      from = match.index + match[0].length;
    }
    parts.push(this.slice(from));
    return parts as [SourceSpan, ...SourceSpan[]];
  }

  /** Splits at the first separator alone. */
  cut(separator: RegExp): [before: SourceSpan, after?: SourceSpan] {
    const match = separator.exec(this.outline);
    return match ? [this.slice(0, match.index), this.slice(match.index + match[0].length)] : [this];
  }

  /** What follows the first separator. Undefined if there is none. */
  after(separator: RegExp): SourceSpan | undefined {
    const [, after] = this.cut(separator);
    return after;
  }
}

/** The position after the bracket or the backtick that closes the one at `start`. Undefined if none does. */
export function endOfBrackets(source: string, start: number): number | undefined {
  const open: string[] = [];
  let at = start;
  do {
    const token = tokenAt(open.at(-1) === "`" ? QUOTED_TOKEN : TOKEN, source, at);
    if (!token) return undefined;
    const [written] = token;
    if (CLOSERS.includes(written) || (written === "`" && open.at(-1) === "`")) open.pop();
    else if (OPENERS.includes(written) || written === "`") open.push(written);
    at = token.index + written.length;
  } while (open.length > 0);
  return at;
}

export function tokenAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

function blanked(token: string): string {
  if (/^\/[/*]/.test(token)) return " ".repeat(token.length);
  return token.length < 2 ? token : token.charAt(0) + "_".repeat(token.length - 2) + token.slice(-1);
}
