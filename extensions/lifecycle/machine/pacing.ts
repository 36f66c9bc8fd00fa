/**
 * A rate limit that keeps automatic syncs to their share of the wall time. Each sync adds rest time to a debt: at a share
 * of 10%, nine times what it took. The debt shrinks as time passes, and a sync waits while it is over the allowance.
 */
import type { Trigger } from "./triggers.ts";

/** The rest that may be owed before a sync has to wait. At a tenth, that lets four syncs of 2 s through, and none after one of 7 s. */
const ALLOWANCE_MS = 60_000;
/** A sync in a Pi that was suspended can seem to have taken all night. */
const LONGEST_REST_MS = 60 * 60_000;

export interface SyncDebt {
  /** When the last sync ended. */
  atMs: number;
  /** The rest that was owed then. */
  restMs: number;
  /** The Pi that made that sync. */
  pid: number;
}

/** The Pi that wants to sync, and the time at which it asks. */
export interface Caller {
  nowMs: number;
  pid: number;
}

/** The debt once a sync that took `tookMs` has ended. */
export function charge(debt: SyncDebt | undefined, tookMs: number, { nowMs, pid }: Caller, percent: number): SyncDebt {
  // A sync that did not have to wait settles what was overdue, or a run of queries would put the next off for hours.
  const carriedMs = Math.min(owedAt(debt, nowMs - tookMs), ALLOWANCE_MS);
  const earnedMs = tookMs * (100 / percent - 1);
  return { atMs: nowMs, restMs: carriedMs + earnedMs, pid };
}

/** When a sync on this trigger may start. Undefined if it may start now. */
export function heldUntil(
  debt: SyncDebt | undefined,
  trigger: Trigger,
  moment: Caller,
  percent: number,
): number | undefined {
  if (!debt || percent === 100 || !isPaced(trigger, debt.pid === moment.pid)) return undefined;
  const waitMs = owedAt(debt, moment.nowMs) - ALLOWANCE_MS;
  return waitMs > 0 ? moment.nowMs + waitMs : undefined;
}

function isPaced(trigger: Trigger, isOwnDebt: boolean): boolean {
  switch (trigger) {
    case "run":
    case "follow-up":
    case "timer":
      return true;
    case "start":
      return isOwnDebt; // `/new` and `/reload` keep the pace, but a Pi that has just been opened syncs at once.
    case "query":
    case "/cgc status":
    case "/cgc sync":
    case "/cgc index":
    case "/cgc rebuild":
      return false;
  }
}

/** A debt that is dated in the future, as after the clock was set back, is void. */
function owedAt(debt: SyncDebt | undefined, nowMs: number): number {
  if (!debt || debt.atMs > nowMs) return 0;
  const restedMs = nowMs - debt.atMs;
  return Math.max(Math.min(debt.restMs, LONGEST_REST_MS) - restedMs, 0);
}
