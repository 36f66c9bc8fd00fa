import { setTimeout as sleep } from "node:timers/promises";
import { isGroupAlive } from "./liveness.ts";
import { signalGroup } from "./platform.ts";

/** Signals to send in turn, each with the time that the group gets to obey it. SIGKILL always follows. */
export type Escalation = readonly (readonly [signal: NodeJS.Signals, graceMs: number])[];

/** SIGINT comes first because cgc saves on it. The sum stays under the 3 s that a shutdown may take. */
export const GRACEFUL: Escalation = [
  ["SIGINT", 1700],
  ["SIGTERM", 500],
];

const POLL_MS = 5;

/** Ends a process group. It watches the group and not its leader, since descendants can outlive that. */
export async function terminate(leader: number, escalation: Escalation): Promise<void> {
  for (const [signal, graceMs] of escalation) {
    if (!signalGroup(leader, signal)) return;
    for (const deadline = Date.now() + graceMs; Date.now() < deadline; ) {
      await sleep(POLL_MS);
      if (!isGroupAlive(leader)) return;
    }
  }
  signalGroup(leader, "SIGKILL");
}
