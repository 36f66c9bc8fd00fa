/** What the gate tells a query of the database. */

import type { IndexAccess } from "../feature.ts";
import { waitFor } from "../waiting.ts";
import type { Gate } from "./gate.ts";
import { FIXES } from "./paths/unavailable.ts";
import { activityText } from "./status.ts";
import { causeOf, type Verdict } from "./verdict.ts";

const WAIT_MS = 60_000;

export async function freshen(gate: Gate, signal: AbortSignal | undefined): ReturnType<IndexAccess["freshen"]> {
  gate.catchUp("query");
  await waitFor(gate.jobs.idle(), WAIT_MS, signal);

  const { now, activity, error } = gate.standing;
  if (activity) return { readable: false, caveat: `cgc is still ${activityText(activity)}. Ask again later.` };
  if (!now) return { readable: false, caveat: `The index could not be checked: ${error?.message ?? "cancelled"}.` };
  if (error?.code === "EVALUATION_FAILED") {
    return { readable: true, caveat: `Rows may be out of date: the files could not be checked (${error.message}).` };
  }
  const cause = causeOf(now);
  const caveat = cause && `Index state: ${now.state} (${cause}). ${consequenceOf(now)}`;
  return { readable: now.state === "clean" || now.state === "drift", caveat };
}

function consequenceOf(verdict: Verdict): string {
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
      return `For the user: ${FIXES[verdict.cause]}`;
  }
}
