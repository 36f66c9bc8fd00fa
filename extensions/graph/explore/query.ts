/** What a question asks for. */
import { isCaseless, stemOf, wordsOf } from "./words.ts";

const MAX_TERMS = 24;
const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Not searched for, unless the question has nothing else. */
const FILLER =
  setOf(`a after an and are as at be before being bug by can code correctly do does doesn don done fix fixed
  fixes for from function get gets happen happens how i if in instead into is isn issue it its no not of on or properly
  should that the their then there this to was we were what when where which who why with work works`);
/** These mostly say what is to be done, not where. */
const VAGUE = setOf(`add again all allow already always avoid broken cannot change correct ensure error handle improve
  incorrect keep make missing more never new only prevent remove set show some still stop support update use using
  without wrong`);
const VAGUE_STEMS = new Set([...VAGUE].map(stemOf));
const TEST_WORDS = setOf("test tests tested testing spec specs");
const NAME_OR_PATH = /[\p{L}\p{N}_$]+(?:[./-][\p{L}\p{N}_$]+)*/gu;

export interface QueryTerm {
  /** As it was first typed, in lower case. */
  word: string;
  stem: string;
  isVague: boolean;
}

export interface Query {
  terms: QueryTerm[];
  /** Terms that follow each other in the question, by their indexes. */
  pairs: [first: number, second: number][];
  /** What is written as code. A plain word is often a name by chance, but `readConfig` is meant as one. */
  identifiers: string[];
  wantsTests: boolean;
}

export function readQuery(text: string): Query {
  const words = wordsOf(text);
  const significant = words.filter(isSignificant);
  const searched = significant.length > 0 ? significant : words;

  const terms: QueryTerm[] = [];
  for (const word of searched) {
    const stem = stemOf(word);
    const isNew = !terms.some((term) => term.stem === stem);
    if (isNew && terms.length < MAX_TERMS) terms.push({ word, stem, isVague: VAGUE_STEMS.has(stem) });
  }
  const indexes = searched.map((word) => terms.findIndex(({ stem }) => stem === stemOf(word)));
  return {
    terms,
    pairs: pairsIn(indexes),
    identifiers: [...new Set(text.match(NAME_OR_PATH))].filter(isWrittenAsCode),
    wantsTests: words.some((word) => TEST_WORDS.has(word)),
  };
}

function isSignificant(word: string): boolean {
  return (word.length > 1 || isCaseless(word)) && !FILLER.has(word);
}

function isWrittenAsCode(token: string): boolean {
  return wordsOf(token).length > 1 && !isCaseless(token);
}

function pairsIn(indexes: number[]): Query["pairs"] {
  const pairs = new Map<string, [number, number]>();
  for (const [at, first] of indexes.entries()) {
    const second = indexes[at + 1] ?? -1;
    if (first >= 0 && second >= 0 && first !== second) pairs.set(`${first} ${second}`, [first, second]);
  }
  return [...pairs.values()];
}
