/** Reads one source of settings into dotted keys and unchecked values. */
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";
import { codeOf, messageOf } from "../text.ts";
import { settings, variableFor } from "./schema.ts";

const MAX_FILE_BYTES = 64 * 1024;

export interface Layer {
  /** `origin` names the place for the user: a file and key, or a variable. */
  entries: { key: string; value: unknown; origin: string }[];
  problem?: string;
}

export function fileLayer(file: string): Layer {
  try {
    const entries = flatten(readJsonc(file) ?? {}).filter(([key]) => key !== "$schema");
    return { entries: entries.map(([key, value]) => ({ key, value, origin: `${file}: ${key}` })) };
  } catch (error) {
    const absent = codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
    return { entries: [], problem: absent ? undefined : `${file}: ${messageOf(error)}` };
  }
}

/** A small JSON object, with comments and trailing commas allowed. Undefined for a file that holds nothing. */
export function readJsonc(file: string): object | undefined {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new Error("expected a file of at most 64 KiB");
  const text = new TextDecoder().decode(readFileSync(file));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = parseWithComments(text);
  }
  if (value !== undefined && !isObject(value)) throw new Error("expected a JSON object");
  return value;
}

/** Pi's start waits for the settings, so this parser loads only for a file that needs it. */
function parseWithComments(text: string): unknown {
  const { parse, printParseErrorCode }: typeof Jsonc = createRequire(import.meta.url)("jsonc-parser");
  const errors: Jsonc.ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw new Error(`not JSON in UTF-8 (${printParseErrorCode(errors[0].error)} on line ${line})`);
  }
  return value;
}

/** Both `{"graph": {"enabled": false}}` and `{"graph.enabled": false}` give the key as the docs print it. */
function flatten(object: object): [string, unknown][] {
  return Object.entries(object).flatMap(([name, value]): [string, unknown][] =>
    isObject(value) && !settings.has(name)
      ? Object.entries(value).map(([key, inner]) => [`${name}.${key}`, inner])
      : [[name, value]],
  );
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function environmentLayer(env: NodeJS.ProcessEnv): Layer {
  const entries = [...settings].flatMap(([key, { initial }]) => {
    const origin = variableFor(key);
    const text = env[origin]?.trim();
    return text ? [{ key, origin, value: fromText(text, initial) }] : [];
  });
  return { entries };
}

/** A variable is always text, so the setting's default says what it stands for. */
function fromText(text: string, initial: unknown): unknown {
  if (Array.isArray(initial)) return text.split(/[\s,]+/).filter(Boolean);
  if (typeof initial === "number") return Number.isNaN(Number(text)) ? text : Number(text);
  if (typeof initial !== "boolean") return text;
  if (/^(1|true|yes|on)$/i.test(text)) return true;
  return /^(0|false|no|off)$/i.test(text) ? false : text;
}
