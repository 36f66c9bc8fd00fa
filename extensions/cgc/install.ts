/** Finds the cgc to run, and the Python that it runs on. */

import { dirname, isAbsolute, join } from "node:path";
import { findExecutable, interpretersOfLauncher, venvProgram } from "../process/platform.ts";
import { readHead } from "../workspace/content.ts";
import { realPathOf } from "../workspace/paths.ts";

export interface Install {
  executable: string;
  /** Undefined when the executable is not a Python script that we can see through. There is then no bridge. */
  python: string | undefined;
}

/** Where `/cgc setup` puts its own cgc. It wins over `PATH`, since people run setup when that one does not work. */
export function privateVenv(stateDir: string): string {
  return join(stateDir, "venv");
}

/** Holds the environment that `privateVenv` links to, and any that is being built. */
export function venvsFolder(stateDir: string): string {
  return join(stateDir, "venvs");
}

export function findCgc(configured: string | undefined, stateDir: string): string | undefined {
  return firstExecutable(configured ? [configured] : [venvProgram(privateVenv(stateDir), "cgc"), "cgc"]);
}

export function findInstall(configured: string | undefined, stateDir: string): Install | undefined {
  const executable = findCgc(configured, stateDir);
  return executable ? { executable, python: interpreterOf(realPathOf(executable)) } : undefined;
}

/**
 * pip, uv and pipx name the interpreter on the script's first line, or in a `/bin/sh` trampoline when its path is long
 * or has a space. In a relocatable environment and among pyenv's shims, it lies beside the script.
 */
function interpreterOf(script: string): string | undefined {
  const head = readHead(script, 4096).toString();
  const named = /^#!\s*"?(\/.*?\/(?:python|pypy)[\d.]*)"?(?:\s+-\S+)*\s*$/m.exec(head)?.[1];
  const trampoline = /^'''exec' ["']?(.+?)["']? "\$0"/m.exec(head)?.[1];
  const beside = ["python", "python3"].map((name) => join(dirname(script), name));
  const candidates = [named, trampoline, ...interpretersOfLauncher(script), ...beside];
  return firstExecutable(candidates.filter((path): path is string => !!path && isAbsolute(path)));
}

function firstExecutable(candidates: string[]): string | undefined {
  return candidates.map((each) => findExecutable(each)).find(Boolean);
}
