/** Tells a process from a later one with the same id, so that an orphan can be ended without hitting another process. */
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../text.ts";
import { isGroupAlive, parseStat } from "./liveness.ts";
import { signalGroup } from "./platform.ts";
import { type Runner, succeeded } from "./runner.ts";

export interface ProcessIdentity {
  pid: number;
  /** When it started, in the system's own terms. Null where the system does not say. */
  birth: string | null;
}

/** `unproven`: something has this id, and it cannot be shown to be the same process. */
export type ProcessStatus = "same" | "gone" | "unproven";

const ZOMBIE = "zombie";

export async function identify(runner: Runner, pid: number): Promise<ProcessIdentity> {
  return { pid, birth: await (process.platform === "linux" ? startTimeFromProc(pid) : startTimeFromPs(runner, pid)) };
}

export async function processStatusOf(runner: Runner, { pid, birth }: ProcessIdentity): Promise<ProcessStatus> {
  const now = (await identify(runner, pid)).birth;
  if (now !== null && now === birth) return "same";
  return (now !== ZOMBIE && exists(pid)) || isGroupAlive(pid) ? "unproven" : "gone";
}

/** SIGKILLs the group that `leader` leads, only if it is provably the same process. Returns what is there afterwards. */
export async function endOrphan(runner: Runner, leader: ProcessIdentity): Promise<ProcessStatus> {
  let status = await processStatusOf(runner, leader);
  if (status !== "same") return status;
  signalGroup(leader.pid, "SIGKILL");
  for (let tries = 0; status !== "gone" && tries < 40; tries++) {
    await sleep(50);
    status = await processStatusOf(runner, leader);
  }
  return status;
}

/** The id of its process group. Undefined if it has gone, or the system does not say. */
export async function groupOf(runner: Runner, pid: number): Promise<number | undefined> {
  if (process.platform === "linux") {
    const stat = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => "");
    return stat ? parseStat(stat).group : undefined;
  }
  const outcome = await runner.run({
    command: "ps",
    args: ["-o", "pgid=", "-p", String(pid)],
    cwd: "/",
    budgetMs: 5000,
  });
  return succeeded(outcome) ? Number(outcome.stdout) : undefined;
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

async function startTimeFromProc(pid: number): Promise<string | null> {
  const read = (file: string): Promise<string> => readFile(file, "utf8").catch(() => "");
  const [stat, boot] = await Promise.all([read(`/proc/${pid}/stat`), read("/proc/sys/kernel/random/boot_id")]);
  if (!stat) return null;
  const { isZombie, started } = parseStat(stat);
  return isZombie ? ZOMBIE : `${boot.trim()} ${started}`;
}

async function startTimeFromPs(runner: Runner, pid: number): Promise<string | null> {
  const args = ["-o", "stat=,lstart=", "-p", String(pid)];
  const outcome = await runner.run({ command: "ps", args, cwd: "/", env: { LC_ALL: "C", TZ: "UTC" }, budgetMs: 5000 });
  const [, state, started] = /^\s*(\S+)\s+(.+)/.exec(outcome.stdout) ?? [];
  if (!succeeded(outcome) || !started) return null;
  return state?.startsWith("Z") ? ZOMBIE : started.trim();
}
