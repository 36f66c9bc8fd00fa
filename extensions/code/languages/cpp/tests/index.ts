/** The build runs the tests of C and C++, so the command depends on the build and not on the framework. */
import { foldersAround } from "../../../link/workspace.ts";
import { NO_RUNNER, type Suite, type TestPlan } from "../../../testing/plan.ts";
import type { ProjectFiles } from "../../../testing/project.ts";
import type { TestConventions } from "../../language.ts";
import { HEADER, SOURCE } from "../files.ts";
import { cmakePlan } from "./cmake.ts";
import { holdsCases, isProgram } from "./frameworks.ts";

const TEST_NAME =
  /(?:^|\/)(?:(?:tests?|tst|check)[_.-][^/]*|[^/]*(?:[._-](?:unit)?tests?|[a-z\d]Tests?|\.t)\.[\w+]+)$|(?:^|\/)unit_?tests?\//;
const TEST_FOLDER = /(?:^|\/)tests?\//;
const MESON = "meson.build";

function isTest(path: string, project: ProjectFiles): boolean {
  if (HEADER.test(path)) return false;
  const source = project.read(path);
  return holdsCases(source) || (isProgram(source) && (TEST_NAME.test(path) || TEST_FOLDER.test(path)));
}

/** A build that runs all its tests, of which the file is not known to be one. */
function wholeSuite(folder: string, steps: string[][]): Suite {
  const caveat = "It runs all the tests that the build has. Check that these files are among them.";
  return { folder, name: steps.join(), steps: () => steps, caveat };
}

function mesonPlan(path: string, project: ProjectFiles): TestPlan | undefined {
  const folders = foldersAround(path).filter((folder) => project.has(folder, MESON));
  const top = folders.at(-1);
  if (!top || !folders.some((folder) => /\btest\s*\(/.test(project.read(folder, MESON)))) return undefined;
  const build = project.names(top).find((name) => project.has(top, name, "meson-info"));
  const setup = build ? [] : [["meson", "setup", "--reconfigure", "build"]];
  return wholeSuite(top, [...setup, ["meson", "test", "-C", build ?? "build", "--print-errorlogs"]]);
}

function makePlan(path: string, project: ProjectFiles): TestPlan | undefined {
  for (const folder of foldersAround(path).toReversed()) {
    const rules = ["GNUmakefile", "Makefile", "makefile"].map((name) => project.read(folder, name)).join("\n");
    const target = /^(test|tests|check)[ \t]*:(?!=)/m.exec(rules)?.[1];
    if (target) return wholeSuite(folder, [["make", target]]);
  }
  return undefined;
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const cmake = cmakePlan(path, project);
  if (cmake && !("reason" in cmake)) return cmake;
  // A Makefile beside a cache is CMake's own, whose `test` builds nothing.
  const isGenerated = project.nearest(path, "CMakeCache.txt") !== undefined;
  return mesonPlan(path, project) ?? (isGenerated ? undefined : makePlan(path, project)) ?? cmake ?? NO_RUNNER;
}

export const tests: TestConventions = { sources: SOURCE, names: TEST_NAME, isTest, plan };
