/** Real Pi against a cgc that hangs, and every way in which a session can end meanwhile. */
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { fakeCgc, HANG, replay } from "../support/cgc.ts";
import { printPi, startPi } from "../support/pi.ts";
import { descendantsOf, isAlive, processes } from "../support/processes.ts";
import { Sandbox, until } from "../support/sandbox.ts";
import { AUTO_CREATE, command, open, PROBE, SHOP, visit } from "./support.ts";

const hangingIndex = { stats: replay("kuzudb/unindexed"), index: HANG };

/** The hung cgc and its own child. */
async function hung(cgc, args) {
  const { pid } = await cgc.waitForCall(args);
  const child = await until("its child", () => descendantsOf(pid)[0]);
  return [pid, child.pid];
}

const gone = (pids, ms = 5000) => until("the children to end", () => !pids.some(isAlive), ms);

test("Hung command is cancelled", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: HANG });
  const pi = await startPi(box, box.repo("shop", SHOP), { env: { CGC_BUDGETS_STATS_SECONDS: "1" } });
  const pids = await hung(cgc, "stats .");
  expect(await pi.settled()).toMatchObject({ verdict: "corrupt", cause: expect.stringContaining("inconclusive") });
  expect([pi.notices, pi.dialogs]).toEqual([[expect.stringContaining("inconclusive")], []]);
  await pi.prompt("/cgc status");
  await pi.prompt("/cgc doctor");
  expect([...pi.notices, ...pi.statuses("cgc")].join()).not.toContain("corrupt");
  await gone(pids);
});

test("Pi answers while the gate works", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: HANG });
  const pi = await startPi(box, box.repo("shop", SHOP));
  await hung(cgc, "stats .");
  expect((await pi.callTool("bash", { command: "echo hi" })).text).toBe("hi\n");
  expect(await pi.gateStatus()).toMatchObject({ verdict: null, state: null, working: "checking" });
  // A cancelled probe has no verdict.
  expect(await command(pi, "/cgc cancel")).toMatchObject({ verdict: null, state: null, error: null });
});

test("Session shuts down while work is in flight", async () => {
  const endings = [
    [undefined, { code: 0, signal: null }],
    ["SIGTERM", { code: 143, signal: null }],
    ["SIGHUP", { code: 129, signal: null }],
    ["SIGINT", { code: null, signal: "SIGINT" }],
    ["SIGKILL", { code: null, signal: "SIGKILL" }],
  ];
  for (const [signal, exit] of endings) {
    await using box = new Sandbox();
    const cgc = fakeCgc(box, hangingIndex);
    const pi = await startPi(box, box.repo("shop", SHOP), AUTO_CREATE);
    await hung(cgc, "index .");
    const everything = descendantsOf(pi.pid).map(({ pid }) => pid);
    expect(await pi.stop(signal)).toEqual(exit);
    await gone(everything);
  }
});

test("Pi crashes while work is in flight", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, hangingIndex);
  const crash =
    'export default (pi) => pi.registerCommand("crash", { handler: () => void setTimeout(() => { throw 1; }) });';
  const args = ["-e", `${box.folder("x", { "crash.ts": crash })}/crash.ts`];
  const pi = await startPi(box, box.repo("shop", SHOP), { ...AUTO_CREATE, args });
  const pids = await hung(cgc, "index .");
  await pi.prompt("/crash").catch(() => {});
  expect((await pi.exited).code).toBe(1);
  await gone(pids);
});

test("Session is replaced while work is in flight", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: HANG });
  const pi = await startPi(box, box.repo("shop", SHOP));
  const fork = async () => {
    await pi.prompt("something to fork from");
    const { messages } = await pi.send({ type: "get_fork_messages" });
    await pi.send({ type: "fork", entryId: messages[0].entryId });
  };
  for (const replace of [() => pi.send({ type: "new_session" }), fork, () => pi.reload()]) {
    const pids = await hung(cgc, "stats .");
    cgc.take();
    await replace();
    await gone(pids);
    expect(await pi.gateStatus()).toMatchObject({ verdict: null, error: null });
  }
  expect([pi.notices, pi.errors, pi.stderr]).toEqual([[], [], ""]);
});

test("Print mode exits without waiting for the gate", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: HANG });
  const script = (model) =>
    model.callTool("bash", { command: "until grep -qs stats ../bin/calls; do sleep 0.1; done" }).say("done");
  const env = { CGC_BUDGETS_STATS_SECONDS: "3600" };
  expect(await printPi(box, box.repo("shop", SHOP), "hi", { script, env })).toMatchObject({
    code: 0,
    stdout: "done\n",
    stderr: "",
  });
  const pids = cgc.calls().map(({ pid }) => pid);
  expect(processes().filter(({ pid }) => pids.includes(pid))).toEqual([]);
});

test("A cancelled index is not a failure", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, hangingIndex);
  const repo = box.repo("shop", SHOP);
  const pi = await startPi(box, repo, AUTO_CREATE);
  await hung(cgc, "index .");
  expect(await command(pi, "/cgc cancel")).toMatchObject({ state: "drift", error: null });
  await pi.prompt("a run that changes nothing does not start it again");
  expect((await pi.settled()).state).toBe("drift");
  await pi.stop();

  // The consent stands, and there is no back-off.
  cgc.take();
  await startPi(box, repo);
  await cgc.waitForCall("index .");
});

test("A failing index backs off across sessions", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: replay("kuzudb/unindexed"), index: replay("falkordb/server-lost-index") });
  const repo = box.repo("shop", SHOP);
  const indexes = () => cgc.take().filter((args) => args.startsWith("index"));
  const first = await open(box, repo, AUTO_CREATE);
  expect(first.status).toMatchObject({ state: "drift", error: { code: "WRITE_FAILED" } });
  expect(indexes()).toEqual(["index ."]);
  await first.pi.stop();

  const { pi, status } = await open(box, repo, AUTO_CREATE);
  expect([status.error.code, indexes(), pi.notices]).toEqual([
    "WRITE_FAILED",
    [],
    [expect.stringMatching(/^Run \/cgc sync/)],
  ]);
  await command(pi, "/cgc sync");
  expect(indexes()).toEqual(["index ."]);
});

test("SIGTERM does not cut another extension's shutdown short", async () => {
  await using box = new Sandbox();
  fakeCgc(box, { stats: replay("kuzudb/unindexed") });
  const slow = `import { writeFileSync } from "node:fs"; import { setTimeout } from "node:timers/promises";
    export default (pi) => pi.on("session_shutdown", async () => { await setTimeout(700); writeFileSync("../done", ""); });`;
  const args = ["-e", `${box.folder("x", { "slow.ts": slow })}/slow.ts`];
  const { pi } = await open(box, box.repo("shop", SHOP), { args });
  expect([(await pi.stop("SIGTERM")).code, existsSync(`${box.root}/done`)]).toEqual([143, true]);
});

test("an index that is killed from outside gets one free try, and a crash of it is no damage", async () => {
  await using box = new Sandbox();
  const repo = box.repo("shop", SHOP);
  const tries = [];
  for (const signal of ["KILL", "ABRT", "KILL"]) {
    const cgc = fakeCgc(box, { stats: replay("kuzudb/unindexed"), index: `kill -s ${signal} $$` });
    const { pi, status } = await visit(box, repo, AUTO_CREATE);
    expect([status.state, pi.dialogs]).toEqual(["drift", []]);
    tries.push(cgc.take().includes("index ."));
  }
  expect(tries).toEqual([true, true, false]);
});

test("a write that lacks permission is reported once, and not repeated by the next session", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: replay("kuzudb/unindexed"), index: replay("kuzudb/read-only-folder-force") });
  const repo = box.repo("shop", SHOP);
  expect((await visit(box, repo, AUTO_CREATE)).pi.notices.at(-1)).toContain("Permission denied");
  cgc.take();
  const { pi, status } = await visit(box, repo, AUTO_CREATE);
  expect([pi.notices, status.error.code, cgc.take()]).toEqual([[], "WRITE_FAILED", PROBE]);
});
