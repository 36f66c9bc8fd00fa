/** `graph_explore`: the best matches for some words, their calls to each other and their source, within a budget. */

import type { Definition } from "../../code/link/model.ts";
import { DEFAULTS, type Requests } from "../declarations.ts";
import { type Answer, clip, definitionRow, listed, placeOf, reference, sizeOf, sourceLines } from "../layout.ts";
import { caveatsOf, scopeOf } from "../live/gaps.ts";
import type { View } from "../live/view.ts";
import { type Ranking, rank } from "./rank.ts";

const CHARACTERS_PER_TOKEN = 4;
const MAX_SYMBOLS = 12;
/** The share of the budget that the lists may take, and that one source may. */
const LIST_SHARE = 0.45;
const SOURCE_SHARE = 0.3;
const MIN_SOURCE_LINES = 4;

export async function answerExplore(view: View, request: Requests["explore"]): Promise<Answer> {
  const { query, budget = DEFAULTS.budget } = request;
  const ranking = await rank(view, query);
  if (ranking.total === 0) {
    return { lines: [`No definition in ${scopeOf(view)} matches "${clip(query, 100)}". Try other words, or grep.`] };
  }
  const room = budget * CHARACTERS_PER_TOKEN - sizeOf(caveatsOf(view));
  let count = Math.min(MAX_SYMBOLS, ranking.best.length);
  while (count > 1 && sizeOf(overview(view, ranking, count)) > room * LIST_SHARE) count--;
  const lines = overview(view, ranking, count);

  const quoted: Definition[] = [];
  for (const [at, definition] of ranking.best.slice(0, count).entries()) {
    if (quoted.some((other) => overlap(other, definition))) continue;
    const left = room - sizeOf(lines);
    const source = sourceWithin(view, definition, at === count - 1 ? left : Math.min(left, room * SOURCE_SHARE));
    if (source.length > 0) quoted.push(definition);
    lines.push(...source);
  }
  return { lines, subjects: [] };
}

function overview(view: View, { best, connections, total }: Ranking, count: number): string[] {
  const top = best.slice(0, count);
  const among = connections.filter(({ from, to }) => top.includes(from) && top.includes(to));
  return [
    `Best matches (${count < total ? `${count} of ` : ""}${total}):`,
    ...top.map((definition) => `  ${definitionRow(view, definition)}`),
    ...listed("Calls among them", among, count, ({ from, to, site }) => {
      return `${from.qualifiedName} calls ${to.qualifiedName} at ${placeOf(view, site)}`;
    }),
  ];
}

function overlap(a: Definition, b: Definition): boolean {
  return a.path === b.path && a.startLine <= b.endLine && b.startLine <= a.endLine;
}

/** As much of its beginning as fits, or nothing if that would be a mere stub. */
function sourceWithin(view: View, definition: Definition, room: number): string[] {
  const length = definition.endLine - definition.startLine + 1;
  for (let most = Math.min(length, 200); most >= Math.min(length, MIN_SOURCE_LINES); most = Math.floor(most * 0.85)) {
    const lines = ["", reference(view, definition), ...sourceLines(view, definition, most)];
    if (sizeOf(lines) <= room) return lines;
  }
  return [];
}
