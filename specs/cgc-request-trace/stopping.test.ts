import { afterAll, expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Pi, printPi, startPi } from "../support/pi.ts";
import { descendantsOf, isAlive } from "../support/processes.ts";
import { NODE, until, writeFiles } from "../support/sandbox.ts";
import { isFree, makeShop, sandboxWithoutGate, trace } from "./shop.ts";

const STOPS = 20;
const box = sandboxWithoutGate();
const shop = await makeShop(box);
const records = join(box.agentDir, "cgc/traces");
afterAll(() => box.close());

const start = () => startPi(box, shop.folder);

async function pauseBeforeWrite(pi: Pi, entry = "shop.js") {
  pi.model.callTools([
    ["trace_request", shop.start("/write", ["write"], { entry, hold: true })],
    ["trace_request", { action: "send" }],
  ]);
  const { details } = (await pi.prompt("go")).toolResults[1] ?? {};
  expect(details.state).toBe("paused");
  return details;
}

async function expectNoWrite() {
  await until("the server to end", () => shop.pids().length === 0);
  expect([shop.take("written"), shop.take("terminated")]).toEqual([undefined, undefined]);
  await until("the port to be free", () => isFree(shop.port));
}

test("A write after a stop never lands when the run is stopped", async () => {
  const pi = await start();
  for (let round = 0; round < STOPS; round++) {
    await pauseBeforeWrite(pi);
    expect((await trace(pi, { action: "stop" })).text).toContain(`killed where it stood. Port ${shop.port} is free`);
    await expectNoWrite();
  }
  await trace(pi, { action: "continue", token: (await pauseBeforeWrite(pi)).token });
  await trace(pi, { action: "stop" });
  expect([shop.take("written"), shop.take("terminated"), readdirSync(records)]).toEqual(["42", "", []]);
});

test("A write after a stop never lands when the session ends", async () => {
  const pi = await start();
  for (let round = 1; round <= STOPS; round++) {
    await pauseBeforeWrite(pi);
    if (round === STOPS) await pi.stop();
    else if (round === 1) await pi.reload();
    else await pi.send({ type: "new_session" });
    await expectNoWrite();
  }
  expect(readdirSync(records)).toEqual([]);
});

test("A write after a stop never lands when Pi is killed", async () => {
  for (let round = 0; round < STOPS; round++) {
    const pi = await start();
    await pauseBeforeWrite(pi);
    const [watchdog] = descendantsOf(pi.pid).filter(({ command }) => command.includes("watchdog.cjs"));
    await pi.stop("SIGKILL");
    await expectNoWrite();
    await until("the watchdog to end", () => watchdog && !isAlive(watchdog.pid));
  }
});

test("A write after a stop in a child process never lands, however the run ends", async () => {
  const launcher = 'require("child_process").fork(__dirname + "/shop.js", { detached: true });';
  writeFiles(shop.folder, { "launcher.js": launcher });
  const pi = await start();
  const stop = () => trace(pi, { action: "stop" });
  const endSession = () => pi.send({ type: "new_session" });
  for (const end of [stop, stop, endSession, endSession, () => pi.stop("SIGKILL")]) {
    await pauseBeforeWrite(pi, "launcher.js");
    const started = descendantsOf(pi.pid).filter(({ command }) => /preload\.cjs|watchdog\.cjs/.test(command));
    expect([started.length, shop.pids().length]).toEqual([3, 2]);
    await end();
    await expectNoWrite();
    await until("every process to end", () => !started.some(({ pid }) => isAlive(pid)));
  }
  // The next session removes what the killed Pi could not.
  await start();
  await until("the sweep", () => readdirSync(records).length === 0);
  expect(readdirSync(join(box.agentDir, "cgc/trace-children"))).toEqual([]);
});

test("A pause outlasts Pi for as long as the kill takes", async () => {
  const pi = await start();
  await pauseBeforeWrite(pi);
  const [server] = shop.pids();
  const killers = descendantsOf(pi.pid).filter(({ pid }) => pid !== server);
  for (const { pid } of killers) process.kill(pid, "SIGSTOP");
  await pi.stop("SIGKILL");
  const wake = (which: typeof killers) =>
    which.filter(({ pid }) => isAlive(pid)).map(({ pid }) => process.kill(pid, "SIGCONT"));
  box.defer(() => wake(killers));
  await sleep(500);
  expect([shop.pids(), shop.take("written")]).toEqual([[server], undefined]);
  wake(killers.filter(({ command }) => command.includes("watchdog.cjs")));
  await expectNoWrite();
  wake(killers.splice(0));
});

test("Cancelling the call kills a request in flight", async () => {
  const pi = await start();
  const result = trace(pi, shop.start("/slow-write"));
  await until("the request to arrive", () => shop.take("arrived") !== undefined);
  await pi.send({ type: "abort" });
  expect((await result).text).toContain("killed where it stood");
  await expectNoWrite();
});

test("With no UI a run ends with the agent's work", async () => {
  const script = (model) =>
    model
      .callTool("trace_request", shop.start("/write", ["write"], { hold: true }))
      .callTool("trace_request", { action: "send" });
  const extensions = [join(import.meta.dirname, "sub-session.ts")];
  const { code, model } = await printPi(box, shop.folder, "go", { script, extensions });
  expect([code, model.requests.at(-1)?.messages.at(-1).content]).toEqual([0, expect.stringContaining("paused at")]);
  await expectNoWrite();
});

test("An idle server gets SIGTERM, then SIGKILL", async () => {
  const pi = await start();
  writeFiles(shop.folder, { stubborn: "" });
  await trace(pi, shop.start("/sum"));
  expect([shop.take("terminated"), shop.take("stubborn"), shop.pids()]).toEqual(["", "", []]);
});

test("An orphan is swept only when it is provably ours", async () => {
  const owner = await start();
  await trace(owner, shop.start("/sum", [], { hold: true }));
  const [server = Number.NaN] = shop.pids();
  const [name = ""] = readdirSync(records);
  const record = JSON.parse(readFileSync(join(records, name), "utf8"));

  const stranger = spawn(NODE, ["-e", "setInterval(() => {}, 1000)"], { detached: true, stdio: "ignore" });
  box.defer(() => stranger.kill("SIGKILL"));
  const deadOwner = { ...record.owner, birth: "an earlier boot" };
  writeFiles(records, {
    "reused.json": JSON.stringify({ ...record, owner: deadOwner, server: { ...record.server, pid: stranger.pid } }),
    "damaged.json": "{",
  });
  const later = await start();
  const notice = await later.waitForNotice(/left alone/);
  expect(notice).toContain(`(pid ${stranger.pid}, port ${shop.port}) if it still runs, then delete`);
  expect(notice).toContain("damaged.json");
  expect(isAlive(server)).toBe(true); // Its own Pi still runs.

  writeFiles(records, { [name]: JSON.stringify({ ...record, owner: deadOwner }) });
  await later.send({ type: "new_session" });
  await later.waitForNotice(/Ended .*shop\.js/);
  expect([isAlive(server), isAlive(stranger.pid as number)]).toEqual([false, true]);
  expect(readdirSync(records).toSorted()).toEqual(["damaged.json", "reused.json"]);
});
