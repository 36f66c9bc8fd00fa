/** The part of a card that says what its code calls. */
import type { Callee, Definition } from "../../code/link/model.ts";
import { formatDefinition, inline, titledList } from "../layout.ts";
import type { View } from "../live/view.ts";
import { withoutDeclarations } from "../names/counterparts.ts";

const MAX_INLINE = 12;
const MAX_LINES_PER_CALLEE = 4;

export function calleeLines(view: View, caller: Definition, callees: Callee[], rows: number): string[] {
  const edges = callees.flatMap(({ site, targets }) =>
    withoutDeclarations(view, targets).map((target) => ({ target, line: site.line })),
  );
  const unlinked = callees.filter((call) => call.targets.length === 0 && !isInDecorator(view, caller, call));
  const byName = namesOf(unlinked.filter(({ candidates }) => candidates.length > 0));
  const outside = namesOf(unlinked.filter(({ candidates }) => candidates.length === 0));
  return [
    ...titledList("Callees", [...Map.groupBy(edges, ({ target }) => target)], rows, ([target, calls]) => {
      const lines = [...new Set(calls.map(({ line }) => line))];
      return `${formatDefinition(view, target)} (called at line ${inline(lines, MAX_LINES_PER_CALLEE)})`;
    }),
    ...(byName.length > 0 && rows > 0 ? [`Callees by name only: ${inline(byName, MAX_INLINE)}`] : []),
    ...(outside.length > 0 && rows > 0 ? [`Calls that leave the graph: ${inline(outside, MAX_INLINE)}`] : []),
  ];
}

function namesOf(calls: Callee[]): string[] {
  return [...new Set(calls.map(({ site }) => site.name))].filter(Boolean);
}

/**
 * A decorator, such as the one that declares a route, lies within a definition's lines but is not called by its code.
 * It stands above the line of the name, or else beside the name or a parameter.
 */
function isInDecorator({ texts }: View, caller: Definition, { site }: Callee): boolean {
  const [text = ""] = texts.lines(site.path, site.line);
  return site.line < caller.line || text.includes(`@${site.name}(`);
}
