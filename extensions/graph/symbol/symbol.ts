/** `graph_symbol`: definitions, their uses and their callees. */

import { Lines } from "../../code/link/lines.ts";
import type { Definition } from "../../code/link/model.ts";
import { lazy } from "../../lazy.ts";
import { Pace } from "../../workspace/pace.ts";
import { type CardPart, DEFAULTS, type Requests } from "../declarations.ts";
import { characterCount, definitionRow, MAX_CHARACTERS, shrinkToFit, type ToolAnswer, titledList } from "../layout.ts";
import type { View } from "../live/view.ts";
import { findMentions, mentionLines, type TextMention } from "../mentions.ts";
import { explainMiss } from "../names/miss.ts";
import { type NamedRoutes, resolveNameOrRoute } from "../names/routes.ts";
import { routeRow } from "../routes/rows.ts";
import type { ListLimit } from "../site-lists.ts";
import { cardLines, gatherCard, partsFor, rankerFor, relationsFor, type SymbolCard, showsUses } from "./card.ts";
import { type Outlined, type SymbolDetails, symbolDetails } from "./details.ts";
import { outlineLines, outlineOf } from "./outline.ts";
import { gatherRouteCard, type RouteCard, routeCardLines, type ServedRoute } from "./routes.ts";

/** An outline's rows are short, and a file is of little use in part. */
const OUTLINE_ROWS_PER_ROW = 8;
/** A larger folder is rolled up into its map, unless a `limit` asks for the list. */
const MAX_LISTED_FILES = 60;
/** In characters, for what is rolled up. At the default limit it makes a map of the default budget. */
const ROOM_PER_ROW = 266;
const MAX_ROLLED_UP = 22_000;

const MAX_ROUTE_CARDS = 6;

/** The answer for one name, which can be written at any length. */
interface NameAnswer {
  cards: Outlined[];
  routes?: ServedRoute[];
  /** What it gives the callers of. Undefined for a miss, which any unread file could explain. */
  subjects: Definition[] | undefined;
  write(rows: number): string[];
}

type SymbolRequest = Requests["symbol"];

export async function answerSymbol(view: View, request: SymbolRequest): Promise<ToolAnswer<SymbolDetails>> {
  const { names, limit = DEFAULTS.limit } = request;
  const answers: NameAnswer[] = [];
  for (const name of new Set(names)) answers.push(await answerName(view, name, request));

  const cards = answers.flatMap((each) => each.cards);
  const lines = shrinkToFit(limit, (rows) => answers.flatMap(({ write }) => ["", ...write(rows)]).slice(1));
  const routes = answers.flatMap((each) => each.routes ?? []);
  const hasMiss = answers.some(({ subjects }) => subjects === undefined);
  return {
    lines,
    details: symbolDetails(view, cards, routes, limit),
    subjects: hasMiss ? undefined : answers.flatMap((each) => each.subjects ?? []),
  };
}

function unanswered(name: string): NameAnswer {
  const line = `Not answered: ${name}. The names before it took all the work that one answer may; ask for it alone.`;
  return { cards: [], subjects: [], write: () => [line] };
}

async function answerName(view: View, name: string, request: SymbolRequest): Promise<NameAnswer> {
  if (!view.workBudget.maySearch) return unanswered(name);
  const found = await resolveNameOrRoute(view, name);
  if (found.kind === "routes") return answerRoutes(view, name, found, request);
  if (found.kind === "definitions") return answerDefinitions(view, name, found.definitions, request);
  if (found.kind === "files") return answerFiles(view, found.paths, found.folder, request);
  const lines = await explainMiss(view, found);
  return { cards: [], subjects: found.kind === "miss" ? undefined : [], write: () => lines };
}

/** Many routes get a row each, since a card for each would bury the list. */
async function answerRoutes(
  view: View,
  name: string,
  { routes, remarks }: NamedRoutes,
  { show, limit }: SymbolRequest,
): Promise<NameAnswer> {
  const cards: RouteCard[] = [];
  if (routes.length <= MAX_ROUTE_CARDS)
    for (const route of routes) cards.push(await gatherRouteCard(view, route, show));
  const write = (rows: number): string[] => {
    if (cards.length === 0)
      return titledList(`Routes of ${name}`, routes, rows * OUTLINE_ROWS_PER_ROW, (each) => routeRow(view, each));
    const listLimit = { rows, isAsked: limit !== undefined };
    return [...remarks, ...cards.flatMap((card) => ["", ...routeCardLines(view, card, listLimit)]).slice(1)];
  };
  // A client may be written in any language, so any file that was not read could hold one.
  return { cards: [], routes: cards, subjects: undefined, write };
}

async function answerFiles(
  view: View,
  paths: string[],
  folder: string | undefined,
  request: SymbolRequest,
): Promise<NameAnswer> {
  const { names, limit = DEFAULTS.limit } = request;
  const mostListed = request.limit === undefined ? MAX_LISTED_FILES : limit * OUTLINE_ROWS_PER_ROW;
  const room = Math.min(Math.max(limit, DEFAULTS.limit) * ROOM_PER_ROW, MAX_ROLLED_UP);
  const list = (rows: number): string[] =>
    outlineLines(view, paths, rows * OUTLINE_ROWS_PER_ROW, (room * rows) / limit);
  const isTooLongToList = (): boolean => paths.length > mostListed || characterCount(list(limit)) > MAX_ROLLED_UP;
  if (folder !== undefined && paths.length > 1 && isTooLongToList()) {
    const { writeOverview } = await lazy(() => import("../map/overview/overview.ts"));
    const share = Math.min(room, MAX_ROLLED_UP / names.length);
    const { lines } = await writeOverview(view, { path: folder, files: paths }, share);
    return { cards: [], subjects: [], write: () => lines };
  }
  const [path = "", ...others] = paths;
  const definitions = others.length === 0 ? outlineOf(view, path).slice(0, limit * OUTLINE_ROWS_PER_ROW) : [];
  return { cards: definitions.map((definition) => ({ definition })), subjects: [], write: list };
}

async function answerDefinitions(
  view: View,
  name: string,
  definitions: Definition[],
  { show, limit }: SymbolRequest,
): Promise<NameAnswer> {
  const cards = await gatherCards(view, definitions, show, Math.max(limit ?? 0, DEFAULTS.limit));
  if (cards.length === 0) return unanswered(name);
  const word = definitions[0]?.name ?? name;
  const mentions = cards.some(showsUses)
    ? await findMentions(view, word, { shown: await listedLines(view, cards) })
    : [];

  const write = (rows: number): string[] => {
    const listLimit = { rows, isAsked: limit !== undefined };
    const answered = cards.slice(0, Math.max(rows, DEFAULTS.limit));
    const withCards = new Set(answered.map(({ definition }) => definition));
    const rest = definitions.filter((each) => !withCards.has(each));
    return [
      ...(definitions.length > 1 ? [`${name} has ${definitions.length} definitions. path:line picks one.`, ""] : []),
      ...cardsLines(view, answered, listLimit, mentions),
      ...(definitions.length > 1 && mentions.length + rest.length > 0 ? [""] : []),
      ...titledList("More definitions", rest, rows, (each) => definitionRow(view, each)),
      ...mentionLines(view, word, mentions, rows, listLimit.isAsked),
    ];
  };
  const looksElsewhere = cards.some((card) => showsUses(card) || card.parts.has("subtypes"));
  return { cards, subjects: looksElsewhere ? definitions : [], write };
}

/** Generated namesakes get only a row each, so that they leave room for the others' callers. */
async function gatherCards(
  view: View,
  all: Definition[],
  show: CardPart[] | undefined,
  most: number,
): Promise<SymbolCard[]> {
  const handwritten = all.filter(({ path }) => !view.generated.has(path));
  const rank = rankerFor(view);
  const cards: SymbolCard[] = [];
  for (const definition of (handwritten.length > 0 ? handwritten : all).slice(0, most)) {
    const parts = partsFor(definition, show);
    if (!view.workBudget.mayLink(definition, relationsFor(definition, parts))) break;
    cards.push(await gatherCard(view, definition, parts, rank));
  }
  return cards;
}

async function listedLines({ signal }: View, cards: SymbolCard[]): Promise<Lines> {
  const lists = cards.flatMap(({ callers, references, guessedUses }) => [
    references.linked,
    guessedUses,
    callers.linked,
    callers.byName,
    ...callers.indirect.map((it) => it.sites),
  ]);
  const pace = new Pace(signal);
  const lines = new Lines();
  for (const sites of new Set(lists)) {
    if (pace.due()) await pace.rest();
    for (const site of sites) lines.add(site);
  }
  return lines;
}

function cardsLines(view: View, cards: SymbolCard[], limit: ListLimit, mentions: TextMention[]): string[] {
  const lines: string[] = [];
  for (const [at, card] of cards.entries()) {
    // What is too long already will be written again with fewer rows.
    if (limit.rows > 0 && characterCount(lines) > MAX_CHARACTERS) break;
    if (at > 0) lines.push("");
    lines.push(...cardLines(view, card, { limit, earlier: cards.slice(0, at), mentions }));
  }
  return lines;
}
