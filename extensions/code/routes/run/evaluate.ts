/** What a term comes to in a frame. */
import { isTerm, type RecordEntry, type Term } from "../../read/sketch.ts";
import { someValueOf } from "./assume.ts";
import type { RuntimeCall } from "./call.ts";
import { classAt } from "./classes.ts";
import type { RuntimeFrame } from "./frame.ts";
import { globalNamed, runtimeMemberOf } from "./members.ts";
import { alternativesOf, concatenate, HOLE, text } from "./texts.ts";
import { known, type RuntimeValue, type Thunk, UNSEEN_FIELDS } from "./values.ts";

/** Lists that are joined in a chain can double each time. */
export const MAX_ITEMS = 5000;
const MAX_HOPS = 12;

export function evaluateTerm(term: Term, frame: RuntimeFrame, at: number): RuntimeValue {
  return term === null ? undefined : frame.program.step(() => valueOfTerm(term, frame, at));
}

function valueOfTerm(term: NonNullable<Term>, frame: RuntimeFrame, at: number): RuntimeValue {
  if (typeof term !== "object" || term[0] === "." || term[0] === "[]") return thunkOfTerm(term, frame, at)?.value;
  const operands = term.slice(1) as Term[];
  const of = (inner: Term): RuntimeValue => evaluateTerm(inner, frame, at);
  const [operator, operand] = term;
  switch (operator) {
    case "text":
      return text(operand);
    case "+":
      return sum(operands.map(of));
    case "or":
      return firstKnown(operands, of);
    case "either":
      return anyValueOf(operands.map(of));
    case "list":
      return { kind: "list", items: spread(operands, frame, at) };
    case "record":
      return { kind: "record", fields: entriesOf(term.slice(1) as RecordEntry[], frame, at) };
    case "block": {
      const block = frame.unit.sketch[operand];
      if (block?.kind === "class") return classAt(frame, block);
      return block?.kind === "function" ? { kind: "function", block, frame } : undefined;
    }
    case "import":
      return frame.program.imported(frame.unit, operand);
    case "typed":
      return someValueOf(of(operand), frame);
    case "this":
      return frame.self;
    case "super":
    case "...":
      return undefined;
  }
}

/** The variable, the member or the result that a term stands for. */
export function thunkOfTerm(term: Term, frame: RuntimeFrame, at: number): Thunk | undefined {
  if (typeof term === "string") return frame.lookUp(term, at) ?? globalNamed(term, frame);
  if (typeof term === "number") {
    const row = frame.block.calls[term];
    return row ? frame.call(row).result : undefined;
  }
  if (isTerm(term, ".")) {
    const [, owner, name] = term;
    return runtimeMemberOf(evaluateTerm(owner, frame, at), name, frame);
  }
  if (!isTerm(term, "[]")) return undefined;
  const [, owner, index] = term;
  const [key = HOLE, ...others] = alternativesOf(evaluateTerm(index, frame, at));
  const isKnown = others.length === 0 && !key.includes(HOLE);
  return isKnown ? runtimeMemberOf(evaluateTerm(owner, frame, at), key, frame) : undefined;
}

/** The call whose result a value is, through any variables and imports that pass it on. */
export function callBehind(thunk: Thunk | undefined, hops = MAX_HOPS): RuntimeCall | undefined {
  if (!thunk?.source || hops === 0) return undefined;
  const { term, frame, at } = thunk.source;
  if (isTerm(term, "or")) {
    const [, first = null] = term;
    return callBehind(frame.thunk(first, at), hops - 1);
  }
  if (typeof term !== "number") return callBehind(thunkOfTerm(term, frame, at), hops - 1);
  const row = frame.block.calls[term];
  return row ? frame.call(row) : undefined;
}

/** A library's value is a last resort, as `process.env.PREFIX` is beside its default. */
function firstKnown(terms: Term[], of: (term: Term) => RuntimeValue): RuntimeValue {
  let fallback: RuntimeValue;
  for (const term of terms) {
    const value = of(term);
    if (value && value.kind !== "foreign") return value;
    fallback ??= value;
  }
  return fallback;
}

export function anyValueOf(values: RuntimeValue[]): RuntimeValue {
  if (values.some((value) => value?.kind === "text")) return text(...values.flatMap(alternativesOf));
  if (values.length > 1 && values.every((value) => value?.kind === "list")) return sum(values);
  return values.find((value) => value && value.kind !== "foreign") ?? values.find(Boolean);
}

function sum(values: RuntimeValue[]): RuntimeValue {
  if (!values.some((value) => value?.kind === "list")) return concatenate(values);
  const items = values.flatMap((value) => (value?.kind === "list" ? value.items : [known(value)]));
  return { kind: "list", items: items.slice(0, MAX_ITEMS) };
}

/** What is spread and is no known list counts as one item. */
export function spread(terms: Term[], frame: RuntimeFrame, at: number): Thunk[] {
  const items = terms.flatMap((term) => {
    if (!isTerm(term, "...")) return frame.thunk(term, at);
    const [, operand] = term;
    const whole = frame.thunk(operand, at);
    return whole.value?.kind === "list" ? whole.value.items : whole;
  });
  return items.slice(0, MAX_ITEMS);
}

export function entriesOf(entries: RecordEntry[], frame: RuntimeFrame, at: number): Map<string, Thunk> {
  return new Map(
    entries.flatMap(([key, term]): [string, Thunk][] => {
      if (key !== "...") return [[key, frame.thunk(term, at)]];
      const whole = evaluateTerm(term, frame, at);
      return whole?.kind === "record" ? [...whole.fields] : [[UNSEEN_FIELDS, known(undefined)]];
    }),
  );
}
