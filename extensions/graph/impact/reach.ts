import type { CallSite, Definition, Relation } from "../../code/link/model.ts";
import type { Route } from "../../code/routes/model.ts";
import { Pace } from "../../workspace/pace.ts";
import { isCallable, isTestFile } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { attributedToRoute, routeAsDefinition, routesBehind, routesOfDefinition } from "../routes/definitions.ts";
import { matchRemark } from "../routes/rows.ts";
import {
  type DirectDependants,
  directDependantsOf,
  inheritanceRelationFor,
  isOtherThanCall,
  MAX_MATCHES_BY_NAME,
  mentionsOf,
} from "./dependants.ts";

/** Keeps the answer quick where one function leads to most of a large repository. */
const MAX_FOLLOWED = 300;
const MAX_WORD_SEARCHES = 20;
const GUESS_STEPS = 2;

export interface Dependant {
  site: CallSite;
  /** What it depends on. */
  on: Definition;
  how:
    | "calls"
    | "uses"
    | "imports"
    | "calls through its base"
    | "sends"
    | "may send"
    | "extends"
    | "overrides"
    | "may call"
    | "may use"
    | "mentions";
  /** For a request, how it was matched. */
  remark?: string;
  /** From the change. A guess counts as two. */
  steps: number;
  /** Whether every step so far is linked. */
  certain: boolean;
}

export interface ImpactReach {
  /** Nearest first, each line once. */
  dependants: Dependant[];
  /** Those whose handler is reached by links alone, nearest first. */
  routes: Set<Route>;
  /** Set if it met a limit: the number of steps up to which nothing is missing. */
  wholeUpTo: number | undefined;
}

interface Visit {
  definition: Definition;
  certain: boolean;
}

export async function impactReachOf(view: View, changed: Definition[], broken: Dependant[]): Promise<ImpactReach> {
  return new DependantWalk(view).from(changed, broken);
}

class DependantWalk {
  readonly #view: View;
  readonly #pace: Pace;
  /** By the number of steps from the change. */
  readonly #waiting: (Visit[] | undefined)[] = [];
  /** Whether each was reached for certain. */
  readonly #followed = new Map<Definition, boolean>();
  /** By path and line. */
  readonly #found = new Map<string, Map<number, Dependant>>();
  readonly #inOrder = new Set<Dependant>();
  readonly #guessed = new Set<readonly CallSite[]>();
  readonly #routes = new Set<Route>();
  #searches = 0;
  #wholeUpTo: number | undefined;

  constructor(view: View) {
    this.#view = view;
    this.#pace = new Pace(view.signal);
  }

  async from(changed: Definition[], broken: Dependant[]): Promise<ImpactReach> {
    for (const definition of changed) this.#visit(definition, 0, true);
    for (const dependant of broken) await this.#add(dependant);
    await this.#followAll();
    return {
      dependants: [...this.#inOrder].sort((a, b) => a.steps - b.steps),
      routes: this.#routes,
      wholeUpTo: this.#wholeUpTo,
    };
  }

  async #followAll(): Promise<void> {
    for (const [steps, visits = []] of this.#waiting.entries()) {
      for (const { definition, certain } of visits) {
        const wasCertain = this.#followed.get(definition);
        // What was reached by a guess is followed again once it is reached by links.
        const isUpgrade = certain && wasCertain === false;
        if (wasCertain !== undefined && !isUpgrade) continue;
        if (this.#followed.size >= MAX_FOLLOWED) {
          this.#wholeUpTo ??= steps;
          return;
        }
        if (this.#pace.due()) await this.#pace.rest();
        this.#followed.set(definition, certain);
        if (this.#isWithinBudget(definition, steps)) await this.#follow(definition, steps, certain);
        else if (certain) this.#wholeUpTo ??= steps;
      }
    }
  }

  #isWithinBudget(definition: Definition, steps: number): boolean {
    const { workBudget } = this.#view;
    const inheritance = inheritanceRelationFor(definition, steps);
    const relations: Relation[] = inheritance ? ["callers", "references", inheritance] : ["callers", "references"];
    return steps === 0 ? workBudget.mayLink(definition, relations) : workBudget.mayFollow(definition, relations);
  }

  async #follow(on: Definition, steps: number, certain: boolean): Promise<void> {
    const routes = await routesOfDefinition(this.#view, on);
    for (const route of routes) await this.#followRoute(route, steps, certain);
    if (routesBehind(on)) return;

    const { linked, byName, usesByName } = await directDependantsOf(this.#view, on, steps);
    await this.#addAll(linked, { on, steps: steps + 1, certain });

    // What nothing uses is run some other way: as a fixture, an operator or a framework's hook.
    const isUncalled = routes.length === 0 && linked.every(({ sites, how }) => sites.length === 0 || how === "imports");
    const { owner } = on;
    if (owner && isCallable(owner)) this.#visit(owner, steps, certain);
    else if (owner && isUncalled) this.#visit(owner, steps + GUESS_STEPS, false);

    const maySearch = isUncalled && this.#searches++ < MAX_WORD_SEARCHES && this.#view.workBudget.maySearch;
    const mentions = maySearch ? await mentionsOf(this.#view, on) : [];
    if (steps > 0 && usesByName.length + mentions.length > MAX_MATCHES_BY_NAME) return;
    const guesses: DirectDependants[] = [
      { sites: this.#unlessGuessed(byName), how: "may call" },
      { sites: this.#unlessGuessed(usesByName).filter(isOtherThanCall), how: "may use" },
      { sites: mentions, how: "mentions" },
    ];
    await this.#addAll(guesses, { on, steps: steps + GUESS_STEPS, certain: false });
  }

  async #followRoute(route: Route, steps: number, certain: boolean): Promise<void> {
    if (certain) this.#routes.add(route);
    for (const site of await this.#view.graph.clientsOf(route)) {
      if (this.#pace.due()) await this.#pace.rest();
      const request = { site, on: routeAsDefinition(route), remark: matchRemark(site) };
      // The callers of code that serves many URLs mostly mean the others, so they are not followed.
      if (site.subclass || site.isComputed) this.#record({ ...request, how: "may send", steps: steps + 1, certain });
      else await this.#add({ ...request, how: "sends", steps: steps + 1, certain });
    }
  }

  /** Namesakes have the same matches by name, and there may be a hundred thousand. */
  #unlessGuessed<Site extends CallSite>(sites: readonly Site[]): readonly Site[] {
    if (this.#guessed.has(sites)) return [];
    this.#guessed.add(sites);
    return sites;
  }

  async #addAll(groups: DirectDependants[], { on, steps, certain }: Omit<Dependant, "site" | "how">): Promise<void> {
    for (const { sites, how } of groups) {
      for (const site of sites) {
        if (this.#pace.due()) await this.#pace.rest();
        await this.#add({ site, how, on, steps, certain });
      }
    }
  }

  async #add(found: Dependant): Promise<void> {
    const { steps, certain, how } = found;
    const site = certain && !isTestFile(found.site.path) ? await attributedToRoute(this.#view, found.site) : found.site;
    this.#record({ ...found, site });
    if (site.enclosing && !this.#view.tests.has(site.path) && how !== "overrides")
      this.#visit(site.enclosing, steps, certain);
  }

  #record(dependant: Dependant): void {
    const { site, certain } = dependant;
    const inFile = this.#found.get(site.path) ?? new Map<number, Dependant>();
    const known = inFile.get(site.line);
    if (known && (known.certain || !certain)) return;
    if (known) this.#inOrder.delete(known);
    this.#inOrder.add(dependant);
    this.#found.set(site.path, inFile.set(site.line, dependant));
  }

  #visit(definition: Definition, steps: number, certain: boolean): void {
    this.#waiting[steps] ??= [];
    this.#waiting[steps].push({ definition, certain });
  }
}
