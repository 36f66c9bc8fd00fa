/** Texts of which some parts are unknown. */
import { ANY_METHOD } from "../model.ts";
import type { Call } from "./call.ts";
import { itemsOf, known, pairsIn, type Text, type Thunk, type Value } from "./values.ts";

/** Stands for an unknown part. */
export const HOLE = "…";
const MAX_OPTIONS = 16;
const MAX_LENGTH = 1000;

export function text(...options: string[]): Text {
  const bounded = options.map((option) => (option.length > MAX_LENGTH ? HOLE : option));
  return { kind: "text", options: [...new Set(bounded)].slice(0, MAX_OPTIONS) };
}

export function optionsOf(value: Value): string[] {
  return value?.kind === "text" ? value.options : [HOLE];
}

/** All that a text or a list of texts may be. What was not given at all is `absent`. */
export function textsOf(thunk: Thunk | undefined, absent = ""): string[] {
  return thunk ? itemsOf(thunk).flatMap((item) => optionsOf(item.value)) : [absent];
}

export function joined(values: Value[], separator = ""): Text {
  const [first = [""], ...others] = values.map(optionsOf);
  let result = text(...first);
  for (const options of others) {
    result = text(...result.options.flatMap((start) => options.map((end) => start + separator + end)));
  }
  return changed(result, (option) => option.replace(/…+/g, HOLE));
}

export function changed(value: Value, change: (option: string) => string): Text {
  return text(...optionsOf(value).map(change));
}

/** The method that replaces its first argument by its second. A pattern is taken to change nothing that matters. */
export function replaced(receiver: Value, call: Call): Value {
  const [sought, substitute] = [call.arg(0)?.value, call.arg(1)?.value];
  if (sought?.kind !== "text") return receiver;
  const [from = HOLE, to = HOLE] = [sought.options[0], optionsOf(substitute)[0]];
  return changed(receiver, (option) => option.replaceAll(from, () => to));
}

/** A format such as `/items/%d` with its values. */
export function printed(format: Value, values: Thunk[]): Text {
  const pieces = optionsOf(format)[0]?.split(/%[-+#\d.]*[a-z]/) ?? [];
  return joined(pieces.flatMap((piece, at) => (at === 0 ? [text(piece)] : [values[at - 1]?.value, text(piece)])));
}

/** The lists that a loop over a record may take. */
export const listsOf = {
  keys: (record: Value): Value => list(pairsIn(record).map(([key]) => known(text(key)))),
  values: (record: Value): Value => list(pairsIn(record).map(([, value]) => value)),
  entries: (record: Value): Value =>
    list(pairsIn(record).map(([key, value]) => known(list([known(text(key)), value])))),
};

export function list(items: Thunk[]): Value {
  return { kind: "list", items };
}

/** The HTTP methods that a text or a list names. An unknown one may be any. */
export function methodsIn(thunk: Thunk | undefined, absent: string): string[] {
  const methods = textsOf(thunk, absent).map((method) => (method.includes(HOLE) ? ANY_METHOD : method.toUpperCase()));
  return [...new Set(methods)];
}
