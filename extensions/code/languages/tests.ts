/** Which files are tests, and of what: by the names that are usual everywhere, and by each language's conventions. */
import { posix } from "node:path";
import type { CallSite } from "../link/model.ts";
import { LANGUAGES } from "./index.ts";
import type { Runner, TestConventions } from "./language.ts";
import { OTHER_TESTS } from "./other/tests.ts";

const TEST_NAME =
  /(?:^|\/)(?:test_[^/]*|tests?\.\w+|[^/]*[._-](?:test|spec)s?\.\w+|[^/]*[a-z0-9](?:Tests?|IT|Spec)\.\w+)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|testdata)\//;
/** What a test's file name adds to its subject's. */
const TEST_AFFIX = /^test_|[._-](?:test|spec)s?$|(?<=.)(?:Tests?|IT|Spec)$/;
/** So many files have such a name that it tells nothing without its folder. */
const COMMON_NAME = /^(?:main|base|tests?|utils?|models)$/;

const CONVENTIONS = [...LANGUAGES.map(({ tests }) => tests), ...OTHER_TESTS];

export function conventionsFor(path: string): TestConventions | undefined {
  return CONVENTIONS.find(({ sources }) => sources.test(path));
}

/** A wide answer asks about the same few thousand paths a hundred thousand times. */
function remembering(judge: (path: string) => boolean): (path: string) => boolean {
  const verdicts = new Map<string, boolean>();
  return (path) => {
    if (!verdicts.has(path)) verdicts.set(path, judge(path));
    return verdicts.get(path) as boolean;
  };
}

/** A test, or something that only tests use. */
export const isTestFile = remembering((path) => {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path) || (conventionsFor(path)?.support?.test(path) ?? false);
});

/** A file that a test runner can be given. */
export const isRunnableTest = remembering((path) => {
  return TEST_NAME.test(path) || (conventionsFor(path)?.alwaysTests?.test(path) ?? false);
});

export function isInTest({ path, enclosing }: CallSite): boolean {
  if (isRunnableTest(path)) return true;
  return enclosing !== undefined && (conventionsFor(path)?.isInlineTest?.(enclosing) ?? false);
}

/** The same for a file and the tests that are named after it, within one language. */
export function subjectOf(path: string): string {
  const { dir, name, ext } = posix.parse(path);
  const conventions = conventionsFor(path);
  const stem = name.replace(TEST_AFFIX, "");
  const needsFolder = COMMON_NAME.test(stem) || conventions?.folderModules?.includes(stem);
  const subject = needsFolder ? `${dir}/${stem}` : stem.replace(/^_/, "").toLowerCase();
  return `${subject} ${conventions?.sources ?? ext}`;
}

export function runnerFor(path: string): Runner | undefined {
  const runner = conventionsFor(path)?.runner;
  return runner?.takes?.test(path) === false ? undefined : runner;
}
