/** How likely a line that holds a name is to run what bears it, as far as the text can tell. */
import { COMMENT, IMPORT, INTERPOLATION, SENTENCE } from "../code/languages/other/looks.ts";
import { failedToParse } from "../code/read/facts.ts";
import { isTestFile } from "./kinds.ts";
import { holdsNoCalls, isDocument } from "./live/file-types.ts";
import { isMinified } from "./live/files.ts";
import { canCallInto } from "./live/gaps.ts";
import { callPattern, type Hit, namePattern } from "./live/texts.ts";
import type { View } from "./live/view.ts";

/**
 * In the order shown.
 * - `call`: it looks like one, and no parser saw it, as in a template, a macro or a string.
 * - `unparsed`: in code that was not parsed, where it stands as a name does. A `stray` stands there as any word does.
 * - `elsewhere`: a call that the linker saw, and sent to no definition here.
 */
export const SORTS = ["call", "unparsed", "use", "test", "stray", "import", "elsewhere", "prose"] as const;
export type Sort = (typeof SORTS)[number];

/** What kind of line it is shows in its start, and a generated line can be a megabyte long. */
const START_OF_LINE = 500;

/** `homes` are the files that define what `word` stands for. */
export function sorterOf(view: View, word: string, homes: readonly string[]): (hit: Hit) => Sort {
  const [call, name] = [callPattern(word), namePattern(word)];
  return ({ path, text }) => {
    const facts = view.facts.get(path);
    const start = text.slice(0, START_OF_LINE);
    if ((!facts && isDocument(path)) || isProse(start, call)) return "prose";
    if (IMPORT.test(start) && !call.test(text)) return "import";
    const isCode = facts !== undefined || !holdsNoCalls(path);
    const canCall = isCode && (homes.length === 0 || canCallInto(view, path, homes));
    if (canCall && call.test(text)) return "call";
    // A bundle holds most short words by chance.
    const isUnparsed = facts ? failedToParse(facts) : !isMinified(view, path);
    if (canCall && isUnparsed) return name.test(text) ? "unparsed" : "stray";
    return isTestFile(path) ? "test" : "use";
  };
}

/** A call may stand beside a message, or in the middle of a template's sentence. */
function isProse(text: string, call: RegExp): boolean {
  if (COMMENT.test(text)) return true;
  if (!SENTENCE.test(text)) return false;
  const outsideStrings = text.replace(/"[^"]*"|'[^']*'/g, '""');
  const isBesideMessage = call.test(outsideStrings) && !SENTENCE.test(outsideStrings);
  const isInterpolated = call.test(text) && INTERPOLATION.test(text);
  return !isBesideMessage && !isInterpolated;
}
