/** Tells live processes from zombies, which still answer signal 0 until a parent, often a slow `init`, collects them. */
import { readdirSync, readFileSync } from "node:fs";
import { signalGroup } from "./platform.ts";

/** Where these fields stand in `/proc/<pid>/stat`, counted from the one after the command's name. */
const STAT = { state: 0, group: 2, threads: 17, startTime: 19 };
/** A zombie is `Z`, and `X` while its parent is collecting it. */
const ENDED_STATES = new Set(["Z", "X"]);

/** Reads Linux's `/proc/<pid>/stat`. */
export function parseStat(stat: string): { isZombie: boolean; group: number; started: string | undefined } {
  // The command's name comes first, and may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  // A process whose first thread has ended shows as a zombie while its other threads still run.
  const hasOtherThreads = Number(fields[STAT.threads]) > 1;
  const isZombie = ENDED_STATES.has(fields[STAT.state] ?? "") && !hasOtherThreads;
  return { isZombie, group: Number(fields[STAT.group]), started: fields[STAT.startTime] };
}

export function isGroupAlive(leader: number): boolean {
  if (!signalGroup(leader, 0)) return false;
  if (process.platform !== "linux") return true;
  const isLiveMember = (pid: string): boolean => {
    try {
      const { isZombie, group } = parseStat(readFileSync(`/proc/${pid}/stat`, "utf8"));
      return group === leader && !isZombie;
    } catch {
      return false;
    }
  };
  return isLiveMember(String(leader)) || readdirSync("/proc").some((name) => /^\d+$/.test(name) && isLiveMember(name));
}
