/** Sorts of definitions, files and lines that several answers treat alike. */
import type { Definition } from "../code/link/model.ts";

type Line = { path: string; line: number };

const TYPES: ReadonlySet<string> = new Set(["class", "interface", "struct", "trait", "enum", "type"]);
const CALLABLES: ReadonlySet<string> = new Set(["function", "method", "constructor", "macro"]);

const TEST_NAME =
  /(?:^|\/)(?:test_[^/]*|tests?\.\w+|[^/]*[._-](?:test|spec)s?\.\w+|[^/]*[a-z0-9](?:Tests?|IT|Spec)\.\w+)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|testdata)\//;
/** Runners take every file in these as a test, whatever its name. */
const ALL_TESTS = /(?:^|\/)(?:__tests__\/.*\.[cm]?[jt]sx?|test\/[^/]+\.[cm]?[jt]sx?|tests\/[^/]+\.rs)$/;

export function isType({ kind }: Definition): boolean {
  return TYPES.has(kind);
}

export function isCallable({ kind }: Definition): boolean {
  return CALLABLES.has(kind);
}

/** A test, or something that only tests use. */
export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path) || /(?:^|\/)conftest\.py$/.test(path);
}

/** A file that a test runner can be given. */
export function isRunnableTest(path: string): boolean {
  return TEST_NAME.test(path) || ALL_TESTS.test(path);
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
