/** `graph_path`: the shortest chain of calls between two names, else of calls and references, or where it breaks. */

import { type Callee, type CallSite, type Definition, isField, type Relation } from "../code/link/model.ts";
import { plural } from "../text.ts";
import { Pace } from "../workspace/pace.ts";
import type { Requests } from "./declarations.ts";
import { isCallable, isTestFile, isType } from "./kinds.ts";
import { formatDefinition, siteRow, type ToolAnswer } from "./layout.ts";
import { scopeOf } from "./live/gaps.ts";
import type { View } from "./live/view.ts";
import { explainMiss } from "./names/miss.ts";
import { resolveNameOrRoute } from "./names/routes.ts";
import { deadEndLines } from "./path-dead-ends.ts";
import { routeAsDefinition, routesBehind } from "./routes/definitions.ts";
import { type HttpStep, handlerSteps, requestSteps } from "./routes/steps.ts";

const MAX_VISITED = 5000;
/** A call that could go to more definitions than this is no lead to any but the goal. */
const MAX_CANDIDATES = 5;

interface PathStep {
  from: Definition;
  to: Definition;
  how: "calls" | "uses the name" | "may call" | "is overridden by" | "is constructed by" | "defines" | HttpStep["how"];
  site?: CallSite;
  remark?: string;
  isSuper?: boolean;
}

/** What a search may follow besides linked calls. */
interface Latitude {
  references?: boolean;
  requests?: boolean;
  /** All that is linked to the start. The search may leave it once by a name alone: twice would join nearly anything. */
  linked?: PathSearch["reached"];
}

interface PathSearch {
  chain: PathStep[] | undefined;
  /** How each definition was first reached. */
  reached: Map<Definition, PathStep | undefined>;
  /** Whether nothing was passed over for a limit. */
  exhausted: boolean;
}

export async function answerPath(view: View, { from, to }: Requests["path"]): Promise<ToolAnswer> {
  const [starts, goals] = [await endsOf(view, from), await endsOf(view, to)];
  const misses = [...starts.miss, ...goals.miss];
  if (misses.length > 0) return { lines: misses };

  let linked = await search(view, starts.all, goals.all);
  const requests = !linked.chain && (await view.graph.routes()).routes.length > 0;
  if (requests) linked = await search(view, starts.all, goals.all, { requests });
  if (!linked.chain) linked = await search(view, starts.all, goals.all, { requests, references: true });
  if (linked.chain) {
    return {
      lines: [
        ...starts.remarks,
        ...goals.remarks,
        `${from} reaches ${to} in ${lengthOf(linked.chain)}:`,
        ...chainLines(view, linked.chain),
      ],
      subjects: [],
    };
  }
  const limit = linked.exhausted ? `in ${scopeOf(view)}` : "as far as the search went before it met its limit";
  const lines = [`No linked call chain from ${from} to ${to} ${limit}.`];
  const guessed = await search(view, starts.all, goals.all, { requests, references: true, linked: linked.reached });
  if (guessed.chain) {
    lines.push(
      'It may break at the "may call" of this one, where only the name matches:',
      ...chainLines(view, guessed.chain),
    );
  }
  const reverse = await search(view, goals.all, starts.all, { requests });
  if (reverse.chain) lines.push("There is one the other way:", ...chainLines(view, reverse.chain));
  return { lines: [...lines, ...(await deadEndLines(view, { from, to }, linked, goals.all))] };
}

/** For instance "2 calls, 1 HTTP request and 1 reference". */
function lengthOf(chain: PathStep[]): string {
  const countOf = (wanted: PathStep["how"]): number => chain.filter(({ how }) => how === wanted).length;
  const calls = countOf("calls");
  const requests = countOf("sends a request");
  const references = countOf("uses the name");
  const counts: string[] = [];
  if (calls > 0) counts.push(plural(calls, "call"));
  if (requests > 0) counts.push(plural(requests, "HTTP request"));
  if (references > 0) counts.push(`${plural(references, "reference")} (a name that is used, not called)`);
  const last = counts.pop() ?? "0 calls";
  return counts.length > 0 ? `${counts.join(", ")} and ${last}` : last;
}

/** A type or a file stands for all that it holds. */
async function endsOf(view: View, name: string): Promise<{ all: Definition[]; miss: string[]; remarks: string[] }> {
  const { graph } = view;
  const found = await resolveNameOrRoute(view, name);
  if (found.kind === "routes")
    return { all: found.routes.map((route) => routeAsDefinition(route)), miss: [], remarks: found.remarks };
  if (found.kind === "files") return { all: found.paths.flatMap((path) => graph.inFile(path)), miss: [], remarks: [] };
  if (found.kind !== "definitions") return { all: [], miss: await explainMiss(view, found), remarks: [] };
  const members = found.definitions.filter(isType).flatMap((type) => heldBy(view, type));
  return { all: [...found.definitions, ...members], miss: [], remarks: [] };
}

function heldBy({ graph }: View, holder: Definition): Definition[] {
  return graph.inFile(holder.path).filter(({ owner }) => owner === holder);
}

/** Breadth first by the number of lines crossed, so a step that has no line joins the level that it leaves from. */
async function search(
  view: View,
  starts: Definition[],
  ends: Definition[],
  { references, requests, linked }: Latitude = {},
): Promise<PathSearch> {
  const goals = new Set(ends);
  const reached: PathSearch["reached"] = new Map(starts.map((start) => [start, undefined]));
  const chainTo = (step: PathStep | undefined): PathStep[] => (step ? [...chainTo(reached.get(step.from)), step] : []);
  const pace = new Pace(view.signal);
  let exhausted = true;
  let visited = 0;
  for (let level = [...starts]; level.length > 0; ) {
    const calls: PathStep[] = [];
    const next: Definition[] = [];
    const take = (step: PathStep, into: Definition[]): void => {
      if (!reached.has(step.to)) into.push(step.to);
      if (!reached.has(step.to)) reached.set(step.to, step);
    };
    for (const definition of level) {
      if (pace.due()) await pace.rest();
      const isDispatched = mayBeOverridden(definition, reached.get(definition));
      const relations: Relation[] = isDispatched ? ["callees", "overrides"] : ["callees"];
      if (++visited > MAX_VISITED || !view.workBudget.mayLink(definition, relations)) {
        exhausted = false;
        continue;
      }
      const mayGuess = linked?.has(definition);
      const steps = await stepsFrom(view, definition, isDispatched, mayGuess ? goals : undefined);
      if (references) steps.push(...(await referencesFrom(view, definition, goals)));
      const crossings = [...handlerSteps(view, definition), ...(requests ? await requestSteps(view, definition) : [])];
      steps.push(...crossings.map((step) => ({ ...step, from: definition })));
      for (const step of steps) {
        if (linked?.has(step.to) && (!mayGuess || step.how === "may call")) continue;
        if (step.site) calls.push(step);
        else if (goals.has(step.to) && !reached.has(step.to)) return { chain: chainTo(step), reached, exhausted };
        else take(step, level);
      }
    }
    const last = calls.find(({ to }) => goals.has(to));
    if (last) return { chain: chainTo(last), reached, exhausted };
    for (const step of calls) take(step, next);
    level = next;
  }
  return { chain: undefined, reached, exhausted };
}

/** An override is reached only by a call that is dispatched, which a call through `super` is not. */
function mayBeOverridden({ kind }: Definition, arrival: PathStep | undefined): boolean {
  return kind === "method" && (!arrival || (arrival.site !== undefined && !arrival.isSuper));
}

/** `goals` is given when matches by name may be followed. */
async function stepsFrom(
  view: View,
  from: Definition,
  isDispatched: boolean,
  goals?: Set<Definition>,
): Promise<PathStep[]> {
  const steps: PathStep[] = [];
  const add = (all: Definition[], how: PathStep["how"], call?: Callee): void => {
    for (const to of all) steps.push({ from, to, how, site: call?.site, isSuper: call?.isSuper });
  };
  const held = heldBy(view, from);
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
async function referencesFrom({ graph }: View, from: Definition, goals: Set<Definition>): Promise<PathStep[]> {
  const uses = (await graph.uses(from)).filter(({ site }) => site.kind !== "call");
  return uses.flatMap(({ site, targets }) => {
    const mayRun = (to: Definition): boolean =>
      to.kind === "property" || (site.kind === "read" && !isType(to) && !isField(to));
    const onward = targets.filter((to) => goals.has(to) || mayRun(to));
    return onward.map((to): PathStep => ({ from, to, how: "uses the name", site }));
  });
}

/** A name alone is no reason to think that code calls into a test, or into the inside of another function. */
function isWithinReach(from: Definition, { path, owner }: Definition): boolean {
  return !(owner && isCallable(owner)) && (isTestFile(from.path) || !isTestFile(path));
}

async function constructorsOf(view: View, type: Definition): Promise<Definition[]> {
  const lineage = new Set([type]);
  for (const each of lineage) {
    const own = heldBy(view, each).filter(({ kind }) => kind === "constructor");
    if (own.length > 0) return own;
    for (const base of await view.graph.bases(each)) lineage.add(base);
  }
  return [];
}

function chainLines(view: View, chain: PathStep[]): string[] {
  return chain.flatMap(({ from, to, how, site, remark }, at) => [
    ...(at === 0 ? [formatDefinition(view, from)] : []),
    site ? `  ${how} at ${siteRow(view, { ...site, enclosing: undefined }, remark)}` : `  ${how}`,
    formatDefinition(view, to),
  ]);
}
