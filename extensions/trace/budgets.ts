/** The two kinds of run that get more time than `BUDGETS` gives. */

import { BUDGETS, type Budgets } from "./clock.ts";
import type { TracePlan } from "./plan.ts";
import type { TraceRun } from "./run.ts";
import { ListensElsewhere } from "./server/listeners.ts";

const TIME_TO_COMPILE = { listenMs: 120_000, responseMs: 120_000 };
const IGNORING_OTHER_PORTS = { idleElsewhereMs: Infinity, busyElsewhereMs: Infinity };

export function budgetsFor(plan: TracePlan, previous: TraceRun | undefined): Budgets {
  return {
    ...BUDGETS,
    ...(isDevServer(plan) && TIME_TO_COMPILE),
    ...(insistsOnPort(plan, previous) && IGNORING_OTHER_PORTS),
  };
}

/** Such as `next dev`, which compiles a route at its first request. */
function isDevServer({ repository, entry, args }: TracePlan): boolean {
  return !repository.owns(entry) && args[0] === "dev";
}

/** A server may open its metrics port long before its own. To ask for the same port again is to say that it does. */
function insistsOnPort(plan: TracePlan, previous: TraceRun | undefined): boolean {
  const wasCutShort = previous?.state.name === "failed" && previous.state.error instanceof ListensElsewhere;
  return wasCutShort && previous.plan.entry === plan.entry && previous.plan.port === plan.port;
}
