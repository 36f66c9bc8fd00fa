/** The command for some files: the project's own invocation, through the project's own package manager. */
import { posix } from "node:path";
import { foldersAround } from "../../../link/workspace.ts";
import { hasMagic } from "../../../testing/globs.ts";
import type { ProjectFiles } from "../../../testing/project.ts";
import { isAssignment } from "../../../testing/shell.ts";
import { manifestIn } from "./configuration.ts";
import type { RunnerInvocation } from "./scripts.ts";

const MANAGERS = {
  pnpm: { locks: ["pnpm-lock.yaml", "pnpm-workspace.yaml"], exec: ["pnpm", "exec"] },
  yarn: { locks: ["yarn.lock"], exec: ["yarn", "run"] },
  bun: { locks: ["bun.lock", "bun.lockb"], exec: ["bunx"] },
  npm: { locks: ["package-lock.json"], exec: ["npx"] },
};
type Manager = keyof typeof MANAGERS;

/** Programs that no package brings. */
const ON_PATH = /^(?:node|bun|bunx|npx|npm|pnpm|yarn|env|xvfb-run)$|\//;
const TEST_WORD = "(?:it|test|describe|suite|specify|context)";
export const TEST_CALL = new RegExp(
  String.raw`^[ \t]*(?:await |void )?${TEST_WORD}(?:\.\w+)*\s*[(\x60](?!\w*\) \{)`,
  "m",
);

function managerOf(folder: string, project: ProjectFiles): Manager {
  const names = Object.keys(MANAGERS) as Manager[];
  for (const above of foldersAround(posix.join(folder, "package.json"))) {
    const declared = String(manifestIn(above, project).packageManager).split("@")[0];
    const isLocked = (name: Manager): boolean => MANAGERS[name].locks.some((lock) => project.has(above, lock));
    const found = names.find((name) => name === declared) ?? names.find(isLocked);
    if (found) return found;
  }
  return "npm";
}

export function scriptCommand(name: string, folder: string, project: ProjectFiles): string[] {
  const manager = managerOf(folder, project);
  // `bun test` is Bun's own runner.
  return name === "test" && manager !== "bun" ? [manager, name] : [manager, "run", name];
}

/** The invocation's head, with its first program found as a script would find it. */
function startOf({ runner, folder, head }: RunnerInvocation, project: ProjectFiles): string[] {
  const at = head.findIndex((word) => !isAssignment(word));
  const variables = head.slice(0, at);
  const words = head.slice(at);
  if (runner.once) {
    if (/^(?:run|watch|dev)$/.test(words.at(-1) ?? "")) words.pop();
    words.push(runner.once);
  }
  const needsLoader = words[0] === "node" && project.nearest(posix.join(folder, "package.json"), ".pnp.cjs");
  if (needsLoader) return [...variables, "yarn", ...words];
  const exec = ON_PATH.test(words[0] ?? "") ? [] : MANAGERS[managerOf(folder, project)].exec;
  return [...variables, ...exec, ...words];
}

/** The paths in the script that are not tests, and so must stay: a set-up file, or an Angular project's name. */
function keptPaths({ runner, folder, paths }: RunnerInvocation, project: ProjectFiles): string[] {
  if (runner.name === "Angular") return paths;
  const isSetup = (path: string): boolean => {
    const source = project.read(folder, path);
    return source !== "" && !TEST_CALL.test(source);
  };
  return runner.name === "Mocha" ? paths.filter(isSetup) : [];
}

/** Whether the runner would read this file's name as a pattern, however it is written. */
export function mustRunAlone({ runner }: RunnerInvocation, file: string): boolean {
  return runner.discoveryFlag !== undefined && hasMagic(file);
}

export function stepsFor(invocation: RunnerInvocation, files: string[], project: ProjectFiles): string[][] {
  const { runner, folder, head, flags, script } = invocation;
  if (script) {
    const start = scriptCommand(script.name, folder, project);
    if (!script.takesArguments) return [start];
    const once = runner.once && head.at(-1) !== runner.once ? ["--watch=false"] : [];
    return [[...start, ...(start[0] === "npm" ? ["--"] : []), ...once, ...runner.argumentsFor(files, flags)]];
  }
  const start = [...startOf(invocation, project), ...keptPaths(invocation, project)];
  const alone = files.filter((file) => mustRunAlone(invocation, file));
  const together = files.filter((file) => !alone.includes(file));
  return [
    ...(together.length > 0 ? [[...start, ...flags, ...runner.argumentsFor(together, flags)]] : []),
    ...alone.map((file) => [...start, ...flags.filter((flag) => flag !== runner.discoveryFlag), file]),
  ];
}
