/**
 * No hook runs when Pi is SIGKILLed, so a small `sh` outside Pi's process group keeps the list of live groups.
 * Its stdin closes when Pi dies, whatever the cause, and it then ends whatever the last list named.
 */
import { spawn } from "node:child_process";
import type { Socket } from "node:net";

const SCRIPT = `
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
for group in $groups; do kill -s "\${group%:*}" -- "-\${group#*:}"; done
sleep 2
for group in $groups; do kill -s KILL -- "-\${group#*:}"; done`;

/** The first signal that an orphaned group gets. */
export type OrphanSignal = "INT" | "KILL";

export interface Reaper {
  watch(groups: ReadonlyMap<number, OrphanSignal>): void;
  dismiss(): void;
}

export function startReaper(): Reaper {
  const shell = spawn("/bin/sh", ["-c", SCRIPT], { cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
  // Without a reaper the three other teardown paths still stand, so losing it must not take Pi down.
  shell.on("error", () => {});
  shell.stdin?.on("error", () => {});
  shell.unref();
  (shell.stdin as Socket | null)?.unref?.();
  return {
    watch: (groups) => void shell.stdin?.write(`${[...groups].map(([pid, first]) => `${first}:${pid}`).join(" ")}\n`),
    dismiss: () => void shell.stdin?.end("\n"),
  };
}
