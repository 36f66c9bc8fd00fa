/** The ways in which the gate's state is shown. All of it is computed, so none of it can lag behind. */
import type { Progress } from "../cgc/bridge-client.ts";
import { plural } from "../text.ts";
import type { GateError, GateState } from "./machine/state.ts";
import { causeOf, nameOf, type State, type Verdict } from "./verdict.ts";

export type Working = "checking" | "waiting" | "indexing" | "syncing" | "rebuilding" | "installing";

export interface Activity {
  working: Working;
  sinceMs: number;
  progress?: Progress;
}

/** What every screen is drawn from. */
export interface GateStatus {
  root: string;
  /** What the session found at its start. */
  first: Verdict | undefined;
  verdict: Verdict | undefined;
  activity: Activity | undefined;
  error: GateError | undefined;
}

export function statusOf({ root, first, verdict, error }: GateState, activity: Activity | undefined): GateStatus {
  // `clean` needs proof, and files that could not be read give none.
  const isUnproven = verdict?.state === "clean" && error?.code === "EVALUATION_FAILED";
  return { root, first, verdict: isUnproven ? undefined : verdict, activity, error };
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

export function statusJson({ root, first, verdict, activity, error }: GateStatus, pending: number): StatusJson {
  return {
    version: 1,
    verdict: first?.state ?? null,
    state: verdict?.state ?? null,
    working: activity?.working === "installing" ? "checking" : (activity?.working ?? null),
    root,
    pending,
    verified: verdict?.state === "clean" && verdict.verified,
    cause: (verdict && causeOf(verdict)) ?? null,
    error: error ?? null,
  };
}

export function statusLine({ verdict, activity, error }: GateStatus): string | undefined {
  if (activity) return `cgc: ${activityText(activity)}`;
  if (!verdict) return error && "cgc: check failed";
  return `cgc: ${labelled(verdict, error ? "failed, see /cgc status" : noteOn(verdict))}`;
}

function noteOn(verdict: Verdict): string | undefined {
  switch (verdict.state) {
    case "clean":
      return verdict.verified ? undefined : "unverified";
    case "drift":
      return verdict.pending > 0 ? plural(verdict.pending, "file") : undefined;
    case "corrupt":
    case "unavailable":
      return verdict.cause;
    case "unindexed":
    case "busy":
      return undefined;
  }
}

export function labelled(verdict: Verdict, note: string | undefined): string {
  return note ? `${nameOf(verdict)} (${note})` : nameOf(verdict);
}

export function activityText({ working, sinceMs, progress }: Activity): string {
  const seconds = Math.floor((Date.now() - sinceMs) / 1000);
  const elapsed = seconds >= 2 && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const step = progress && `${progress.phase}${progress.total > 0 ? ` ${progress.done} of ${progress.total}` : ""}`;
  return [working, step, elapsed].filter(Boolean).join(" · ");
}

/** One sentence on where things stand. */
export function summary({ verdict, activity, error }: GateStatus): string {
  if (activity) return `cgc is ${activityText(activity)}.`;
  if (!verdict) {
    return error ? `The check of the cgc index failed: ${error.message}.` : "The cgc index has not been checked.";
  }
  const failure = error ? ` The last attempt failed: ${error.message}.` : "";
  return `cgc: ${labelled(verdict, causeOf(verdict))}.${failure}`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}
