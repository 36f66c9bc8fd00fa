/** The contract that we rely on from cgc: real output of the version that each recording names, and its right reading. */
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { readBridgeLine } from "../../extensions/cgc/bridge-client.ts";
import { briefMessage } from "../../extensions/cgc/faults.ts";
import { readIndex, readStats, readVersion } from "../../extensions/cgc/output.ts";
import { classify } from "../../extensions/lifecycle/verdict.ts";
import { RECORDINGS, recording } from "../support/cgc.ts";

const indexed = (files, functions, classes, modules) => ({
  kind: "indexed",
  counts: { files, functions, classes, modules },
});
const healthy = [indexed(2, 4, 1, 1), "clean"];
const notFound = [{ kind: "not-found" }, "unindexed"];
const locked = [{ kind: "locked" }, "busy"];
const unopenable = [{ kind: "damaged", opens: false }, "corrupt"];
const inconclusive = [{ kind: "inconclusive" }, "corrupt"];
const unavailable = (cause) => [{ kind: "unavailable", cause }, "unavailable"];
const finished = (failedFiles) => [{ kind: "finished", failedFiles }];

/** Reading, the state that follows, and what else the gate knows in that situation. */
const OUTCOMES = {
  "kuzudb/healthy": healthy,
  "ladybugdb/healthy": healthy,
  "falkordb-remote/healthy": healthy,
  "0.4.18/healthy": [indexed(2, 3, 1, 1), "clean"],
  "0.5.8/healthy": healthy,
  "kuzudb/force-color": healthy,
  "kuzudb/bracket-path-healthy": healthy,
  "kuzudb/garbage-wal": healthy,
  "kuzudb/named-context": healthy,
  // Health is never judged by the function count.
  "falkordb/healthy": [indexed(2, 0, 0, 1), "clean"],
  "falkordb/shared-server": [indexed(2, 0, 0, 1), "clean"],
  "kuzudb/empty-repo": [indexed(0, 0, 0, 0), "clean", { hasSources: false }],
  "kuzudb/no-grammars": [indexed(0, 0, 0, 0), "unavailable", { parseProblem: "grammars do not load" }],
  "kuzudb/killed-early": [indexed(3, 8, 0, 2), "drift", { freshness: { by: "unfinished write", total: 60 } }],
  "kuzudb/killed-late": [indexed(60, 240, 0, 60), "drift", { freshness: { by: "unfinished write", total: 60 } }],

  "kuzudb/unindexed-empty-db": notFound,
  "kuzudb/unindexed": notFound,
  "ladybugdb/unindexed": notFound,
  "falkordb/unindexed": notFound,
  "falkordb-remote/unindexed": notFound,
  "0.4.18/unindexed": notFound,
  "kuzudb/long-path-wrapped": notFound,
  "kuzudb/bracket-path-unindexed": notFound,
  "kuzudb/zero-bytes": notFound,
  // Nothing in these five tells them from a true miss. They are prevented instead: by taking turns, by the log level
  // that makes cgc confess a fallback, by a stand-in working folder, and by not probing in per-repo mode.
  "falkordb/race-false-unindexed": notFound,
  "falkordb/truncated": notFound,
  "falkordb/truncated-explicit": notFound,
  "kuzudb/mcp-json-redirect": notFound,
  "kuzudb/per-repo-first": notFound,

  "kuzudb/busy": locked,
  "ladybugdb/busy": locked,
  "kuzudb/busy-force": locked,
  "0.4.18/busy": locked,
  "0.5.8/busy": locked,

  "kuzudb/truncated": unopenable,
  "ladybugdb/truncated": unopenable,
  "kuzudb/truncated-force": unopenable,
  "kuzudb/bad-header": unopenable,
  "ladybugdb/bad-header": unopenable,
  "ladybugdb/garbage-wal": unopenable,
  "kuzudb/garbage-middle": unopenable,
  "ladybugdb/garbage-middle": unopenable,
  "kuzudb/orphan-wal": unopenable,
  "ladybugdb/orphan-wal": unopenable,
  "falkordb/truncated-warning-log": unopenable,

  "kuzudb/closing-tag-path": inconclusive,
  "kuzudb/non-utf8-stdout": inconclusive,
  "falkordb/race-server-gone": inconclusive,

  "kuzudb/read-only": unavailable("permissions"),
  "falkordb/read-only": unavailable("permissions"),
  "kuzudb/read-only-folder-force": unavailable("permissions"),
  "kuzudb/unknown-context": unavailable("configuration"),
  "kuzudb/unknown-backend": unavailable("configuration"),
  "kuzudb/db-path-is-folder": unavailable("configuration"),
  "neo4j/unconfigured": unavailable("configuration"),
  "falkordb-remote/wrong-password": unavailable("configuration"),
  "neo4j/server-down": unavailable("server"),
  "falkordb-remote/server-down": unavailable("server"),

  "kuzudb/version": [{ kind: "version", version: "0.6.13" }],
  "kuzudb/index": finished(0),
  "kuzudb/killed-early-index": finished(0),
  "kuzudb/killed-late-index": [{ kind: "skipped" }],
  // cgc's word alone. `stats` then shows that these two stored nothing, or next to it.
  "kuzudb/no-grammars-index": finished(0),
  "falkordb/server-lost-index": finished(150),
  // It printed success, and never ended.
  "kuzudb/auto-watch": inconclusive,
  // We never run `doctor`. Were its output taken for a probe's, it would prove nothing.
  "kuzudb/no-grammars-doctor": inconclusive,
};

const outcomeOf = ({ exitCode, signal, stdout, stderr }) => ({
  kind: "exited",
  code: exitCode,
  signal,
  stdout,
  stderr,
  truncated: false,
});

function readerFor(args) {
  if (args.includes("--version")) return readVersion;
  return args.includes("index") ? readIndex : readStats;
}

test.each(RECORDINGS.map((each) => [each.name, each]))("recording %s", (name, recorded) => {
  const [expected, state, known] = OUTCOMES[name];
  const read = readerFor(recorded.args);
  const reading = read(outcomeOf(recorded));
  expect(reading).toMatchObject(expected);
  const facts = reading.kind === "indexed" && { hasSources: true, freshness: { by: "nothing", total: 2 }, ...known };
  if (state) expect(classify({ ...reading, ...facts }).state).toBe(state);
});

test("a probe that ran out of time is inconclusive whatever it printed, and a cancelled one has no verdict", () => {
  for (const recorded of RECORDINGS) {
    expect(readStats({ ...outcomeOf(recorded), kind: "timeout" }).kind).toBe("inconclusive");
    expect(readStats({ ...outcomeOf(recorded), kind: "cancelled" })).toEqual({ kind: "cancelled" });
  }
});

test("CRLF output reads as LF output does", () => {
  for (const recorded of RECORDINGS) {
    const crlf = { ...recorded, stdout: recorded.stdout.replaceAll("\n", "\r\n") };
    expect(readStats(outcomeOf(crlf))).toEqual(readStats(outcomeOf(recorded)));
  }
});

test("words in a path do not decide the verdict", () => {
  for (const folder of ["/srv/corrupted", "/srv/authentication", "/srv/unauthorized"]) {
    for (const name of ["kuzudb/healthy", "kuzudb/unindexed", "kuzudb/truncated", "falkordb/race-server-gone"]) {
      const recorded = recording(name);
      const moved = { ...recorded, stdout: recorded.stdout.replace(/<HOME>|<REPO>/g, folder) };
      expect(readStats(outcomeOf(moved))).toMatchObject(OUTCOMES[name][0]);
    }
  }
});

test("a server's password never reaches a notice", () => {
  expect(briefMessage("Couldn't connect to bolt://neo4j:hunter2@db.example:7687\nmore")).toBe(
    "Couldn't connect to bolt://***@db.example:7687",
  );
});

test("mangled output is read without throwing, and proves an index only with a Files row", () => {
  const mangled = fc
    .tuple(fc.constantFrom(...RECORDINGS), fc.nat(900), fc.nat(300), fc.string({ unit: "binary" }))
    .map(([{ stdout, ...rest }, at, cut, noise]) =>
      outcomeOf({ ...rest, stdout: stdout.slice(0, at) + noise + stdout.slice(at + cut) }),
    );
  fc.assert(
    fc.property(mangled, (outcome) => {
      const stats = readStats(outcome);
      if (stats.kind === "indexed") expect(outcome.stdout).toMatch(/Files[\s\S]*\d/);
      if (stats.kind === "not-found") expect(outcome.stdout).toContain("Repository not found");
      for (const reading of [stats, readIndex(outcome)]) expect(reading.detail ?? "").toMatch(/^[^\n]{0,301}$/);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a line from the bridge is an answer with an id, or is passed over", () => {
  const answer = fc.record(
    { id: fc.jsonValue(), progress: fc.jsonValue(), error: fc.jsonValue() },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.json(), answer.map(JSON.stringify)), (text) => {
      const line = readBridgeLine(text);
      if (line) expect([typeof line.id, typeof (line.error?.message ?? "")]).toEqual(["number", "string"]);
    }),
    { seed: 2, numRuns: 2000 },
  );
  expect(readBridgeLine('{"id":1,"result":null}')).toEqual({ id: 1, result: null });
  expect(readBridgeLine('{"id":1,"progress":{"phase":"x"}}')).toBeUndefined();
});
