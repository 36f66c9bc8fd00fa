/** The order in which parts and definitions are added to a map as its budget grows: the most important first. */
import type { MapPart } from "./parts.ts";
import type { MapSurvey } from "./survey.ts";
import type { RankedDefinition } from "./usage.ts";

/** More than the largest budget can show. */
const MAX_CHOICES = 800;
/** A part of the first rank gets a row before an inner folder, unless that is this many times as weighty. */
const TOP_LEVEL_FAVOUR = 10;

/** How much a map says. Each count takes that many from the start of its list. */
export interface MapPlan {
  /** Of the parts that may get a row of their own. */
  rows: number;
  /** Of the top-level parts, which are named on their container's line when they have no row. */
  named: number;
  /** Whether such a name comes with the number of its files, and a legend explains the numbers. */
  isRoomy: boolean;
  /** For each kind of entry point. */
  entryPoints: number;
  definitions: number;
}

export class MapChoices {
  /** The children of containers: folders before files, and each by weight. */
  readonly topLevel: MapPart[];
  /** The parts that may get a row, each after its parent. The containers come first. */
  readonly rows: MapPart[];
  readonly containers: number;
  readonly #survey: MapSurvey;
  readonly #definitions = new Map<number, [row: MapPart, ranked: RankedDefinition][]>();

  constructor(survey: MapSurvey) {
    this.#survey = survey;
    const all = survey.top.descendants;
    this.topLevel = all
      .filter(({ parent }) => parent?.isContainer)
      .sort((a, b) => Number(a.isFile) - Number(b.isFile) || b.weight - a.weight);
    const containers = all.filter(({ isContainer }) => isContainer);
    const others = all
      .filter((part) => !part.isContainer && (part.parent?.isContainer || part.files > 1))
      .map((part) => ({ part, priority: priorityOf(part) }))
      .sort((a, b) => b.priority - a.priority);
    this.containers = containers.length;
    this.rows = [...containers, ...others.slice(0, MAX_CHOICES).map(({ part }) => part)];
  }

  /** Each with the innermost row that holds it. Every top-level row gets one, and then the rows take turns by merit. */
  definitionsFor(rows: number): [row: MapPart, ranked: RankedDefinition][] {
    const known = this.#definitions.get(rows);
    if (known) return known;
    const { top, parts, definitions } = this.#survey;
    const shown = new Set([top, ...this.rows.slice(0, rows)]);
    const taken = new Map<MapPart, number>();
    const served = new Set<MapPart | undefined>([undefined]);
    const candidates = definitions.flatMap((ranked, at) => {
      const around = parts.get(ranked.definition.path)?.lineage.filter((part) => shown.has(part)) ?? [];
      const topLevel = around.findLast(({ isContainer }) => !isContainer);
      const isFirst = !served.has(topLevel);
      served.add(topLevel);
      if (at >= MAX_CHOICES && !isFirst) return [];
      const [row = top] = around;
      const turn = (taken.get(row) ?? 0) + 1;
      taken.set(row, turn);
      return [{ row, ranked, isFirst, merit: ranked.score / turn }];
    });
    candidates.sort((a, b) => Number(b.isFirst) - Number(a.isFirst) || b.merit - a.merit);
    const ordered = candidates.map(({ row, ranked }): [MapPart, RankedDefinition] => [row, ranked]);
    this.#definitions.set(rows, ordered);
    return ordered;
  }
}

function priorityOf(part: MapPart): number {
  const depth = part.lineage.findIndex(({ isContainer }) => isContainer) - 1;
  return depth === 0 && !part.isFile ? part.weight * TOP_LEVEL_FAVOUR : part.weight / 2 ** Math.max(depth - 1, 0);
}
