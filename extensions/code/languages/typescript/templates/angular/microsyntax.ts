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
      const alias = takeAlias(words);
      if (alias) found.variables.push(alias);
    } else {
      const clause = word === first ? { value: word } : keyed(word, words);
      const alias = takeAlias(words);
      if (clause) found.clauses.push({ ...clause, alias });
    }
  }
  return found;
}

/** If the `words` start with `as name`, removes both and returns the name. */
function takeAlias(words: SourceSpan[]): SourceSpan | undefined {
  if (words[0]?.text !== "as") return undefined;
  words.shift();
  return words.shift();
}

/** `key: value`, or a key whose value is the next of the `words`. */
function keyed(word: SourceSpan, words: SourceSpan[]): Clause | undefined {
  const [key, afterColon] = word.cut(/:/);
  const value = afterColon ?? words.shift();
  return value && { key: key.text.trim(), value };
}
