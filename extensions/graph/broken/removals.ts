/** Which of the definitions in some edited files are still there, which have moved or been renamed, and which are gone. */
import type { Definition } from "../../code/link/model.ts";
import type { Pace } from "../../workspace/pace.ts";
import { isCallable } from "../kinds.ts";
import type { Comparison, Versions } from "./comparison.ts";

/** None of these definitions is part of the graph. */
export interface Removal {
  definition: Definition;
  /** What seems to have taken its place: the same under another name, or the same name in another file. */
  successor: Definition | undefined;
  /** What its owner has become. */
  holder: Definition | undefined;
}

export interface Pairing {
  /** What each earlier definition has become. */
  kept: Map<Definition, Definition>;
  /** Without what went together with its owner or its file. */
  removals: Removal[];
}

export async function pairDefinitions(
  versions: ReadonlyMap<string, Versions>,
  gone: Comparison["gone"],
  pace: Pace,
): Promise<Pairing> {
  const gained = new Gains([...versions.values()].flatMap(({ before, after }) => lacking(after, before)));
  const { kept, removals }: Pairing = { kept: new Map(), removals: [] };
  const lookUps = new Map([...versions].map(([path, { after }]) => [path, byQualifiedName(after.definitions)]));
  for (const [path, { before }] of versions) {
    const home = gone.get(path) ?? path;
    for (const definition of before.definitions.filter(isReachable)) {
      if (pace.due()) await pace.rest();
      const { owner, name, qualifiedName } = definition;
      const holder = owner && kept.get(owner);
      if (owner && !holder) continue;
      const place = holder?.path ?? home;
      const same = lookUps.get(place)?.get(holder ? memberName(definition, holder) : qualifiedName);
      const successor = same ?? gained.successorOf(definition, place, holder);
      if (successor) kept.set(definition, successor);
      if (!same && name) removals.push({ definition, successor, holder });
    }
  }
  return { kept, removals };
}

/** For what a file offered without defining it: the module itself, or a name that it passed on. */
export function standIn(name: string, path: string): Definition {
  const place = { path, line: 1, startLine: 1, endLine: 1 };
  return { name, qualifiedName: name, kind: "module", ...place, signature: "", doc: "", owner: undefined };
}

export function isMember({ definition }: Removal): boolean {
  return definition.qualifiedName !== definition.name;
}

export function isRenamed({ definition, successor }: Removal): boolean {
  return successor !== undefined && successor.name !== definition.name;
}

/** Nothing outside a function can use what is defined inside it. */
function isReachable({ owner }: Definition): boolean {
  return !owner || (!isCallable(owner) && isReachable(owner));
}

function memberName({ qualifiedName, name, owner }: Definition, holder: Definition): string {
  return qualifiedName === `${owner?.qualifiedName}.${name}` ? `${holder.qualifiedName}.${name}` : qualifiedName;
}

/** Of overloads, the first. */
function byQualifiedName(definitions: Definition[]): Map<string, Definition> {
  return new Map(definitions.toReversed().map((each) => [each.qualifiedName, each]));
}

function lacking(all: Versions["after"], other: Versions["before"]): Definition[] {
  const known = byQualifiedName(other.definitions);
  return [...byQualifiedName(all.definitions).values()].filter(({ qualifiedName }) => !known.has(qualifiedName));
}

/** The definitions that are new in their files. */
class Gains {
  readonly #byName: Map<string, Definition[]>;
  readonly #byPlace: Map<string, Definition[]>;

  constructor(gained: Definition[]) {
    this.#byName = Map.groupBy(gained, ({ qualifiedName }) => qualifiedName);
    this.#byPlace = Map.groupBy(gained, ({ path, owner }) => `${path} ${owner?.qualifiedName}`);
  }

  successorOf(old: Definition, path: string, holder: Definition | undefined): Definition | undefined {
    const moved = holder ? [] : (this.#byName.get(old.qualifiedName) ?? []);
    const beside = this.#byPlace.get(`${path} ${holder?.qualifiedName}`) ?? [];
    const alike = beside.filter(({ name, signature }) => signature === old.signature.replace(old.name, () => name));
    const inItsPlace = alike.filter(({ line }) => line === old.line);
    return [moved, alike, inItsPlace].find((candidates) => candidates.length === 1)?.[0];
  }
}
