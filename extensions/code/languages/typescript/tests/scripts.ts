/** Where the scripts of a package.json start a runner, and what they do around it. */
import { parseRunnerArguments, type RunnerArguments } from "../../../testing/arguments.ts";
import type { ProjectFiles } from "../../../testing/project.ts";
import { isAssignment, type ShellStep, stepsOf } from "../../../testing/shell.ts";
import { manifestIn } from "./configuration.ts";
import { RUNNERS, type TestRunner } from "./runners.ts";

export interface RunnerInvocation extends RunnerArguments {
  runner: TestRunner;
  folder: string;
  /** Variables, wrappers and the runner itself. */
  head: string[];
  /** Set if the runner cannot be started without the rest of its script, such as a build. */
  script?: { name: string; takesArguments: boolean };
}

interface ScriptStep extends ShellStep {
  /** The script in which the step is written. */
  scriptName: string;
}

const TEST_SCRIPT = /test|spec|unit|e2e|jest|mocha|playwright|cypress/;
const NOT_A_RUN = /^(?:pre|post)|debug|update|bench/;
const SCRIPT_CALL =
  /^(?:(?:npm|pnpm|yarn|bun) run(?:-script)?|node --run|npm(?= test$)|pnpm|yarn)(?: -s| --silent)? (\S+)/;
/** Steps that the tests do not depend on. */
const CHECK = /^(?:npx )?(?:echo|eslint|oxlint|biome|prettier|standard|xo|tsd|stylelint|(?:vue-)?tsc .*--noEmit)\b/;
/** Programs before a runner's name that do not just pass the arguments on to it. */
const NOT_A_WRAPPER =
  /\b(?:echo|docker\S*|turbo|nx|lerna|nodemon|concurrently|install|add|--filter|--workspaces?)(?: |$)/;

export function scriptsIn(folder: string, project: ProjectFiles): Map<string, string> {
  const entries = Object.entries(manifestIn(folder, project).scripts ?? {});
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"));
}

/** A script's steps and those of its `pre` script, with each call of another script replaced by that one's. */
function expandScript(name: string, scripts: Map<string, string>, seen = new Set<string>()): ScriptStep[] {
  if (seen.has(name) || !scripts.has(name)) return [];
  seen.add(name);
  const own = stepsOf(scripts.get(name) ?? "").flatMap((step) => {
    const variables = step.words.filter((_, at) => step.words.slice(0, at + 1).every(isAssignment));
    const words = step.words.slice(variables.length);
    const [call = "", called = ""] = SCRIPT_CALL.exec(words.join(" ")) ?? [];
    if (!scripts.has(called) || seen.has(called)) return { ...step, scriptName: name };
    const inner = expandScript(called, scripts, seen);
    const passed = words.slice(call.split(" ").length).filter((word) => word !== "--");
    return inner.map((each, at) => {
      const isLast = at === inner.length - 1;
      const all = [...variables, ...each.words, ...(isLast ? passed : [])];
      return {
        ...each,
        words: all,
        isLiteral: each.isLiteral && step.isLiteral,
        ...(isLast && { operator: step.operator }),
      };
    });
  });
  return [...expandScript(`pre${name}`, scripts, seen), ...own];
}

/**
 * Reduces a word to what a runner's `call` is matched against. A flag or a variable loses its value, an installed
 * program loses its folder, and any other path is masked so that no name in it matches.
 */
function programOf(word: string): string {
  if (word.startsWith("-")) return word.replace(/[= ].*/s, "");
  if (isAssignment(word)) return "=";
  const isInstalled = /node_modules\/|\/\.bin\//.test(word);
  return isInstalled ? word.replace(/^.*\/|\.[cm]?js$/g, "") : word.replace(/[^\w-]/g, "_");
}

/** The runner that a step starts: the one named first, since a later name is an argument. */
function runnerCallIn({ words }: ShellStep): { runner: TestRunner; head: string[]; rest: string[] } | undefined {
  const line = words.map(programOf).join(" ");
  const calls = RUNNERS.flatMap((runner) => {
    const match = new RegExp(`(?<=^| )${runner.call.source}`).exec(line);
    if (!match) return [];
    return { runner, before: line.slice(0, match.index), through: line.slice(0, match.index + match[0].length) };
  });
  const [first] = calls.sort((a, b) => a.before.length - b.before.length);
  if (!first || NOT_A_WRAPPER.test(first.before)) return undefined;
  const end = first.through.split(" ").length;
  return { runner: first.runner, head: words.slice(0, end), rest: words.slice(end) };
}

function invocationsOf(name: string, folder: string, scripts: Map<string, string>): RunnerInvocation[] {
  const steps = expandScript(name, scripts);
  return steps.flatMap((step, at) => {
    const call = runnerCallIn(step);
    const earlier = steps.slice(0, at).filter((each) => !runnerCallIn(each) && !CHECK.test(each.words.join(" ")));
    if (!call || earlier.some(({ words }) => words[0] === "cd")) return [];
    const { runner, head, rest } = call;
    const invocation = { runner, folder, head, ...parseRunnerArguments(rest, runner) };
    if (earlier.length === 0 && step.isLiteral) return invocation;

    // The script is run as it is, so it must neither watch, nor leave tests out, nor hide their failure.
    const hidesFailure = steps.slice(at, -1).some(({ operator }) => operator !== "&&");
    const takesArguments = at === steps.length - 1 && step.scriptName === name;
    const exits = takesArguments || !runner.once || head.at(-1) === runner.once || rest.includes("--run");
    const isSafe = invocation.dropped.every((flag) => /^--(?:run|passWithNoTests|no-watch)$/.test(flag));
    return isSafe && exits && !hidesFailure ? { ...invocation, script: { name, takesArguments } } : [];
  });
}

/** `test` comes first, and a script that watches, has a UI or measures coverage comes last. */
function scriptRank(name: string): number {
  if (name === "test") return 0;
  return /watch|ui|cov/.test(name) ? 2 : 1;
}

function findInvocations(folder: string, scripts: Map<string, string>): RunnerInvocation[] {
  return [...scripts.keys()]
    .filter((name) => TEST_SCRIPT.test(name) && !NOT_A_RUN.test(name))
    .sort((a, b) => scriptRank(a) - scriptRank(b))
    .flatMap((name) => invocationsOf(name, folder, scripts));
}

export function invocationsIn(folder: string, project: ProjectFiles): RunnerInvocation[] {
  return project.memo.get("invocations", folder, () => findInvocations(folder, scriptsIn(folder, project)));
}
