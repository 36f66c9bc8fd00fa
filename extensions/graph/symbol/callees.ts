/** The part of a card that says what its code calls. */
import type { Callee } from "../../code/link/model.ts";
import { formatDefinition, inline, titledList } from "../layout.ts";
import type { View } from "../live/view.ts";
import { withoutDeclarations } from "../names/counterparts.ts";

const MAX_INLINE = 12;

export function calleeLines(view: View, callees: Callee[], rows: number): string[] {
  const edges = callees.flatMap(({ site, targets }) =>
    withoutDeclarations(view, targets).map((target) => ({ target, line: site.line })),
  );
  const unlinked = (known: boolean): string[] => {
    const calls = callees.filter(({ targets, candidates }) => targets.length === 0 && candidates.length > 0 === known);
    return [...new Set(calls.map(({ site }) => site.name))].filter(Boolean);
  };
  const [byName, outside] = [unlinked(true), unlinked(false)];
  return [
    ...titledList("Callees", [...Map.groupBy(edges, ({ target }) => target)], rows, ([target, calls]) => {
      return `${formatDefinition(view, target)} (called at line ${inline([...new Set(calls.map(({ line }) => line))], 4)})`;
    }),
    ...(byName.length > 0 && rows > 0 ? [`Callees by name only: ${inline(byName, MAX_INLINE)}`] : []),
    ...(outside.length > 0 && rows > 0 ? [`Calls that leave the graph: ${inline(outside, MAX_INLINE)}`] : []),
  ];
}
