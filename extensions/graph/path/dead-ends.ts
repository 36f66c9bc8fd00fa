/** What `graph_path` says when there is no chain. */
import type { CallSite, Definition } from "../../code/link/model.ts";
import type { Requests } from "../declarations.ts";
import { formatDefinition, MAX_GUESSES, siteRow, titledList } from "../layout.ts";
import type { View } from "../live/view.ts";
import { findMentions, isUse, mentionLines } from "../mentions.ts";
import { attributedToRoute, routeAsDefinition, routesBehind } from "../routes/definitions.ts";

const MAX_CALLERS = 500;
/** How many of the uncalled functions are searched for other uses, and how many rows each gets. */
const MAX_ORIGINS_SEARCHED = 3;
const MAX_USES = 3;

interface Forward {
  /** What the search reached, with a step for all but its starts. */
  reached: ReadonlyMap<Definition, unknown>;
  isComplete: boolean;
}

/** Follows the callers of the goals upwards, and returns those that nothing is known to call. */
async function uncalledAbove(view: View, goals: Definition[]): Promise<Definition[]> {
  const callers = new Set(goals);
  const origins: Definition[] = [];
  for (const each of callers) {
    if (origins.length >= MAX_GUESSES || callers.size > MAX_CALLERS) break;
    if (!view.workBudget.mayLink(each, ["callers"])) continue;
    const { linked, indirect } = await view.graph.callers(each);
    const sites: CallSite[] = [...linked, ...indirect.flatMap((it) => it.sites)];
    for (const route of routesBehind(each) ?? []) sites.push(...(await view.graph.clientsOf(route)));
    const above = (await view.graph.routesServedBy(each)).map((route) => routeAsDefinition(route));
    for (const site of sites) {
      const { enclosing } = site.enclosing ? site : await attributedToRoute(view, site);
      if (enclosing) above.push(enclosing);
    }
    if (above.length === 0) origins.push(each);
    for (const caller of above) callers.add(caller);
  }
  return origins;
}

/** Shows both sides of the gap: how far the start gets, and where the chains of callers to the goal begin. */
export async function deadEndLines(view: View, { from, to }: Requests["path"], forward: Forward, goals: Definition[]) {
  const origins = await uncalledAbove(view, goals);
  const row = (each: Definition): string => formatDefinition(view, each);
  const onward = [...forward.reached].flatMap(([definition, step]) => (step ? [definition] : []));
  const lines = [
    ...titledList(`${from} reaches`, onward, MAX_GUESSES, row),
    ...(onward.length === 0 && forward.isComplete ? [`${from} calls nothing in the graph.`] : []),
    ...titledList(`The way to ${to} starts at these, which no function is known to call`, origins, MAX_GUESSES, row),
  ];
  // A function that is handed over as a value is the usual missing link.
  for (const origin of origins.filter((each) => !routesBehind(each)).slice(0, MAX_ORIGINS_SEARCHED)) {
    if (!view.workBudget.maySearch || !view.workBudget.mayLink(origin, ["references"])) break;
    const { name } = origin;
    const uses = (await view.graph.references(origin)).linked.filter(({ kind }) => kind === "read");
    lines.push(...titledList(`Uses of ${name}`, uses, MAX_USES, (site) => siteRow(view, site)));
    lines.push(...mentionLines(view, name, (await findMentions(view, name)).filter(isUse), MAX_USES));
  }
  return lines;
}
