/** Definitions that an older version of some files had, and the calls that still expect them. */

import type { CallSite, Definition } from "../../code/link/model.ts";
import { type FileFacts, failedToParse } from "../../code/read/facts.ts";
import { apartFrom, isCallable } from "../kinds.ts";
import type { View } from "../live/view.ts";

export interface Removal {
  /** As it was. It is no part of the graph. */
  definition: Definition;
  /** What seems to have taken its place: the same under another name, or the same name in another file. */
  successor: Definition | undefined;
  /** False if the answer had no work left to look for its calls. */
  isFollowed: boolean;
  /** Calls that went to it and now go nowhere. */
  callers: CallSite[];
  /** Other calls of its name that go nowhere. */
  byName: CallSite[];
  /** The files that imported its file, if that is gone too. */
  importers: string[];
}

/** Those of `before` that `after` lacks. Nothing outside a function can call what is defined inside it. */
export function lostFrom(before: Definition[], after: Definition[]): Definition[] {
  const names = new Set(after.map(({ qualifiedName }) => qualifiedName));
  return before.filter(({ qualifiedName, owner }) => !names.has(qualifiedName) && !(owner && isCallable(owner)));
}

export async function findRemovals(view: View, older: ReadonlyMap<string, FileFacts>): Promise<Removal[]> {
  const { graph, facts, pending, generated } = view;
  const gained: Definition[] = [];
  const losing = new Map<string, FileFacts>();
  for (const [path, old] of older) {
    const now = facts.get(path);
    // A file that cannot be read just now has not lost its definitions.
    if (pending.has(path) || (now && failedToParse(now))) continue;
    const [before, after] = [graph.outline(path, old), graph.inFile(path)];
    gained.push(...lostFrom(after, before));
    if (lostFrom(before, after).length > 0) losing.set(path, old);
  }

  const removals: Removal[] = [];
  for (const { definition, sites, importers } of await formerCallers(view, losing)) {
    const successor = successorOf(definition, gained);
    if (!sites) {
      removals.push({ definition, successor, isFollowed: false, callers: [], byName: [], importers });
      continue;
    }
    const { name } = definition;
    const broken = await brokenAmong(view, sites, name);
    const unlinked = await graph.unlinked(name);
    // Lines in a file that was put back are the old ones, so there the present calls of that name stand in.
    const rewound = new Set(sites.map((site) => site.path).filter((each) => losing.has(each)));
    const callers = [
      ...broken.filter((site) => !rewound.has(site.path)),
      ...unlinked.filter((site) => rewound.has(site.path)),
    ];
    const byName = generated.last(apartFrom(unlinked, callers));
    removals.push({ definition, successor, isFollowed: true, callers: generated.last(callers), byName, importers });
  }
  const isGenerated = ({ definition }: Removal): number => Number(generated.has(definition.path));
  return removals.sort((a, b) => isGenerated(a) - isGenerated(b));
}

/** Those of the sites that now reach no definition of this name. */
async function brokenAmong({ graph }: View, sites: CallSite[], name: string): Promise<CallSite[]> {
  const stillLinked: CallSite[] = [];
  for (const [path, inFile] of Map.groupBy(sites, (site) => site.path)) {
    for (const written of new Set([name, ...inFile.map((site) => site.name)])) {
      for (const { site, targets } of await graph.calls(path, written)) {
        if (targets.some((target) => target.name === name)) stillLinked.push(site);
      }
    }
  }
  return apartFrom(sites, stillLinked);
}

/** Puts the old files back for a moment, so that the linker itself says which calls went to what is gone. */
async function formerCallers({ graph, facts, effort, signal }: View, losing: ReadonlyMap<string, FileFacts>) {
  const present = new Map([...losing.keys()].map((path) => [path, graph.inFile(path)]));
  const found: { definition: Definition; sites: CallSite[] | undefined; importers: string[] }[] = [];
  try {
    for (const [path, old] of losing) graph.set(path, old);
    for (const [path, after] of present) {
      const importers = facts.has(path) ? [] : await graph.importers(path);
      for (const definition of lostFrom(graph.inFile(path), after)) {
        signal.throwIfAborted();
        const callers = effort.mayLink(definition, ["callers"]) ? await graph.callers(definition) : undefined;
        found.push({ definition, sites: callers?.linked, importers });
      }
    }
  } finally {
    for (const path of losing.keys()) {
      const now = facts.get(path);
      if (now) graph.set(path, now);
      else graph.delete(path);
    }
  }
  return found;
}

function successorOf(old: Definition, gained: Definition[]): Definition | undefined {
  const renamed = gained.filter(
    ({ path, owner, name, signature }) =>
      path === old.path &&
      owner?.qualifiedName === old.owner?.qualifiedName &&
      signature === old.signature.replace(old.name, () => name),
  );
  const moved = gained.filter(({ qualifiedName }) => qualifiedName === old.qualifiedName);
  return [moved, renamed].find((candidates) => candidates.length === 1)?.[0];
}
