/** The members of what has no name: the object that a function returns, the inline type of its parameter, a schema. */

import type { Definition, ResolvedUse } from "../../code/link/model.ts";
import { isParsed, usesOrCalls } from "../../code/read/facts.ts";
import { displayPath, type View } from "../live/view.ts";
import type { Break } from "./broken.ts";
import type { Versions } from "./comparison.ts";
import { placeholderDefinition, type Removal } from "./removals.ts";

export interface LostKey {
  name: string;
  path: string;
  /** The qualified name that the definition around it has now, or "". */
  owner: string;
  /** Whether its file has no other member of that name. */
  wasLast: boolean;
}

/**
 * The keys that the edits removed, without those that went with the definition around them, or that are among the
 * `removals`.
 */
export function lostKeys(
  versions: ReadonlyMap<string, Versions>,
  kept: ReadonlyMap<Definition, Definition>,
  removals: Removal[],
): LostKey[] {
  const removed = new Set(removals.map(({ definition: { path, name } }) => `${path} ${name}`));
  return [...versions].flatMap(([home, { before }]) => {
    const owners = new Map(before.definitions.map((each) => [each.qualifiedName, kept.get(each)]));
    const fields = before.definitions.filter(({ owner }) => owner?.kind === "variable" || owner?.kind === "field");
    const defined = new Set(fields.map(({ name }) => name));
    return [...before.keys].flatMap(([former, names]) => {
      const place = former ? owners.get(former) : { path: home, qualifiedName: "" };
      const after = place && versions.get(place.path)?.after;
      if (!place || !after?.names.size) return [];
      const { path, qualifiedName: owner } = place;
      const isAccountedFor = (name: string): boolean => removed.has(`${home} ${name}`) || (!owner && defined.has(name));
      const isLeft = (name: string): boolean =>
        [...after.keys.values()].some((keys) => keys.has(name)) ||
        after.definitions.some((each) => each.name === name && each.kind === "field");
      return [...names]
        .filter((name) => !after.keys.get(owner)?.has(name) && !isAccountedFor(name))
        .map((name) => ({ name, path, owner, wasLast: !isLeft(name) }));
    });
  });
}

/**
 * The uses of keys that are gone. Only the files that can name the owner are searched, since keys have the most common
 * names.
 */
export async function usesOfLostKeys(view: View, keys: LostKey[]): Promise<Break[]> {
  const breaks: Break[][] = [];
  for (const [path, inFile] of Map.groupBy(keys, (key) => key.path)) {
    const users = await filesThatSee(view, path);
    for (const key of inFile) {
      const uses: ResolvedUse[][] = [];
      for (const user of users) {
        if (mayUse(view, user, key.name)) uses.push(await view.graph.usesIn(user, key.name));
      }
      breaks.push(breaksAmong(view, key, uses.flat()));
    }
  }
  return breaks.flat();
}

function breaksAmong(view: View, { name, path, owner, wasLast }: LostKey, uses: ResolvedUse[]): Break[] {
  const literalOf = ({ missing }: ResolvedUse) =>
    missing?.literals.find((it) => it.path === path && it.owner === owner);
  const isAssigned = uses.some((use) => use.site.kind === "write" && literalOf(use));
  const alike = {
    cause: `${owner || displayPath(view, path)} no longer has the key ${name}`,
    on: placeholderDefinition(name, path),
  };
  return uses.flatMap((use) => {
    const { site, targets, isOpen, missing } = use;
    const literal = literalOf(use);
    if (literal) return { ...site, ...alike, isCertain: !literal.isOpen && !isAssigned };
    const isOfUnknownType = isOpen && !missing && targets.length === 0 && site.kind !== "key";
    return wasLast && isOfUnknownType ? { ...site, ...alike, isCertain: false } : [];
  });
}

/** The file itself and its importers, also by way of files that pass names on. */
async function filesThatSee({ graph }: View, path: string): Promise<Set<string>> {
  const found = new Set([path]);
  for (const each of found) {
    const passesOn = each === path || graph.inFile(each).length === 0 || graph.hasStarImport(each);
    for (const importer of passesOn ? await graph.importers(each) : []) found.add(importer);
  }
  return found;
}

function mayUse({ facts }: View, path: string, name: string): boolean {
  const known = facts.get(path);
  return isParsed(known) && usesOrCalls(known, name);
}
