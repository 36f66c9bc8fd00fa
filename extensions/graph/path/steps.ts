/** The steps by which a path can leave one definition. */
import { type Callee, type CallSite, type Definition, isField } from "../../code/link/model.ts";
import { isCallable, isNested, isTestFile, isType, membersOf } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { routesBehind } from "../routes/definitions.ts";
import type { HttpStep } from "../routes/steps.ts";

/** A call whose name matches more definitions than this is followed only to a goal. */
const MAX_CANDIDATES = 5;

export interface PathStep {
  from: Definition;
  to: Definition;
  how: "calls" | "uses the name" | "may call" | "is overridden by" | "is constructed by" | "defines" | HttpStep["how"];
  site?: CallSite;
  remark?: string;
  isSuper?: boolean;
}

/** `goals` is given when matches by name may be followed. */
export async function callSteps(
  view: View,
  from: Definition,
  isDispatched: boolean,
  goals?: Set<Definition>,
): Promise<PathStep[]> {
  const steps: PathStep[] = [];
  const add = (all: Definition[], how: PathStep["how"], call?: Callee): void => {
    for (const to of all) steps.push({ from, to, how, site: call?.site, isSuper: call?.isSuper });
  };
  const held = membersOf(view.graph, from);
  if (isType(from)) add(await constructorsOf(view, from), "is constructed by");
  else add(held.filter(isCallable), "defines");
  if (isDispatched) add(await view.graph.overrides(from), "is overridden by");
  const inline = routesBehind(from)?.[0]?.inline;
  for (const call of await (inline ? view.graph.calleesIn(inline) : view.graph.callees(from))) {
    add(call.targets, "calls", call);
    if (!goals) continue;
    const likely = call.candidates.filter((each) => isWithinReach(from, each));
    add(likely.length > MAX_CANDIDATES ? likely.filter((each) => goals.has(each)) : likely, "may call", call);
  }
  return steps;
}

/** A property, and a function or a table that is handed on, may be run. A type or a field leads no further, but may be the goal. */
export async function referenceSteps({ graph }: View, from: Definition, goals: Set<Definition>): Promise<PathStep[]> {
  const uses = (await graph.uses(from)).filter(({ site }) => site.kind !== "call");
  return uses.flatMap(({ site, targets }) => {
    const mayRun = (to: Definition): boolean =>
      to.kind === "property" || (site.kind === "read" && !isType(to) && !isField(to));
    const onward = targets.filter((to) => goals.has(to) || mayRun(to));
    return onward.map((to): PathStep => ({ from, to, how: "uses the name", site }));
  });
}

/** A name alone is no reason to think that code calls into a test, or into the inside of another function. */
function isWithinReach(from: Definition, to: Definition): boolean {
  const entersTests = !isTestFile(from.path) && isTestFile(to.path);
  return !isNested(to) && !entersTests;
}

async function constructorsOf(view: View, type: Definition): Promise<Definition[]> {
  const lineage = new Set([type]);
  for (const each of lineage) {
    const own = membersOf(view.graph, each).filter(({ kind }) => kind === "constructor");
    if (own.length > 0) return own;
    for (const base of await view.graph.bases(each)) lineage.add(base);
  }
  return [];
}
