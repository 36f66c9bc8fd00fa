/** Texts of which some parts are unknown. */
import { ANY_METHOD } from "../model.ts";
import type { RuntimeCall } from "./call.ts";
import { itemsOf, known, pairsIn, type RuntimeValue, type Text, type Thunk } from "./values.ts";

/** Stands for an unknown part. */
export const HOLE = "…";
const MAX_OPTIONS = 16;
const MAX_LENGTH = 1000;

export function text(...options: string[]): Text {
  const bounded = options.map((option) => (option.length > MAX_LENGTH ? HOLE : option));
  return { kind: "text", options: [...new Set(bounded)].slice(0, MAX_OPTIONS) };
}

export function alternativesOf(value: RuntimeValue): string[] {
  return value?.kind === "text" ? value.options : [HOLE];
}

/** All that a text or a list of texts may be. What was not given at all is `absent`. */
export function textsOf(thunk: Thunk | undefined, absent = ""): string[] {
  return thunk ? itemsOf(thunk).flatMap((item) => alternativesOf(item.value)) : [absent];
}

export function concatenate(values: RuntimeValue[], separator = ""): Text {
  const [first = [""], ...others] = values.map(alternativesOf);
  let result = text(...first);
  for (const options of others) {
    result = text(...result.options.flatMap((start) => options.map((end) => start + separator + end)));
  }
  return mapText(result, (option) => option.replace(/…+/g, HOLE));
}

export function mapText(value: RuntimeValue, change: (option: string) => string): Text {
  return text(...alternativesOf(value).map(change));
}

/** The method that replaces its first argument by its second. A pattern is taken to change nothing that matters. */
export function replaced(receiver: RuntimeValue, call: RuntimeCall): RuntimeValue {
  const sought = call.arg(0)?.value;
  const substitute = call.arg(1)?.value;
  if (sought?.kind !== "text") return receiver;
  const [from = HOLE, to = HOLE] = [sought.options[0], alternativesOf(substitute)[0]];
  return mapText(receiver, (option) => option.replaceAll(from, () => to));
}

/** A format such as `/items/%d` with its values. */
export function formatted(format: RuntimeValue, values: Thunk[]): Text {
  const pieces = alternativesOf(format)[0]?.split(/%[-+#\d.]*[a-z]/) ?? [];
  return concatenate(pieces.flatMap((piece, at) => (at === 0 ? [text(piece)] : [values[at - 1]?.value, text(piece)])));
}

/** The lists that a loop over a record may take. */
export const listsOf = {
  keys: (record: RuntimeValue): RuntimeValue => list(pairsIn(record).map(([key]) => known(text(key)))),
  values: (record: RuntimeValue): RuntimeValue => list(pairsIn(record).map(([, value]) => value)),
  entries: (record: RuntimeValue): RuntimeValue =>
    list(pairsIn(record).map(([key, value]) => known(list([known(text(key)), value])))),
};

export function list(items: Thunk[]): RuntimeValue {
  return { kind: "list", items };
}

/** The HTTP methods that a text or a list names. An unknown one may be any. */
export function methodsIn(thunk: Thunk | undefined, absent: string): string[] {
  const methods = textsOf(thunk, absent).map((method) => (method.includes(HOLE) ? ANY_METHOD : method.toUpperCase()));
  return [...new Set(methods)];
}
