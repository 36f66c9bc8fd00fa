/** Sorts of definitions, files and lines that several answers treat alike. */

import { isTestFile } from "../code/languages/tests.ts";
import { type Line, Lines } from "../code/link/lines.ts";
import type { Definition } from "../code/link/model.ts";
import { putLast } from "./live/generated.ts";

export { isTestFile };

const TYPES: ReadonlySet<string> = new Set(["class", "interface", "struct", "trait", "enum", "type"]);
const CALLABLES: ReadonlySet<string> = new Set(["function", "method", "constructor", "macro"]);

export function isType({ kind }: Definition): boolean {
  return TYPES.has(kind);
}

export function isCallable({ kind }: Definition): boolean {
  return CALLABLES.has(kind);
}

/** The sites in product code, then those in tests, each in their own order. */
export function testsLast<T extends { path: string }>(sites: readonly T[]): T[] {
  return putLast(sites, isTestFile);
}

/** Those of `all` that stand on none of the lines of `known`. */
export function apartFrom<T extends Line>(all: readonly T[], known: readonly Line[]): T[] {
  const lines = new Lines(known);
  return all.filter((each) => !lines.has(each));
}
