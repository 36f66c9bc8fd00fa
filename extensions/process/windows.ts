/** How Windows does what `platform.ts` offers. Each function is handed its system calls, so it runs in a test anywhere. */
import { win32 } from "node:path";
import { codeOf } from "../text.ts";

export interface Processes {
  systemRoot: string | undefined;
  exists(pid: number): boolean;
  start(program: string, args: string[]): void;
  runToEnd(program: string, args: string[]): void;
}

/** Windows has no gentle signal, so any but 0 ends the tree. Returns whether the leader was there. */
export function signalTree(system: Processes, leader: number, signal: NodeJS.Signals | 0): boolean {
  if (!system.exists(leader)) return false;
  if (signal === 0) return true;
  // A bare name would be looked up in the working folder first, which is the repository.
  const root = system.systemRoot && win32.isAbsolute(system.systemRoot) ? system.systemRoot : "C:\\Windows";
  const taskkill = win32.join(root, "System32", "taskkill.exe");
  const args = ["/pid", String(leader), "/T", "/F"];
  // SIGKILL is also what is sent as Pi exits, when nothing runs later.
  if (signal === "SIGKILL") system.runToEnd(taskkill, args);
  else system.start(taskkill, args);
  return true;
}

const EMBEDDED_PYTHON = /[a-z]:\\[^\p{Cc}":*?<>|]*?\\python[\d.]*\.exe/giu;

/**
 * pip, pipx and uv write the interpreter's path into the `.exe` that launches a script. Failing that, it lies beside
 * the launcher in a virtual environment, and above `Scripts` in Python's own folder and in conda's.
 */
export function launcherInterpreters(launcher: string, content: string): string[] {
  const scripts = win32.dirname(launcher);
  const embedded = content.match(EMBEDDED_PYTHON) ?? [];
  return [...embedded.toReversed(), win32.join(scripts, "python.exe"), win32.join(scripts, "..", "python.exe")];
}

export interface Links {
  rename(from: string, to: string): Promise<void>;
  unlink(link: string): Promise<void>;
}

/** A junction counts as a folder, and nothing can be renamed over one. The old one steps aside, and returns on a failure. */
export async function replaceJunction({ rename, unlink }: Links, fresh: string, link: string): Promise<void> {
  const aside = `${fresh}.old`;
  try {
    await rename(link, aside);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return rename(fresh, link);
    throw error;
  }
  try {
    await rename(fresh, link);
  } catch (error) {
    await rename(aside, link);
    throw error;
  }
  await unlink(aside).catch(() => {}); // The new link is in place, and a stray one is pruned later.
}
