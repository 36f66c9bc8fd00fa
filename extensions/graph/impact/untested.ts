/** The changed functions from which no chain of uses leads to a test. */

import { isHook } from "../../code/languages/index.ts";
import type { CallSite, Definition } from "../../code/link/model.ts";
import { isCallable, isNested, isTestFile } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { attributedToRoute, routesOfDefinition } from "../routes/definitions.ts";

/** For all the changed functions together. */
const MAX_FOLLOWED = 400;

export interface Untested {
  untested: Definition[];
  /** Those for which the search met a limit before it found a test. */
  undecided: Definition[];
}

export async function findUntested(view: View, changed: Definition[]): Promise<Untested> {
  const users = new Map<Definition, Definition[] | "test">();

  async function verdictOn(start: Definition): Promise<keyof Untested | "tested"> {
    const reached = new Set([start]);
    let isWhole = true;
    for (const definition of reached) {
      const mayLook = users.size < MAX_FOLLOWED && view.workBudget.mayLink(definition, ["callers", "references"]);
      const found = users.get(definition) ?? (mayLook ? await usersOf(view, definition) : undefined);
      if (found === "test") {
        users.set(start, found).set(definition, found);
        return "tested";
      }
      if (found) users.set(definition, found);
      else isWhole = false;
      for (const user of found ?? []) reached.add(user);
    }
    return isWhole ? "untested" : "undecided";
  }

  const result: Untested = { untested: [], undecided: [] };
  for (const definition of changed.filter((each) => isProductFunction(view, each))) {
    const verdict = await verdictOn(definition);
    if (verdict !== "tested") result[verdict].push(definition);
  }
  return result;
}

function isProductFunction({ generated, tests }: View, definition: Definition): boolean {
  const { path } = definition;
  const isTest = isTestFile(path) || tests.holds({ path, enclosing: definition });
  return isCallable(definition) && !isNested(definition) && !isTest && !generated.has(path);
}

/** A match by name counts, since to call a function untested needs more proof than to rank a test. */
async function usersOf(view: View, definition: Definition): Promise<Definition[] | "test"> {
  const { graph, tests } = view;
  const isInTest = (site: CallSite): boolean => isTestFile(site.path) || tests.holds(site);
  const { linked, byName } = await graph.references(definition);
  const { indirect } = await graph.callers(definition);
  const uses = [...linked, ...byName].filter(({ kind }) => kind !== "import" && kind !== "export");
  const found: CallSite[] = [...uses, ...indirect.flatMap((each) => each.sites)];
  if (found.some(isInTest)) return "test";
  for (const route of await routesOfDefinition(view, definition)) found.push(...(await graph.clientsOf(route)));
  const sites: CallSite[] = [];
  for (const site of found) sites.push(await attributedToRoute(view, site));
  const atTopLevel = sites.filter(({ enclosing }) => !enclosing).map(({ path }) => path);
  if (sites.some(isInTest) || (await isLoadedByTest(view, atTopLevel))) return "test";
  const { owner } = definition;
  const runsWithOwner = owner !== undefined && (isCallable(owner) || isHook(definition));
  return [...new Set([...sites.flatMap(({ enclosing }) => enclosing ?? []), ...(runsWithOwner ? [owner] : [])])];
}

/** The top level of a file runs wherever that is imported. */
async function isLoadedByTest({ graph, tests }: View, paths: string[]): Promise<boolean> {
  const reached = new Set(paths);
  for (const path of reached) {
    if (tests.has(path)) return true;
    for (const importer of await graph.importers(path)) reached.add(importer);
  }
  return false;
}
