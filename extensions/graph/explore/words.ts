/** The words of a question and of a name, reduced so that `parsing options` meets `parse_option`. */

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const CASELESS = /^\p{Lo}/u;
const ENDING = /(?:ations?|ions?|ings?|ers?|ors?|ies|ied|ed|es|ates?|ated|ating|ators?|(?<!s)s|e|y)$/;
const DOUBLED_CONSONANT = /([^aeiouls])\1$/;
const MIN_STEM_LENGTH = 3;

let segmenter: Intl.Segmenter | undefined;

/** Splits text in any word style into lower-case words. */
export function wordsOf(text: string): string[] {
  const words = text.match(WORD) ?? [];
  return words.flatMap((word) => (isCaseless(word) ? segmentsOf(word) : word.toLowerCase()));
}

/** Whether the word is in a script that has no capitals, and may have no spaces either. */
export function isCaseless(word: string): boolean {
  return CASELESS.test(word);
}

function segmentsOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
  return [...segmenter.segment(text)].map(({ segment }) => segment);
}

/** Always a beginning of the word, so that a plain substring search finds its other forms. */
export function stemOf(word: string): string {
  const bare = word.replace(ENDING, "");
  const stem = bare === word ? word : bare.replace(DOUBLED_CONSONANT, "$1");
  return stem.length >= MIN_STEM_LENGTH ? stem : word.replace(/(?<=.{3})s$/, "");
}
