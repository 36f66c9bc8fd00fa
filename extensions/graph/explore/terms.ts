/** The words of a question and of a name, reduced so that `parsing options` meets `parse_option`. */

const MAX_TERMS = 12;
const FILLER = new Set(
  "a an and are as at be by can code do does done for from function get gets happen happens how i if in into is it its of on or that the their then there this to we what when where which who why with work works".split(
    " ",
  ),
);

export function wordsOf(text: string): string[] {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\p{N}+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** Always a beginning of the word, so that a plain substring search finds its other forms. */
export function stemOf(word: string): string {
  const stem = word.replace(/(?:ations?|ions?|ings?|ers?|ors?|ies|ied|ed|es|ates?|ated|ating|ators?|(?<!s)s|e|y)$/, "");
  const single = stem === word ? stem : stem.replace(/([^aeiouls])\1$/, "$1");
  return single.length >= 3 ? single : word;
}

export function termsOf(query: string): string[] {
  const words = wordsOf(query);
  const telling = words.filter((word) => word.length > 1 && !FILLER.has(word));
  return [...new Set((telling.length > 0 ? telling : words).map(stemOf))].slice(0, MAX_TERMS);
}
