/** Searches the text for what the graph cannot see: lines that still name a removed definition, and unparsed calls. */

import { Lines } from "../../code/link/lines.ts";
import type { Definition } from "../../code/link/model.ts";
import { isAllRead } from "../live/unread.ts";
import type { View } from "../live/view.ts";
import { findMentions, isLikelyCall, mayBeCall, mayBeUse, type TextMention } from "../mentions.ts";
import { routesBehind } from "../routes/definitions.ts";
import type { Change } from "./change.ts";
import type { ImpactReach } from "./reach.ts";
import type { Review } from "./review.ts";

const MAX_NAMES_SEARCHED = 20;

export interface UnlinkedMentions {
  byName: Map<string, TextMention[]>;
  /** The names past the limits. */
  unsearched: string[];
}

export async function findUnlinkedMentions(
  view: View,
  change: Change,
  { dependants }: ImpactReach,
): Promise<UnlinkedMentions> {
  const listed = Map.groupBy(
    dependants.filter(({ how }) => how !== "mentions"),
    ({ on }) => on.name,
  );
  const brokenLines = change.review?.broken ?? [];
  const removed = Map.groupBy(
    change.removals.map(({ definition }) => definition),
    ({ name }) => name,
  );
  const changed = Map.groupBy(
    change.definitions.filter((each) => each.kind !== "variable" && !routesBehind(each)),
    ({ name }) => name,
  );
  const withDependants = new Set(dependants.filter(({ certain }) => certain).map(({ on }) => on.name));

  /** The less the graph has to show for a name, the more of its mentions matter. */
  function filterFor(name: string): (mention: TextMention) => boolean {
    if (view.graph.named(name).length === 0) return ({ kind }) => kind !== "prose";
    if (removed.has(name)) return mayBeUse;
    return withDependants.has(name) ? isLikelyCall : mayBeCall;
  }

  const unlinked: UnlinkedMentions = { byName: new Map(), unsearched: [] };
  for (const [name, [first]] of new Map([...removed, ...changed])) {
    const mayGoOn = unlinked.byName.size < MAX_NAMES_SEARCHED && view.workBudget.maySearch;
    if (mayGoOn && first && view.workBudget.mayLink(first, ["callers", "references"])) {
      const shown = new Lines([...brokenLines, ...(listed.get(name) ?? []).map(({ site }) => site)]);
      unlinked.byName.set(name, (await findMentions(view, name, { shown })).filter(filterFor(name)));
    } else unlinked.unsearched.push(name);
  }
  return unlinked;
}

/** Whether a name that is gone or has a new signature may be used where the graph cannot follow it. */
export function hasUnlinkedMentions(
  { comparison: { removals, signatures } }: Review,
  unlinked: UnlinkedMentions,
): boolean {
  const withNewParameters = signatures.flatMap(({ after, former }) => (former ? after : []));
  const isMentioned = ({ name }: Definition, counts: (mention: TextMention) => boolean): boolean =>
    unlinked.byName.get(name)?.some(counts) ?? true;
  return (
    removals.some(({ definition }) => isMentioned(definition, mayBeUse)) ||
    withNewParameters.some((it) => isMentioned(it, mayBeCall))
  );
}

/** Needs proof: every file that could use it was read, and a search for its name found no use. */
export function isUnused(view: View, unlinked: UnlinkedMentions, removed: Definition): boolean {
  const mentions = unlinked.byName.get(removed.name);
  return mentions !== undefined && !mentions.some(mayBeUse) && isAllRead(view, removed);
}
