/** Which files are tests, and of what: by the names that are usual everywhere, and by each language's conventions. */
import { posix } from "node:path";
import type { CallSite } from "../link/model.ts";
import { NO_RUNNER, type TestPlan } from "../testing/plan.ts";
import { ProjectFiles } from "../testing/project.ts";
import { LANGUAGES } from "./index.ts";
import type { TestConventions } from "./language.ts";
import { OTHER_TESTS } from "./other/tests.ts";

/** For the languages that have no conventions here. */
const TEST_NAME =
  /(?:^|\/)(?:test_[^/]*|tests?\.\w+|[^/]*[._-](?:test|spec)s?\.\w+|[^/]*[a-z0-9](?:Tests?|IT|Spec)\.\w+)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|testdata)\//;
/** What a test's file name adds to its subject's. */
const TEST_AFFIX = /^test_|[._-](?:e2e-spec|tests?|specs?|cy)$|(?<=.)(?:Tests?|IT|Spec)$/;
/** So many files have such a name that it tells nothing without its folder. */
const COMMON_NAME = /^(?:main|base|tests?|utils?|models)$/;

const CONVENTIONS = [...LANGUAGES.map(({ tests }) => tests), ...OTHER_TESTS];

export function conventionsFor(path: string): TestConventions | undefined {
  return CONVENTIONS.find(({ sources }) => sources.test(path));
}

/** A wide answer asks about the same few thousand paths a hundred thousand times. */
const verdicts = new Map<string, boolean>();

/** Whether the path is that of a test, or of something that only tests use. It is for ordering, and reads no file. */
export function isTestFile(path: string): boolean {
  if (!verdicts.has(path)) {
    const { names = TEST_NAME, product } = conventionsFor(path) ?? {};
    verdicts.set(path, !product?.test(path) && (TEST_FOLDER.test(path) || names.test(path)));
  }
  return verdicts.get(path) as boolean;
}

/** A project's tests, by the rules of its runners. */
export class Tests {
  readonly #project: ProjectFiles;

  constructor(root: string) {
    this.#project = new ProjectFiles(root);
  }

  /** Whether this is a test file. One that only helps tests is not. */
  has(path: string): boolean {
    const project = this.#project;
    return project.memo.get("is test", path, () => conventionsFor(path)?.isTest(path, project) ?? TEST_NAME.test(path));
  }

  /** Whether a site is in a test file, or in a test that stands in a source file. */
  holds({ path, enclosing }: Pick<CallSite, "path" | "enclosing">): boolean {
    if (this.has(path)) return true;
    return enclosing !== undefined && (conventionsFor(path)?.isInlineTest?.(enclosing, this.#project) ?? false);
  }

  /** How the tests in a file are run. */
  planFor(path: string): TestPlan {
    const project = this.#project;
    return project.memo.get("plan", path, () => conventionsFor(path)?.plan(path, project) ?? NO_RUNNER);
  }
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
