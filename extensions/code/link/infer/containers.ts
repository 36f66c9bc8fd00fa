/** What the standard libraries' collections do with their contents. The languages agree enough for one table. */
import { words } from "../rules.ts";
import type { Workspace } from "../workspace.ts";
import { invoke } from "./calls.ts";
import { callMethod, valuesOf } from "./evaluate.ts";
import { bounded } from "./limits.ts";
import { findMember } from "./members.ts";
import { shaped, typeOf } from "./types.ts";
import {
  type Container,
  type Frame,
  frameOf,
  isKnown,
  type Lazy,
  lazy,
  OPAQUE,
  UNKNOWN,
  type Use,
  union,
  type Value,
  type Values,
} from "./values.ts";

const GIVES_CONTENT = words(`
  at deref element expect find findLast get getFirst getLast getOrDefault get_nowait next orElse orElseGet orElseThrow peek
  poll pop popleft remove result setdefault shift unwrap unwrap_or unwrap_or_default unwrap_or_else first last get_mut
`);
const GIVES_SAME = words(`
  as_deref as_mut as_ref catch clone cloned collect concat copied copy distinct filter finally findFirst into_iter iter
  iter_mut iterator limit map_err ok ok_or ok_or_else rev reverse skip slice sort sorted splice stream take toList
  toReversed toSorted
`);
const VISITS_CONTENT = words(`
  all allMatch and_then any anyMatch every filter filter_map find findIndex findLast flatMap flat_map forEach for_each
  ifPresent map some sort then toSorted
`);

const listOf = (item: Lazy): Values => [{ kind: "list", items: [item] }];
const pairsOf = (...items: Lazy[]): Values => listOf(() => [{ kind: "tuple", items }]);

function contentOf({ kind, items }: Container): Values {
  const held = kind === "tuple" ? items : kind === "map" ? items.slice(1, 2) : items.slice(0, 1);
  // After `items = list(items)` in a loop, a collection's content is its own.
  return held.length > 0 ? bounded(UNKNOWN, () => union(held, (item) => item())) : UNKNOWN;
}

export function containerMethod(workspace: Workspace, container: Container, name: string, use: Use): Values {
  const content = (): Values => contentOf(container);
  // A TypeScript record is a map whose keys are written as members.
  if (use !== "call") return container.kind === "map" && name !== "size" ? content() : UNKNOWN;
  const result = ([callback]: Lazy[]): Values => {
    if (GIVES_CONTENT.has(name)) return content();
    if (GIVES_SAME.has(name)) return [container];
    if (name === "values") return listOf(content);
    if (container.kind === "map" && (name === "items" || name === "entries")) return pairsOf(...container.items);
    if (name === "enumerate" || name === "entries") return pairsOf(() => OPAQUE, content);
    if (!callback || (name !== "map" && name !== "then")) return UNKNOWN;
    const mapped = lazy(() => union(callback(), (each) => invoke(workspace, each)));
    return [{ kind: container.kind === "box" ? "box" : "list", items: [mapped] }];
  };
  const visitor: Value = {
    kind: "native",
    parameter: (index) => (index === 0 || /sort/i.test(name) ? content() : UNKNOWN),
    result: () => UNKNOWN,
  };
  return [
    { kind: "native", result, parameter: (index) => (index === 0 && VISITS_CONTENT.has(name) ? [visitor] : UNKNOWN) },
  ];
}

/** The result of a function of the standard library that makes or passes on a collection. */
export function standardCall(name: string, args: Lazy[], types: Lazy[], frame: Frame): Values | undefined {
  const [first = () => UNKNOWN] = args;
  const element = lazy(() => union(first(), (value) => elementOf(value, frame)));
  if (name === "enumerate") return pairsOf(() => OPAQUE, element);
  if (name === "next") return element();
  if (name === "from") return listOf(element);
  if (name === "values") return listOf(() => union(first(), (value) => indexed(frame.workspace, value)));
  const shape = frame.scope.file.rules.shapes.get(name);
  if (shape === "same") return first();
  if (shape === "list" || shape === "tuple") return listOf(types[0] ?? element);
  if (shape === "box") return shaped(shape, types.length > 0 ? types : args, frame);
  return shape === "map" ? shaped(shape, types, frame) : undefined;
}

/** What a loop over the value gives. */
export function elementOf(value: Value, frame: Frame): Values {
  if (value.kind === "map") {
    return frame.scope.file.rules.iteratesKeys ? (value.items[0]?.() ?? UNKNOWN) : [{ ...value, kind: "tuple" }];
  }
  if ("items" in value) return contentOf(value);
  if (value.kind !== "instance") return UNKNOWN;
  return union(callMethod(frame.workspace, [value], "__iter__", "__aiter__", "iterator"), (iterator) =>
    "items" in iterator ? contentOf(iterator) : callMethod(frame.workspace, [iterator], "__next__", "next"),
  );
}

/** What `value[key]` gives. */
export function indexed(workspace: Workspace, value: Value): Values {
  if ("items" in value) return contentOf(value);
  if (value.kind !== "instance") return UNKNOWN;
  const { returns: underlying } = value.scope.row;
  if (underlying !== undefined)
    return bounded(UNKNOWN, () =>
      union(typeOf(underlying, frameOf(workspace, value.scope)), (each) => indexed(workspace, each)),
    );
  const declared = union(findMember(workspace, value, "[]", "value"), (each) => valuesOf(workspace, each, "value"));
  return isKnown(declared) ? declared : callMethod(workspace, [value], "__getitem__");
}

export function itemOf(workspace: Workspace, value: Value, index: number): Values {
  return (value.kind === "tuple" && value.items[index]?.()) || indexed(workspace, value);
}

export function unboxed(value: Value): Values {
  return value.kind === "box" ? contentOf(value) : [value];
}
