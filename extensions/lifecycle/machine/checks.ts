/** When to look at the index, and what follows from what is seen. A probe asks cgc; a rescan reads only the files. */
import { classify, classifyFreshness, type Verdict } from "../verdict.ts";
import { type EventOf, type GateState, NO_RETRIES, type Scan, type Transition, to } from "./state.ts";
import { maySync, type Trigger } from "./triggers.ts";

const FIRST_RETRY_WAIT_MS = 30_000;
const LONGEST_RETRY_WAIT_MS = 10 * 60_000;

export function onTriggered(state: GateState, { trigger, nowMs }: EventOf<"triggered">): Transition {
  switch (trigger) {
    case "start":
    case "/cgc sync":
    case "/cgc index":
    case "/cgc rebuild":
      return to(state, { type: "probe", trigger });
    case "query":
      // The user may have indexed by hand, and "there is no index" would then be a wrong answer.
      if (state.verdict?.state === "unindexed" && !state.hasMcpServer) return to(state, { type: "probe", trigger });
      return catchUp(state, trigger, nowMs);
    case "timer":
      return catchUp({ ...state, syncAtMs: undefined }, trigger, nowMs);
    case "run":
    case "follow-up":
    case "/cgc status":
      return catchUp(state, trigger, nowMs);
  }
}

function catchUp(state: GateState, trigger: Trigger, nowMs: number): Transition {
  if (followsFiles(state.verdict)) return to(state, { type: "rescan", trigger });

  const { count, notBeforeMs } = state.retries;
  const mayRetry = isTransientFault(state) && !state.hasMcpServer && maySync(state.settings, trigger);
  if (!mayRetry || nowMs < notBeforeMs) return to(state);
  const waitMs = Math.min(FIRST_RETRY_WAIT_MS * 2 ** count, LONGEST_RETRY_WAIT_MS);
  return to({ ...state, retries: { count: count + 1, notBeforeMs: nowMs + waitMs } }, { type: "probe", trigger });
}

/** Whether a rescan can tell anything in this state. The others are faults, which only a probe can clear. */
function followsFiles(verdict: Verdict | undefined): boolean {
  return verdict?.state === "clean" || verdict?.state === "drift" || verdict?.state === "unindexed";
}

/** Whether this is a fault that may clear without the user doing anything. */
function isTransientFault({ verdict, first }: GateState): boolean {
  if (!verdict) return first !== undefined; // A probe has failed where an earlier one had worked.
  if (verdict.state === "unavailable") return verdict.cause === "grammars" || verdict.cause === "workspace";
  return verdict.state === "busy";
}

export function onProbed(before: GateState, event: EventOf<"probed">): Transition {
  const { trigger, root, evidence, hasMcpServer, scan } = event;
  const verdict = classify(evidence);
  const indexed = evidence.kind === "indexed" ? evidence : undefined;
  const state: GateState = {
    ...withVerdict(before, verdict),
    root,
    first: before.first ?? verdict,
    error: undefined,
    probed: { backend: indexed?.backend, empty: !indexed?.counts.files },
    databaseId: scan.databaseId,
    hasMcpServer,
    mismatched: indexed?.freshness.by === "comparison" && !indexed.freshness.equal,
    driftFiles: verdict.state === "drift" ? scan.files : undefined,
  };
  // That command goes on to create the index, and needs no advice on how to.
  if (trigger === "/cgc index" && verdict.state === "unindexed") return to(state);
  // `/cgc status` only reports drift, so the next run still has to sync it.
  if (trigger === "/cgc status") return to({ ...state, driftFiles: undefined });
  return to(state, { type: "follow", trigger, verdict });
}

export function onRescanned(before: GateState, { trigger, scan }: EventOf<"rescanned">): Transition {
  const { verdict, needsProbe } = interpret(before, scan);
  const error = before.error?.code === "EVALUATION_FAILED" ? undefined : before.error;
  const state = { ...withVerdict(before, verdict), error };
  if (needsProbe) return to(state, { type: "probe", trigger });

  const isAlreadyHandled = trigger === "run" && scan.files === before.driftFiles;
  if (verdict?.state !== "drift" || trigger === "/cgc status" || isAlreadyHandled) return to(state);
  return to({ ...state, driftFiles: scan.files }, { type: "follow", trigger, verdict });
}

interface Interpretation {
  verdict: Verdict | undefined;
  /** The scan shows that something has happened to the database, and only cgc can say what. */
  needsProbe: boolean;
}

const UNVERIFIED: Verdict = { state: "clean", verified: false };

/** The verdict after a scan. It never claims more than the last probe or write has proved. */
export function interpret(state: GateState, { databaseId, freshness }: Scan): Interpretation {
  const { verdict: before } = state;
  const settle = (verdict: Verdict | undefined): Interpretation => ({ verdict, needsProbe: false });
  const needProbe = (verdict: Verdict): Interpretation => ({ verdict, needsProbe: true });
  if (!before || !followsFiles(before)) return settle(before);

  if (before.state === "unindexed") {
    if (!freshness) return settle(before);
    return freshness.by === "unfinished write" ? settle(classifyFreshness(freshness)) : needProbe(before);
  }

  const isSameFile = state.databaseId === undefined || databaseId === state.databaseId;
  if (!isSameFile && databaseId === undefined) return needProbe({ state: "unindexed" });
  if (!freshness) return before.state === "clean" ? needProbe(UNVERIFIED) : settle(before);

  const now = classifyFreshness(freshness);
  if (now.state === "drift") return isSameFile ? settle(now) : needProbe(now);
  if (now.verified && isSameFile) return settle(now);
  if (state.mismatched) return settle(before);
  const wasUnverified = before.state === "clean" && !before.verified;
  return wasUnverified && isSameFile ? settle(now) : needProbe(UNVERIFIED);
}

/** Only drift has a sync to wait for, and a clean index ends whatever was wrong before it. */
export function withVerdict(before: GateState, verdict: Verdict | undefined): GateState {
  const state = { ...before, verdict, syncAtMs: verdict?.state === "drift" ? before.syncAtMs : undefined };
  if (verdict?.state !== "clean") return state;
  return { ...state, mismatched: false, driftFiles: undefined, retries: NO_RETRIES };
}

export function onIndexMissing(state: GateState): Transition {
  return to(withVerdict(state, { state: "unindexed" }), { type: "probe", trigger: "query" });
}

export function onFolderMissing(state: GateState, { trigger }: EventOf<"folder missing">): Transition {
  const verdict: Verdict = { state: "unavailable", cause: "workspace", detail: `${state.root} no longer exists` };
  return to(
    { ...withVerdict(state, verdict), first: state.first ?? verdict, error: undefined },
    { type: "follow", trigger, verdict },
  );
}

export function onFailed(before: GateState, { trigger, effect, message }: EventOf<"failed">): Transition {
  const error = { code: "EVALUATION_FAILED", message } as const;
  // No rescan may bring back a verdict that a probe has failed to confirm.
  const state = { ...withVerdict(before, effect === "probe" ? undefined : before.verdict), error };
  if (effect === "probe" && !state.hasRetriedCheck)
    return to({ ...state, hasRetriedCheck: true }, { type: "probe", trigger });
  // The status itself shows the error.
  return trigger === "/cgc status" ? to(state) : to(state, { type: "report", error });
}
