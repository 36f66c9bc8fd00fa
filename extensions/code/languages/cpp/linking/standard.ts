/** What the standard library does that the tables of `library.ts` cannot say. */
import { bare, type Call } from "../../../link/code.ts";
import type { Prepared } from "../../../link/infer/calls.ts";
import { evaluate } from "../../../link/infer/evaluate.ts";
import { valuesOfShape } from "../../../link/infer/types.ts";
import { type Container, foreignInstance, UNKNOWN, type Use, type Values } from "../../../link/infer/values.ts";
import { CONST, POINTER, wrapped } from "../forms.ts";
import { ITERATOR_METHODS, ITERATOR_TYPES, STRINGS } from "../library.ts";

const POSITIONS: Record<string, number> = { first: 0, second: 1, key_type: 0, mapped_type: 1 };
const POINTER_MAKERS: Record<string, string> = {
  make_unique: "unique_ptr",
  make_shared: "shared_ptr",
  make_optional: "optional",
  const_pointer_cast: "shared_ptr",
  dynamic_pointer_cast: "shared_ptr",
  static_pointer_cast: "shared_ptr",
};

/** Undefined where the tables have the answer. */
export function containerMember(container: Container, name: string, use: Use): Values | undefined {
  if (use === "call") {
    const givesIterator = container.kind === "map" && ITERATOR_METHODS.has(name);
    return givesIterator ? [{ kind: "native", result: () => iteratorOf(container) }] : undefined;
  }
  if (ITERATOR_TYPES.has(name)) return iteratorOf(container);
  if (name === "value_type" || name === "element_type") return elementOf(container);
  // A structured binding asks by number.
  const position = Object.hasOwn(POSITIONS, name) ? POSITIONS[name] : Number(name);
  return container.kind === "box" ? undefined : container.items[position ?? -1]?.();
}

function elementOf(container: Container): Values {
  return container.kind === "map"
    ? [{ ...container, kind: "tuple", name: "pair" }]
    : (container.items[0]?.() ?? UNKNOWN);
}

function iteratorOf(container: Container): Values {
  return [{ ...container, kind: "box", name: "", items: [() => elementOf(container)] }];
}

export function libraryResult({ name, callee }: Call, { given, frame, callees }: Prepared): Values | undefined {
  const [first = () => UNKNOWN] = given.args;
  if (Object.hasOwn(POINTER_MAKERS, name)) return valuesOfShape("box", given.types, frame, POINTER_MAKERS[name]);
  if (name === "c_str") return evaluate(["is", wrapped(POINTER, wrapped(CONST, "char"))], frame);
  const isFree = typeof bare(callee) === "string" || callees.some(({ kind }) => kind === "foreign");
  if (!isFree) return undefined;
  if (STRINGS.has(name)) return foreignInstance(name);
  switch (name) {
    case "move":
    case "forward":
    case "as_const":
    case "ref":
    case "cref":
    case "next":
    case "prev":
    case "find_if":
      return first();
    case "to_string":
      return foreignInstance("string");
    case "make_pair":
    case "make_tuple":
    case "pair":
    case "tuple":
      return valuesOfShape(
        "tuple",
        given.types.length > 0 ? given.types : given.args,
        frame,
        name.replace("make_", ""),
      );
    default:
      return undefined;
  }
}
