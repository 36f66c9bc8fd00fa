/**
 * CMake and CTest. The program is built by name and an empty selection is an error, so no test passes without running.
 */
import { escapeRegExp } from "../../../../text.ts";
import { foldersAround } from "../../../link/workspace.ts";
import { globs } from "../../../testing/globs.ts";
import type { Suite, TestPlan } from "../../../testing/plan.ts";
import { joinPath, type ProjectFiles, relativePath } from "../../../testing/project.ts";
import { type CMakeExecutable, CMakeModel, LISTS } from "./cmake-model.ts";
import { googleSuitesIn } from "./frameworks.ts";

const MAX_NAMES = 10;

/** Undefined where the file is in no CMake project. */
export function cmakePlan(path: string, project: ProjectFiles): TestPlan | undefined {
  const tops = foldersAround(path).filter((folder) => /^\s*project\s*\(/im.test(project.read(folder, LISTS)));
  // The outermost project that builds it is the one that people configure.
  for (const top of tops.toReversed()) {
    const model = project.memo.get("cmake", top, () => new CMakeModel(project, top));
    const programs = [...model.programs.values()].filter((program) => sourceIn(program, path));
    const program = programs.find(({ tests, isDiscovered }) => tests.length > 0 || isDiscovered);
    if (program && model.testFolder) return suiteOf(program, path, { top, model, project });
    if (programs.length > 0) return { reason: "CTest is not seen to run their program" };
  }
  return tops.length > 0 ? { reason: `no program in ${LISTS} is seen to be built from them` } : undefined;
}

function sourceIn({ sources }: CMakeExecutable, path: string): CMakeExecutable["sources"][number] | undefined {
  return sources.find(({ pattern }) => pattern === path || (pattern.includes("*") && globs(".", [pattern])(path)));
}

interface Build {
  top: string;
  model: CMakeModel;
  project: ProjectFiles;
}

function suiteOf(program: CMakeExecutable, path: string, { top, model, project }: Build): Suite {
  const build = project.names(top).find((name) => project.has(top, name, "CMakeCache.txt")) ?? "build";
  const { conditions = [] } = sourceIn(program, path) ?? {};
  const switches = conditions
    .flatMap((condition) => [...condition.matchAll(/(?<!NOT )\b\w*TEST\w*/gi)])
    .map(([name]) => name);
  const options = [...new Set(switches)].filter((name) => model.options.has(name));
  const configure = ["cmake", "-S", ".", "-B", build, ...options.map((name) => `-D${name}=ON`)];
  const ctest = ["ctest", "--test-dir", joinPath(build, relativePath(top, model.testFolder ?? top))];
  const unmetCondition = conditions.find((each) => !program.conditions.includes(each) && !options.includes(each));
  return {
    folder: top,
    name: `cmake ${program.name} ${options} ${unmetCondition}`,
    steps(files) {
      const filter = filterFor(
        program,
        files.map((file) => project.read(top, file)),
      );
      // Where all tests run, all their programs must be built.
      const compile = ["cmake", "--build", build, "--target", ...(filter.length > 0 ? [] : ["all"]), program.name];
      return [configure, compile, [...ctest, "--output-on-failure", "--no-tests=error", ...filter]];
    },
    ...(unmetCondition ? { caveat: `Whether they are compiled depends on if(${unmetCondition}).` } : {}),
  };
}

/** Empty where the names that CTest gives the tests are not known, or are too many to list. */
function filterFor({ tests, isDiscovered }: CMakeExecutable, sources: string[]): string[] {
  const names = [...new Set(tests)].map(escapeRegExp);
  if (!isDiscovered) return names.length > MAX_NAMES ? [] : ["-R", `^(${names.join("|")})$`];
  const suites = sources.map(googleSuitesIn);
  return suites.every(({ length }) => length > 0) ? ["-R", `(${[...new Set(suites.flat())].join("|")})[./]`] : [];
}
