/** What a standard library's collections do with their contents. */
import type { Library } from "../library.ts";
import type { Workspace } from "../workspace.ts";
import { collectionBehind } from "./bases.ts";
import { invoke } from "./calls.ts";
import { callMethod, valuesOf } from "./evaluate.ts";
import { bounded } from "./limits.ts";
import { findMember } from "./members.ts";
import { libraryName } from "./parameters.ts";
import { typeOf, valuesOfShape } from "./types.ts";
import {
  type Container,
  type Frame,
  frameOf,
  isKnown,
  type Lazy,
  lazyValues,
  OPAQUE,
  UNKNOWN,
  type Use,
  union,
  type Value,
  type Values,
} from "./values.ts";

function listOf(item: Lazy, library: Library): Values {
  return [{ kind: "list", items: [item], library }];
}

function pairsOf(items: Lazy[], library: Library): Values {
  return listOf(() => [{ kind: "tuple", items, library }], library);
}

/** Every item of a tuple, the values of a map, or the elements of any other collection. */
function heldItems({ kind, items }: Container): Lazy[] {
  if (kind === "tuple") return items;
  return kind === "map" ? items.slice(1, 2) : items.slice(0, 1);
}

function contentOf(container: Container): Values {
  const held = heldItems(container);
  // After `items = list(items)` in a loop, a collection's content is its own.
  return held.length > 0 ? bounded(UNKNOWN, () => union(held, (item) => item())) : UNKNOWN;
}

export function containerMethod(workspace: Workspace, container: Container, name: string, use: Use): Values {
  const { callbacks, mapProperties } = container.library;
  if (use !== "call") {
    const isKey = container.kind === "map" && mapProperties !== undefined && !mapProperties.has(name);
    return isKey ? contentOf(container) : UNKNOWN;
  }
  const takes = callbacks?.get(name);
  const elementAt = takes === "folds" ? 1 : 0;
  const callback: Value = {
    kind: "native",
    parameter: (index) => (index === elementAt || takes === "compares" ? contentOf(container) : UNKNOWN),
    result: () => UNKNOWN,
  };
  return [
    {
      kind: "native",
      parameter: (index) => {
        // A map takes a key first.
        if (takes === "stores") return container.kind === "map" && index === 0 ? UNKNOWN : contentOf(container);
        return index === 0 && takes ? [callback] : UNKNOWN;
      },
      result: (args) => methodResult(workspace, container, name, args),
    },
  ];
}

function methodResult(workspace: Workspace, container: Container, name: string, [callback]: Lazy[]): Values {
  const { kind, items, library } = container;
  const content = (): Values => contentOf(container);
  switch (library.methods?.get(name)) {
    case "element":
      return content();
    case "same":
      // It holds the same, but need not be of the same type.
      return [{ ...container, name: library.results?.get(name) ?? "" }];
    case "elements":
    case "values":
      return listOf(content, library);
    case "pairs":
      return pairsOf(kind === "map" ? items : [() => OPAQUE, content], library);
    case "mapped": {
      if (!callback) return UNKNOWN;
      const mapped = lazyValues(() => union(callback(), (each) => invoke(workspace, each)));
      return [{ kind: kind === "box" ? "box" : "list", items: [mapped], library }];
    }
    default:
      return UNKNOWN;
  }
}

/** The result of a function of the standard library that makes or passes on a collection. */
export function standardCall(name: string, args: Lazy[], types: Lazy[], frame: Frame): Values | undefined {
  const { library } = frame.scope.file.rules;
  const [first = () => UNKNOWN] = args;
  const element = lazyValues(() => union(first(), (value) => elementOf(value, frame)));
  const effect = library.functions?.get(name) ?? library.shapes.get(name);
  switch (effect) {
    case "element":
      return element();
    case "same":
      return first();
    case "elements":
      return listOf(element, library);
    case "values":
      return listOf(() => union(first(), (value) => indexed(frame.workspace, value)), library);
    case "pairs":
      return pairsOf([() => OPAQUE, element], library);
    case "list":
    case "tuple":
      return valuesOfShape("list", [types[0] ?? element], frame, name);
    case "box":
      return valuesOfShape(effect, types.length > 0 ? types : args, frame, name);
    case "map":
      return valuesOfShape(effect, types, frame, name);
    default:
      return undefined;
  }
}

/** The type that the library gives a member, for each of its receivers. */
export function standardMember(receivers: Values, name: string, frame: Frame): Values {
  const { file } = frame.scope;
  const { results } = file.rules.library;
  return union(receivers, (receiver) => {
    const type = results?.get(`${libraryName(receiver)}.${name}`) ?? results?.get(name);
    if (type === undefined) return UNKNOWN;
    // An unknown receiver may be ours, and its member of another type.
    const mayDiffer = (): boolean => frame.workspace.named(name).some(({ signature }) => !signature.includes(type));
    return receiver.kind === "unknown" && mayDiffer() ? UNKNOWN : typeOf(type, frame);
  });
}

/** What a loop over the value gives. */
export function elementOf(value: Value, frame: Frame): Values {
  if (value.kind === "map") {
    return frame.scope.file.rules.iteratesKeys ? (value.items[0]?.() ?? UNKNOWN) : [{ ...value, kind: "tuple" }];
  }
  if ("items" in value) return contentOf(value);
  if (value.kind !== "instance") return UNKNOWN;
  const { protocol, boxesElements } = value.scope.file.rules;
  const iterators = callMethod(frame.workspace, value, protocol.iterate);
  // An iterator stands for itself.
  const given = union(isKnown(iterators) ? iterators : [value], (iterator) => {
    if ("items" in iterator) return contentOf(iterator);
    const elements = callMethod(frame.workspace, iterator, protocol.next);
    return boxesElements ? union(elements, unboxed) : elements;
  });
  const collection = isKnown(given) ? undefined : collectionBehind(frame.workspace, value);
  return collection ? elementOf(collection, frame) : given;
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
  if (isKnown(declared)) return declared;
  const given = callMethod(workspace, value, value.scope.file.rules.protocol.index);
  const collection = isKnown(given) ? undefined : collectionBehind(workspace, value);
  return collection ? contentOf(collection) : given;
}

export function itemOf(workspace: Workspace, value: Value, index: number): Values {
  // A type of ours may have fields that are numbered.
  const numbered = value.kind === "instance" ? findMember(workspace, value, `${index}`, "value") : [];
  if (numbered.length > 0) return union(numbered, (field) => valuesOf(workspace, field, "value"));
  const isNumbered = value.kind === "tuple" || value.kind === "box";
  return (isNumbered && value.items[index]?.()) || indexed(workspace, value);
}

export function unboxed(value: Value): Values {
  return value.kind === "box" ? contentOf(value) : [value];
}
