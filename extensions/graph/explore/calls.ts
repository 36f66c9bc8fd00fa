/** How the definitions that matched connect. */
import type { Definition } from "../../code/link/model.ts";
import { formatLocation, titledList } from "../layout.ts";
import type { View } from "../live/view.ts";

const MAX_CALLS = 6;

/** The calls among `matches` with an end in `best`. Those with both ends there come first. */
export async function callList(view: View, best: Definition[], matches: Definition[]): Promise<string[]> {
  const calls: { row: string; ends: number }[] = [];
  for (const from of matches) {
    const seen = new Set([from]);
    for (const { site, targets } of await view.graph.callees(from)) {
      for (const to of targets.filter((target) => matches.includes(target) && !seen.has(target))) {
        seen.add(to);
        const row = `${from.qualifiedName} calls ${to.qualifiedName} at ${formatLocation(view, site)}`;
        calls.push({ row, ends: [from, to].filter((end) => best.includes(end)).length });
      }
    }
  }
  const ordered = calls.filter(({ ends }) => ends > 0).sort((a, b) => b.ends - a.ends);
  return titledList("Calls among the matches", ordered, MAX_CALLS, ({ row }) => row);
}
