/** The ways in which the gate's state is shown. All of it is computed, so none of it can lag behind. */
import type { Progress } from "../cgc/bridge-client.ts";
import { plural } from "../text.ts";
import type { GateError, GateState } from "./machine/state.ts";
import { causeOf, type IndexState, isNotInstalled, stateName, type Verdict } from "./verdict.ts";

export type WorkKind = "checking" | "waiting" | "indexing" | "syncing" | "rebuilding" | "installing";

export interface Activity {
  working: WorkKind;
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
  /** When the sync that the pacing holds back is due. */
  syncAtMs: number | undefined;
  error: GateError | undefined;
}

export function statusOf(state: GateState, activity: Activity | undefined): GateStatus {
  const { root, first, verdict, syncAtMs, error } = state;
  // `clean` needs proof, and there is none while the files cannot be read.
  const isUnproven = verdict?.state === "clean" && error?.code === "EVALUATION_FAILED";
  return { root, first, verdict: isUnproven ? undefined : verdict, activity, syncAtMs, error };
}

/** `/cgc status --json`. Keys may be added; none may change. */
export interface StatusJson {
  version: 1;
  verdict: IndexState | null;
  state: IndexState | null;
  /** Null only when nothing is running or about to. */
  working: Exclude<WorkKind, "installing"> | null;
  root: string;
  pending: number;
  verified: boolean;
  cause: string | null;
  error: GateError | null;
  syncAt: string | null;
}

export function statusJson(status: GateStatus, pending: number): StatusJson {
  const { root, first, verdict, syncAtMs, error } = status;
  return {
    version: 1,
    verdict: first?.state ?? null,
    state: verdict?.state ?? null,
    working: workingOf(status),
    root,
    pending,
    verified: verdict?.state === "clean" && verdict.verified,
    cause: (verdict && causeOf(verdict)) ?? null,
    error: error ?? null,
    syncAt: syncAtMs === undefined ? null : new Date(syncAtMs).toISOString(),
  };
}

function workingOf({ activity, syncAtMs }: GateStatus): StatusJson["working"] {
  if (!activity) return syncAtMs === undefined ? null : "waiting";
  return activity.working === "installing" ? "checking" : activity.working; // A setup ends in a check.
}

export function statusLine({ verdict, activity, syncAtMs, error }: GateStatus): string | undefined {
  if (activity) return `cgc: ${activityText(activity)}`;
  if (!verdict) return error && "cgc: check failed";
  const line = `cgc: ${labelled(verdict, error ? "failed, see /cgc status" : noteOn(verdict))}`;
  return syncAtMs === undefined ? line : `${line} · syncs at ${clockTime(syncAtMs)}`;
}

/** A time of day needs no redrawing, as a countdown would. */
function clockTime(ms: number): string {
  return new Date(ms).toTimeString().slice(0, "hh:mm".length);
}

function noteOn(verdict: Verdict): string | undefined {
  switch (verdict.state) {
    case "clean":
      return verdict.verified ? undefined : "unverified";
    case "drift":
      return verdict.pending > 0 ? plural(verdict.pending, "file") : undefined;
    case "corrupt":
      return verdict.cause;
    case "unavailable":
      return isNotInstalled(verdict) ? "optional, see /cgc setup" : verdict.cause;
    case "unindexed":
    case "busy":
      return undefined;
  }
}

export function labelled(verdict: Verdict, note: string | undefined): string {
  return note ? `${stateName(verdict)} (${note})` : stateName(verdict);
}

export function activityText({ working, sinceMs, progress }: Activity): string {
  const seconds = Math.floor((Date.now() - sinceMs) / 1000);
  const elapsed = seconds >= 2 && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const step = progress && `${progress.phase}${progress.total > 0 ? ` ${progress.done} of ${progress.total}` : ""}`;
  return [working, step, elapsed].filter(Boolean).join(" · ");
}

/** One sentence on where things stand. */
export function statusSummary({ verdict, activity, syncAtMs, error }: GateStatus): string {
  if (activity) return `cgc is ${activityText(activity)}.`;
  if (!verdict) {
    return error ? `The check of the cgc index failed: ${error.message}.` : "The cgc index has not been checked.";
  }
  const failure = error ? ` The last attempt failed: ${error.message}.` : "";
  const plan = syncAtMs === undefined ? "" : ` It syncs at ${clockTime(syncAtMs)}, or now with /cgc sync.`;
  return `cgc: ${labelled(verdict, causeOf(verdict))}.${failure}${plan}`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}
