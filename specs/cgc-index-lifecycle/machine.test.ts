/** The gate's policy, in process: what holds for every state and event, and then each rule by example. */
import { describe, expect, test } from "bun:test";
import { accessTo } from "../../extensions/lifecycle/access.ts";
import { next } from "../../extensions/lifecycle/machine/next.ts";
import { isUserRequest } from "../../extensions/lifecycle/machine/triggers.ts";
import { statusJson, statusLine, statusOf, statusSummary } from "../../extensions/lifecycle/status.ts";
import {
  EVENTS,
  FAILED_JUST_NOW,
  FILES,
  failed,
  gateIn,
  NOW,
  OTHER_FILES,
  probed,
  rescanned,
  SETTINGS,
  STATES,
  triggered,
  wanted,
  wrote,
} from "./world.ts";

/** Applies the events in turn. Gives the status line at the end, and then the last event's effects. */
function after(state, ...events) {
  const end = events.reduce((step, event) => next(step.state, event), { state });
  return [statusLine(statusOf(end.state, undefined))?.slice("cgc: ".length), ...end.effects.map(({ type }) => type)];
}

describe("over every state and event", () => {
  const steps = STATES.flatMap((before) => EVENTS.map((event) => ({ before, event, ...next(before, event) })));
  const does = (step, type) => step.effects.some((effect) => effect.type === type);
  const isClean = ({ verdict }) => verdict?.state === "clean";
  const isVerified = (state) => isClean(state) && state.verdict.verified;

  /** Fails with the first step that breaks the rule, and also if no step is subject to it. */
  function rule(title, applies, holds) {
    test(title, () => {
      const subject = steps.filter(applies);
      expect(subject.length).toBeGreaterThan(0);
      expect(subject.find((step) => !holds(step))).toBeUndefined();
    });
  }

  rule(
    "verified is earned only by a probe, a verified write, or a verified baseline on the same database",
    ({ before, state }) => !isVerified(before) && isVerified(state),
    ({ before, event }) => {
      if (event.type === "probed") return event.evidence.freshness.verified;
      if (event.result?.verified) return true;
      const isSameDatabase =
        event.result?.kind === "written" || [undefined, event.scan.databaseId].includes(before.databaseId);
      return event.scan.freshness.verified && event.scan.freshness.pending === 0 && isSameDatabase;
    },
  );
  rule(
    "no rescan makes a fault or a missing index clean",
    ({ before, event }) => event.type === "rescanned" && !["clean", "drift"].includes(before.verdict?.state),
    ({ state }) => !isClean(state),
  );
  rule(
    "a check that threw is never shown as clean",
    ({ event }) => event.type === "failed" || event.type === "folder missing",
    ({ state }) => !isClean(statusOf(state, undefined)),
  );
  rule(
    "a write that ends in a fault never leaves clean",
    ({ event }) => ["locked", "damaged", "unavailable", "not-found"].includes(event.result?.kind),
    ({ state }) => !isClean(state),
  );
  rule(
    "only a path's wish or the user's consent starts a write, and of the kind that was asked for",
    (step) => does(step, "write"),
    ({ event, effects }) =>
      ["write wanted", "consented"].includes(event.type) && effects[0].write.intent === (event.write ?? event).intent,
  );
  rule(
    "no write starts unasked beside Pi's MCP server, or soon after one has failed",
    ({ before, event }) =>
      event.type === "write wanted" && !isUserRequest(event.trigger) && (before.hasMcpServer || event.history.failure),
    (step) => !does(step, "write"),
  );
  rule(
    "nothing holds back a write that the user asked for",
    ({ event }) => event.type === "write wanted" && isUserRequest(event.trigger),
    (step) => does(step, "write"),
  );
  rule(
    "a command always probes",
    ({ event }) => event.type === "triggered" && isUserRequest(event.trigger),
    (step) => does(step, "probe"),
  );
  rule(
    "what status finds leads to no path and no notice",
    ({ event }) =>
      event.trigger === "/cgc status" && ["triggered", "rescanned", "probed", "failed"].includes(event.type),
    (step) => !does(step, "follow") && !does(step, "report"),
  );
  rule(
    "a follow-up earns no other",
    ({ event }) => event.trigger === "follow-up" && ["written", "skipped"].includes(event.result?.kind),
    ({ effects }) => effects.length === 0,
  );
  rule(
    "the path that is followed is the state's own",
    (step) => does(step, "follow"),
    ({ state, effects }) => effects[0].verdict === state.verdict,
  );
  rule(
    "a query never waits for the pacing, and nor does a first index",
    ({ before, event }) =>
      event.history?.debt && !before.hasMcpServer && (event.trigger === "query" || event.intent !== "sync"),
    (step) => does(step, "write"),
  );
  rule(
    "a sync stays scheduled only while there is drift and no write starts",
    ({ before, state }) => before.verdict?.state === "drift" && state.syncAtMs !== undefined,
    (step) => step.state.verdict.state === "drift" && !does(step, "write"),
  );
  rule(
    "the verdict at session start never changes",
    ({ before }) => before.first,
    ({ before, state }) => state.first === before.first,
  );
});

test.each([
  ["none", "run", [undefined]],
  ["clean", "run", ["clean", "rescan"]],
  ["clean", "query", ["clean", "rescan"]],
  ["drift", "/cgc status", ["drift (1 file)", "rescan"]],
  ["unindexed", "run", ["unindexed", "rescan"]],
  ["unindexed", "query", ["unindexed", "probe"]],
  ["busy", "run", ["busy", "probe"]],
  ["busy", "/cgc status", ["busy"]],
  ["grammars", "run", ["unavailable (grammars)", "probe"]],
  ["grammars", "query", ["unavailable (grammars)", "probe"]],
  ["gone", "run", ["unavailable (workspace)", "probe"]],
  ["missing", "run", ["unavailable (missing)"]],
  ["damaged", "query", ["corrupt (reported)"]],
])("%s, on %s: %j", (name, trigger, expected) => {
  expect(after(gateIn(name), triggered(trigger))).toEqual(expected);
});

test.each([
  ["clean", "same", ["clean"]],
  ["clean", "edited", ["drift (1 file)", "follow"]],
  ["clean", "unfinished", ["drift (1 file)", "follow"]],
  ["clean", "no baseline", ["clean (unverified)", "probe"]],
  ["clean", "new database", ["clean (unverified)", "probe"]],
  ["clean", "no database", ["unindexed", "probe"]],
  ["unverified", "unverified", ["clean (unverified)"]],
  ["unverified", "same", ["clean"]],
  ["drift", "same", ["clean"]],
  ["drift", "unverified", ["clean (unverified)", "probe"]],
  ["drift", "no baseline", ["drift (1 file)", "follow"]],
  ["drift", "no database", ["unindexed", "probe"]],
  ["unindexed", "no baseline", ["unindexed"]],
  ["unindexed", "same", ["unindexed", "probe"]],
  ["unindexed", "unfinished", ["drift (1 file)", "follow"]],
])("%s, when a rescan finds %s: %j", (name, scan, expected) => {
  expect(after(gateIn(name), rescanned(scan))).toEqual(expected);
});

test.each([
  ["written", "same", ["clean"]],
  ["doubtful", "unverified", ["clean (unverified)"]],
  ["written", "edited", ["drift (1 file)", "follow"]],
  ["cancelled", "unfinished", ["drift (1 file)"]],
  ["needs rebuild", "edited", ["drift (1 file)"]],
  ["inconclusive", "unfinished", ["drift (failed, see /cgc status)", "report"]],
  ["locked", "edited", ["busy", "follow"]],
  ["grammars", "same", ["unavailable (grammars)", "follow"]],
  ["not found", "no baseline", ["unindexed", "follow"]],
])("a sync that ends in %s, with %s after it: %j", (result, scan, expected) => {
  expect(after(gateIn("drift"), wrote(result, scan))).toEqual(expected);
});

test("A baseline that turns unverified is checked again", () => {
  for (const trigger of ["run", "query", "/cgc status"]) {
    expect(after(gateIn("clean"), rescanned("unverified", trigger))).toEqual(["clean (unverified)", "probe"]);
  }
});

test("An index that a comparison found wrong stays drift until it is mended", () => {
  const unequal = [gateIn("unverified"), probed("unequal")];
  expect(after(...unequal)).toEqual(["drift (1 file)", "follow"]);
  for (const scan of ["no baseline", "unverified", "new database"]) {
    expect(after(...unequal, rescanned(scan))[0]).toBe("drift (1 file)");
    expect(after(...unequal, wrote("cancelled", scan))).toEqual(["drift (1 file)"]);
  }
  expect(after(...unequal, rescanned("same"))).toEqual(["clean"]);
  expect(after(...unequal, wrote("doubtful", "unverified"))).toEqual(["clean (unverified)"]);
});

test("drift that was left standing is taken up by a run only once a file changes, and by a query at once", () => {
  const left = [gateIn("unindexed"), wrote("cancelled", "unfinished", "/cgc index", "index")];
  expect(after(...left, rescanned("unfinished"))).toEqual(["drift (1 file)"]);
  expect(after(...left, rescanned("unfinished", "query"))).toContain("follow");
  expect(after(gateIn("drift", { driftFiles: OTHER_FILES }), rescanned("edited"))).toContain("follow");
  // Drift that only status has seen was never left.
  expect(after(gateIn("clean"), rescanned("edited", "/cgc status"), rescanned("edited"))).toContain("follow");
  expect(after(gateIn("clean"), probed("edited", "/cgc status"), rescanned("edited"))).toContain("follow");
});

test("a sync is handed the scan that called for it", () => {
  const { state } = next(gateIn("clean"), rescanned("edited"));
  expect(next(state, wanted("run")).effects[0].files).toBe(FILES);
});

test.each(["busy", "grammars"])("%s is probed again with a wait that doubles, until the index is clean", (name) => {
  let state = gateIn(name);
  const probesAt = (second) => {
    const step = next(state, triggered("run", NOW + second * 1000));
    state = step.state;
    return step.effects.length > 0;
  };
  expect([0, 29, 30, 89, 90].map(probesAt)).toEqual([true, false, true, false, true]);

  // A probe that succeeds does not end the wait if the write after it meets the fault again.
  for (const event of [probed("edited"), wrote("grammars", "edited")]) state = next(state, event).state;
  expect(probesAt(91)).toBe(false);
  for (const event of [probed("same"), probed("locked")]) state = next(state, event).state;
  expect(probesAt(92)).toBe(true);
});

test("busy is left alone beside Pi's MCP server, and at a run's end where runs do not sync", () => {
  const settings = { ...SETTINGS, syncOnEdit: false };
  expect(after(gateIn("busy", { hasMcpServer: true }), triggered("query"))).toEqual(["busy"]);
  expect(after(gateIn("busy", { settings }), triggered("run"))).toEqual(["busy"]);
});

test("a probe that throws is repeated once in a session, and no rescan brings the old verdict back", () => {
  expect(after(gateIn("none"), failed("probe"))).toEqual(["check failed", "probe"]);
  expect(after(gateIn("none"), failed("probe"), failed("probe"))).toEqual(["check failed", "report"]);
  expect(after(gateIn("none"), failed("probe"), failed("probe"), triggered("run"))).toEqual(["check failed"]);
  const broken = [gateIn("clean"), failed("probe"), failed("probe")];
  expect(after(...broken, triggered("/cgc status"))).toEqual(["check failed"]);
  expect(after(...broken, triggered("run"))).toEqual(["check failed", "probe"]);
});

test("a rescan that throws withholds clean until one works", () => {
  expect(after(gateIn("clean"), failed("rescan"))).toEqual(["check failed", "report"]);
  expect(after(gateIn("clean"), failed("rescan"), rescanned("same"))).toEqual(["clean"]);
});

test("a failure that an unavailable notice has named is not reported again", () => {
  const history = { ...FAILED_JUST_NOW, told: "unavailable: permissions" };
  expect(after(gateIn("drift"), wanted("start", FAILED_JUST_NOW))).toContain("report");
  expect(after(gateIn("drift"), wanted("start", history))).toEqual(["drift (failed, see /cgc status)"]);
});

test("a rebuild is offered once for each kind of damage", () => {
  const offer = (cause) => ({ type: "offer wanted", cause });
  expect(after(gateIn("damaged"), offer("reported"))).toContain("offer rebuild");
  expect(after(gateIn("damaged"), offer("reported"), offer("reported"))).not.toContain("offer rebuild");
  expect(after(gateIn("damaged"), offer("reported"), offer("unopenable"))).toContain("offer rebuild");
});

test("an inconclusive check is corrupt in the JSON, and nowhere else", () => {
  const status = statusOf(gateIn("inconclusive"), undefined);
  expect(statusJson(status, 0)).toMatchObject({ verdict: "corrupt", state: "corrupt" });
  expect([statusLine(status), statusSummary(status), accessTo(status, "cgc").caveat]).toEqual([
    "cgc: unknown (inconclusive)",
    "cgc: unknown (the check was inconclusive: it ran out of time).",
    "Index state: unknown (the check was inconclusive: it ran out of time). The user can run /cgc doctor.",
  ]);
});
