/** The usual runners of some languages that have no folder of their own. */
import { NO_RUNNER, suite, type TestPlan } from "../../testing/plan.ts";
import type { ProjectFiles } from "../../testing/project.ts";
import type { TestConventions } from "../language.ts";

type Planner = (folder: string, project: ProjectFiles) => TestPlan;

/** For a language whose tests are recognised by their file `names`, and run in the nearest folder with a `manifest`. */
function conventions(sources: RegExp, names: RegExp, manifest: string, planIn: Planner): TestConventions {
  const plan = (path: string, project: ProjectFiles): TestPlan => {
    const folder = project.nearest(path, manifest);
    return folder ? planIn(folder, project) : NO_RUNNER;
  };
  return { sources, names, isTest: (path) => names.test(path), plan };
}

const dart: Planner = (folder, project) => {
  const isFlutter = /^[^#\n]*\bsdk:\s*["']?flutter\b/m.test(project.read(folder, "pubspec.yaml"));
  return suite(folder, [isFlutter ? "flutter" : "dart", "test"]);
};

export const OTHER_TESTS: TestConventions[] = [
  conventions(/\.exs?$/, /_test\.exs$/, "mix.exs", (folder) => suite(folder, ["mix", "test"])),
  conventions(/\.dart$/, /_test\.dart$/, "pubspec.yaml", dart),
];
