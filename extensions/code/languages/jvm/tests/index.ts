/** Maven and Gradle, which also run the tests of Kotlin, Scala and Groovy. */
import { NO_RUNNER, type TestPlan } from "../../../testing/plan.ts";
import type { ProjectFiles } from "../../../testing/project.ts";
import type { TestConventions } from "../../language.ts";
import { isTestClass, TEST_NAME } from "./classes.ts";
import { GRADLE_FILES, gradlePlan } from "./gradle.ts";
import { mavenPlan } from "./maven.ts";
import { mavenBuild } from "./pom.ts";

/** Production sources, except those of a sample project that lies under another's `src/test`. */
const PRODUCT = /^(?!.*\bsrc\/test\/)(?:.*\/)?src\/(?:main|\w+Main)\//;
const TEST_SOURCES = /(?:^|\/)src\/\w*[tT]est\w*\//;

function isTest(path: string, project: ProjectFiles): boolean {
  if (PRODUCT.test(path) || path.includes("src/test/resources/")) return false;
  const module = project.nearest(path, "pom.xml");
  const build = module === undefined ? undefined : mavenBuild(module, project);
  const isNamed = TEST_NAME.test(path) || (build?.isIncluded(path) ?? false);
  const isAmongTests = TEST_SOURCES.test(path) || build?.isCompiled(path);
  return Boolean(isNamed || isAmongTests) && isTestClass(path, project, isNamed);
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const folder = project.nearest(path, "pom.xml", ...GRADLE_FILES);
  if (!folder) return NO_RUNNER;
  return project.has(folder, "pom.xml") ? mavenPlan(path, folder, project) : gradlePlan(path, folder, project);
}

export const tests: TestConventions = {
  sources: /\.(?:java|kt|scala|groovy)$/,
  names: TEST_NAME,
  product: PRODUCT,
  isTest,
  plan,
};
