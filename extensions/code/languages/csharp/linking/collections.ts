/** What LINQ and the standard collections give, beyond what the tables of `library.ts` can say. */

import { words } from "../../../../text.ts";
import { invoke } from "../../../link/infer/calls.ts";
import { containerMethod, elementOf } from "../../../link/infer/containers.ts";
import { valuesOfShape } from "../../../link/infer/types.ts";
import {
  type Container,
  type Frame,
  type Lazy,
  lazyValues,
  UNKNOWN,
  type Use,
  union,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import { table } from "../../../link/library.ts";
import { library } from "../library.ts";

type Method = Extract<Value, { kind: "native" }>;
type Selection = (elements: Lazy, selected: Lazy, frame: Frame) => Values;

/** The type of the list that each of these makes of a collection's elements. */
const SEQUENCES = table({
  IEnumerable: `Append AsEnumerable AsParallel Concat DefaultIfEmpty Distinct DistinctBy Except Intersect Order OrderBy
    OrderByDescending Prepend Reverse Skip SkipLast SkipWhile Take TakeLast TakeWhile ThenBy ThenByDescending Union
    Where`,
  IEnumerator: "GetEnumerator",
  IQueryable: "AsQueryable",
  List: "ToList",
  "[]": "ToArray",
  HashSet: "ToHashSet",
  ImmutableArray: "ToImmutableArray",
  ImmutableList: "ToImmutableList",
});

/** What each of these makes of the elements, when it is given only a function that selects something from each. */
const SELECTIONS = new Map<string, Selection>([
  ["GroupBy", groupBy],
  ["SelectMany", selectMany],
  ["ToDictionary", toDictionary],
]);

const OTHER_MEMBERS = words("AddRange Cast Clear ContainsKey CopyTo IndexOf Keys OfType RemoveAt Values");

/** The properties that give what a task, an enumerator or another wrapper holds. */
const CONTENT_PROPERTIES = words("Current CurrentValue Object Result Value");

/** Entity Framework has an awaitable form of each method that runs a query. */
const withoutAsync = (name: string): string => name.replace(/Async$/, "");

export function isCollectionMember(name: string): boolean {
  const tables = [SEQUENCES, OTHER_MEMBERS, library.methods, library.callbacks];
  return tables.some((names) => names?.has(withoutAsync(name)));
}

export function collectionMember(collection: Container, name: string, use: Use, frame: Frame): Values | undefined {
  if (use !== "call") return property(collection, name, frame);
  const direct = method(collection, withoutAsync(name), frame);
  if (!direct || name === withoutAsync(name)) return direct && [direct];
  return [
    { ...direct, result: (args) => valuesOfShape("box", [lazyValues(() => direct.result(args))], frame, "Task") },
  ];
}

function property(
  { kind, items, labels = ["Key", "Value"] }: Container,
  name: string,
  frame: Frame,
): Values | undefined {
  if (kind === "tuple") return items.find((_, at) => name === labels[at] || name === `Item${at + 1}`)?.();
  if (kind !== "map") return CONTENT_PROPERTIES.has(name) ? items[0]?.() : undefined;
  if (name !== "Keys" && name !== "Values") return undefined;
  const [keys, values] = items;
  const held = name === "Keys" ? keys : values;
  return held && valuesOfShape("list", [held], frame, "ICollection");
}

function method(collection: Container, name: string, frame: Frame): Method | undefined {
  const { workspace } = frame;
  const elements = lazyValues(() => elementOf(collection, frame));
  // LINQ sees a map as a list of its pairs.
  const isQuery = collection.kind === "map" && library.callbacks?.get(name) === "visits";
  const subject: Container = isQuery ? { ...collection, kind: "list", items: [elements] } : collection;
  const [usual] = containerMethod(workspace, subject, name, "call");
  if (usual?.kind !== "native") return undefined;

  const sequence = SEQUENCES.get(name);
  if (sequence) return { ...usual, result: () => valuesOfShape("list", [elements], frame, sequence) };
  const selection = SELECTIONS.get(name);
  if (!selection) return usual;
  const result = ([selector, ...others]: Lazy[]): Values => {
    if (!selector || others.length > 0) return UNKNOWN;
    const selected = lazyValues(() => union(selector(), (each) => invoke(workspace, each)));
    return selection(elements, selected, frame);
  };
  return { ...usual, result };
}

function groupBy(elements: Lazy, _keys: Lazy, frame: Frame): Values {
  const group: Lazy = () => valuesOfShape("list", [elements], frame);
  return valuesOfShape("list", [group], frame);
}

function selectMany(_elements: Lazy, lists: Lazy, frame: Frame): Values {
  const flattened = lazyValues(() => union(lists(), (list) => elementOf(list, frame)));
  return valuesOfShape("list", [flattened], frame);
}

function toDictionary(elements: Lazy, keys: Lazy, frame: Frame): Values {
  return valuesOfShape("map", [keys, elements], frame, "Dictionary");
}
