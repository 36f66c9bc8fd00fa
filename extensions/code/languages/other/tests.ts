/** The usual runners of some languages that have no folder of their own. */
import { NO_RUNNER, oneByOne, type Plan, suite } from "../../testing/plan.ts";
import type { Project } from "../../testing/project.ts";
import type { TestConventions } from "../language.ts";

type Planner = (folder: string, project: Project, path: string) => Plan;

/** Its tests are told by their names, and run in the nearest folder with a `manifest`. */
function conventions(sources: RegExp, names: RegExp, manifest: string, planIn: Planner): TestConventions {
  const plan = (path: string, project: Project): Plan => {
    const folder = project.nearest(path, manifest);
    return folder ? planIn(folder, project, path) : NO_RUNNER;
  };
  return { sources, names, isTest: (path) => names.test(path), plan };
}

const ruby: Planner = (folder, project, path) => {
  if (path.endsWith("_spec.rb")) return suite(folder, ["bundle", "exec", "rspec"]);
  if (project.has(folder, "bin/rails")) return suite(folder, ["bin/rails", "test"]);
  return oneByOne(folder, ["bundle", "exec", "ruby", "-Ilib", "-Itest"]);
};

const dart: Planner = (folder, project) => {
  const isFlutter = /^[^#\n]*\bsdk:\s*["']?flutter\b/m.test(project.read(folder, "pubspec.yaml"));
  return suite(folder, [isFlutter ? "flutter" : "dart", "test"]);
};

export const OTHER_TESTS: TestConventions[] = [
  conventions(/\.rb$/, /_(?:spec|test)\.rb$|(?:^|\/)test_(?!helper)[^/]*$/, "Gemfile", ruby),
  conventions(/\.exs?$/, /_test\.exs$/, "mix.exs", (folder) => suite(folder, ["mix", "test"])),
  conventions(/\.dart$/, /_test\.dart$/, "pubspec.yaml", dart),
];
