/** Follows a change outwards, from callee to caller. */

import { isHook } from "../../code/languages/index.ts";
import type { CallSite, Definition } from "../../code/link/model.ts";
import { Pace } from "../../workspace/pace.ts";
import { isCallable, isRunnableTest, isType } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { findMentions, isUse } from "../mentions.ts";

/** Keeps the answer quick where one function leads to most of a large repository. */
const MAX_FOLLOWED = 300;
/** Linking a file keeps it in memory, and following one name like `get` would link half of a large repository. */
const MAX_FACTS_LINKED = 4 * 1024 * 1024;
const MAX_WORD_SEARCHES = 20;
/** A name that is guessed at in more places than this says nothing about any of them. */
const MAX_GUESSES = 60;
const GUESS_STEPS = 2;

export interface Dependant {
  site: CallSite;
  /** What it depends on. */
  on: Definition;
  how: "calls" | "calls through its base" | "extends" | "overrides" | "may call" | "mentions";
  /** From the change. A guess counts as two. */
  steps: number;
  /** Whether every step so far is linked. */
  certain: boolean;
}

export interface Reach {
  /** Nearest first, each line once. */
  dependants: Dependant[];
  /** Set if it met a limit: the number of steps up to which nothing is missing. */
  wholeUpTo: number | undefined;
}

type Lead = Pick<Dependant, "site" | "how">;
type Visit = { definition: Definition; certain: boolean };

export async function reachOf(view: View, changed: Definition[], broken: Dependant[]): Promise<Reach> {
  const waiting: Visit[][] = [changed.map((definition) => ({ definition, certain: true }))];
  const found = new Map<string, Dependant>();
  const visit = (definition: Definition | undefined, steps: number, certain: boolean): void => {
    waiting[steps] ??= [];
    if (definition) waiting[steps].push({ definition, certain });
  };
  const add = (dependant: Dependant): void => {
    const { site, steps, certain, how } = dependant;
    const known = found.get(`${site.path}:${site.line}`);
    if (!known || (certain && !known.certain)) found.set(`${site.path}:${site.line}`, dependant);
    if (!isRunnableTest(site.path) && how !== "overrides") visit(site.enclosing, steps, certain);
  };
  for (const dependant of broken) add(dependant);

  const followed = new Map<Definition, boolean>();
  const pace = new Pace(view.signal);
  const opened = new Set<string>();
  let openedSize = 0;
  let wholeUpTo: number | undefined;
  const result = (): Reach => ({
    dependants: [...found.values()].sort((a, b) => a.steps - b.steps),
    wholeUpTo,
  });
  let searches = 0;
  for (const [steps, visits = []] of waiting.entries()) {
    for (const { definition: on, certain } of visits) {
      if (followed.get(on) || followed.get(on) === certain) continue;
      if (followed.size >= MAX_FOLLOWED) {
        wholeUpTo ??= steps;
        return result();
      }
      if (pace.due()) await pace.rest();
      followed.set(on, certain);
      const needed = view.graph.mayCall(on).filter(({ path }) => !opened.has(path));
      const size = needed.reduce((sum, file) => sum + file.size, 0);
      if (steps > 0 && size > 0 && openedSize + size > MAX_FACTS_LINKED) {
        if (certain) wholeUpTo ??= steps;
        continue;
      }
      for (const { path } of needed) opened.add(path);
      openedSize += size;
      const { linked, guessed } = await leadsFrom(view, on, steps === 0);
      for (const lead of linked) add({ ...lead, on, steps: steps + 1, certain });
      // What nothing calls is run some other way: as a callback, a fixture, an operator or a framework's hook.
      const { owner } = on;
      if (owner && isCallable(owner)) visit(owner, steps, certain);
      else if (owner && linked.length === 0) visit(owner, steps + GUESS_STEPS, false);
      if (linked.length === 0 && searches++ < MAX_WORD_SEARCHES) guessed.push(...(await mentionsOf(view, on)));
      if (steps > 0 && guessed.length > MAX_GUESSES) continue;
      for (const lead of guessed) add({ ...lead, on, steps: steps + GUESS_STEPS, certain: false });
    }
  }
  return result();
}

async function leadsFrom(
  { graph }: View,
  on: Definition,
  isChanged: boolean,
): Promise<Record<"linked" | "guessed", Lead[]>> {
  const { linked, indirect, byName } = await graph.callers(on);
  const calls = (sites: CallSite[], how: Lead["how"]): Lead[] => sites.map((site) => ({ site, how }));
  const heirs = isType(on) ? await graph.subtypes(on) : isChanged ? await graph.overrides(on) : [];
  const asSite = (heir: Definition): CallSite => ({
    name: heir.name,
    path: heir.path,
    line: heir.line,
    enclosing: heir,
  });
  return {
    linked: [
      ...calls(linked, "calls"),
      ...indirect.flatMap(({ via, sites }) => calls(sites, isType(via) ? "calls" : "calls through its base")),
      ...calls(heirs.map(asSite), isType(on) ? "extends" : "overrides"),
    ],
    guessed: calls(byName, "may call"),
  };
}

async function mentionsOf(view: View, definition: Definition): Promise<Lead[]> {
  const { name, path: home, owner } = definition;
  if (isHook(definition) || isRunnableTest(home)) return [];
  if (owner && isCallable(owner)) return [];
  const paths = await view.texts.holding(name, view.signal, view.facts.keys());
  const hits = paths.length > MAX_GUESSES ? [] : await findMentions(view, name, { paths });
  return hits.filter(isUse).map(({ path, line }) => ({
    site: { name, path, line, enclosing: view.graph.at(path, line) },
    how: "mentions",
  }));
}
