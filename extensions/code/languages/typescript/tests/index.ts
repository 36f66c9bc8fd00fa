/** Which of a project's runners takes a file: one that a script starts, else one that is configured, else installed. */
import { posix } from "node:path";
import { foldersAround } from "../../../link/workspace.ts";
import { parseRunnerArguments } from "../../../testing/arguments.ts";
import { type PathMatcher, trees } from "../../../testing/globs.ts";
import { NO_RUNNER, type NoCommand, type TestPlan } from "../../../testing/plan.ts";
import { type ProjectFiles, relativePath } from "../../../testing/project.ts";
import type { TestConventions } from "../../language.ts";
import { mustRunAlone, scriptCommand, stepsFor, TEST_CALL } from "./command.ts";
import { Configuration, configFileIn, manifestIn } from "./configuration.ts";
import { RUNNERS, type TestRunner } from "./runners.ts";
import { invocationsIn, type RunnerInvocation, scriptsIn } from "./scripts.ts";

interface RunnerCandidate {
  invocation: RunnerInvocation;
  /** By the runner's rules. */
  takes: PathMatcher;
  /** By the paths in its script. */
  isNamed: PathMatcher;
  /** The settings that may leave a file out, and could not be read. */
  unread: string[];
}

const RUNNABLE = /(?<!\.d)\.[cm]?[jt]sx?$/;
const TEST_NAME = /(?:^|\/|[._-])(?:tests?|spec)\.\w+$|\.(?:cy|e2e)\.\w+$/;
const CERTAIN_NAME = /\.(?:test|spec|cy|e2e-spec)\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:__tests__|tests?|spec)\//;
/** Node's runner counts any script that throws. */
const BARE_ASSERTION = /^(?:assert\b|expect\()/m;
const BUILD = / (?:build|compile)(?::\S+)?(?: |$)/;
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
function bare(runner: TestRunner, folder: string, project: ProjectFiles): RunnerCandidate {
  const head = runner.start.filter((it) => it[0] !== "-");
  const flags = runner.start.filter((it) => it[0] === "-");
  return project.memo.get(`bare ${runner.name}`, folder, () =>
    candidateOf({ runner, folder, head, ...parseRunnerArguments(flags, runner) }, project),
  );
}

/** A script that finds its configuration in a folder above is first tried there, since paths in it count from there. */
function placesOf(invocation: RunnerInvocation, project: ProjectFiles): RunnerInvocation[] {
  const { runner, folder, flags, paths, script } = invocation;
  const isTied = script || paths.length > 0 || flags.some((flag) => /^(?:-[cr]|--(?:config|root|dir))\b/.test(flag));
  if (!runner.looksUpwards || isTied) return [invocation];
  const home = foldersAround(posix.join(folder, "package.json")).find((each) => configFileIn(each, runner, project));
  return home && home !== folder ? [{ ...invocation, folder: home }, invocation] : [invocation];
}

function candidatesIn(folder: string, project: ProjectFiles): RunnerCandidate[] {
  const invocations = invocationsIn(folder, project).flatMap((each) => placesOf(each, project));
  const configured = RUNNERS.filter((runner) => configFileIn(folder, runner, project));
  return [
    ...invocations.map((each) => candidateOf(each, project)),
    ...configured.map((it) => bare(it, folder, project)),
  ];
}

function installedIn(folder: string, project: ProjectFiles): RunnerCandidate[] {
  const { dependencies, devDependencies } = manifestIn(folder, project);
  const installed = { ...Object(dependencies), ...Object(devDependencies) };
  return RUNNERS.filter(({ dependency = "" }) => dependency in installed).map((it) => bare(it, folder, project));
}

/** Nearest first. A runner that is merely installed counts only if nothing says how it is run. */
function candidatesFor(path: string, project: ProjectFiles): RunnerCandidate[] {
  return project.memo.get("candidates around", posix.dirname(path), () => {
    const folders = foldersAround(path);
    const setUp = folders.flatMap((it) => project.memo.get("candidates", it, () => candidatesIn(it, project)));
    const installed = folders.flatMap((it) => project.memo.get("installed", it, () => installedIn(it, project)));
    const isNew = ({ invocation }: RunnerCandidate): boolean =>
      setUp.every((it) => it.invocation.runner !== invocation.runner);
    return [...setUp, ...installed.filter(isNew)];
  });
}

function choose(path: string, project: ProjectFiles): RunnerCandidate | undefined {
  const imports = [...project.read(path).matchAll(IMPORTED)].map(([, module]) => module);
  const imported = RUNNERS.filter(({ module = "" }) => imports.includes(module));
  const fitting = takersOf(path, project).filter(
    ({ invocation }) => imported.length === 0 || imported.includes(invocation.runner),
  );
  // A script that builds first and then names other files runs what it built, which this file is not.
  const chosen = fitting.find(({ isNamed }) => isNamed(path)) ?? fitting.find(({ invocation }) => !invocation.script);
  if (chosen || fitting.length > 0) return chosen;
  const isSetUp = (runner: TestRunner): boolean =>
    candidatesFor(path, project).some((it) => it.invocation.runner === runner);
  const own = imported.some(isSetUp) ? undefined : imported.at(-1);
  return own && bare(own, project.nearest(path, "package.json") ?? ".", project);
}

function doubtAbout(path: string, project: ProjectFiles): NoCommand {
  const folder = foldersAround(path).find((it) => hasTestScript(it, project));
  const names = new Set(candidatesFor(path, project).map(({ invocation }) => invocation.runner.name));
  const cause = names.size > 0 ? `not taken by ${[...names].join(" or ")}, as set up here` : NO_RUNNER.reason;
  if (!folder) return { reason: cause };
  const script = scriptCommand("test", folder, project).join(" ");
  return { reason: `${cause}; the project's own script is \`${script}\`${folder === "." ? "" : ` in ${folder}`}` };
}

function hasTestScript(folder: string, project: ProjectFiles): boolean {
  return !/^echo |^$/.test(scriptsIn(folder, project).get("test") ?? "");
}

/** The nearest folder whose `test` script builds something that this invocation does not. */
function skippedBuild({ folder, script }: RunnerInvocation, project: ProjectFiles): string | undefined {
  const others = foldersAround(posix.join(folder, "package.json")).filter((each) => !script || each !== folder);
  return others.find((each) => {
    const scripts = scriptsIn(each, project);
    return BUILD.test(`${scripts.get("pretest")} ${scripts.get("test")}`);
  });
}

function caveatOf({ invocation, unread }: RunnerCandidate, project: ProjectFiles): string | undefined {
  const { runner, folder } = invocation;
  if (unread.length > 0) return `${runner.name}'s ${unread.join(", ")} could not be read: check that each file ran.`;
  const builder = skippedBuild(invocation, project);
  if (builder) {
    const script = `\`${scriptCommand("test", builder, project).join(" ")}\`${builder === "." ? "" : ` in ${builder}`}`;
    return `This may test an old build, and pass: ${script} builds first.`;
  }
  if (!hasTestScript(folder, project) || invocationsIn(folder, project).length > 0) return undefined;
  const script = scriptCommand("test", folder, project).join(" ");
  return `The project's own \`${script}\` could not be followed, and may set up more than this.`;
}

function takersOf(path: string, project: ProjectFiles): RunnerCandidate[] {
  return candidatesFor(path, project).filter(({ takes }) => takes(path));
}

/** A helper beside the tests passes when it is run, and proves nothing. */
function isTest(path: string, project: ProjectFiles): boolean {
  if (!RUNNABLE.test(path)) return false;
  if (CERTAIN_NAME.test(path)) return true;
  const isTaken = takersOf(path, project).length > 0;
  if (!isTaken && !TEST_NAME.test(path) && !TEST_FOLDER.test(path)) return false;
  const source = project.read(path);
  return TEST_CALL.test(source) || (isTaken && BARE_ASSERTION.test(source));
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const chosen = choose(path, project);
  if (!chosen) return doubtAbout(path, project);
  const { invocation } = chosen;
  const { runner, folder, head, flags, script } = invocation;
  if (script?.takesArguments && mustRunAlone(invocation, relativePath(folder, path))) {
    return { reason: `${runner.name} may read their names as patterns, and skip them` };
  }
  return {
    folder,
    name: script?.name ?? [...head, ...flags].join(" "),
    steps: (files) => stepsFor(invocation, files, project),
    caveat: caveatOf(chosen, project),
  };
}

export const tests: TestConventions = {
  sources: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  names: TEST_NAME,
  isTest,
  folderModules: ["index", "lib", "mod"],
  plan,
};
