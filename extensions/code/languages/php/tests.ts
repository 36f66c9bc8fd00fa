/** PHPUnit and Pest, which run in the folder of the nearest `composer.json`. */
import { NO_RUNNER, oneByOne, type TestPlan } from "../../testing/plan.ts";
import type { ProjectFiles } from "../../testing/project.ts";
import type { TestConventions } from "../language.ts";

const NAMES = /Test\.php$/;

/** An abstract class only holds tests for others to inherit, and its file runs none. */
function isTest(path: string, project: ProjectFiles): boolean {
  return NAMES.test(path) && !/^\s*(?:abstract\s+class|trait|interface)\s+\w+Test\b/m.test(project.read(path));
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const folder = project.nearest(path, "composer.json");
  if (!folder) return NO_RUNNER;
  const runner = project.read(folder, "composer.json").includes('"pestphp/pest"') ? "pest" : "phpunit";
  return oneByOne(folder, [`vendor/bin/${runner}`]);
}

export const tests: TestConventions = { sources: /\.php$/, names: NAMES, folderModules: ["index"], isTest, plan };
