/** Every kind of state that the gate can be in, and every kind of event that can meet it. */
import { initialState } from "../../extensions/lifecycle/machine/state.ts";

export const NOW = 1_800_000_000_000;
export const PID = 7;
export const FILES = new Map([["a.py", "1"]]);
export const OTHER_FILES = new Map([["a.py", "2"]]);
export const TRIGGERS = [
  "start",
  "run",
  "follow-up",
  "timer",
  "query",
  "/cgc status",
  "/cgc sync",
  "/cgc index",
  "/cgc rebuild",
];
export const SETTINGS = { syncOnStart: true, syncOnEdit: true, syncPercent: 10 };

export const VERDICTS = {
  none: undefined,
  clean: { state: "clean", verified: true },
  unverified: { state: "clean", verified: false },
  unindexed: { state: "unindexed" },
  drift: { state: "drift", detail: "1 file changed", pending: 1 },
  damaged: { state: "corrupt", cause: "reported", detail: "bad page" },
  inconclusive: { state: "corrupt", cause: "inconclusive", detail: "it ran out of time" },
  busy: { state: "busy" },
  missing: { state: "unavailable", cause: "missing", detail: "no cgc" },
  grammars: { state: "unavailable", cause: "grammars", detail: "no Go" },
  gone: { state: "unavailable", cause: "workspace", detail: "/shop no longer exists" },
};

/** A gate whose probe found this verdict. */
export function gateIn(name: keyof typeof VERDICTS, more = {}) {
  const verdict = VERDICTS[name];
  return { ...initialState("/shop", SETTINGS), first: verdict, verdict, databaseId: "db", ...more };
}

const baseline = (pending, verified) => ({ by: "baseline", pending, verified });
const scan = (freshness, databaseId = "db") => ({ databaseId, files: FILES, freshness });

export const SCANS = {
  same: scan(baseline(0, true)),
  unverified: scan(baseline(0, false)),
  edited: scan(baseline(1, true)),
  unfinished: scan({ by: "unfinished write", total: 1 }),
  "no baseline": scan(undefined),
  "new database": scan(baseline(0, true), "another"),
  "no database": { ...scan(baseline(0, true)), databaseId: undefined },
};

const counts = { files: 1, functions: 1, classes: 0, modules: 0 };
const indexed = (freshness) => ({ kind: "indexed", counts, backend: "kuzudb", hasSources: true, freshness });

const FAULTS = {
  locked: { kind: "locked" },
  damaged: { kind: "damaged", opens: true, detail: "bad page" },
  grammars: { kind: "unavailable", cause: "grammars", detail: "no Go" },
  inconclusive: { kind: "inconclusive", detail: "it ran out of time" },
  "not found": { kind: "not-found" },
};

export const EVIDENCE = {
  ...FAULTS,
  same: indexed(baseline(0, true)),
  edited: indexed(baseline(1, true)),
  unequal: indexed({ by: "comparison", equal: false, pending: 1, verified: false }),
  uncompared: indexed({ by: "nothing", total: 1 }),
};

export const RESULTS = {
  ...FAULTS,
  written: { kind: "written", counts, files: FILES, verified: true },
  doubtful: { kind: "written", counts, files: FILES, verified: false },
  deferred: { kind: "deferred" },
  skipped: { kind: "skipped" },
  "needs rebuild": { kind: "needs-rebuild", why: "no bridge" },
  cancelled: { kind: "cancelled" },
};

export const FAILED_JUST_NOW = { version: 1, failure: { count: 1, atMs: NOW, detail: "it broke" } };

export const IN_DEBT = { version: 1, debt: { atMs: NOW, restMs: 360_000, pid: PID } };

export const triggered = (trigger, nowMs = NOW) => ({ type: "triggered", trigger, nowMs });
export const rescanned = (name, trigger = "run") => ({ type: "rescanned", trigger, scan: SCANS[name] });
export const failed = (effect, trigger = "run") => ({ type: "failed", trigger, effect, message: "it threw" });

export function probed(name, trigger = "start") {
  return { type: "probed", trigger, root: "/shop", evidence: EVIDENCE[name], hasMcpServer: false, scan: SCANS.same };
}

export function wanted(trigger, history = { version: 1 }, intent = "sync") {
  return { type: "write wanted", trigger, intent, history, moment: { nowMs: NOW, pid: PID } };
}

export function wrote(result, scanName, trigger = "run", intent = "sync") {
  return { type: "wrote", trigger, intent, result: RESULTS[result], scan: SCANS[scanName] };
}

const { keys } = Object;
const INTENTS = ["sync", "index", "rebuild"];

export const EVENTS = [
  { type: "offer wanted", cause: "reported" },
  { type: "index missing" },
  { type: "cancelled" },
  { type: "setup failed", message: "no network" },
  ...TRIGGERS.flatMap((trigger) => [
    triggered(trigger),
    { type: "folder missing", trigger },
    ...keys(EVIDENCE).map((name) => probed(name, trigger)),
    ...keys(SCANS).map((name) => rescanned(name, trigger)),
    ...["probe", "rescan", "follow", "write"].map((effect) => failed(effect, trigger)),
    ...INTENTS.flatMap((intent) => [
      wanted(trigger, undefined, intent),
      wanted(trigger, FAILED_JUST_NOW, intent),
      wanted(trigger, IN_DEBT, intent),
      { type: "consented", trigger, write: { root: "/shop", intent } },
      ...keys(RESULTS).flatMap((result) => keys(SCANS).map((name) => wrote(result, name, trigger, intent))),
    ]),
  ]),
];

const VARIATIONS = [
  {},
  { hasMcpServer: true },
  { mismatched: true },
  { driftFiles: FILES },
  { hasRetriedCheck: true },
  { databaseId: undefined },
  { retries: { count: 1, notBeforeMs: NOW + 1 } },
  { error: { code: "EVALUATION_FAILED", message: "it threw" } },
  { error: { code: "WRITE_FAILED", message: "it broke" } },
  { settings: { ...SETTINGS, syncOnStart: false, syncOnEdit: false } },
];

export const STATES = [
  ...keys(VERDICTS).flatMap((name) => VARIATIONS.map((more) => gateIn(name, more))),
  gateIn("drift", { syncAtMs: NOW + 1 }),
].map(Object.freeze);
