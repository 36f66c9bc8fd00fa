/** What a language's folder offers to the parser, to the linker and to the tools. */
import type { Definition } from "../link/model.ts";
import type { Rules } from "../link/rules.ts";
import type { Packaging } from "../packages/model.ts";
import type { Dialect } from "../read/dialect.ts";
import type { Routing } from "../routes/framework.ts";
import type { TestPlan } from "../testing/plan.ts";
import type { ProjectFiles } from "../testing/project.ts";
import type { UsageConventions } from "../usage/model.ts";

export interface Language {
  /** The kinds of file that it reads, and that `rules` link. */
  dialects: Dialect[];
  /** Languages without rules of their own that can call this one, and be called by it. */
  relatives?: string[];
  rules: Rules;
  /** The names of the files that say how imports resolve. */
  manifests?: RegExp;
  /** The names of what the language itself calls, so that no use of it spells the name. */
  hooks?: RegExp;
  packaging: Packaging;
  /** Its web frameworks and HTTP clients. Its reader then has to make a sketch. */
  routing?: Routing;
  tests: TestConventions;
  usage: UsageConventions;
}

/** How a language's tests are named, loaded and run. */
export interface TestConventions {
  /** The source files that these conventions hold for. A test is named after one of them only. */
  sources: RegExp;
  /** The paths that look like a test's, or like that of a file that only tests use, in any folder. */
  names: RegExp;
  /** The paths of product code, whatever they look like. */
  product?: RegExp;
  /** The file names, without extension, that stand for their folder. */
  folderModules?: string[];
  /** Whether this is a test file, by the rules of the project's runner. One that only helps tests is not. */
  isTest(path: string, project: ProjectFiles): boolean;
  /** Whether a definition in an ordinary source file is part of a test. */
  isInlineTest?(definition: Definition, project: ProjectFiles): boolean;
  /** The tests that load this file without importing it: those in its own `folder`, or all in the `tree` below that. */
  loadedBy?(path: string): "folder" | "tree" | undefined;
  /** How the tests in this file are run. */
  plan(path: string, project: ProjectFiles): TestPlan;
}
