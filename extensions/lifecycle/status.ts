/** The gate's state, and the ways in which it is shown. All of it is computed, so none of it can lag behind. */
import type { Progress } from "../cgc/bridge-client.ts";
import { plural } from "../text.ts";
import { causeOf, type State, type Verdict } from "./verdict.ts";

export type Working = "checking" | "waiting" | "indexing" | "syncing" | "rebuilding" | "installing";

export interface Activity {
  working: Working;
  sinceMs: number;
  progress?: Progress;
}

export interface GateError {
  code: "EVALUATION_FAILED" | "WRITE_FAILED" | "SETUP_FAILED";
  message: string;
}

export interface Standing {
  root: string;
  /** What the session found at its start. */
  first: State | undefined;
  now: Verdict | undefined;
  activity: Activity | undefined;
  error: GateError | undefined;
}

/** `/cgc status --json`. Keys may be added; none may change. */
export interface StatusJson {
  version: 1;
  verdict: State | null;
  state: State | null;
  /** A setup counts as `checking`, which is what it ends in. */
  working: Exclude<Working, "installing"> | null;
  root: string;
  pending: number;
  verified: boolean;
  cause: string | null;
  error: GateError | null;
}

export function statusJson({ root, first, now, activity, error }: Standing, pending: number): StatusJson {
  return {
    version: 1,
    verdict: first ?? null,
    state: now?.state ?? null,
    working: activity?.working === "installing" ? "checking" : (activity?.working ?? null),
    root,
    pending,
    verified: now?.state === "clean" && now.verified,
    cause: (now && causeOf(now)) ?? null,
    error: error ?? null,
  };
}

export function statusLine({ now, activity, error }: Standing): string | undefined {
  if (activity) return `cgc: ${activityText(activity)}`;
  if (!now) return error && "cgc: check failed";
  const note = error ? "failed, see /cgc status" : noteOn(now);
  return `cgc: ${now.state}${note ? ` (${note})` : ""}`;
}

function noteOn(verdict: Verdict): string | undefined {
  if (verdict.state === "clean") return verdict.verified ? undefined : "unverified";
  if (verdict.state === "drift") return verdict.pending > 0 ? plural(verdict.pending, "file") : undefined;
  return "cause" in verdict ? verdict.cause : undefined;
}

export function activityText({ working, sinceMs, progress }: Activity): string {
  const seconds = Math.floor((Date.now() - sinceMs) / 1000);
  const elapsed = seconds >= 2 && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const step = progress && `${progress.phase}${progress.total > 0 ? ` ${progress.done} of ${progress.total}` : ""}`;
  return [working, step, elapsed].filter(Boolean).join(" · ");
}

/** One sentence on where things stand. */
export function summary({ now, activity, error }: Standing): string {
  if (activity) return `cgc is ${activityText(activity)}.`;
  if (!now)
    return error ? `The check of the cgc index failed: ${error.message}.` : "The cgc index has not been checked.";
  const cause = causeOf(now);
  return `cgc: ${now.state}${cause ? ` (${cause})` : ""}.${error ? ` The last attempt failed: ${error.message}.` : ""}`;
}
