/** Which of the definitions in some edited files are still there, which have moved or been renamed, and which are gone. */

import type { Definition } from "../../code/link/model.ts";
import type { Pace } from "../../workspace/pace.ts";
import { isNested, isType } from "../kinds.ts";
import type { Versions } from "./comparison.ts";

/** None of these definitions is part of the graph. */
export interface Removal {
  definition: Definition;
  /** What seems to have taken its place: the same under another name, or the same name in another file. */
  successor: Definition | undefined;
  /** What its owner has become. */
  holder: Definition | undefined;
}

export interface DefinitionPairing {
  /** What each earlier definition has become. */
  kept: Map<Definition, Definition>;
  /** Without what went together with its owner or its file. */
  removals: Removal[];
}

export async function pairDefinitions(
  versions: ReadonlyMap<string, Versions>,
  origins: ReadonlyMap<string, string>,
  isClassMethod: (definition: Definition) => boolean,
  pace: Pace,
): Promise<DefinitionPairing> {
  const moved = new Set(origins.values());
  const files = [...versions]
    .filter(([path]) => !moved.has(path))
    .map(([path, { before, after }]) => {
      const was = versions.get(origins.get(path) ?? path)?.before ?? before;
      return { path, before: was.definitions, after: after.definitions };
    });
  const present = new Map(files.map(({ path, after }) => [path, Map.groupBy(after, (each) => each.qualifiedName)]));
  const added = new AddedDefinitions(files.flatMap(({ before, after }) => unmatched(after, before)));

  const kept = new Map<Definition, Definition>();
  const removals: Removal[] = [];
  for (const { path, before, after } of files) {
    const anchors = new Map(unmatched(before, after).map(({ definition, anchor }) => [definition, anchor]));
    for (const definition of before.filter(isNamedByOwner)) {
      if (pace.due()) await pace.rest();
      const { owner, qualifiedName } = definition;
      const holder = owner && kept.get(owner);
      if (owner && !holder) continue;
      const place = holder?.path ?? path;
      const namesakes = present.get(place)?.get(holder ? memberName(definition, holder) : qualifiedName);
      const namesake = namesakes?.find((each) => isClassMethod(each) === isClassMethod(definition));
      const same = namesake && isOtherHalfOfPair(namesake, definition, { before, after }) ? undefined : namesake;
      const successor = same ?? added.successorOf({ definition, anchor: anchors.get(definition) }, place, holder);
      if (successor) kept.set(definition, successor);
      if (!same) removals.push({ definition, successor, holder });
    }
  }
  return { kept, removals };
}

/**
 * A definition that stands for what a file offered without defining it: the module itself, or a name that it passed on.
 */
export function placeholderDefinition(name: string, path: string): Definition {
  const place = { path, line: 1, startLine: 1, endLine: 1 };
  return { name, qualifiedName: name, kind: "module", ...place, signature: "", doc: "", owner: undefined };
}

export function isMember({ definition }: Removal): boolean {
  return definition.qualifiedName !== definition.name;
}

export function isRenamed({ definition, successor }: Removal): boolean {
  return successor !== undefined && successor.name !== definition.name;
}

/** The members of an object or a type that has no name count as its function's, and cannot be told from namesakes. */
function isNamedByOwner(definition: Definition): boolean {
  return !isNested(definition) || definition.kind === "function" || isType(definition);
}

/** A type and a value may share a name. When one of them is removed, the other must not be taken for it. */
function isOtherHalfOfPair(namesake: Definition, old: Definition, file: Record<keyof Versions, Definition[]>): boolean {
  if (old.owner || isType(namesake) === isType(old)) return false;
  const hasLike = (all: Definition[], model: Definition): boolean =>
    all.some((each) => each.qualifiedName === old.qualifiedName && isType(each) === isType(model));
  return hasLike(file.before, namesake) && !hasLike(file.after, old);
}

function memberName({ qualifiedName, name, owner }: Definition, holder: Definition): string {
  return qualifiedName === `${owner?.qualifiedName}.${name}` ? `${holder.qualifiedName}.${name}` : qualifiedName;
}

/** A definition that only one version of a file has, and the name of the last one before it that both have. */
interface Unmatched {
  definition: Definition;
  anchor: string | undefined;
}

function unmatched(all: Definition[], others: Definition[]): Unmatched[] {
  const known = new Set(others.map(({ qualifiedName }) => qualifiedName));
  const found = new Map<string, Unmatched>();
  let anchor: string | undefined;
  for (const definition of all) {
    const { qualifiedName } = definition;
    if (known.has(qualifiedName)) anchor = qualifiedName;
    else if (!found.has(qualifiedName)) found.set(qualifiedName, { definition, anchor });
  }
  return [...found.values()];
}

/** The definitions that are new in their files. */
class AddedDefinitions {
  readonly #byName: Map<string, Unmatched[]>;
  readonly #byPlace: Map<string, Unmatched[]>;

  constructor(added: Unmatched[]) {
    const placeOf = ({ definition: { path, owner }, anchor }: Unmatched) => `${path} ${owner?.qualifiedName} ${anchor}`;
    this.#byName = Map.groupBy(added, ({ definition }) => definition.qualifiedName);
    this.#byPlace = Map.groupBy(added, placeOf);
  }

  /** A renamed definition stands where it stood, and reads the same but for its name. */
  successorOf({ definition: old, anchor }: Unmatched, path: string, holder?: Definition): Definition | undefined {
    const moved = holder ? [] : (this.#byName.get(old.qualifiedName) ?? []);
    const inItsPlace = this.#byPlace.get(`${path} ${holder?.qualifiedName} ${anchor}`) ?? [];
    const alike = inItsPlace.filter(({ definition: { name, signature } }) => {
      return signature === old.signature.replace(old.name, () => name);
    });
    const onItsLine = alike.filter(({ definition }) => definition.line === old.line);
    const [only] = [moved, alike, onItsLine].find((candidates) => candidates.length === 1) ?? [];
    return only?.definition;
  }
}
