/** Which of a project's runners takes a file: one that a script starts, else one that is configured, else installed. */
import { posix } from "node:path";
import { foldersAround } from "../../../link/workspace.ts";
import { parseRunnerArguments } from "../../../testing/arguments.ts";
import { type PathMatcher, trees } from "../../../testing/globs.ts";
import type { ProjectFiles } from "../../../testing/project.ts";
import { Configuration, configFileIn, manifestIn } from "./configuration.ts";
import { RUNNERS, type TestRunner } from "./runners.ts";
import { invocationsIn, type RunnerInvocation } from "./scripts.ts";

export interface RunnerCandidate {
  invocation: RunnerInvocation;
  /** Whether the runner's own rules select a file. */
  takes: PathMatcher;
  /** Whether the paths in its script cover a file. */
  isNamed: PathMatcher;
  /** The settings that may leave a file out, and could not be read. */
  unread: string[];
}

const IMPORTED = /(?:^import (?!type )[^;"']*|\brequire\()["']([^"']+)/gm;

function candidateOf(invocation: RunnerInvocation, project: ProjectFiles): RunnerCandidate {
  const { runner, folder, flags, paths } = invocation;
  const config = new Configuration(runner, folder, flags, project);
  const takes = runner.select(config);
  const isNamed = trees(folder, paths.length > 0 ? paths : ["."]);
  // Only these run a file that a script names and their own rules do not.
  const runsAnyFile = paths.length > 0 && ["Mocha", "node --test"].includes(runner.name);
  return {
    invocation,
    isNamed,
    takes: (path) => takes(path) || (runsAnyFile && isNamed(path)),
    unread: [...config.unread],
  };
}

/** The runner as it starts with no script. */
function defaultCandidate(runner: TestRunner, folder: string, project: ProjectFiles): RunnerCandidate {
  const head = runner.start.filter((word) => !word.startsWith("-"));
  const flags = runner.start.filter((word) => word.startsWith("-"));
  return project.memo.get(`defaultCandidate ${runner.name}`, folder, () =>
    candidateOf({ runner, folder, head, ...parseRunnerArguments(flags, runner) }, project),
  );
}

/** A script that finds its configuration in a folder above is first tried there, since paths in it count from there. */
function withConfigFolder(invocation: RunnerInvocation, project: ProjectFiles): RunnerInvocation[] {
  const { runner, folder, flags, paths, script } = invocation;
  const isTiedToFolder =
    script || paths.length > 0 || flags.some((flag) => /^(?:-[cr]|--(?:config|root|dir))\b/.test(flag));
  if (!runner.looksUpwards || isTiedToFolder) return [invocation];
  const configFolder = foldersAround(posix.join(folder, "package.json")).find((each) =>
    configFileIn(each, runner, project),
  );
  return configFolder && configFolder !== folder ? [{ ...invocation, folder: configFolder }, invocation] : [invocation];
}

function candidatesIn(folder: string, project: ProjectFiles): RunnerCandidate[] {
  const invocations = invocationsIn(folder, project).flatMap((each) => withConfigFolder(each, project));
  const configured = RUNNERS.filter((runner) => configFileIn(folder, runner, project));
  return [
    ...invocations.map((each) => candidateOf(each, project)),
    ...configured.map((it) => defaultCandidate(it, folder, project)),
  ];
}

function installedIn(folder: string, project: ProjectFiles): RunnerCandidate[] {
  const { dependencies, devDependencies } = manifestIn(folder, project);
  const installed = { ...Object(dependencies), ...Object(devDependencies) };
  return RUNNERS.filter(({ dependency = "" }) => dependency in installed).map((it) =>
    defaultCandidate(it, folder, project),
  );
}

/** Nearest first. A runner that is merely installed counts only if nothing says how it is run. */
export function candidatesFor(path: string, project: ProjectFiles): RunnerCandidate[] {
  return project.memo.get("candidates around", posix.dirname(path), () => {
    const folders = foldersAround(path);
    const setUp = folders.flatMap((it) => project.memo.get("candidates", it, () => candidatesIn(it, project)));
    const installed = folders.flatMap((it) => project.memo.get("installed", it, () => installedIn(it, project)));
    const isNew = ({ invocation }: RunnerCandidate): boolean =>
      setUp.every((it) => it.invocation.runner !== invocation.runner);
    return [...setUp, ...installed.filter(isNew)];
  });
}

export function candidatesTaking(path: string, project: ProjectFiles): RunnerCandidate[] {
  return candidatesFor(path, project).filter(({ takes }) => takes(path));
}

export function chooseCandidate(path: string, project: ProjectFiles): RunnerCandidate | undefined {
  const imports = [...project.read(path).matchAll(IMPORTED)].map(([, module]) => module);
  const imported = RUNNERS.filter(({ module = "" }) => imports.includes(module));
  const fitting = candidatesTaking(path, project).filter(
    ({ invocation }) => imported.length === 0 || imported.includes(invocation.runner),
  );
  // A script that builds first and then names other files runs what it built, which this file is not.
  const chosen = fitting.find(({ isNamed }) => isNamed(path)) ?? fitting.find(({ invocation }) => !invocation.script);
  if (chosen || fitting.length > 0) return chosen;
  const isSetUp = (runner: TestRunner): boolean =>
    candidatesFor(path, project).some((it) => it.invocation.runner === runner);
  const own = imported.some(isSetUp) ? undefined : imported.at(-1);
  return own && defaultCandidate(own, project.nearest(path, "package.json") ?? ".", project);
}
