/**
 * A daemon leaves its parent's process group, so no signal to that group reaches it. A child that may start one gets a
 * temporary folder of its own, and a small `sh` that clears up by what it finds there, even after Pi has gone.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { hasProcessGroups } from "./platform.ts";

// With no word from Pi, the child may go on until the reaper's SIGKILL, and start a daemon meanwhile.
const scriptAround = (sweep: string): string => `
trap '' PIPE
sweep() { ${sweep}
}
read -r _ || { sweep "$1"; sleep 2.5; }
sweep "$1"
rm -rf "$1"`;

export interface Sweeper {
  /** The child's `TMPDIR`. */
  folder: string;
  /** Call once the child's group has gone. Resolves with what the script printed, and never rejects. */
  finish(): Promise<string>;
}

/** Start it before the child, so that no moment is uncovered. `sweep` is shell code with the folder in `$1`. */
export function startSweeper(sweep: string): Sweeper | undefined {
  if (!hasProcessGroups) return undefined;
  let folder: string;
  try {
    folder = mkdtempSync(join(tmpdir(), "pi-cgc-child-"));
  } catch {
    return undefined; // Most children start no daemon, so an unusable `TMPDIR` must not stop them.
  }
  const args = ["-c", scriptAround(sweep), "sweeper", folder];
  const shell = spawn("/bin/sh", args, { cwd: "/", detached: true, stdio: ["pipe", "pipe", "ignore"] });
  shell.stdin?.on("error", () => {});
  const printed = Promise.all([once(shell, "exit"), shell.stdout && text(shell.stdout)]).then(
    ([, output]) => output ?? "",
    () => "",
  );
  return {
    folder,
    finish() {
      shell.stdin?.end("\n");
      return printed;
    },
  };
}
