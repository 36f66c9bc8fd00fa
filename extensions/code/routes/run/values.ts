/** What a term may come to. Nothing is worked out until a route or a URL depends on it. */
import type { Module } from "../../link/rules.ts";
import type { Block, Term } from "../../read/sketch.ts";
import type { Router } from "../router.ts";
import type { RuntimeCall } from "./call.ts";
import type { RuntimeFrame } from "./frame.ts";

/** Undefined is unknown. */
export type RuntimeValue =
  | undefined
  | Text
  | { kind: "list"; items: Thunk[] }
  | { kind: "record"; fields: Map<string, Thunk> }
  | Closure
  | Class
  | Instance
  | { kind: "module"; module: Module }
  | Foreign
  | { kind: "native"; run: Native }
  | Router;

export interface Text {
  kind: "text";
  /** It is one of these. Each has a `HOLE` for each unknown part. */
  options: string[];
}

export interface Closure {
  kind: "function";
  block: Block;
  /** Where it is written. */
  frame: RuntimeFrame;
  self?: RuntimeValue;
}

export interface Class {
  kind: "class";
  /** That of its body. */
  frame: RuntimeFrame;
}

export interface Instance {
  kind: "instance";
  class: Class;
  /** Whether it stands for any instance of its class. */
  isAssumed: boolean;
  /** The fields that its own class gives it. */
  field(name: string): Thunk | undefined;
  /** The same object as an instance of its base. */
  base: Thunk;
  /** Runs the constructors that may serve, those of its bases first. */
  setUp(): void;
}

/** Something from a library that no rule knows: `axios.create`, or with the `call` that made it, `axios.create()`. */
export interface Foreign {
  kind: "foreign";
  name: string;
  call?: RuntimeCall | undefined;
}

export type Native = (call: RuntimeCall) => RuntimeValue;

/** Where a value is written. */
export interface ValueSource {
  term: Term;
  frame: RuntimeFrame;
  at: number;
}

/** A value that is worked out once, when it is first needed. One that needs itself is unknown. */
export class Thunk {
  readonly source: ValueSource | undefined;
  #compute: (() => RuntimeValue) | undefined;
  #value: RuntimeValue;

  constructor(compute: () => RuntimeValue, source?: ValueSource) {
    this.#compute = compute;
    this.source = source;
  }

  get value(): RuntimeValue {
    const compute = this.#compute;
    this.#compute = undefined;
    if (compute) this.#value = compute();
    return this.#value;
  }
}

export function known(value: RuntimeValue): Thunk {
  return new Thunk(() => value);
}

/** Works out the value of each. */
export function forceAll(thunks: Thunk[]): RuntimeValue[] {
  return thunks.map(({ value }) => value);
}

export function native(run: Native): RuntimeValue {
  return { kind: "native", run };
}

/** A list's items at any depth. Anything else is its own one item. */
export function itemsOf(thunk: Thunk | undefined, depth = 4): Thunk[] {
  const value = thunk?.value;
  if (value?.kind === "list" && depth > 0) return value.items.flatMap((item) => itemsOf(item, depth - 1));
  return thunk ? [thunk] : [];
}

/** The key that a record has if something unknown was spread into it. */
export const UNSEEN_FIELDS = "...";

/** A record's keys, or a list's indexes, with their values. */
export function pairsIn(value: RuntimeValue): [string, Thunk][] {
  if (value?.kind === "list") return value.items.map((item, at) => [String(at), item]);
  return value?.kind === "record" ? [...value.fields].filter(([key]) => key !== UNSEEN_FIELDS) : [];
}

/** Undefined if it is no record, or has no such key. */
export function fieldOf(thunk: Thunk | undefined, key: string): Thunk | undefined {
  const value = thunk?.value;
  return value?.kind === "record" ? value.fields.get(key) : undefined;
}

/** Undefined only if the options are seen not to have it. Those that cannot be seen give an unknown value. */
export function optionOf(options: Thunk | undefined, key: string): Thunk | undefined {
  if (!options) return undefined;
  const value = options.value;
  return value?.kind === "record" ? (value.fields.get(key) ?? value.fields.get(UNSEEN_FIELDS)) : known(undefined);
}

/** An entry of a table whose keys come from the user's code. */
export function ruleIn<Rule>(table: Record<string, Rule> | undefined, name: string): Rule | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}
