/** What opens the answer for a diff: what is broken, which signatures have changed, and what no test reaches. */

import type { Definition } from "../../code/link/model.ts";
import { isParsed } from "../../code/read/facts.ts";
import { clip } from "../../text.ts";
import type { Breakage } from "../broken/broken.ts";
import { type Comparison, hasLeftPackage, isHarmless } from "../broken/comparison.ts";
import { isRenamed } from "../broken/removals.ts";
import { breakLines } from "../broken/rows.ts";
import { formatDefinition, inline, MAX_GUESSES, titledList } from "../layout.ts";
import { hasCodeExtension } from "../live/file-types.ts";
import { scopeOf } from "../live/gaps.ts";
import { isAllRead } from "../live/unread.ts";
import { displayPath, type View } from "../live/view.ts";
import { isUnused, type UnlinkedMentions } from "./unlinked-mentions.ts";
import type { Untested } from "./untested.ts";

const MAX_NAMED = 5;
const MAX_REMOVED = 15;
const MAX_SIGNATURE = 160;

export interface Review extends Breakage {
  comparison: Comparison;
}

/** `hasUnlinkedMentions` says that a name which is gone or has changed is also written where the graph cannot follow it. */
export function brokenLines(view: View, review: Review, hasUnlinkedMentions: boolean, rows: number): string[] {
  const { broken, doubtful, unfollowed, comparison } = review;
  const gaps = [
    ...uncomparedLines(view, comparison),
    ...(unfollowed.length > 0 ? [`Not checked, as they have too many uses: ${inline(unfollowed, MAX_NAMED)}`] : []),
  ];
  const couldUseIt = (path: string): boolean => !isHarmless(comparison) && !isAllRead(view, { name: "", path });
  const isPartial = view.pending.size > 0 || [...comparison.edits.keys()].some(couldUseIt);
  const isProven = gaps.length + doubtful.length === 0 && !hasUnlinkedMentions && !isPartial;
  const verdict = isProven
    ? `No removal, move or new signature breaks a line in ${scopeOf(view)}.`
    : "No line is known to be broken, but not all could be checked.";
  return [
    ...(broken.length > 0 ? breakLines(view, "Broken", broken, rows) : [verdict]),
    ...breakLines(view, "May be broken", doubtful, Math.min(rows, MAX_GUESSES)),
    ...gaps,
  ];
}

function uncomparedLines(view: View, { skipped, edits, versions }: Comparison): string[] {
  const isCode = (path: string): boolean => view.parser.languageOf(path) !== undefined || hasCodeExtension(path);
  const outlined = [...edits].filter(([, { before }]) => isParsed(before) && before.coarse);
  const repackaged = [...versions].filter(([, both]) => hasLeftPackage(both));
  const causes = new Map([
    ...outlined.map(([path]) => [path, "its language is only outlined"] as const),
    ...repackaged.map(([path]) => [path, "imports of its former package are not followed"] as const),
    ...[...skipped].filter(([path]) => isCode(path)),
  ]);
  return [...Map.groupBy(causes.keys(), (path) => causes.get(path))].map(([why, paths]) => {
    const names = paths.map((path) => displayPath(view, path));
    return `Not checked, as ${why}: ${inline(names, MAX_NAMED)}`;
  });
}

export function signatureLines(view: View, { comparison }: Review, rows: number): string[] {
  const handwrittenFirst = view.generated.last(comparison.signatures.map(({ after }) => after));
  return titledList("Changed signatures", handwrittenFirst, rows, (after) => {
    return `${formatDefinition(view, after)} | ${clip(after.signature, MAX_SIGNATURE)}`;
  });
}

/** What was removed or renamed, and is not known to have broken anything. */
export function unusedLines(
  view: View,
  { comparison, broken, doubtful, unfollowed }: Review,
  mentions: UnlinkedMentions,
): string[] {
  const inUse = new Set([...broken, ...doubtful].map(({ on }) => on));
  const removed = comparison.removals
    .filter((each) => !each.successor || isRenamed(each))
    .map(({ definition }) => definition)
    .filter((each) => !inUse.has(each) && !unfollowed.includes(each.qualifiedName));
  const titleOf = (definition: Definition): string =>
    isUnused(view, mentions, definition) ? "Removed, with no call left" : "Removed, and may still be used";
  return [...Map.groupBy(removed, titleOf)].map(([title, all]) => {
    const names = all.map(({ qualifiedName }) => qualifiedName);
    return `${title}: ${inline(names, MAX_REMOVED)}`;
  });
}

export function untestedLines(view: View, { untested, undecided }: Untested, rows: number): string[] {
  const names = undecided.map(({ qualifiedName }) => qualifiedName);
  return [
    ...titledList("Changed, and no test reaches them in the graph", untested, rows, (each) =>
      formatDefinition(view, each),
    ),
    ...(names.length > 0 ? [`Too widely used to tell whether a test reaches them: ${inline(names, MAX_NAMED)}`] : []),
  ];
}
