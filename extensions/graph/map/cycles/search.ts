/** Finds tangles and short cycles. A tangle may hold more cycles than could ever be counted, so each import gets its shortest. */
import type { Pace } from "../../../workspace/pace.ts";
import type { Edge, ImportNode } from "./edges.ts";

/** In edges visited. Past it, only short cycles are sought. */
const MAX_WORK = 20_000_000;
const SHORT = 3;

/** A strongly connected component: files or packages that all reach each other. */
export type Tangle = ImportNode[];

/** The strongly connected components of the edges up to a level, by Kosaraju's two passes. Each unit is in one. */
export async function tanglesOf(nodes: ImportNode[], level: number, pace: Pace): Promise<Map<ImportNode, Tangle>> {
  const importers = new Map(nodes.map((node): [ImportNode, ImportNode[]] => [node, []]));
  const finished: ImportNode[] = [];
  const seen = new Set<ImportNode>();
  for (const start of nodes) {
    if (seen.has(start)) continue;
    seen.add(start);
    const stack = [{ unit: start, edges: start.edges.values() }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      if (pace.due()) await pace.rest();
      const { value: edge } = top.edges.next();
      if (!edge) {
        finished.push(top.unit);
        stack.pop();
      } else if (edge.level <= level) {
        importers.get(edge.to)?.push(edge.from);
        if (!seen.has(edge.to)) stack.push({ unit: edge.to, edges: edge.to.edges.values() });
        seen.add(edge.to);
      }
    }
  }

  const tangles = new Map<ImportNode, Tangle>();
  for (const start of finished.reverse()) {
    if (tangles.has(start)) continue;
    const tangle = [start];
    tangles.set(start, tangle);
    for (const node of tangle) {
      if (pace.due()) await pace.rest();
      for (const importer of importers.get(node) ?? []) {
        if (tangles.has(importer)) continue;
        tangles.set(importer, tangle);
        tangle.push(importer);
      }
    }
  }
  return tangles;
}

export interface FoundCycles {
  /** Shortest first. */
  cycles: Edge[][];
  /** False if longer ones were given up on. */
  isComplete: boolean;
}

/** The shortest cycle through each of `edges`, none twice. Each of them must lie within a tangle. */
export async function cyclesThrough(
  edges: Edge[],
  tangles: ReadonlyMap<ImportNode, Tangle>,
  level: number,
  pace: Pace,
): Promise<FoundCycles> {
  const cycles = new Map<string, Edge[]>();
  let [work, isComplete] = [0, true];
  for (const [start, closing] of Map.groupBy(edges, ({ to }) => to)) {
    const search = searchFrom(
      start,
      closing,
      (edge) => edge.level <= level && tangles.get(edge.to) === tangles.get(start),
      work < MAX_WORK ? Infinity : SHORT,
    );
    work += search.work;
    for (const edge of closing) {
      if (pace.due()) await pace.rest();
      const cycle = cycleClosedBy(edge, search.arrivals);
      isComplete &&= cycle !== undefined;
      if (!cycle) continue;
      work += cycle.length * 10;
      cycles.set(cycle.map(({ from }) => from.name).join("\n"), cycle);
    }
  }
  return { cycles: [...cycles.values()].sort((a, b) => a.length - b.length), isComplete };
}

/** Breadth first, until each of the `closing` edges is reached or a cycle would be longer than `longest`. */
function searchFrom(start: ImportNode, closing: Edge[], mayFollow: (edge: Edge) => boolean, longest: number) {
  const arrivals = new Map<ImportNode, Edge | undefined>([[start, undefined]]);
  let [frontier, work] = [[start], 0];
  for (let length = 2; length <= longest && !closing.every(({ from }) => arrivals.has(from)); length++) {
    const next: ImportNode[] = [];
    for (const node of frontier) {
      work += node.edges.size;
      for (const edge of node.edges.values()) {
        if (arrivals.has(edge.to) || !mayFollow(edge)) continue;
        arrivals.set(edge.to, edge);
        next.push(edge.to);
      }
    }
    frontier = next;
  }
  return { arrivals, work };
}

/**
 * The cycle that an edge closes. It starts at the unit whose name sorts first, so that it is the same whichever edge it
 * was found by.
 */
function cycleClosedBy(last: Edge, arrivals: ReadonlyMap<ImportNode, Edge | undefined>): Edge[] | undefined {
  if (!arrivals.has(last.from)) return undefined;
  const cycle: Edge[] = [];
  for (let edge: Edge | undefined = last; edge; edge = arrivals.get(edge.from)) cycle.push(edge);
  cycle.reverse();
  const first = cycle.indexOf(cycle.reduce((a, b) => (b.from.name < a.from.name ? b : a)));
  return [...cycle.slice(first), ...cycle.slice(0, first)];
}
