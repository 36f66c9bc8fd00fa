/** `graph_explore`: the files that match some words best, the calls among their best definitions, and their source. */

import type { Definition } from "../../code/link/model.ts";
import { clip } from "../../text.ts";
import { DEFAULTS, type Requests } from "../declarations.ts";
import {
  CHARACTERS_PER_TOKEN,
  characterCount,
  codeRow,
  definitionRow,
  formatLocation,
  inline,
  shownOfTotal,
  type ToolAnswer,
  titledList,
} from "../layout.ts";
import { caveatsOf, scopeOf } from "../live/gaps.ts";
import { displayPath, type View } from "../live/view.ts";
import { routesMentionedIn } from "../names/routes.ts";
import { routeRow } from "../routes/rows.ts";
import { callList } from "./calls.ts";
import { excerptOf } from "./excerpt.ts";
import type { RankedPlace } from "./places.ts";
import { readQuery } from "./query.ts";
import { type RankedFile, type Ranking, rank } from "./rank.ts";

const MAX_PLACES_PER_FILE = 3;
/** A call is also shown if only one of its ends is listed, and the other is among so many of its file. */
const MAX_CONNECTED_PER_FILE = 5;
const MAX_ABSENT_WORDS = 5;
/** The routes must leave room for one file in the smallest budget. */
const MAX_ROUTES = 3;
const MAX_ROUTE_ROW = 160;
/** One more place is quoted for each of these in the budget. */
const TOKENS_PER_EXCERPT = 700;

interface Cutoff {
  /** For each rank, how far a file's score may lie below the best. */
  margins: number[];
  /** The share of its file's best score that another place needs. */
  placeShare: number;
}

/** In a small workspace all scores are low, and so lie within any margin. */
const MIN_FILE_SHARE = 0.25;
const LISTED: Cutoff = { margins: [0, 5, 5, 4.5, 4, 2, 1.5, 1.5, 1, 1], placeShare: 0.6 };
const QUOTED: Cutoff = { margins: [0, 1, 1, 1, 1, 1, 1, 1], placeShare: 0.85 };

export interface ExploreDetails {
  /** Best first. */
  files: { path: string; symbols: { name: string; line: number }[] }[];
  /** How many files hold any of the words. */
  total: number;
}

export async function answerExplore(view: View, request: Requests["explore"]): Promise<ToolAnswer<ExploreDetails>> {
  const { budget = DEFAULTS.budget } = request;
  const routes = await routesMentionedIn(view, request.query);
  const routeLines = titledList("Routes", routes, MAX_ROUTES, (route) => clip(routeRow(view, route), MAX_ROUTE_ROW));
  // A path is put together from several files, so its handler's may hold none of its words.
  const handlers = routes.slice(0, MAX_ROUTES).flatMap(({ handler }) => handler?.qualifiedName ?? []);
  const query = readQuery([request.query, ...handlers].join(" "));
  const ranking = query.terms.length > 0 ? await rank(view, query) : undefined;
  if (!ranking?.total) {
    const miss = `No definition in ${scopeOf(view)} matches "${clip(request.query, 100)}". Try other words, or grep.`;
    return { lines: routes.length > 0 ? routeLines : [miss], details: { files: [], total: 0 } };
  }

  const room = budget * CHARACTERS_PER_TOKEN - characterCount([...caveatsOf(view), ...routeLines]);
  const { lines, files } = fileList(view, ranking, room);
  const calls = await callList(view, files.flatMap(definitionsOf), matchesIn(ranking, files));
  if (characterCount(lines) + characterCount(calls) <= room) lines.push(...calls);
  lines.push(...excerpts(view, files, Math.ceil(budget / TOKENS_PER_EXCERPT), room - characterCount(lines)));
  return { lines: [...routeLines, ...lines], details: detailsOf(view, files, ranking.total), subjects: [] };
}

/** Leaves out the files, and the places in each, that are weak beside the first. */
function strongest(files: RankedFile[], { margins, placeShare }: Cutoff): RankedFile[] {
  const best = files[0]?.score ?? 0;
  const strong: RankedFile[] = [];
  for (const file of files) {
    const margin = margins[strong.length];
    if (margin === undefined) break;
    const isWeak = file.score < best - margin || (best > 0 && file.score < best * MIN_FILE_SHARE);
    if (isWeak && strong.length > 0) continue;
    const least = placeShare * (file.places[0]?.score ?? 0);
    strong.push({ ...file, places: file.places.filter(({ score }) => score >= least).slice(0, MAX_PLACES_PER_FILE) });
  }
  return strong;
}

/** Where room is short, the files keep their rows and lose their detail first. */
function fileList(view: View, ranking: Ranking, room: number): { lines: string[]; files: RankedFile[] } {
  const { total, absent } = ranking;
  const files = strongest(ranking.files, LISTED);
  const write = (count: number, rowsOf: typeof fullRows): string[] => [
    `Best matches (${shownOfTotal(count, total)}), by file:`,
    ...files.slice(0, count).flatMap((file) => rowsOf(view, file)),
    ...(absent.length > 0 ? [`No parsed file has: ${clip(inline(absent, MAX_ABSENT_WORDS), 100)}.`] : []),
  ];
  let count = files.length;
  const full = write(count, fullRows);
  if (characterCount(full) <= room) return { lines: full, files };
  while (count > 1 && characterCount(write(count, shortRows)) > room) count--;
  return { lines: write(count, shortRows), files: files.slice(0, count) };
}

function fullRows(view: View, file: RankedFile): string[] {
  const [best, ...others] = file.places;
  if (!best) return shortRows(view, file);
  const line = lineOf(best);
  const row = best.definition ? definitionRow(view, best.definition) : codeRow(view, { path: file.path, line });
  const more = others.flatMap(({ definition }) =>
    definition ? `${definition.qualifiedName} (line ${definition.line})` : [],
  );
  return more.length > 0 ? [`  ${row}`, `    also ${more.join(", ")}`] : [`  ${row}`];
}

function shortRows(view: View, { path, places: [best] }: RankedFile): string[] {
  if (!best) return [`  ${displayPath(view, path)}`];
  return [`  ${formatLocation(view, { path, line: lineOf(best) })} ${best.definition?.qualifiedName ?? ""}`.trimEnd()];
}

function lineOf({ definition, passage }: RankedPlace): number {
  return definition?.line ?? passage?.line ?? 1;
}

function definitionsOf({ places }: RankedFile): Definition[] {
  return places.flatMap(({ definition }) => definition ?? []);
}

function matchesIn(ranking: Ranking, chosen: RankedFile[]): Definition[] {
  const files = ranking.files.filter(({ path }) => chosen.some((file) => file.path === path));
  return files.flatMap((file) => definitionsOf(file).slice(0, MAX_CONNECTED_PER_FILE));
}

/** The best place of each strong file comes before the second best of any. */
function excerpts(view: View, files: RankedFile[], most: number, room: number): string[] {
  const ranked = strongest(files, QUOTED)
    .flatMap(({ path, places }) => places.map((place, rank) => ({ path, place, rank })))
    .sort((a, b) => a.rank - b.rank);
  const apart = ranked.filter(({ place }, at) => !ranked.slice(0, at).some((other) => overlap(other.place, place)));
  const chosen = apart.slice(0, most);
  const lines: string[] = [];
  for (const [at, { path, place }] of chosen.entries()) {
    lines.push(...excerptOf(view, path, place, (room - characterCount(lines)) / (chosen.length - at)));
  }
  return lines;
}

function overlap({ definition: a }: RankedPlace, { definition: b }: RankedPlace): boolean {
  if (!a || !b) return false;
  return a.path === b.path && a.startLine <= b.endLine && b.startLine <= a.endLine;
}

function detailsOf(view: View, files: RankedFile[], total: number): ExploreDetails {
  const symbolsOf = (file: RankedFile) =>
    definitionsOf(file).map(({ qualifiedName, line }) => ({ name: qualifiedName, line }));
  return { files: files.map((file) => ({ path: displayPath(view, file.path), symbols: symbolsOf(file) })), total };
}
