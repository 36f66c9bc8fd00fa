/** The lines that depend directly on one definition. */

import { isHook } from "../../code/languages/index.ts";
import type { CallSite, Definition, Graph, Reference } from "../../code/link/model.ts";
import { isNested, isType } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { findMentions, isUse } from "../mentions.ts";
import type { Dependant } from "./reach.ts";

/** A name that is guessed at in more places than this says nothing about any of them. */
export const MAX_MATCHES_BY_NAME = 60;

/** Some lines that depend on a definition in the same way. */
export interface DirectDependants {
  sites: readonly CallSite[];
  how: Dependant["how"];
}

/** A subtype depends on its base wherever that is met. An override must only follow a method that is itself changed. */
export function inheritanceRelationFor(definition: Definition, steps: number): "subtypes" | "overrides" | undefined {
  if (isType(definition)) return "subtypes";
  return steps === 0 ? "overrides" : undefined;
}

export async function directDependantsOf({ graph }: View, on: Definition, steps: number) {
  const { linked: callers, indirect, byName } = await graph.callers(on);
  const references = await graph.references(on);
  const uses = references.linked.filter(({ kind }) => kind !== "import");
  const users = new Set(uses.map(({ path }) => path));
  const wanted = inheritanceRelationFor(on, steps);
  const inheritors = wanted ? await graph[wanted](on) : [];
  const linked: DirectDependants[] = [
    { sites: callers, how: "calls" },
    ...indirect.map(
      ({ via, sites }): DirectDependants => ({ sites, how: isType(via) ? "calls" : "calls through its base" }),
    ),
    { sites: inheritors.map(siteOf), how: wanted === "subtypes" ? "extends" : "overrides" },
    { sites: uses.filter(isOtherThanCall), how: "uses" },
    { sites: await usesThroughBases(graph, on), how: "calls through its base" },
    // An import beside a use tells nothing more.
    { sites: references.linked.filter(({ path }) => !users.has(path)), how: "imports" },
  ];
  return { linked, byName, usesByName: references.byName };
}

/** The uses of the properties that this one overrides or implements. */
async function usesThroughBases(graph: Graph, property: Definition): Promise<Reference[]> {
  if (property.kind !== "property") return [];
  const lineage = new Set([property]);
  const sites: Reference[][] = [];
  for (const each of lineage) {
    const overrides = (await graph.uses(each)).filter(({ site }) => site.kind === "override");
    for (const base of overrides.flatMap(({ targets }) => targets)) lineage.add(base);
    if (each !== property) sites.push((await graph.references(each)).linked);
  }
  return sites.flat().filter(({ kind }) => kind !== "override");
}

export function isOtherThanCall({ kind }: Reference): boolean {
  return kind !== "call";
}

function siteOf(inheritor: Definition): CallSite {
  return { name: inheritor.name, path: inheritor.path, line: inheritor.line, enclosing: inheritor };
}

export async function mentionsOf(view: View, definition: Definition): Promise<CallSite[]> {
  const { name } = definition;
  if (isHook(definition) || view.tests.has(definition.path) || isNested(definition)) return [];
  const paths = await view.texts.holding(name, view.signal, view.facts.keys(), MAX_MATCHES_BY_NAME + 1);
  const hits = paths.length > MAX_MATCHES_BY_NAME ? [] : await findMentions(view, name, { paths });
  return hits.filter(isUse).map(({ path, line }) => ({ name, path, line, enclosing: view.graph.at(path, line) }));
}
