/** `go test`, which runs whole packages and silently leaves out a file whose build constraint does not hold. */
import { posix } from "node:path";
import { flagValues, parseRunnerArguments } from "../../testing/arguments.ts";
import { suite, type TestPlan } from "../../testing/plan.ts";
import type { ProjectFiles } from "../../testing/project.ts";
import { commandWith, testRecipe } from "../../testing/recipes.ts";
import { anyOf } from "../../usage/helpers.ts";
import type { TestConventions } from "../language.ts";
import { tagsToBuild } from "./constraints.ts";

const TEST_NAME = /_test\.go$/;
const NEVER_BUILT = /(?:^|\/)(?:testdata\/|[._][^/]*$)/;
const FLAGS = {
  switches: anyOf("--?(?:v|x|a|c|n|race|msan|asan|cover|short|json|failfast|trimpath|benchmem|fullpath)"),
  unsafe: anyOf("--?(?:run|skip|short|list|fuzz|c|n|tags|args)"),
};

function packageOf(file: string): string {
  const folder = posix.dirname(file);
  return folder === "." ? folder : `./${folder}`;
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const folder = project.nearest(path, "go.mod") ?? ".";
  const { head, rest } = commandWith(testRecipe(project, folder), "go", "test") ?? { head: ["go", "test"], rest: [] };
  const usual = flagValues(rest, "-tags", "--tags").flatMap((list) => list.split(/[ ,]+/));
  const tags = tagsToBuild(path, project.read(path), usual);
  if (!tags) return { reason: "their build constraints do not hold on this machine" };
  const words = [
    ...head,
    ...parseRunnerArguments(rest, FLAGS).flags,
    ...(tags.length > 0 ? [`-tags=${tags.join()}`] : []),
  ];
  return suite(folder, words, (files) => [...new Set(files.map(packageOf))]);
}

export const tests: TestConventions = {
  sources: /\.go$/,
  names: TEST_NAME,
  isTest: (path) => TEST_NAME.test(path) && !NEVER_BUILT.test(path),
  // A package's tests are compiled with it.
  loadedBy: () => "folder",
  plan,
};
