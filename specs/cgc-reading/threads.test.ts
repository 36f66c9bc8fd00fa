import { expect, test } from "bun:test";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { Pool } from "../../extensions/code/read/pool.ts";
import { NODE } from "../support/sandbox.ts";

/** On Node and on Bun. Each has to end by itself, with its last thread still waiting. */
async function expectEnds(names: string[], ends: unknown[]): Promise<void> {
  const script = join(import.meta.dirname, "read-in-threads.ts");
  const run = (runtime) => promisify(execFile)(runtime, [script, ...names], { timeout: 120_000 });
  for (const { stdout } of await Promise.all([run(NODE), run(process.execPath)])) {
    expect(JSON.parse(stdout)).toEqual(ends);
  }
}

const fine = (count: number, prefix: string) => Array.from({ length: count }, (_, at) => `${prefix}${at}`);

test("A file that crashes the parser is named, and the others are read", async () => {
  const [before, after] = [fine(20, "a"), fine(20, "b")];
  const crashes = (why: string) => expect.stringMatching(new RegExp(`^it crashes the parser: .*${why}`));
  await expectEnds(
    [...before, "throws", "overflows", "between", "exits", ...after],
    [...before, crashes("no such luck"), crashes("stack"), "between", crashes("its thread ended"), ...after],
  );
});

test("A file that hangs the parser is named, and the others are read", async () => {
  await expectEnds(["a", "spins", "b"], ["a", "it hangs the parser: no answer within 5 s", "b"]);
});

test("A grammar that does not load costs only its own files", async () => {
  const lost = expect.stringMatching(/^the reader for lost does not load: .*absent\.wasm/);
  await expectEnds(["lost", "a", "lost"], [lost, "a", lost]);
});

/** Workers that answer at once, but hold a job called "held" until they are stopped. */
function fakePool(ready = () => Promise.resolve()) {
  const workers = [];
  const start = () => {
    const { promise: stopped, reject } = Promise.withResolvers();
    stopped.catch(() => {});
    const worker = {
      ready: ready(),
      alive: true,
      run: ({ hash }) => (hash === "held" ? stopped : Promise.resolve({ status: "cached" })),
      async stop() {
        worker.alive = false;
        reject(new Error("stopped"));
      },
    };
    workers.push(worker);
    return worker;
  };
  const pool = new Pool({ name: "the fake", start, maxWorkers: 2, budgetMs: 60_000, idleMs: Infinity });
  const run = async (hashes: string[], signal = new AbortController().signal) => {
    const outcomes = [];
    const jobs = hashes.map((hash) => ({ kind: { language: "any" }, hash }));
    await pool.run(jobs, (_job, outcome) => outcomes.push(outcome.facts?.error ?? outcome.status), signal);
    return outcomes;
  };
  return { pool, run, workers, alive: () => workers.filter(({ alive }) => alive).length };
}

test("One worker stays for the next save, and none after the session", async () => {
  const { pool, run, workers, alive } = fakePool();
  expect(await run(fine(300, "a"))).toEqual(Array(300).fill("cached"));
  const started = workers.length;
  await run(["save"]);
  expect([workers.length, alive()]).toEqual([started, 1]);
  await pool.dismiss();
  expect(alive()).toBe(0);

  await run(["held", ...fine(300, "b"), "held"], AbortSignal.timeout(20));
  expect(alive()).toBe(0);
});

test("a worker that a large file has bloated is replaced", async () => {
  const { run, workers } = fakePool();
  await run(["small"]);
  workers[0].isBloated = true;
  await run(["large"]);
  expect(workers.map(({ alive }) => alive)).toEqual([false, true]);
});

test("a worker that does not start is not tried again for each file", async () => {
  const { run, workers } = fakePool(() => Promise.reject(new Error("no room")));
  expect(await run(fine(300, "a"))).toEqual(Array(300).fill("the fake does not start: no room"));
  expect(workers.length).toBeLessThanOrEqual(2);
});

test("a worker that does not start leaves its share to one that did", async () => {
  let starts = 0;
  const { run } = fakePool(() => (starts++ === 0 ? Promise.resolve() : Promise.reject(new Error("no room"))));
  expect(await run(fine(300, "a"))).toEqual(Array(300).fill("cached"));
});
