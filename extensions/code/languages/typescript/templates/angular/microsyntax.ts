/** The value of a structural directive, such as `let user of users; index as i; trackBy: byId`. */
import type { SourceSpan } from "../span.ts";

export interface Clause {
  key?: string | undefined;
  value: SourceSpan;
  /** The variable after `as`. */
  alias?: SourceSpan | undefined;
}

interface Microsyntax {
  clauses: Clause[];
  /** The variable that takes the directive's main value. */
  item?: SourceSpan;
  /** Those that take its other values. */
  variables: SourceSpan[];
}

/** Separators are optional, so a word also starts where one operand follows another. */
const BOUNDARY = /[;,]|(?<=[\w$)\]}'"`]!?)(?<!\b(?:typeof|in|void))\s+(?=[\w$'"`([{]|![^=])(?!in\s)/g;

export function clausesOf(value: SourceSpan | undefined): Microsyntax {
  const found: Microsyntax = { clauses: [], variables: [] };
  const words = (value?.split(BOUNDARY) ?? []).filter(({ isBlank }) => !isBlank).map((word) => word.trim());
  const [first] = words;
  for (let word = words.shift(); word; word = words.shift()) {
    const next = words[0];
    if (word.text === "let" && next) {
      const [variable, source] = next.cut(/=/);
      if (source || found.item) found.variables.push(variable);
      else found.item = variable;
      words.shift();
    } else if (word !== first && next?.text === "as" && /^[\w$]+$/.test(word.text)) {
      found.variables.push(...words.splice(0, 2).slice(1));
    } else {
      const clause = word === first ? { value: word } : keyed(word, words);
      const alias = words[0]?.text === "as" ? words.splice(0, 2)[1] : undefined;
      if (clause) found.clauses.push({ ...clause, alias });
    }
  }
  return found;
}

/** `key: value`, or a key whose value is the next of the `words`. */
function keyed(word: SourceSpan, words: SourceSpan[]): Clause | undefined {
  const [key, afterColon] = word.cut(/:/);
  const value = afterColon ?? words.shift();
  return value && { key: key.text.trim(), value };
}
