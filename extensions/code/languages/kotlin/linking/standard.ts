/** The standard functions that pass a value on: the scope functions, builders, and what runs a block. */

import { collectionBehind, lineage } from "../../../link/infer/bases.ts";
import { itemOf } from "../../../link/infer/containers.ts";
import type { Invocation } from "../../../link/infer/overloads.ts";
import {
  type Frame,
  foreignInstance,
  isScoped,
  type Lazy,
  lazyValues,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import { table } from "../../../link/library.ts";
import { collectionMethod, container, lambdaOf, resultOfLambda } from "./collections.ts";

const COLLECTIONS = table({
  List: "buildList emptyList listOf listOfNotNull",
  MutableList: "arrayListOf mutableListOf mutableStateListOf",
  Set: "buildSet emptySet setOf",
  MutableSet: "hashSetOf linkedSetOf mutableSetOf sortedSetOf",
  Array: "arrayOf arrayOfNulls emptyArray",
  Sequence: "emptySequence sequenceOf",
  Flow: "emptyFlow flowOf",
  MutableStateFlow: "MutableStateFlow",
  MutableState: "mutableStateOf",
  Map: "buildMap emptyMap mapOf",
  MutableMap: "hashMapOf linkedMapOf mutableMapOf",
});

const FUNCTIONS = table({
  /** Gives what its block does. */
  runs: "remember rememberSaveable run synchronized",
  /** Gives what its block does, and the block's receiver is a coroutine's scope. */
  suspends: "coroutineScope runBlocking runTest supervisorScope withContext withTimeout withTimeoutOrNull",
  /** Holds what its block gives. */
  defers: "async derivedStateOf lazy runCatching",
  /** Gives its first argument. */
  checks: "assertNotNull checkNotNull requireNotNull spy spyk",
  /** Gives a value of its type argument. */
  makes: "assertFailsWith assertIs assertThrows enumValueOf mock mockk",
  /** Holds such a value. */
  provides: "activityViewModels inject navArgs viewModels",
});

function native(result: Lazy, block: Values = UNKNOWN): Value {
  return { kind: "native", result, parameter: () => block };
}

/** A function that is called with no receiver. */
export function standardFunction(name: string, invocation: Invocation): Value | undefined {
  const { given, frame } = invocation;
  const [first = () => UNKNOWN] = given.args;
  const [type = () => UNKNOWN] = given.types;
  const result = lazyValues(() => resultOfLambda(invocation));
  const blockOn = (receiver: string): Values => lambdaOf([], () => foreignInstance(receiver));
  if (name === "with") return native(result, lambdaOf([], first));
  if (name === "buildString") return native(() => foreignInstance("String"), blockOn("StringBuilder"));
  if (COLLECTIONS.has(name)) {
    const collection = lazyValues(() => collectionMadeBy(name, invocation));
    return native(collection, name.startsWith("build") ? blockOn(`Mutable${COLLECTIONS.get(name)}`) : UNKNOWN);
  }
  if (/[vV]iewModel$/.test(name) && given.types.length > 0) return native(type);
  switch (FUNCTIONS.get(name)) {
    case "runs":
      return native(result, lambdaOf([]));
    case "suspends":
      return native(result, blockOn("CoroutineScope"));
    case "defers":
      return native(
        () => container("box", "", [result], frame),
        name === "async" ? blockOn("CoroutineScope") : lambdaOf([]),
      );
    case "checks":
      return native(first, lambdaOf([]));
    case "makes":
      return native(type);
    case "provides":
      return native(() => container("box", "Lazy", [type], frame));
    default:
      return undefined;
  }
}

/** The first few arguments of `listOf(…)` are enough to tell what it holds. */
const MAX_ITEMS = 8;

/** The nearest base that several workspace types share. */
function commonTypeOf(values: Values, { workspace }: Frame): Values {
  if (values.length < 2 || !values.every(isScoped)) return values;
  const [first = [], ...others] = values.map((each) => lineage(workspace, each));
  const shared = first.find(({ scope }) => others.every((bases) => bases.some((base) => base.scope === scope)));
  return shared ? [shared] : UNKNOWN;
}

function collectionMadeBy(name: string, { given, frame }: Invocation): Values {
  const type = COLLECTIONS.get(name) ?? "";
  const items = name.startsWith("build") ? [] : given.args.slice(0, MAX_ITEMS);
  const item = lazyValues(() => {
    if (items.length === 0) return UNKNOWN;
    const values = union(items, (each) => each());
    return commonTypeOf(values, frame);
  });
  const kind = type === "MutableState" ? "box" : "list";
  if (!type.endsWith("Map")) return container(kind, type, [given.types[0] ?? item], frame);
  const side = (at: number): Lazy =>
    given.types[at] ?? lazyValues(() => union(item(), (pair) => itemOf(frame.workspace, pair, at)));
  return container("map", type, [side(0), side(1)], frame);
}

/** A function that is called on a value, whether or not its type is known. */
export function standardMethod(receiver: Value, name: string, invocation: Invocation): Value | undefined {
  const { given, frame } = invocation;
  const self: Lazy = () => [receiver];
  const result = lazyValues(() => resultOfLambda(invocation));
  const takesBlock = given.args.length === 1;
  if (takesBlock && (name === "let" || name === "use")) return native(result, lambdaOf([self]));
  if (takesBlock && ["also", "takeIf", "takeUnless"].includes(name)) return native(self, lambdaOf([self]));
  if (takesBlock && name === "apply") return native(self, lambdaOf([], self));
  if (takesBlock && name === "run") return native(result, lambdaOf([], self));
  if (takesBlock && name === "to") return native(() => container("tuple", "Pair", [self, ...given.args], frame));
  if (name === "withLock") return native(result, lambdaOf([]));
  if (receiver.kind === "native" && name === "invoke") return receiver;
  const collection = isScoped(receiver) ? collectionBehind(frame.workspace, receiver) : receiver;
  return collection && "items" in collection ? collectionMethod(collection, name, invocation) : undefined;
}
