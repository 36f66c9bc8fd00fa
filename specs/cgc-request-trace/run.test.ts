/** The run class itself, with real servers: its table, and the limits that are too long to wait for through Pi. */
import { afterAll, afterEach, expect, test } from "bun:test";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createRunner } from "../../extensions/process/runner.ts";
import { BUDGETS } from "../../extensions/trace/budgets.ts";
import { parseDeclaration } from "../../extensions/trace/declaration.ts";
import { RECOVERY } from "../../extensions/trace/errors.ts";
import { makePlan } from "../../extensions/trace/plan.ts";
import { report } from "../../extensions/trace/report/report.ts";
import { TracedRepository } from "../../extensions/trace/repository.ts";
import { TraceRun } from "../../extensions/trace/run.ts";
import { type RunAction, type RunState, TABLE } from "../../extensions/trace/states.ts";
import { descendantsOf } from "../support/processes.ts";
import { NODE, PROJECT, Sandbox, writeFiles } from "../support/sandbox.ts";
import { freePort } from "./servers.ts";
import { makeShop } from "./shop.ts";

const box = new Sandbox();
const shop = await makeShop(box);
const host = {
  runner: createRunner(),
  stateDir: box.agentDir,
  config: { trace: { node: NODE, allowEnv: [] } },
  ui: { hasUI: true, choose: () => new Promise(() => {}) },
};
const lineOf = (mark: string) => Number(shop.at(mark).split(":")[1]);
const definition = (mark: string, lines: number) => ({
  path: shop.file("shop.js"),
  line: lineOf(mark),
  endLine: lineOf(mark) + lines - 1,
});
const graph = {
  double: [definition("double", 1)],
  triple: [definition("triple", 3)],
  twin: [definition("double", 1), definition("triple", 3)],
};
const plan = (args: object, locate = async (name: string) => graph[name] ?? []) =>
  makePlan(parseDeclaration(args), new TracedRepository(shop.folder), locate);

let run: TraceRun;
afterEach(async () => {
  run?.stop();
  await run?.untilWaiting();
  shop.take("written");
});
afterAll(() => box.close());

async function launch(args: object, budgets: object = {}) {
  run = new TraceRun(host, await plan(args), { ...BUDGETS, ...budgets });
}

async function reach(name: RunState["name"]) {
  while (run.state.name !== name) await once(run.changes, "change", { signal: AbortSignal.timeout(60_000) });
}

async function sendHeld(path: string, marks: string[] = [], budgets: object = {}) {
  await launch(shop.start(path, marks, { hold: true }), budgets);
  await run.untilWaiting();
  run.send();
}

async function failure() {
  await reach("failed");
  expect(shop.pids()).toEqual([]);
  return report(run);
}

const towards: Record<RunState["name"], () => Promise<unknown>> = {
  starting: () => launch(shop.start("/sum")),
  listening: () => launch(shop.start("/sum", [], { hold: true })),
  "awaiting confirmation": () => launch(shop.start("", [], { request: { method: "DELETE", path: "/write" } })),
  "in flight": () => sendHeld("/stream"),
  paused: () => sendHeld("/write", ["write"]),
  "paused by you": () => sendHeld("/debugger"),
  responded: () => sendHeld("/sum"),
  stopping: () => sendHeld("/sum").then(() => run.stop()),
  stopped: () => launch(shop.start("/sum")),
  failed: () => launch(shop.start("/reset")),
};
const act: Record<RunAction, () => void> = {
  start: () => run.assertReplaceable(),
  send: () => run.send(),
  continue: () => run.continue(run.state.token),
  stop: () => run.stop(),
  pause: () => run.pause(),
  resume: () => run.resume(),
};

test("Every refusal in the table is made, and changes nothing", async () => {
  for (const [name, row] of Object.entries(TABLE)) {
    await towards[name]();
    await reach(name);
    for (const [action, code] of Object.entries(row).filter(([, cell]) => cell !== "allowed")) {
      expect(act[action], `${action} when ${name}`).toThrow(expect.objectContaining({ code }));
      expect(run.state.name).toBe(name);
    }
    run.stop();
    await run.untilWaiting();
    expect(shop.take("written")).toBeUndefined();
  }
});

test("A symbol is a stop in its function's body", async () => {
  await launch(shop.start("/write", [], { stops: ["double", "triple"] }));
  await run.untilWaiting();
  const [, double, triple] = report(run).split("\n\n");
  expect(double).toMatch(/double: bound at shop.js:6, hit 1 time\n {2}Hit 1, during[\s\S]*amount = 7/);
  expect(triple).toMatch(/triple: bound at shop.js:8, hit 1 time\n {2}Hit 1, during[\s\S]*amount = 14/);
});

test("A symbol that the graph cannot settle is refused with the reason", async () => {
  const refusal = (name: string, locate?) => plan(shop.start("/", [], { stops: [name] }), locate).catch(String);
  expect(await refusal("twin")).toStartWith("STOP_UNRESOLVED: twin: it has 2 definitions (shop.js:6, shop.js:7).");
  expect(await refusal("absent")).toContain("the graph has no such function");
  expect(await refusal("double", () => Promise.reject(new Error("cgc is not installed.")))).toBe(
    "STOP_UNRESOLVED: double: cgc is not installed. Give the stop as path:line.",
  );
});

test("A stop on a debugger statement does not take the pause from the user", async () => {
  await launch(shop.start("/debugger", ["debugger"]));
  await run.untilWaiting();
  expect([run.state.name, shop.take("written")]).toEqual(["paused by you", undefined]);
  expect(report(run)).toContain("bound, hit 1 time");
});

test("Hits just before the request do not hide the request's own", async () => {
  const source = `function log(event) {
  return event;
}
["a", "b", "c"].forEach(log);
require("http").createServer((_, response) => response.end(log("request")))
  .on("connection", () => log("connection")).listen(${shop.port}, "127.0.0.1");`;
  writeFiles(shop.folder, { "logging.js": source });
  await launch(shop.start("/", [], { entry: "logging.js", stops: ["logging.js:2"] }));
  await run.untilWaiting();
  expect(report(run)).toMatch(/Hit 4, during the request:[\s\S]*event = "request"/);
});

test("A refusal that nobody heard is not blamed on the next send", async () => {
  const answers = ["Don't send", "Send"];
  const ui = { hasUI: true, choose: async () => answers.shift() };
  const request = { method: "POST", path: "/write" };
  run = new TraceRun({ ...host, ui }, await plan(shop.start("", [], { request, hold: true })));
  await run.untilWaiting();
  run.send();
  await reach("listening");
  run.send();
  await run.untilWaiting();
  expect([run.state.name, shop.take("written")]).toEqual(["responded", "42"]);
});

test("A server that never listens is stopped, and its real port is named", async () => {
  await launch(shop.start("/sum", [], { port: await freePort() }), { listenMs: 3000 });
  expect(await failure()).toMatch(new RegExp(`SERVER_NOT_LISTENING: .* It listens on 127.0.0.1:${shop.port}\\.`));
});

test("A request times out on the server's time, not on time held", async () => {
  await sendHeld("/stream", [], { responseMs: 1500 });
  expect(await failure()).toMatch(
    /REQUEST_TIMEOUT[\s\S]*killed where it stood[\s\S]*10 bytes so far \(incomplete\):\n {2}first part/,
  );

  await sendHeld("/write", ["write"], { responseMs: 1500 });
  await reach("paused");
  await sleep(2000);
  run.continue(run.state.token);
  await run.untilWaiting();
  expect([run.state.name, run.clock.heldMs > 1900]).toEqual(["responded", true]);
});

test("A pause that is held too long ends the run without resuming it", async () => {
  await sendHeld("/write", ["write"], { holdMs: 100 });
  expect(await failure()).toContain("PAUSE_HOLD_EXPIRED");
  await launch(shop.start("/debugger"), { holdMs: 1, runMs: 3000 });
  expect(await failure()).toContain("RUN_EXPIRED");
  expect(shop.take("written")).toBeUndefined();
});

test("Losing the second debugger session ends the run without resuming it", async () => {
  await sendHeld("/write", ["write"]);
  await reach("paused");
  for (const { pid, command } of descendantsOf(process.pid))
    if (command.includes("watchdog.cjs")) process.kill(pid, "SIGKILL");
  expect(await failure()).toContain("INSPECTOR_LOST");
  expect(shop.take("written")).toBeUndefined();
});

test("A server that outlives its SIGKILL is reported, whatever ended the run", async () => {
  const runner = createRunner();
  const start = (command) => ({ ...runner.start(command), stop: () => new Promise(() => {}) });
  run = new TraceRun({ ...host, runner: { ...runner, start } }, await plan(shop.start("/reset")));
  await run.untilWaiting();
  await runner.close();
  expect(report(run)).toContain("failed with STOP_INCOMPLETE");
});

test("Every error code is documented with its recovery", () => {
  const rows = readFileSync(join(PROJECT, "docs/trace.md"), "utf8").matchAll(/^\| `([A-Z_]+)` \|.*\| (.*) \|$/gm);
  expect(Object.fromEntries([...rows].map(([, code, recovery]) => [code, recovery]))).toEqual(RECOVERY);
});
