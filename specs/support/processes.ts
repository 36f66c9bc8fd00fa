/** Looks at the machine's processes, to prove that none was left behind. */
import { execFileSync } from "node:child_process";

export interface Running {
  pid: number;
  parent: number;
  command: string;
}

/** A process shows as a zombie, `Z`, once its first thread has ended. While others still run, `ps` adds an `l`. */
const hasEnded = (state: string): boolean => state.startsWith("Z") && !state.includes("l");

/** Every live process. One that has ended is left out, whether or not anyone has collected it. */
export function processes(): Running[] {
  const table = execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8", maxBuffer: 1 << 26 });
  return [...table.matchAll(/^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/gm)]
    .filter(([, , , state = ""]) => !hasEnded(state))
    .map(([, pid, parent, , command = ""]) => ({ pid: Number(pid), parent: Number(parent), command }));
}

export function isAlive(pid: number): boolean {
  return processes().some((each) => each.pid === pid);
}

export function descendantsOf(pid: number, all = processes()): Running[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}
