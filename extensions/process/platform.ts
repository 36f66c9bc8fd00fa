/** Every difference between POSIX and Windows in finding, starting and ending a program. */
import { spawn, spawnSync } from "node:child_process";
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { rename, unlink } from "node:fs/promises";
import { delimiter, isAbsolute, join } from "node:path";
import { launcherInterpreters, type Processes, replaceJunction, signalTree } from "./windows.ts";

const windows = process.platform === "win32";

/** Windows has neither process groups nor `sh`: a tree is ended there by `taskkill`, and nothing reaps it. */
export const hasProcessGroups = !windows;

const QUIETLY = { stdio: "ignore", windowsHide: true } as const;

const windowsProcesses: Processes = {
  systemRoot: process.env.SystemRoot,
  exists: (pid) => send(pid, 0),
  // If it cannot start, the process stays, and `terminate` goes on to its next signal.
  start: (program, args) => void spawn(program, args, QUIETLY).on("error", () => {}),
  runToEnd: (program, args) => void spawnSync(program, args, QUIETLY),
};

/** Returns whether anything in the group was there to receive the signal. Signal 0 only asks. */
export function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  return windows ? signalTree(windowsProcesses, leader, signal) : send(-leader, signal);
}

/** Ends what a leader that has exited left in its group. On Windows its id leads to nothing, or to a stranger. */
export function killLeftovers(leader: number): void {
  if (hasProcessGroups) signalGroup(leader, "SIGKILL");
}

function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

export function findExecutable(command: string, path?: string): string | undefined {
  return placesOf(command, path).find(isExecutable);
}

/** Every program of that name, in the order of `PATH`. */
export function findExecutables(command: string, path?: string): string[] {
  return placesOf(command, path).filter(isExecutable);
}

/** Relative `PATH` entries are skipped: they resolve in the repository, which must not choose what we execute. */
function placesOf(command: string, path = process.env.PATH ?? ""): string[] {
  const folders = path.split(delimiter).filter(isAbsolute);
  const candidates = isAbsolute(command) ? [command] : folders.map((folder) => join(folder, command));
  return candidates.flatMap((file) => (windows ? [`${file}.exe`, file] : [file]));
}

/** Windows has no `python3.12`. Its launcher takes the version as an argument. */
export function pythonLaunchers(versions: readonly string[]): [program: string, version: string][] {
  const launcher = windows ? findExecutable("py") : undefined;
  return launcher ? versions.map((version) => [launcher, `-${version}`]) : [];
}

/** Where the Python behind a script's `.exe` may be. Other systems have no such launchers. */
export function interpretersOfLauncher(script: string): string[] {
  return windows ? launcherInterpreters(script, readFileSync(script, "utf8")) : [];
}

/** Puts a link to a folder in the place of another, if there is one. */
export function replaceLink(fresh: string, link: string): Promise<void> {
  return windows ? replaceJunction({ rename, unlink }, fresh, link) : rename(fresh, link);
}

/** A path as one word for the user's shell. */
export function shellWord(path: string): string {
  if (windows) return /^[\w.:\\-]+$/.test(path) ? path : `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** Where a Python virtual environment keeps one of its programs. */
export function venvProgram(venv: string, name: string): string {
  return windows ? join(venv, "Scripts", `${name}.exe`) : join(venv, "bin", name);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
