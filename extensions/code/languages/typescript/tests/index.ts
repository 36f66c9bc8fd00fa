/** Which JavaScript files are tests, and the command that runs each, with what a user should know before trusting it. */

import { posix } from "node:path";
import { foldersAround } from "../../../link/workspace.ts";
import { NO_RUNNER, type NoCommand, type TestPlan } from "../../../testing/plan.ts";
import { type ProjectFiles, relativePath } from "../../../testing/project.ts";
import type { TestConventions } from "../../language.ts";
import { candidatesFor, candidatesTaking, chooseCandidate, type RunnerCandidate } from "./candidates.ts";
import { mustRunAlone, scriptCommand, stepsFor, TEST_CALL } from "./command.ts";
import { invocationsIn, type RunnerInvocation, scriptsIn } from "./scripts.ts";

const RUNNABLE = /(?<!\.d)\.[cm]?[jt]sx?$/;
const TEST_NAME = /(?:^|\/|[._-])(?:tests?|spec)\.\w+$|\.(?:cy|e2e)\.\w+$/;
const CERTAIN_NAME = /\.(?:test|spec|cy|e2e-spec)\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:__tests__|tests?|spec)\//;
/** Node's runner counts any script that throws. */
const BARE_ASSERTION = /^(?:assert\b|expect\()/m;
const BUILD = / (?:build|compile)(?::\S+)?(?: |$)/;

function whyNoCommand(path: string, project: ProjectFiles): NoCommand {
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

/** A helper beside the tests passes when it is run, and proves nothing. */
function isTest(path: string, project: ProjectFiles): boolean {
  if (!RUNNABLE.test(path)) return false;
  if (CERTAIN_NAME.test(path)) return true;
  const isTaken = candidatesTaking(path, project).length > 0;
  if (!isTaken && !TEST_NAME.test(path) && !TEST_FOLDER.test(path)) return false;
  const source = project.read(path);
  return TEST_CALL.test(source) || (isTaken && BARE_ASSERTION.test(source));
}

function plan(path: string, project: ProjectFiles): TestPlan {
  const chosen = chooseCandidate(path, project);
  if (!chosen) return whyNoCommand(path, project);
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
