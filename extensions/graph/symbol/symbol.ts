/** `graph_symbol`: definitions, their callers and their callees. */

import { Lines } from "../../code/link/lines.ts";
import type { Callers, CallSite, Definition } from "../../code/link/model.ts";
import { Pace } from "../../workspace/pace.ts";
import { DEFAULTS, type Part, type Requests } from "../declarations.ts";
import { type Answer, definitionRow, fitted, listed, MAX_CHARACTERS, sizeOf } from "../layout.ts";
import { shown, type View } from "../live/view.ts";
import { findMentions, type Mention, mayBeCall, mentionLines } from "../mentions.ts";
import { explainMiss } from "../names/miss.ts";
import { resolveName } from "../names/resolve.ts";
import { type Card, cardLines, gatherCard, inquiriesFor, rankerFor } from "./card.ts";
import { outlineLines, outlineOf } from "./outline.ts";

const USUAL_PARTS: Part[] = ["callers", "callees"];
/** An outline's rows are short, and a file is of little use in part. */
const OUTLINE_ROWS_PER_ROW = 8;

export interface SymbolDetails {
  symbols: {
    name: string;
    path: string;
    line: number;
    callers: { path: string; line: number; certainty: "linked" | "name" }[];
  }[];
}

/** The answer for one name, which can be written at any length. */
interface Section {
  cards: { definition: Definition; callers?: Callers }[];
  /** What it gives the callers of. Undefined for a miss, which any unread file could explain. */
  subjects: Definition[] | undefined;
  write(rows: number): string[];
}

export async function answerSymbol(view: View, request: Requests["symbol"]): Promise<Answer<SymbolDetails>> {
  const { names, show, limit = DEFAULTS.limit } = request;
  const parts = new Set(show?.length ? show : USUAL_PARTS);
  const sections: Section[] = [];
  for (const name of new Set(names)) sections.push(await sectionFor(view, name, parts, limit));

  const cards = new Map<Definition, Callers | undefined>();
  // An outline has no callers, and must not replace those of a definition that was also asked for by name.
  for (const { definition, callers } of sections.flatMap((each) => each.cards))
    cards.set(definition, callers ?? cards.get(definition));
  const symbols = [...cards].map(([{ qualifiedName, path, line }, callers]) => {
    const marked = (sites: readonly CallSite[] = [], certainty: "linked" | "name") =>
      sites.slice(0, limit).map((site) => ({ path: shown(view, site.path), line: site.line, certainty }));
    const all = [...marked(callers?.linked, "linked"), ...marked(callers?.byName, "name")];
    return { name: qualifiedName, path: shown(view, path), line, callers: all.slice(0, limit) };
  });
  const lines = fitted(limit, (rows) => sections.flatMap(({ write }) => ["", ...write(rows)]).slice(1));
  const hasMiss = sections.some(({ subjects }) => subjects === undefined);
  return {
    lines,
    details: { symbols },
    subjects: hasMiss ? undefined : sections.flatMap((each) => each.subjects ?? []),
  };
}

function unanswered(name: string): Section {
  const line = `Not answered: ${name}. The names before it took all the work that one answer may; ask for it alone.`;
  return { cards: [], subjects: [], write: () => [line] };
}

async function sectionFor(view: View, name: string, parts: ReadonlySet<Part>, limit: number): Promise<Section> {
  if (!view.effort.maySearch) return unanswered(name);
  const found = await resolveName(view, name);
  if (found.kind === "definitions") return definitionsSection(view, name, found.definitions, parts, limit);
  if (found.kind === "files") {
    const [path = "", ...others] = found.paths;
    const definitions = others.length === 0 ? outlineOf(view, path).slice(0, limit * OUTLINE_ROWS_PER_ROW) : [];
    const write = (rows: number): string[] => outlineLines(view, found.paths, rows * OUTLINE_ROWS_PER_ROW);
    return { cards: definitions.map((definition) => ({ definition })), subjects: [], write };
  }
  const lines = await explainMiss(view, found);
  return { cards: [], subjects: found.kind === "miss" ? undefined : [], write: () => lines };
}

async function definitionsSection(
  view: View,
  name: string,
  definitions: Definition[],
  parts: ReadonlySet<Part>,
  limit: number,
): Promise<Section> {
  const cards = await gatherCards(view, definitions, parts, Math.max(limit, DEFAULTS.limit));
  if (cards.length === 0) return unanswered(name);
  const word = definitions[0]?.name ?? name;
  const mentions = parts.has("callers") ? await findMentions(view, word, { shown: await linesOn(view, cards) }) : [];
  const suspects = mentions.filter(mayBeCall);

  const write = (rows: number): string[] => {
    const answered = cards.slice(0, Math.max(rows, DEFAULTS.limit));
    const rest = definitions.slice(answered.length);
    return [
      ...(definitions.length > 1 ? [`${name} has ${definitions.length} definitions. path:line picks one.`, ""] : []),
      ...cardsLines(view, answered, rows, suspects),
      ...(definitions.length > 1 && mentions.length + rest.length > 0 ? [""] : []),
      ...listed("More definitions", rest, rows, (each) => definitionRow(view, each)),
      ...mentionLines(view, word, mentions, rows),
    ];
  };
  return { cards, subjects: parts.has("callers") || parts.has("subtypes") ? definitions : [], write };
}

/** Generated namesakes get only a row each, so that they leave room for the others' callers. */
async function gatherCards(view: View, all: Definition[], parts: ReadonlySet<Part>, most: number): Promise<Card[]> {
  const handwritten = all.filter(({ path }) => !view.generated.has(path));
  const rank = rankerFor(view);
  const cards: Card[] = [];
  for (const definition of (handwritten.length > 0 ? handwritten : all).slice(0, most)) {
    if (!view.effort.mayLink(definition, inquiriesFor(definition, parts))) break;
    cards.push(await gatherCard(view, definition, parts, rank));
  }
  return cards;
}

async function linesOn({ signal }: View, cards: Card[]): Promise<Lines> {
  const lists = cards.flatMap(({ callers }) => [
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

function cardsLines(view: View, cards: Card[], rows: number, suspects: Mention[]): string[] {
  const lines: string[] = [];
  for (const [at, card] of cards.entries()) {
    // What is too long already will be written again with fewer rows.
    if (rows > 0 && sizeOf(lines) > MAX_CHARACTERS) break;
    if (at > 0) lines.push("");
    lines.push(...cardLines(view, card, rows, { earlier: cards.slice(0, at), suspects }));
  }
  return lines;
}
