/** The part of a card that says who calls or uses its definition. */
import { isHook } from "../../code/languages/index.ts";
import type { CallSite, Reference } from "../../code/link/model.ts";
import { apartFrom, isType } from "../kinds.ts";
import { formatDefinition, formatLocation, inline, MAX_GUESSES, siteRow, titledList } from "../layout.ts";
import { scopeOf, whyIncomplete } from "../live/gaps.ts";
import { isAllRead } from "../live/unread.ts";
import type { View } from "../live/view.ts";
import { isUse, mayBeCall, type TextMention } from "../mentions.ts";
import { type ListLimit, siteList } from "../site-lists.ts";
import type { SymbolCard } from "./card.ts";

export interface CardContext {
  limit: ListLimit;
  /** The cards of the same name above this one. */
  earlier: SymbolCard[];
  /** Of its name, by word search. */
  mentions: TextMention[];
}

/** Lists a definition's calls, and then its other uses. */
export function callerLines(view: View, card: SymbolCard, context: CardContext): string[] {
  const { limit, mentions } = context;
  const { linked } = card.callers;
  const doubtful = [
    ...indirectLines(view, card, limit),
    ...guessLines(view, "Calls by name only, which may go elsewhere", card, context, (it) => it.callers.byName),
    ...useLines(view, "Other uses", otherUses(card), limit),
    ...guessLines(view, "Other uses by name only", card, context, (it) => it.guessedUses),
  ];
  const imports = importLines(view, card.parts.has("references") ? importsOf(card) : importsWithoutUse(card), limit);
  const callers = siteList(view, "Callers", linked, limit, (site) => siteRow(view, site));
  if (callers.length > 0) return [...callers, ...doubtful, ...imports];
  const none =
    doubtful.length > 0 ? "No linked callers." : noUsesLine("callers", view, card, mentions.filter(mayBeCall));
  return [none, ...doubtful, ...imports];
}

/** Lists a definition's calls and its other uses as one list. */
export function referenceLines(view: View, card: SymbolCard, context: CardContext): string[] {
  const { limit, mentions } = context;
  const uses = card.references.linked.filter((site) => !isImport(site));
  const linked = [...useLines(view, "References", uses, limit), ...importLines(view, importsOf(card), limit)];
  const doubtful = [
    ...indirectLines(view, card, limit),
    ...guessLines(view, "By name only, which may mean something else", card, context, (it) => it.references.byName),
  ];
  if (linked.length > 0) return [...linked, ...doubtful];
  if (doubtful.length > 0) return ["No linked references.", ...doubtful];
  return [noUsesLine("references", view, card, mentions.filter(isUse))];
}

/** The line for an empty list. `suspects` are the mentions that may be a caller or a reference all the same. */
function noUsesLine(
  what: "callers" | "references",
  view: View,
  { definition, served }: SymbolCard,
  suspects: TextMention[],
): string {
  const isInDoubt = !isAllRead(view, definition) || suspects.some(({ path }) => whyIncomplete(view, path));
  const title = what === "callers" ? "Callers" : "References";
  if (isInDoubt) return `${title} are unknown: they may be in files that are not parsed.`;
  if (served.length > 0) return `No linked ${what}. ${served[0]?.route.framework} calls it for each request.`;
  const isCalledImplicitly = definition.kind === "method" && isHook(definition);
  if (isCalledImplicitly) return `No linked ${what}. The language can call it without naming it.`;
  return suspects.length > 0 ? `No linked ${what}.` : `No ${what} in ${scopeOf(view)}.`;
}

function isImport({ kind }: Reference): boolean {
  return kind === "import";
}

function otherUses({ references }: SymbolCard): Reference[] {
  return references.linked.filter((site) => site.kind !== "call" && !isImport(site));
}

function importsOf({ references }: SymbolCard): Reference[] {
  return references.linked.filter(isImport);
}

/** The imports that no listed use explains. */
function importsWithoutUse({ references }: SymbolCard): Reference[] {
  const users = new Set(references.linked.filter((site) => !isImport(site)).map(({ path }) => path));
  return references.linked.filter((site) => isImport(site) && !users.has(site.path));
}

function useLines(view: View, title: string, uses: Reference[], limit: ListLimit): string[] {
  return siteList(view, title, uses, limit, (site) => siteRow(view, site, site.kind === "write" ? "write" : ""));
}

/** An import's code tells nothing, so they share one line. */
function importLines(view: View, imports: Reference[], { rows }: ListLimit): string[] {
  const places = imports.map((site) => formatLocation(view, site));
  return imports.length > 0 ? [`Imported at (${imports.length}): ${inline(places, Math.max(rows, 1))}`] : [];
}

function indirectLines(view: View, { callers }: SymbolCard, limit: ListLimit): string[] {
  return callers.indirect.flatMap(({ via, sites }) => {
    const title = `Callers through ${isType(via) ? "its class" : "the base method"} ${formatDefinition(view, via)}`;
    return siteList(view, title, sites, limit, (site) => siteRow(view, site));
  });
}

/** Namesakes have the same guesses, which are then written once. */
function guessLines(
  view: View,
  title: string,
  card: SymbolCard,
  { limit, earlier }: CardContext,
  guessesOf: (card: SymbolCard) => readonly CallSite[],
): string[] {
  const all = guessesOf(card);
  const first = all.slice(0, limit.isAsked ? limit.rows : Math.min(limit.rows, MAX_GUESSES));
  const startsAlike = (other: SymbolCard): boolean =>
    apartFrom(first, guessesOf(other).slice(0, first.length)).length === 0;
  if (first.length > 0 && earlier.some(startsAlike)) return [`${title} (${all.length}): as above.`];
  return titledList(title, all, first.length, (site) => siteRow(view, site));
}
