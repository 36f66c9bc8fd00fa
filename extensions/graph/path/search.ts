/** The breadth-first search behind `graph_path`. */
import type { Definition, Relation } from "../../code/link/model.ts";
import { Pace } from "../../workspace/pace.ts";
import type { View } from "../live/view.ts";
import { handlerSteps, requestSteps } from "../routes/steps.ts";
import { callSteps, type PathStep, referenceSteps } from "./steps.ts";

const MAX_VISITED = 5000;

/** What a search may follow besides linked calls. */
interface SearchOptions {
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
  isComplete: boolean;
}

/**
 * Finds the chain with the fewest calls. A step that has no call site, such as one to an override, costs nothing, so
 * its target joins the level that is being searched.
 */
export async function search(
  view: View,
  starts: Definition[],
  ends: Definition[],
  { references, requests, linked }: SearchOptions = {},
): Promise<PathSearch> {
  const goals = new Set(ends);
  const reached: PathSearch["reached"] = new Map(starts.map((start) => [start, undefined]));
  const chainTo = (step: PathStep | undefined): PathStep[] => (step ? [...chainTo(reached.get(step.from)), step] : []);
  const pace = new Pace(view.signal);
  let isComplete = true;
  let visited = 0;
  for (let level = [...starts]; level.length > 0; ) {
    const calls: PathStep[] = [];
    const next: Definition[] = [];
    const take = (step: PathStep, into: Definition[]): void => {
      if (reached.has(step.to)) return;
      reached.set(step.to, step);
      into.push(step.to);
    };
    for (const definition of level) {
      if (pace.due()) await pace.rest();
      const isDispatched = mayBeOverridden(definition, reached.get(definition));
      const relations: Relation[] = isDispatched ? ["callees", "overrides"] : ["callees"];
      if (++visited > MAX_VISITED || !view.workBudget.mayLink(definition, relations)) {
        isComplete = false;
        continue;
      }
      const mayGuess = linked?.has(definition);
      const steps = await callSteps(view, definition, isDispatched, mayGuess ? goals : undefined);
      if (references) steps.push(...(await referenceSteps(view, definition, goals)));
      const crossings = [...handlerSteps(view, definition), ...(requests ? await requestSteps(view, definition) : [])];
      steps.push(...crossings.map((step) => ({ ...step, from: definition })));
      for (const step of steps) {
        const guessesBackIntoLinked = linked?.has(step.to) && (!mayGuess || step.how === "may call");
        if (guessesBackIntoLinked) continue;
        if (step.site) calls.push(step);
        else if (goals.has(step.to) && !reached.has(step.to)) return { chain: chainTo(step), reached, isComplete };
        else take(step, level);
      }
    }
    const last = calls.find(({ to }) => goals.has(to));
    if (last) return { chain: chainTo(last), reached, isComplete };
    for (const step of calls) take(step, next);
    level = next;
  }
  return { chain: undefined, reached, isComplete };
}

/** An override is reached only by a call that is dispatched, which a call through `super` is not. */
function mayBeOverridden({ kind }: Definition, arrival: PathStep | undefined): boolean {
  return kind === "method" && (!arrival || (arrival.site !== undefined && !arrival.isSuper));
}
