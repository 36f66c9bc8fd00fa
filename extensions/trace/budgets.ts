/** How long each step of a run may take. */

import type { TracePlan } from "./plan.ts";
import type { TraceRun } from "./run.ts";
import { ListensElsewhere } from "./server/listeners.ts";

export const BUDGETS = {
  /** These three count only the time in which the server is not paused. */
  listenMs: 30_000,
  acceptMs: 2000,
  responseMs: 30_000,
  /** How long a server may listen only on other ports, when it is idle and when it is still busy starting. */
  idleElsewhereMs: 250,
  busyElsewhereMs: 4000,
  /** How long a held run may wait at one stop. */
  holdMs: 5 * 60_000,
  runMs: 30 * 60_000,
};

export type Budgets = typeof BUDGETS;

const TIME_TO_COMPILE = { listenMs: 120_000, responseMs: 120_000 };
const IGNORING_OTHER_PORTS = { idleElsewhereMs: Infinity, busyElsewhereMs: Infinity };

export function budgetsFor(plan: TracePlan, previous: TraceRun | undefined): Budgets {
  return {
    ...BUDGETS,
    ...(isDevServer(plan) && TIME_TO_COMPILE),
    ...(repeatsSamePort(plan, previous) && IGNORING_OTHER_PORTS),
  };
}

/** A development server such as `next dev` compiles a route at its first request. */
function isDevServer({ repository, entry, args }: TracePlan): boolean {
  return !repository.owns(entry) && args[0] === "dev";
}

/** A server may open its metrics port long before its own. A repeated call for the same port says that it does. */
function repeatsSamePort(plan: TracePlan, previous: TraceRun | undefined): boolean {
  const wasCutShort = previous?.state.name === "failed" && previous.state.error instanceof ListensElsewhere;
  return wasCutShort && previous.plan.entry === plan.entry && previous.plan.port === plan.port;
}
