/** What the standard library's functions do with what a collection, a flow or a box holds. */

import { words } from "../../../../text.ts";
import { invoke } from "../../../link/infer/calls.ts";
import { elementOf } from "../../../link/infer/containers.ts";
import type { Invocation } from "../../../link/infer/overloads.ts";
import {
  type Container,
  type Frame,
  foreignInstance,
  type Lazy,
  lazyValues,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import { table } from "../../../link/library.ts";
import { FUNCTION, FUNCTION_WITH_RECEIVER } from "../../jvm/keys.ts";

/** The methods, grouped by what they return. `resultOf` gives each group its meaning. */
export const COLLECTION_METHODS = table({
  element: `await elementAt find findLast first firstOrNull getOrNull getOrThrow last lastOrNull maxBy maxByOrNull maxOrNull
    minBy minByOrNull minOrNull next peek poll pop random receive reduce removeAt removeFirst removeFirstOrNull removeLast
    removeLastOrNull single singleOrNull`,
  value: "computeIfAbsent get getOrDefault getOrElse getOrPut getValue remove",
  same: `also catch conflate debounce distinct distinctBy distinctUntilChanged drop dropLast dropWhile filter filterIndexed
    filterKeys filterNot filterNotNull filterValues flowOn ifEmpty minus onCompletion onEach onEachIndexed onFailure onStart
    onSuccess orEmpty plus reversed shuffled sorted sortedBy sortedByDescending sortedWith subList take takeLast takeWhile
    toMap toMutableMap toSortedMap`,
  converted: `asFlow asIterable asList asReversed asSequence asSharedFlow asStateFlow collectAsState collectAsStateWithLifecycle
    iterator receiveAsFlow shareIn stateIn toList toMutableList toMutableSet toSet toSortedSet toTypedArray`,
  mapped: "map mapIndexed mapIndexedNotNull mapLatest mapNotNull mapTo",
  flattened: "flatMap flatMapConcat flatMapIndexed flatMapLatest flatMapMerge",
  result: "firstNotNullOf firstNotNullOfOrNull maxOf minOf sumOf",
  total: "fold foldIndexed",
  other: `all any associate associateBy associateWith collect collectLatest count filterIsInstance flatten forEach
    forEachIndexed groupBy indexOfFirst indexOfLast joinTo joinToString mapKeys mapValues none partition removeIf sortBy
    update withIndex zip`,
});

/** The type that each `converted` method returns, where overloads may differ by it. */
const CONVERTED_TYPES = table({
  List: "asList asReversed toList",
  MutableList: "toMutableList",
  Set: "toSet toSortedSet",
  MutableSet: "toMutableSet",
  Array: "toTypedArray",
  Sequence: "asSequence",
  Iterable: "asIterable",
});
/** The methods whose lambda does not receive an element. */
const WITHOUT_ELEMENT = words(
  "catch computeIfAbsent filterKeys getOrElse getOrPut ifEmpty onCompletion onFailure onStart",
);

export function container(kind: Container["kind"], name: string, items: Lazy[], { scope }: Frame): Values {
  return [{ kind, name, items, library: scope.file.rules.library }];
}

/** The type of a lambda. */
export function lambdaOf(parameters: Lazy[], receiver?: Lazy): Values {
  const all = receiver ? [...parameters, receiver] : parameters;
  const name = receiver ? FUNCTION_WITH_RECEIVER : FUNCTION;
  return [
    { kind: "native", name, arity: all.length, parameter: (at) => all[at]?.() ?? UNKNOWN, result: () => UNKNOWN },
  ];
}

/** What the last argument gives when it is called. */
export function resultOfLambda({ given, frame }: Invocation): Values {
  return union(given.args.at(-1)?.() ?? UNKNOWN, (each) => invoke(frame.workspace, each));
}

export function collectionMethod(collection: Container, name: string, invocation: Invocation): Value | undefined {
  if (!COLLECTION_METHODS.has(name)) return undefined;
  const element = lazyValues(() => elementOf(collection, invocation.frame));
  const parameter = (): Values => lambdaOf(lambdaParameters(collection, name, element, invocation));
  return { kind: "native", parameter, result: () => resultOf(collection, name, element, invocation) };
}

function lambdaParameters({ items }: Container, name: string, element: Lazy, { given }: Invocation): Lazy[] {
  if (WITHOUT_ELEMENT.has(name)) return name === "ifEmpty" || name === "getOrPut" ? [] : [() => UNKNOWN];
  if (name === "filterValues") return items.slice(1);
  const index = name.includes("Indexed") ? [() => foreignInstance("Int")] : [];
  const total = COLLECTION_METHODS.get(name) === "total" ? given.args.slice(0, 1) : [];
  return [...index, ...total, element, ...(name === "reduce" ? [element] : [])];
}

function resultOf(collection: Container, name: string, element: Lazy, invocation: Invocation): Values {
  const { frame, given } = invocation;
  const { kind, items } = collection;
  const [keys, values] = items;
  const unknown: Lazy = () => UNKNOWN;
  const mapped = lazyValues(() => resultOfLambda(invocation));
  const flat = (nested: Lazy): Lazy => lazyValues(() => union(nested(), (each) => elementOf(each, frame)));
  // A sequence or a flow stays one, and whatever else is transformed becomes a list.
  const derived = /Sequence|Flow/.exec(collection.name ?? "")?.[0] ?? (collection.name ? "List" : "");
  const listOf = (item: Lazy, type = derived): Values => container("list", type, [item], frame);
  const mapOf = (key: Lazy, value: Lazy): Values => container("map", "Map", [key, value], frame);

  const irregularResults: Record<string, Lazy> = {
    associateBy: () => mapOf(unknown, given.args.length === 1 ? element : mapped),
    associateWith: () => mapOf(element, mapped),
    filterIsInstance: () => listOf(given.types[0] ?? unknown),
    flatten: () => listOf(flat(element)),
    groupBy: () => (given.args.length === 1 ? mapOf(mapped, () => listOf(element)) : UNKNOWN),
    mapKeys: () => mapOf(mapped, values ?? unknown),
    mapValues: () => mapOf(keys ?? unknown, mapped),
    partition: () => container("tuple", "Pair", [() => listOf(element), () => listOf(element)], frame),
    withIndex: () => listOf(() => container("tuple", "IndexedValue", [() => foreignInstance("Int"), element], frame)),
  };
  switch (COLLECTION_METHODS.get(name)) {
    case "element":
      return element();
    case "value":
      return kind === "map" ? (values?.() ?? UNKNOWN) : element();
    case "same":
      return [{ ...collection, name: kind === "list" && derived !== "List" ? derived : "" }];
    case "converted":
      return listOf(element, CONVERTED_TYPES.get(name) ?? "");
    case "mapped":
      return kind === "box" ? [{ ...collection, items: [mapped] }] : listOf(mapped);
    case "flattened":
      return listOf(flat(mapped));
    case "result":
      return mapped();
    case "total":
      return kind === "box" ? mapped() : (given.args[0]?.() ?? UNKNOWN);
    default:
      return irregularResults[name]?.() ?? UNKNOWN;
  }
}

const TUPLE_ITEMS = new Map(Object.entries({ first: 0, key: 0, second: 1, value: 1, third: 2 }));

export function collectionProperty(collection: Container, name: string, frame: Frame): Values | undefined {
  const { kind, items } = collection;
  if (kind === "tuple") return items[TUPLE_ITEMS.get(name) ?? -1]?.();
  if (kind !== "map") return name === "value" ? items[0]?.() : undefined;
  const [keys, values] = items;
  switch (name) {
    case "keys":
      return keys && container("list", "Set", [keys], frame);
    case "values":
      return values && container("list", "Collection", [values], frame);
    case "entries":
      return container("list", "Set", [() => elementOf(collection, frame)], frame);
    default:
      return undefined;
  }
}
