import { afterAll, beforeAll, expect, test } from "bun:test";
import { type Pi, printPi, startPi } from "../support/pi.ts";
import { processes } from "../support/processes.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { expectError, isFree, listenOn, makeShop, sandboxWithoutGate, trace } from "./shop.ts";

const box = sandboxWithoutGate();
const shop = await makeShop(box);
let pi: Pi;
beforeAll(async () => {
  pi = await startPi(box, shop.folder);
});
afterAll(() => box.close());

const hold = { hold: true };
const post = { request: { method: "post", path: "/write", body: '{"amount":1}' } };
const status = () => pi.statuses("trace").at(-1);
const command = async (line: string) => (await pi.prompt(line)).notices.join("\n");

test("A held run is driven by send, continue and stop", async () => {
  expect((await trace(pi, shop.start("/write", ["write", "after"], hold))).text).toMatch(
    /: listening\n[\s\S]*not sent/,
  );
  expectError(await trace(pi, shop.start("/sum")), "RUN_ACTIVE");
  const first = await trace(pi, { action: "send" });
  expect(first.text).toContain(`paused at stop 1 of 2, token ${first.details.token}`);
  expect(status()).toBe("trace: paused at stop 1 of 2");
  expect(await command("/trace")).toContain(first.text.slice(first.text.indexOf("Stop 1 of 2")));
  expectError(await trace(pi, { action: "continue" }), "PAUSE_TOKEN_INVALID");
  expect(shop.take("written")).toBeUndefined();

  const second = await trace(pi, { action: "continue", token: first.details.token });
  expect(second.text).toMatch(/paused at stop 2 of 2[\s\S]*shown earlier/);
  expectError(await trace(pi, { action: "continue", token: first.details.token }), "PAUSE_TOKEN_INVALID");
  expect((await trace(pi, { action: "continue", token: second.details.token })).details.state).toBe("responded");
  expectError(await trace(pi, { action: "send" }), "REQUEST_ALREADY_SENT");
  expect((await trace(pi, { action: "stop" })).text).toContain("detached, then terminated");
  expect(shop.take("written")).toBe("42");
});

test("A held run also waits at a stop that comes after the response", async () => {
  await trace(pi, shop.start("/later", ["later"], hold));
  await trace(pi, { action: "send" });
  process.kill(shop.pids()[0] ?? Number.NaN, "SIGHUP");
  await until("the pause", () => status() === "trace: paused at stop 1 of 1");
  expect((await trace(pi, { action: "stop" })).text).toContain("Hit 1, after the response");
  expect(shop.take("written")).toBeUndefined();
});

test("An unsafe method waits for the user", async () => {
  for (const [answer, written] of [["Don't send"], [null], ["Send", "42"]] as const) {
    const result = trace(pi, shop.start("", [], post));
    const dialog = await pi.nextDialog();
    expect(dialog.options).toEqual(["Don't send", "Send"]);
    expect([status(), shop.take("written")]).toEqual(["trace: awaiting confirmation", undefined]);
    pi.answer(dialog, answer);
    const { details } = await result;
    expect(dialog.title).toStartWith(
      `Send POST /write?\nContent type: application/json, 12 bytes\nTrace run ${details.run}`,
    );
    expect([details.code, shop.take("written")]).toEqual([written ? undefined : "REQUEST_DECLINED", written]);
  }
});

test("With no UI an unsafe method is not sent", async () => {
  const script = (model) => model.callTool("trace_request", shop.start("", [], post)).say("done");
  const { code, model } = await printPi(box, shop.folder, "go", { script });
  expect(JSON.stringify(model.requests.at(-1)?.messages.at(-1))).toContain("CONFIRMATION_UNAVAILABLE");
  expect([code, shop.take("written"), shop.pids()]).toEqual([0, undefined, []]);
});

test("A dialog left from an earlier run sends nothing", async () => {
  const earlier = trace(pi, shop.start("", [], post));
  const stale = await pi.nextDialog();
  await pi.send({ type: "prompt", message: "/trace stop" });
  expect((await earlier).text).toMatch(/: stopped\n.*not sent/);

  await trace(pi, shop.start("", [], { ...post, ...hold }));
  const sending = trace(pi, { action: "send" });
  const current = await pi.nextDialog();
  pi.answer(stale, "Send");
  expect(await command("/trace")).toContain("awaiting confirmation");
  pi.answer(current, "Don't send");
  expectError(await sending, "REQUEST_DECLINED");
  expect([status(), shop.take("written")]).toEqual(["trace: listening", undefined]);
  await trace(pi, { action: "stop" });
});

test("No byte reaches a listener that is not ours", async () => {
  const reopen = `process.on("SIGHUP", () => require("http").createServer((_, response) => response.end("ours"))
    .listen(${shop.port}, "127.0.0.1", () => require("fs").writeFileSync("reopened", "")));`;
  writeFiles(shop.folder, { "reopen.js": `require("./shop.js");\n${reopen}` });
  await trace(pi, shop.start("/write", [], { entry: "reopen.js", ...hold }));
  const [server = Number.NaN] = shop.pids();
  process.kill(server, "SIGUSR2");
  await until("the server to give up its port", () => isFree(shop.port));
  {
    await using stranger = await listenOn(shop.port);
    expectError(await trace(pi, { action: "send" }), "LISTENER_NOT_OWNED");
    expect(stranger.seen).toEqual({ connections: 1, bytes: 0 });
    expect(status()).toBe("trace: listening");
  }
  process.kill(server, "SIGHUP");
  await until("the server to listen again", () => shop.take("reopened") !== undefined);
  expect((await trace(pi, { action: "send" })).text).toEndWith("ours");
  await trace(pi, { action: "stop" });
});

test("A listener that has left the server's process group gets no byte", async () => {
  const daemon = `require("fs").writeFileSync("daemon.pid", String(process.pid));
require("net").createServer((socket) => socket.on("data", () => require("fs").writeFileSync("written", "")))
  .listen(${shop.port}, "127.0.0.1");`;
  writeFiles(shop.folder, {
    "daemon.js": daemon,
    "daemonize.js": 'require("child_process").spawn("setsid", [process.execPath, "daemon.js"]);',
  });
  const result = await trace(pi, shop.start("/write", [], { entry: "daemonize.js" }));
  const pid = Number(shop.take("daemon.pid"));
  process.kill(pid, "SIGKILL");
  await until("the port to be free", () => isFree(shop.port));
  expectError(result, "LISTENER_NOT_OWNED");
  expect(result.text).toContain(`not seen to own port ${shop.port}`);
  expect(result.text).toContain(`(pid ${pid})`);
  expect(shop.take("written")).toBeUndefined();
});

test("An unknown parameter, and a new request given to send, are refused", async () => {
  const unknown = await trace(pi, shop.start("/write", [], { cwd: "." }));
  expectError(unknown, "INVALID_ARGUMENTS");
  expect(unknown.text).toContain("There is no parameter cwd. There are: action, entry, args");

  const start = shop.start("/sum", ["sum"], hold);
  expect((await trace(pi, start)).text).toContain("bound, no request was sent yet");
  const changed = await trace(pi, { action: "send", request: { method: "GET", path: "/write" } });
  expectError(changed, "INVALID_ARGUMENTS");
  expect(changed.text).toContain("send cannot change request");
  expect([status(), shop.take("written")]).toEqual(["trace: listening", undefined]);
  // Some models repeat the call, or fill in every parameter.
  expect((await trace(pi, { ...start, action: "send", args: [], token: "" })).details.state).toBe("paused");
  await trace(pi, { action: "stop" });
});

test("Only the user resumes a debugger statement", async () => {
  // The statement is in a file that has no stop.
  writeFiles(shop.folder, { "other.js": 'require("./shop.js");\n' });
  const { text, details } = await trace(pi, shop.start("/debugger", [], { entry: "other.js", stops: ["other.js:1"] }));
  expect(text).toContain(`Paused at ${shop.at("debugger")}`);
  expect(text).toContain('clue = "here"');
  expect([details.state, details.token]).toEqual(["paused by you", undefined]);
  expect(status()).toStartWith("trace: paused by you");
  expectError(await trace(pi, { action: "continue", token: "" }), "PAUSED_BY_USER");
  expect(shop.take("written")).toBeUndefined();
  await command("/trace continue");
  await until("the run to finish", () => status() === "trace: stopped");
  expect(shop.take("written")).toBe("here");
  expect((await trace(pi, { action: "stop" })).text).toEndWith("resumed");

  await trace(pi, shop.start("/debugger"));
  expect(await command("/trace STOP")).toContain("killed where it stood");
  expect(shop.take("written")).toBeUndefined();

  // This one is where a file that may be a stop's build is held.
  writeFiles(shop.folder, { "first.js": 'debugger;\nrequire("./shop.js");\n', "src/first.js": "let a;\n" });
  const first = await trace(pi, shop.start("/sum", [], { entry: "first.js", stops: ["src/first.js:1"] }));
  expect(first.text).toContain("Paused at first.js:1");
  await command("/trace stop");
});

test("An exception pause and /trace pause are the user's", async () => {
  expect((await trace(pi, shop.start("/exception"))).text).toContain("This pause (an exception) is the user's");
  await command("/trace stop");

  await trace(pi, shop.start("/sum", [], hold));
  await command("/trace pause");
  await until("the pause", () => status()?.startsWith("trace: paused by you"));
  expectError(await trace(pi, { action: "send" }), "PAUSED_BY_USER");
  expect(await command("/trace continue")).toContain(": listening");
  expect((await trace(pi, { action: "send" })).text).toEndWith("499500");
  await command("/trace stop");
  expect(await command("/trace continue")).toStartWith("NO_RUN");
  expect(pi.errors).toEqual([]);
});

test("A server that is paused and continued again and again still answers, idle or in a hot loop", async () => {
  const pauseAndContinue = async () => {
    for (let round = 0; round < 20; round++) {
      await command("/trace pause");
      await until("the pause", () => status()?.startsWith("trace: paused by you"), 20_000);
      await command("/trace continue");
    }
  };
  await trace(pi, shop.start("/sum", [], hold));
  await pauseAndContinue();
  expect((await trace(pi, { action: "send" })).text).toEndWith("499500");
  await command("/trace stop");

  const spinner = 'require("./shop.js");\nprocess.on("SIGUSR2", function spin() {\n  for (;;);\n});\n';
  writeFiles(shop.folder, { "spinner.js": spinner });
  await trace(pi, shop.start("/sum", [], { ...hold, entry: "spinner.js" }));
  const server = processes().find(({ parent, command }) => parent === pi.pid && command.includes("spinner.js"));
  process.kill(server.pid, "SIGUSR2");
  await pauseAndContinue();
  await command("/trace pause");
  await until("the pause", () => status()?.startsWith("trace: paused by you"));
  expect(await command("/trace")).toContain("Paused at spinner.js:3");
  await command("/trace stop");
});
