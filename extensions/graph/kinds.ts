/** Kinds of definitions, files and lines that several answers treat alike. */

import { isTestFile } from "../code/languages/tests.ts";
import { type Line, Lines } from "../code/link/lines.ts";
import type { Definition, Graph } from "../code/link/model.ts";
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

/** Whether it is defined directly inside a function. */
export function isNested({ owner }: Definition): boolean {
  return owner !== undefined && isCallable(owner);
}

/** The `Cart` of `Cart.total`. Unlike `owner`, it also serves for a method that is written outside of its type. */
export function qualifierOf({ name, qualifiedName }: Definition): string {
  return qualifiedName.slice(0, -name.length - 1);
}

/** The definitions that are written directly inside another. */
export function membersOf(graph: Graph, owner: Definition): Definition[] {
  return graph.inFile(owner.path).filter((each) => each.owner === owner);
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
