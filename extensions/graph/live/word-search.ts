/** Finds a whole word in a text, and tells whether it is written as a name or as a call. */
import { escapeRegExp } from "../../text.ts";

const LETTER = "[\\p{L}\\p{N}_$]";
/** In a string, as in a notebook's source, a word may follow an escaped line feed or tab. */
const WORD_START = `(?:(?<!${LETTER})|(?<=\\\\[nt]))`;

export interface TextHit {
  path: string;
  line: number;
  text: string;
}

function wordPattern(word: string, followedBy: string, precededBy = WORD_START): RegExp {
  return new RegExp(`${precededBy}${escapeRegExp(word)}${followedBy}`, "u");
}

/** Matches `name` where it is a member, an operand or a statement, and not a word among words. */
export function namePattern(name: string): RegExp {
  return wordPattern(name, `(?!${LETTER}|-)`, `(?:[.:"'&@]|->|(?:^|[=({[|;])\\s{0,80})`);
}

/** Matches what looks like a call of `name`, up to its opening bracket. */
export function callPattern(name: string): RegExp {
  return wordPattern(name, "[!?.]*\\s*(?:<[^()]{0,200}>)?\\(");
}

/** Counts where a text holds `word` whole. */
export function counterOf(word: string): (text: string) => number {
  const whole = new RegExp(wordPattern(word, `(?!${LETTER})`), "gu");
  return (text) => text.match(whole)?.length ?? 0;
}

/** A pattern that knows all letters is slow to compile, so it waits for a line that is not ASCII. */
function wholeWordTest(word: string): (line: string) => boolean {
  const inAscii = wordPattern(word, "(?![\\w$])", "(?:(?<![\\w$])|(?<=\\\\[nt]))");
  let inAny: RegExp | undefined;
  return (line) => {
    if (!/\P{ASCII}/u.test(line)) return inAscii.test(line);
    inAny ??= wordPattern(word, `(?!${LETTER})`);
    return inAny.test(line);
  };
}

/** Returns a function that finds the lines which hold `word` whole. */
export function finderOf(word: string): (path: string, content: Buffer) => TextHit[] {
  const encoded = Buffer.from(word);
  const needle = encoded.toString("latin1");
  const isWholeIn = wholeWordTest(word);
  return (path, content) => {
    if (!content.includes(encoded)) return [];
    const bytes = content.toString("latin1");
    const hits: TextHit[] = [];
    let [line, start] = [1, 0];
    for (let at = bytes.indexOf(needle); at >= 0 && start < bytes.length; at = bytes.indexOf(needle, start)) {
      let end = bytes.indexOf("\n", start);
      for (; end >= 0 && end < at; end = bytes.indexOf("\n", start)) [line, start] = [line + 1, end + 1];
      if (end < 0) end = bytes.length;
      const text = decodeLine(bytes.slice(start, end));
      if (isWholeIn(text)) hits.push({ path, line, text });
      [line, start] = [line + 1, end + 1];
    }
    return hits;
  };
}

/** Decodes a line that was read as Latin-1, and drops its carriage return. */
export function decodeLine(line: string): string {
  const text = /[\x80-\xff]/.test(line) ? new TextDecoder().decode(Buffer.from(line, "latin1")) : line;
  return text.endsWith("\r") ? text.slice(0, -1) : text;
}
