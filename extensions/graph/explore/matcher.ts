/** Finds a query's terms in text, at the start of a word in any word style. */
import type { Query } from "./query.ts";
import { stemOf } from "./words.ts";

/** What `log` is worth in `login`, where in `logging` it is worth 1. */
const PREFIX_WORTH = 0.3;
/** After what is no letter, at a capital that begins a word, at a number, or anywhere in a script without capitals. */
const WORD_START =
  /(?<!\p{L})(?=\p{L})|(?<!\p{Lu})(?=\p{Lu})|(?=\p{Lu}\p{Ll})|(?<!\p{N})(?=\p{N})|(?=\p{Lo})|(?<=\p{Lo})/uy;
const REST_OF_WORD = /(?<=\p{Ll})\p{Ll}*|(?<=\p{Lu})(?:\p{Lu}(?!\p{Ll}))*|(?<=\p{N})\p{N}*|/uy;

export interface TermMatch {
  /** An index into the query's terms. */
  term: number;
  /** Where the whole word starts and ends. */
  start: number;
  end: number;
  /** 1 for a form of the term, less for another word that only begins like it. */
  worth: number;
}

export class TermMatcher {
  readonly #stems: string[];
  readonly #pattern: RegExp;
  readonly #worths = new Map<string, number>();

  constructor({ terms }: Query) {
    this.#stems = terms.map(({ stem }) => stem);
    // A stem is made of letters or digits, so it needs no escaping.
    const longestFirst = this.#stems.toSorted((a, b) => b.length - a.length);
    this.#pattern = new RegExp(longestFirst.join("|"), "gi");
  }

  matchesIn(text: string): TermMatch[] {
    const matches: TermMatch[] = [];
    let previousEnd = -1;
    for (const { 0: found, index: start } of text.matchAll(this.#pattern)) {
      const term = this.#stems.indexOf(found.toLowerCase());
      // "hard link" also finds both halves of `hardlink`.
      const continuesCompound = start === previousEnd;
      if (term < 0 || !(continuesCompound || startsWord(text, start))) continue;
      previousEnd = start + found.length;
      const end = endOfWord(text, previousEnd);
      matches.push({ term, start, end, worth: end === previousEnd ? 1 : this.#worthOf(text.slice(start, end), term) });
    }
    return matches;
  }

  /** For each term, the worth of its best match in a name. */
  presenceIn(name: string): number[] {
    const presence = this.#stems.map(() => 0);
    for (const { term, worth } of this.matchesIn(name)) presence[term] = Math.max(presence[term] ?? 0, worth);
    return presence;
  }

  /** For each term, the sum of its matches' worth. */
  count(matches: readonly TermMatch[]): number[] {
    const counts = this.#stems.map(() => 0);
    for (const { term, worth } of matches) counts[term] = (counts[term] ?? 0) + worth;
    return counts;
  }

  #worthOf(word: string, term: number): number {
    const known = this.#worths.get(word);
    if (known !== undefined) return known;
    const worth = stemOf(word.toLowerCase()) === this.#stems[term] ? 1 : PREFIX_WORTH;
    this.#worths.set(word, worth);
    return worth;
  }
}

function startsWord(text: string, at: number): boolean {
  WORD_START.lastIndex = at;
  return WORD_START.test(text);
}

function endOfWord(text: string, from: number): number {
  REST_OF_WORD.lastIndex = from;
  REST_OF_WORD.test(text);
  return REST_OF_WORD.lastIndex;
}
