/** Every difference between POSIX and Windows in finding, starting and ending a program. */
import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

const windows = process.platform === "win32";

/** Windows has neither process groups nor `sh`: a tree is ended there by `taskkill`, and nothing reaps it. */
export const hasProcessGroups = !windows;

/** Returns whether anything in the group was there to receive the signal. Signal 0 only asks. */
export function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  if (windows && signal !== 0) return spawnSync("taskkill", ["/pid", String(leader), "/T", "/F"]).status === 0;
  try {
    return process.kill(windows ? leader : -leader, signal);
  } catch {
    return false;
  }
}

/** Relative `PATH` entries are skipped: they resolve in the repository, which must not choose what we execute. */
export function findExecutable(command: string, path = process.env.PATH ?? ""): string | undefined {
  const folders = path.split(delimiter).filter(isAbsolute);
  const candidates = isAbsolute(command) ? [command] : folders.map((folder) => join(folder, command));
  return candidates.flatMap((file) => (windows ? [`${file}.exe`, file] : [file])).find(isExecutable);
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
