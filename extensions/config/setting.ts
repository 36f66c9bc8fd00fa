/** The kinds of setting. They are checked by hand, because loading zod would make Pi's start a tenth slower. */
import { homedir } from "node:os";
import { isAbsolute } from "node:path";

export interface Setting<Value = unknown> {
  initial: Value;
  description: string;
  /** The rules of `read` in JSON Schema, for editors. */
  schema: object;
  /** The value to use. Throws the reason if there is none. */
  read(value: unknown): Value;
}

interface Types {
  boolean: boolean;
  number: number;
  string: string;
  array: unknown[];
}

function typeNameOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

function ofType<Name extends keyof Types>(expected: Name, value: unknown): Types[Name] {
  const received = typeNameOf(value);
  if (received !== expected) throw new Error(`Invalid input: expected ${expected}, received ${received}`);
  return value as Types[Name];
}

function nonEmptyText(value: unknown): string {
  const text = ofType("string", value);
  if (text === "") throw new Error("expected text that is not empty");
  return text;
}

export function flag(initial: boolean, description: string): Setting<boolean> {
  return { initial, description, schema: { type: "boolean" }, read: (value) => ofType("boolean", value) };
}

interface NumberSchema {
  type: "number" | "integer";
  minimum?: number;
  exclusiveMinimum?: number;
  maximum: number;
}

function numberIn(range: NumberSchema, initial: number, description: string): Setting<number> {
  const { type, minimum = -Infinity, exclusiveMinimum = -Infinity, maximum } = range;
  function read(value: unknown): number {
    const number = ofType("number", value);
    if (number < minimum) throw new Error(`Too small: expected number to be >=${minimum}`);
    if (number <= exclusiveMinimum) throw new Error(`Too small: expected number to be >${exclusiveMinimum}`);
    if (number > maximum) throw new Error(`Too big: expected number to be <=${maximum}`);
    if (type === "integer" && !Number.isInteger(number)) throw new Error("expected a whole number");
    return number;
  }
  return { initial, description, schema: range, read };
}

export function seconds(initial: number, description: string): Setting<number> {
  return numberIn({ type: "number", exclusiveMinimum: 0, maximum: 86_400 }, initial, description);
}

export function percent(initial: number, description: string): Setting<number> {
  return numberIn({ type: "number", minimum: 1, maximum: 100 }, initial, description);
}

export function count(initial: number, description: string): Setting<number> {
  return numberIn({ type: "integer", exclusiveMinimum: 0, maximum: Number.MAX_SAFE_INTEGER }, initial, description);
}

/** The first option is the default. */
export function oneOf<const Option extends string>(
  options: [Option, ...Option[]],
  description: string,
): Setting<Option> {
  function read(value: unknown): Option {
    const chosen = options.find((option) => option === value);
    if (chosen) return chosen;
    throw new Error(`Invalid option: expected one of ${options.map((option) => `"${option}"`).join("|")}`);
  }
  return { initial: options[0], description, schema: { type: "string", enum: options }, read };
}

/** Optional, and without the spaces around it. `expected` says in words what the pattern takes. */
export function textLike(pattern: RegExp, expected: string, description: string): Setting<string | undefined> {
  function read(value: unknown): string {
    const text = ofType("string", value).trim();
    if (!pattern.test(text)) throw new Error(`expected ${expected}`);
    return text;
  }
  return { initial: undefined, description, schema: { type: "string", pattern: pattern.source }, read };
}

export function names(description: string): Setting<string[]> {
  const schema = { type: "array", items: { type: "string", minLength: 1 } };
  return { initial: [], description, schema, read: (value) => ofType("array", value).map(nonEmptyText) };
}

/** A relative path would resolve in the repository, which must not choose what we execute. */
export function executable<Initial extends string | undefined>(
  initial: Initial,
  description: string,
): Setting<string | Initial> {
  function read(value: unknown): string {
    const path = nonEmptyText(value).replace(/^~(?=[/\\])/, () => homedir());
    const isRelative = /[/\\]/.test(path) && !isAbsolute(path);
    if (isRelative) throw new Error("expected an absolute path, or a name on PATH");
    return path;
  }
  return { initial, description, schema: { type: "string", minLength: 1 }, read };
}
