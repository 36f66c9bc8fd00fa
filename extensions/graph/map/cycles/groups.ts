/** Sorts cycles by the kind of import that they need. */
import { isWithin } from "../../../code/testing/project.ts";
import type { Pace } from "../../../workspace/pace.ts";
import type { Area } from "../section.ts";
import { CYCLE_KINDS, type CycleKind, type Edge, type ImportNode } from "./edges.ts";
import { cyclesThrough, type FoundCycles, type Tangle, tanglesOf } from "./search.ts";

export interface CycleGroup extends FoundCycles {
  kind: CycleKind;
  /** The largest first. They count the imports of this kind and of those before it. */
  tangles: Tangle[];
}

/** Each import of the area that lies on a cycle is in one group: that of the first kind at which it does. */
export async function cycleGroupsOf(nodes: ImportNode[], area: Area, pace: Pace): Promise<CycleGroup[]> {
  const all = nodes.flatMap(({ edges }) => [...edges.values()]);
  let ungrouped = await pace.filter(all, ({ path }) => isWithin(area.path, path));
  const groups: CycleGroup[] = [];
  for (const [level, kind] of CYCLE_KINDS.entries()) {
    if (!all.some((edge) => edge.level === level)) continue;
    const tangles = await tanglesOf(nodes, level, pace);
    const isCyclic = (edge: Edge): boolean => edge.level <= level && tangles.get(edge.from) === tangles.get(edge.to);
    const cyclic = await pace.filter(ungrouped, isCyclic);
    if (cyclic.length === 0) continue;
    ungrouped = await pace.filter(ungrouped, (edge) => !isCyclic(edge));
    const touched = [...new Set(cyclic.map(({ from }) => tangles.get(from) as Tangle))];
    const found = await cyclesThrough(cyclic, tangles, level, pace);
    groups.push({ kind, tangles: touched.sort((a, b) => b.length - a.length), ...found });
  }
  return groups;
}
