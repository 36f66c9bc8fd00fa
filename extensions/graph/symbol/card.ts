/** All that `graph_symbol` says about one definition. */

import type { Callee, Callers, CallSite, Definition, Reference, References, Relation } from "../../code/link/model.ts";
import type { ClientRequest } from "../../code/routes/model.ts";
import type { CardPart } from "../declarations.ts";
import { isCallable, isTestFile, isType, testsLast } from "../kinds.ts";
import {
  formatDefinition,
  formatLocation,
  heading,
  inline,
  SOURCE_LINES_PER_ROW,
  sourceLines,
  titledList,
} from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import type { View } from "../live/view.ts";
import { withoutDeclarations } from "../names/counterparts.ts";
import { attributedToRoute } from "../routes/definitions.ts";
import { requestsFrom } from "../routes/sent.ts";
import { calleeLines } from "./callees.ts";
import { requestLines, type ServedRoute, servedClientLines, servedLines, withClients } from "./routes.ts";
import { type CardContext, callerLines, referenceLines } from "./uses.ts";

const MAX_INLINE = 12;
/** No list shows more rows, so the callers after these need not be attributed to routes. */
const MAX_ATTRIBUTED = 500;

export interface SymbolCard {
  definition: Definition;
  parts: ReadonlySet<CardPart>;
  /** Whether or not they are shown, since the details always hold them. */
  callers: Callers;
  references: References;
  /** The matches by name that are not calls. */
  guessedUses: Reference[];
  callees?: Callee[];
  /** The routes that it is the handler of. */
  served: ServedRoute[];
  /** Those that it sends, if its callees are shown. */
  requests: ClientRequest[];
  /** What it extends or overrides. */
  above: Definition[];
  /** What extends or overrides it, at any depth. */
  below: Definition[];
}

export function partsFor(definition: Definition, show: readonly CardPart[] = []): ReadonlySet<CardPart> {
  if (show.length > 0) return new Set(show);
  return new Set(isCallable(definition) ? ["callers", "callees"] : ["references"]);
}

export function showsUses({ parts }: SymbolCard): boolean {
  return parts.has("callers") || parts.has("references");
}

/** What a card asks of the linker, apart from what lies in its own file. */
export function relationsFor(definition: Definition, parts: ReadonlySet<CardPart>): Relation[] {
  if (!parts.has("subtypes")) return ["callers", "references"];
  return ["callers", "references", isType(definition) ? "subtypes" : "overrides"];
}

type Rank = <Site extends CallSite>(sites: readonly Site[]) => Site[];

/** Namesakes often have the very same long list of calls, which is then ranked once. */
export function rankerFor({ generated }: View): Rank {
  const ranked = new WeakMap<readonly CallSite[], CallSite[]>();
  return <Site extends CallSite>(sites: readonly Site[]) => {
    const result = (ranked.get(sites) as Site[] | undefined) ?? generated.last(testsLast(sites));
    ranked.set(sites, result);
    return result;
  };
}

const nonCalls = new WeakMap<Reference[], Reference[]>();

/** Definitions of one name often share their list of references too, which is then filtered once. */
function withoutCalls(references: Reference[]): Reference[] {
  const others = nonCalls.get(references) ?? references.filter(({ kind }) => kind !== "call");
  nonCalls.set(references, others);
  return others;
}

export async function gatherCard(
  view: View,
  definition: Definition,
  parts: ReadonlySet<CardPart>,
  rank: Rank,
): Promise<SymbolCard> {
  const { graph, generated } = view;
  const { linked, byName, indirect } = await graph.callers(definition);
  const callers = {
    linked: await inHandlers(view, rank(linked)),
    byName: rank(byName),
    indirect: indirect.map(({ via, sites }) => ({ via, sites: generated.last(sites) })),
  };
  const found = await graph.references(definition);
  const references = { linked: rank(found.linked), byName: rank(found.byName) };
  const guessedUses = withoutCalls(references.byName);
  const card: SymbolCard = {
    definition,
    parts,
    callers,
    references,
    guessedUses,
    served: [],
    requests: [],
    above: [],
    below: [],
  };
  for (const route of await graph.routesServedBy(definition)) card.served.push(await withClients(view, route));
  if (parts.has("callees")) {
    card.requests = await requestsFrom(view, definition);
    card.callees = await graph.callees(definition);
  }
  if (!parts.has("subtypes")) return card;
  const hierarchy = isType(definition)
    ? await typeHierarchy(view, definition)
    : await methodHierarchy(view, definition);
  return { ...card, ...hierarchy };
}

type Hierarchy = Pick<SymbolCard, "above" | "below">;

async function typeHierarchy({ graph, generated }: View, type: Definition): Promise<Hierarchy> {
  const reached = new Set([type]);
  for (const each of reached) for (const subtype of await graph.subtypes(each)) reached.add(subtype);
  reached.delete(type);
  return { above: await graph.bases(type), below: generated.last([...reached]) };
}

async function methodHierarchy(view: View, method: Definition): Promise<Hierarchy> {
  const { graph, generated } = view;
  const overrides = new Set<Definition>();
  // An override is linked to the declaration in the class, which may stand apart from the body.
  for (const place of [method, ...graph.counterparts(method)]) {
    for (const each of await graph.overrides(place)) overrides.add(each);
  }
  const below = generated.last(withoutDeclarations(view, [...overrides]));
  return { above: await graph.overridden(method), below };
}

/** A call that seems to be at the top level of its file may be in a route's nameless handler. */
async function inHandlers(view: View, sites: CallSite[]): Promise<CallSite[]> {
  const all = [...sites];
  for (const [at, site] of sites.slice(0, MAX_ATTRIBUTED).entries()) {
    if (!site.enclosing && !isTestFile(site.path)) all[at] = await attributedToRoute(view, site);
  }
  return all;
}

export function cardLines(view: View, card: SymbolCard, context: CardContext): string[] {
  const { definition, parts, callees, served } = card;
  const { rows } = context.limit;
  const useLines = parts.has("callers") ? callerLines : referenceLines;
  return [
    ...heading(view, definition),
    ...counterpartLines(view, definition),
    ...(served.length > 0 ? servedLines(view, served, context.limit) : []),
    ...(parts.has("source") ? sourceLines(view, definition, rows * SOURCE_LINES_PER_ROW) : []),
    ...(showsUses(card) && served.length > 0 ? servedClientLines(view, served, context.limit) : []),
    ...(showsUses(card) ? useLines(view, card, context) : []),
    ...(callees ? calleeLines(view, definition, callees, rows) : []),
    ...requestLines(view, card.requests, rows),
    ...(parts.has("subtypes") ? hierarchyLines(view, card, rows) : []),
  ];
}

/** Where else it is written. A declaration often has the documentation that its body lacks. */
function counterpartLines(view: View, definition: Definition): string[] {
  const counterparts = view.graph.counterparts(definition);
  const declarations = counterparts.filter((each) => view.graph.isDeclaration(each));
  const bodies = counterparts.filter((each) => !declarations.includes(each));
  const line = (title: string, all: Definition[]): string[] => {
    const places = all.map((each) => formatLocation(view, each));
    return all.length > 0 ? [`${title} ${inline(places, MAX_INLINE)}`] : [];
  };
  const documented = definition.doc ? undefined : declarations.find(({ doc }) => doc);
  return [
    ...(documented ? heading(view, documented).slice(1) : []),
    ...line("Declared at", declarations),
    ...line("Defined at", bodies),
  ];
}

function hierarchyLines(view: View, { definition, above, below }: SymbolCard, rows: number): string[] {
  const [up, down] = isType(definition) ? ["Bases", "Subtypes"] : ["Base methods", "Overrides"];
  const row = (each: Definition): string => formatDefinition(view, each);
  return [
    ...titledList(up, above, rows, row),
    ...(below.length > 0 ? titledList(down, below, rows, row) : [`No ${down.toLowerCase()} in ${scopeOf(view)}.`]),
  ];
}
