/** RSpec's and Minitest's files are told by their names, and run in the nearest folder with a Gemfile. */
import { NO_RUNNER, oneByOne, suite, type TestPlan } from "../../testing/plan.ts";
import type { ProjectFiles } from "../../testing/project.ts";
import type { TestConventions } from "../language.ts";

const NAMES = /_(?:spec|test)\.rb$|(?:^|\/)test_(?!helper)[^/]*$/;
const RUBY = ["bundle", "exec", "ruby", "-Ilib", "-Itest"];

function plan(path: string, project: ProjectFiles): TestPlan {
  const folder = project.nearest(path, "Gemfile");
  if (!folder) return NO_RUNNER;
  if (path.endsWith("_spec.rb")) return suite(folder, ["bundle", "exec", "rspec"]);
  if (project.has(folder, "bin/rails")) return suite(folder, ["bin/rails", "test"]);
  return oneByOne(folder, RUBY);
}

export const tests: TestConventions = { sources: /\.rb$/, names: NAMES, isTest: (path) => NAMES.test(path), plan };
