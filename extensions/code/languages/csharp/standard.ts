/** What LINQ, the standard collections and the library's generic methods give, beyond what the tables of `library.ts` can say. */
import { bare, type Call, type Scope } from "../../link/code.ts";
import { invoke, type Prepared } from "../../link/infer/calls.ts";
import { containerMethod, elementOf } from "../../link/infer/containers.ts";
import { basesOf, instanceOf, lineage } from "../../link/infer/members.ts";
import { libraryName } from "../../link/infer/parameters.ts";
import { shaped } from "../../link/infer/types.ts";
import {
  type Container,
  type Frame,
  foreignInstance,
  isScoped,
  type Lazy,
  lazy,
  OPAQUE,
  UNKNOWN,
  type Use,
  union,
  type Value,
  type Values,
} from "../../link/infer/values.ts";
import { table, words } from "../../link/library.ts";

/** The type of the list that each of these makes of a collection's elements. */
const SEQUENCES = table({
  IEnumerable: `Append AsEnumerable AsParallel Concat DefaultIfEmpty Distinct DistinctBy Except Intersect Order OrderBy
    OrderByDescending Prepend Reverse Skip SkipLast SkipWhile Take TakeLast TakeWhile ThenBy ThenByDescending Union Where`,
  IEnumerator: "GetEnumerator",
  IQueryable: "AsQueryable",
  List: "ToList",
  "[]": "ToArray",
  HashSet: "ToHashSet",
  ImmutableArray: "ToImmutableArray",
  ImmutableList: "ToImmutableList",
});

/** What a method makes of its one type argument. */
const GENERIC_RESULTS = table({
  instance: `AddComponent CreateInstance Deserialize DeserializeObject For Get GetComponent GetCustomAttribute GetRequiredService
    GetService IsAssignableFrom IsType Map Of Resolve Throws`,
  list: "Cast Empty GetCustomAttributes GetServices OfType Set",
  box: "DeserializeAsync GetFromJsonAsync ReadFromJsonAsync ThrowsAsync",
});

/** Where a pair or a tuple keeps each of these. */
const POSITIONS: Record<string, number> = { Key: 0, Value: 1, Item1: 0, Item2: 1, Item3: 2, Item4: 3 };
const CONTENTS = words("Current CurrentValue Object Result Value");
const FACTORIES = words("Parse ParseExact");
const CONSTANTS = words("Empty MaxValue MinValue NaN NegativeInfinity None Now PositiveInfinity Today UtcNow Zero");

const returning = (result: (args: Lazy[]) => Values): Value => ({ kind: "native", result });

/** The standard collection that a value is, or that its type extends or implements. */
export function collectionIn(value: Value, { workspace }: Frame): Container | undefined {
  if (value.kind !== "instance") return "items" in value ? value : undefined;
  const collections = lineage(workspace, value)
    .flatMap((type) => basesOf(workspace, type))
    .filter((base) => "items" in base);
  return collections.find(({ items }) => items.length > 0);
}

export function collectionMember(collection: Container, name: string, use: Use, frame: Frame): Values | undefined {
  return use === "call" ? collectionMethod(collection, name, frame) : collectionProperty(collection, name, frame);
}

function collectionProperty({ kind, items }: Container, name: string, frame: Frame): Values | undefined {
  if (kind === "tuple") return Object.hasOwn(POSITIONS, name) ? items[POSITIONS[name] ?? 0]?.() : undefined;
  if (kind !== "map") return CONTENTS.has(name) ? items[0]?.() : undefined;
  const held = items[["Keys", "Values"].indexOf(name)];
  return held && shaped("list", [held], frame, "ICollection");
}

function collectionMethod(collection: Container, name: string, frame: Frame): Values {
  const { workspace } = frame;
  const { methods, callbacks } = collection.library;
  const elements = lazy(() => elementOf(collection, frame));
  // LINQ sees a map as a list of its pairs.
  const isQuery = collection.kind === "map" && callbacks?.get(name) === "visits";
  const subject: Container = isQuery ? { ...collection, kind: "list", items: [elements] } : collection;
  const [usual] = containerMethod(workspace, subject, name, "call");
  if (usual?.kind !== "native") return UNKNOWN;

  const sequence = SEQUENCES.get(name);
  if (sequence) return [{ ...usual, result: () => shaped("list", [elements], frame, sequence) }];
  if (name === "SelectMany") {
    const flattened = ([selector]: Lazy[]): Values =>
      union(
        union(selector?.() ?? UNKNOWN, (each) => invoke(workspace, each)),
        (list) => elementOf(list, frame),
      );
    return [
      {
        ...usual,
        result: (args) => (args.length === 1 ? shaped("list", [lazy(() => flattened(args))], frame) : UNKNOWN),
      },
    ];
  }
  // Entity Framework has an awaitable twin of each method that runs a query.
  const twin = name.replace(/Async$/, "");
  const [direct] =
    twin !== name && (SEQUENCES.has(twin) || methods?.has(twin)) ? collectionMethod(collection, twin, frame) : [];
  if (direct?.kind !== "native") return [usual];
  return [{ ...usual, result: (args) => shaped("box", [lazy(() => direct.result(args))], frame, "Task") }];
}

/** `DateTime.Now`, `int.Parse(…)` and `nullable.Value` have the type that stands before the dot. */
export function structMember(receiver: Value, name: string, use: Use, frame: Frame): Values | undefined {
  const { finalTypes } = frame.scope.file.rules.library;
  const underlying = underlyingOf(receiver);
  if (underlying && use === "value" && name === "Value") return underlying;
  if (underlying && use === "call" && name === "GetValueOrDefault") return [returning(() => underlying)];
  if (receiver.kind !== "foreign" || receiver.what !== "name" || !finalTypes?.has(receiver.name)) return undefined;
  const instance = foreignInstance(receiver.name);
  if (use === "value") return CONSTANTS.has(name) ? instance : undefined;
  return FACTORIES.has(name) || (receiver.name === "string" && /^(?:Concat|Format|Join)$/.test(name))
    ? [returning(() => instance)]
    : undefined;
}

/** What the value holds, if it may be a nullable struct. */
function underlyingOf(value: Value): Values | undefined {
  const name = libraryName(value);
  if (name.endsWith("?")) return foreignInstance(name.slice(0, -1));
  return isOwnStruct(value) ? [value] : undefined;
}

export function isOwnStruct(value: Value): boolean {
  return value.kind === "instance" && ["enum", "struct"].includes(value.scope.definition?.kind ?? "");
}

/** Of a library's method, such as `services.GetRequiredService<T>()`. */
export function libraryResult(call: Call, { given, frame }: Prepared): Values | undefined {
  const reference = bare(call.callee);
  const isOnTask = Array.isArray(reference) && reference[0] === "." && reference[1] === "Task";
  if (isOnTask && call.name === "FromResult") return shaped("box", given.args, frame, "Task");
  const [type, ...others] = given.types;
  const role = GENERIC_RESULTS.get(call.name);
  if (!type || others.length > 0 || !role) return undefined;
  return role === "instance" ? type() : shaped(role, [type], frame);
}

/** What a name before a dot stands for, when the workspace has no type of that name and nothing binds it. */
export function unboundReceiver(name: string, frame: Frame): Values {
  const { workspace } = frame;
  let mayBeInherited = false;
  for (let scope: Scope | undefined = frame.scope; scope; scope = scope.parent) {
    if (scope.row.kind !== "class") continue;
    const types = lineage(workspace, instanceOf(scope));
    const bases = types
      .flatMap((type) => basesOf(workspace, type))
      .filter((base) => !isScoped(base) && !isInterface(base));
    // A generated part, or a base that is given one of our types, may have a member of one of our types.
    const isPartial = types.some((type) => type.scope.row.traits?.includes("partial"));
    if (isPartial || bases.some((base) => base.kind !== "foreign" || base.isGeneric)) return UNKNOWN;
    mayBeInherited ||= bases.length > 0;
  }
  return mayBeInherited ? OPAQUE : [{ kind: "foreign", what: "name", name }];
}

export function isInterface(libraryType: Value): boolean {
  return /^I\p{Lu}\p{Ll}/u.test(libraryName(libraryType));
}
