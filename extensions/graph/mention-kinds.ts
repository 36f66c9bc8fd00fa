/** Classifies a line that holds a name by how likely it is to use the definition, as far as the text can tell. */
import { COMMENT, IMPORT, OPEN_EXPRESSION, OPEN_VALUE, SENTENCE } from "../code/languages/other/patterns.ts";
import { failedToParse } from "../code/read/facts.ts";
import { isTestFile } from "./kinds.ts";
import { holdsNoCalls, isDocument } from "./live/file-types.ts";
import { isMinified } from "./live/files.ts";
import { canCallInto } from "./live/gaps.ts";
import type { View } from "./live/view.ts";
import { callPattern, namePattern, type TextHit } from "./live/word-search.ts";

/**
 * In the order shown.
 * - `call`: it looks like one, and no parser saw it, as in a template, a macro or a string.
 * - `unparsed`: in code that was not parsed, where it stands as a name does. A `stray` stands there as any word does.
 * - `elsewhere`: a use that the linker saw, and sent to no definition here.
 * - `sentence`: code that only reads like one, which proves nothing. `prose` is a comment or a document.
 */
export const MENTION_KINDS = [
  "call",
  "unparsed",
  "use",
  "test",
  "stray",
  "import",
  "elsewhere",
  "sentence",
  "prose",
] as const;
export type MentionKind = (typeof MENTION_KINDS)[number];

/** What kind of line it is shows in its start, and a generated line can be a megabyte long. */
const START_OF_LINE = 500;
const MAX_OCCURRENCES = 10;

/** `homes` are the files that define what `word` stands for. */
export function mentionClassifier(
  view: View,
  word: string,
  definingFiles: readonly string[],
): (hit: TextHit) => MentionKind {
  const call = callPattern(word);
  const name = namePattern(word);
  return ({ path, text }) => {
    const facts = view.facts.get(path);
    const start = text.slice(0, START_OF_LINE);
    const isExpression = isInside(OPEN_EXPRESSION, start, word);
    const isProse = COMMENT.test(start) || (!facts && isDocument(path));
    const isTemplated = !facts && isExpression && call.test(text);
    if (isProse) return isTemplated ? "call" : "prose";
    if (!isExpression && isInSentence(start, word, call)) return "sentence";
    if (IMPORT.test(start) && !call.test(text)) return "import";
    const isCode = facts !== undefined || !holdsNoCalls(path);
    const canCall = isCode && (definingFiles.length === 0 || canCallInto(view, path, definingFiles));
    if (canCall && call.test(text)) return "call";
    // A bundle holds most short words by chance.
    const isUnparsed = facts ? failedToParse(facts) : !isMinified(view, path);
    if (canCall && isUnparsed) return name.test(text) ? "unparsed" : "stray";
    return isTestFile(path) ? "test" : "use";
  };
}

/** Whether the name stands inside what `opening` finds unclosed before it. */
function isInside(opening: RegExp, text: string, word: string): boolean {
  const before = text.split(word, MAX_OCCURRENCES + 1).slice(0, -1);
  return before.some((_, at) => {
    const upToOccurrence = before.slice(0, at + 1).join(word);
    return opening.test(upToOccurrence.slice(-START_OF_LINE));
  });
}

/** A name may stand beside a message, or in a template's sentence. */
function isInSentence(text: string, word: string, call: RegExp): boolean {
  if (!SENTENCE.test(text) || isInside(OPEN_VALUE, text, word)) return false;
  const outsideStrings = text.replace(/"[^"]*"|'[^']*'/g, '""');
  const isBesideMessage = call.test(outsideStrings) && !SENTENCE.test(outsideStrings);
  return !isBesideMessage;
}
