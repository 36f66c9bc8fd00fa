/** All that `graph_symbol` says about one definition. */

import type { Callee, Callers, CallSite, Definition, Inquiry } from "../../code/link/model.ts";
import type { Part } from "../declarations.ts";
import { apartFrom, isType, testsLast } from "../kinds.ts";
import { heading, inline, listed, MAX_GUESSES, reference, siteRow, sourceLines } from "../layout.ts";
import { doubtAbout, scopeOf } from "../live/gaps.ts";
import { isAllRead } from "../live/unread.ts";
import type { View } from "../live/view.ts";
import type { Mention } from "../mentions.ts";

const SOURCE_LINES_PER_ROW = 8;
const MAX_INLINE = 12;

export interface Card {
  definition: Definition;
  parts: ReadonlySet<Part>;
  /** Whether or not they are shown, since the details always hold them. */
  callers: Callers;
  callees?: Callee[];
  /** What it extends or overrides. */
  above: Definition[];
  /** What extends or overrides it, at any depth. */
  below: Definition[];
}

/** What a card asks of the linker, apart from what lies in its own file. */
export function inquiriesFor(definition: Definition, parts: ReadonlySet<Part>): Inquiry[] {
  if (!parts.has("subtypes")) return ["callers"];
  return ["callers", isType(definition) ? "subtypes" : "overrides"];
}

type Rank = (sites: readonly CallSite[]) => CallSite[];

/** Namesakes often have the very same long list of calls, which is then ranked once. */
export function rankerFor({ generated }: View): Rank {
  const ranked = new WeakMap<readonly CallSite[], CallSite[]>();
  return (sites) => {
    const result = ranked.get(sites) ?? generated.last(testsLast(sites));
    ranked.set(sites, result);
    return result;
  };
}

export async function gatherCard(
  view: View,
  definition: Definition,
  parts: ReadonlySet<Part>,
  rank: Rank,
): Promise<Card> {
  const { graph, generated } = view;
  const { linked, byName, indirect } = await graph.callers(definition);
  const callers = {
    linked: rank(linked),
    byName: rank(byName),
    indirect: indirect.map(({ via, sites }) => ({ via, sites: generated.last(sites) })),
  };
  const card: Card = { definition, parts, callers, above: [], below: [] };
  if (parts.has("callees")) card.callees = await graph.callees(definition);
  if (!parts.has("subtypes")) return card;
  if (!isType(definition)) {
    return {
      ...card,
      above: await graph.overridden(definition),
      below: generated.last(await graph.overrides(definition)),
    };
  }
  const family = new Set([definition]);
  for (const type of family) for (const subtype of await graph.subtypes(type)) family.add(subtype);
  return { ...card, above: await graph.bases(definition), below: generated.last([...family].slice(1)) };
}

interface Setting {
  /** The cards of the same name above this one. */
  earlier: Card[];
  /** The mentions of its name that may be calls. */
  suspects: Mention[];
}

export function cardLines(view: View, card: Card, rows: number, setting: Setting): string[] {
  const { definition, parts, callees } = card;
  return [
    ...heading(view, definition),
    ...(parts.has("source") ? sourceLines(view, definition, rows * SOURCE_LINES_PER_ROW) : []),
    ...(parts.has("callers") ? callerLines(view, card, rows, setting) : []),
    ...(callees ? calleeLines(view, callees, rows) : []),
    ...(parts.has("subtypes") ? familyLines(view, card, rows) : []),
  ];
}

function callerLines(view: View, card: Card, rows: number, { earlier, suspects }: Setting): string[] {
  const { linked, indirect, byName } = card.callers;
  const guesses = byName.slice(0, Math.min(rows, MAX_GUESSES));
  const isRepeated =
    guesses.length > 0 &&
    earlier.some(({ callers }) => apartFrom(guesses, callers.byName.slice(0, guesses.length)).length === 0);
  const title = "Calls by name only, which may go elsewhere";
  const row = (site: CallSite): string => siteRow(view, site);
  const others = [
    ...indirect.flatMap(({ via, sites }) => {
      const through = isType(via) ? "its class" : "the base method";
      return listed(`Callers through ${through} ${reference(view, via)}`, sites, rows, row);
    }),
    ...(isRepeated ? [`${title} (${byName.length}): as above.`] : listed(title, byName, guesses.length, row)),
  ];
  if (linked.length > 0) return [...listed("Callers", linked, rows, row), ...others];
  if (others.length > 0) return ["No linked callers.", ...others];
  const isInDoubt = !isAllRead(view, card.definition) || suspects.some(({ path }) => doubtAbout(view, path));
  if (isInDoubt) return ["Callers are unknown: they may be in files that are not parsed."];
  return [suspects.length > 0 ? "No linked callers." : `No callers in ${scopeOf(view)}.`];
}

function calleeLines(view: View, callees: Callee[], rows: number): string[] {
  const edges = callees.flatMap(({ site, targets }) => targets.map((target) => ({ target, line: site.line })));
  const unlinked = (known: boolean): string[] => {
    const calls = callees.filter(({ targets, candidates }) => targets.length === 0 && candidates.length > 0 === known);
    return [...new Set(calls.map(({ site }) => site.name))].filter(Boolean);
  };
  const [byName, outside] = [unlinked(true), unlinked(false)];
  return [
    ...listed("Callees", [...Map.groupBy(edges, ({ target }) => target)], rows, ([target, calls]) => {
      return `${reference(view, target)} (called at line ${inline([...new Set(calls.map(({ line }) => line))], 4)})`;
    }),
    ...(byName.length > 0 && rows > 0 ? [`Callees by name only: ${inline(byName, MAX_INLINE)}`] : []),
    ...(outside.length > 0 && rows > 0 ? [`Calls that leave the graph: ${inline(outside, MAX_INLINE)}`] : []),
  ];
}

function familyLines(view: View, { definition, above, below }: Card, rows: number): string[] {
  const [up, down] = isType(definition) ? ["Bases", "Subtypes"] : ["Base methods", "Overrides"];
  const row = (each: Definition): string => reference(view, each);
  return [
    ...listed(up, above, rows, row),
    ...(below.length > 0 ? listed(down, below, rows, row) : [`No ${down.toLowerCase()} in ${scopeOf(view)}.`]),
  ];
}
