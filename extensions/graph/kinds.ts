/** Sorts of definitions, files and lines that several answers treat alike. */
import { isRunnableTest, isTestFile } from "../code/languages/tests.ts";
import type { Definition } from "../code/link/model.ts";

export { isRunnableTest, isTestFile };

type Line = { path: string; line: number };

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
  const { true: tests = [], false: others = [] } = Object.groupBy(sites, ({ path }) => `${isTestFile(path)}`);
  return [...others, ...tests];
}

/** Those of `all` that stand on none of the lines of `known`. */
export function apartFrom<T extends Line>(all: readonly T[], known: readonly Line[]): T[] {
  const places = new Set(known.map(({ path, line }) => `${path}:${line}`));
  return all.filter(({ path, line }) => !places.has(`${path}:${line}`));
}
