/** What the gate tells a query of the database. */

import { shellCommandOf } from "../cgc/cgc.ts";
import type { QueryAccess } from "../feature.ts";
import type { Session } from "../session.ts";
import { waitFor } from "../waiting.ts";
import type { Gate } from "./gate.ts";
import { fixFor } from "./paths/unavailable.ts";
import { activityText, type GateStatus, labelled } from "./status.ts";
import { causeOf, type Verdict } from "./verdict.ts";

const WAIT_MS = 60_000;

export async function freshen(session: Session, gate: Gate, signal: AbortSignal | undefined): Promise<QueryAccess> {
  gate.trigger("query");
  await waitFor(gate.jobs.idle(), WAIT_MS, signal);
  return accessTo(gate.status, shellCommandOf(session));
}

export function accessTo({ verdict, activity, error }: GateStatus, cgc: string): QueryAccess {
  if (activity) return { readable: false, caveat: `cgc is still ${activityText(activity)}. Ask again later.` };
  if (error?.code === "EVALUATION_FAILED") {
    return { readable: true, caveat: `Rows may be out of date: the files could not be checked (${error.message}).` };
  }
  if (!verdict) return { readable: false, caveat: `The index could not be checked: ${error?.message ?? "cancelled"}.` };
  const cause = causeOf(verdict);
  const caveat = cause && `Index state: ${labelled(verdict, cause)}. ${consequenceOf(verdict, cgc)}`;
  return { readable: verdict.state === "clean" || verdict.state === "drift", caveat };
}

function consequenceOf(verdict: Verdict, cgc: string): string {
  switch (verdict.state) {
    case "clean":
      return "Rows may be out of date.";
    case "drift":
      return "Rows may be out of date until the user runs /cgc sync.";
    case "unindexed":
      return "The user can create one with /cgc index.";
    case "corrupt":
      return `The user can run /cgc ${verdict.cause === "inconclusive" ? "doctor" : "rebuild"}.`;
    case "busy":
      return "The user can stop that process and run /cgc sync.";
    case "unavailable":
      return `For the user: ${fixFor(verdict, cgc)}`;
  }
}
