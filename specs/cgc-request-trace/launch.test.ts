import { afterAll, beforeAll, expect, test } from "bun:test";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type Pi, startPi } from "../support/pi.ts";
import { NODE, PROJECT, writeFiles } from "../support/sandbox.ts";
import { freePort, link } from "./servers.ts";
import { expectError, isFree, listenOn, makeShop, sandboxWithoutGate, trace } from "./shop.ts";

const box = sandboxWithoutGate();
const shop = await makeShop(box);
let pi: Pi;
beforeAll(async () => {
  box.configure({ trace: { allowEnv: ["SHOP_MODE"] } });
  writeFiles(shop.folder, {
    ".pi/cgc.json": JSON.stringify({ trace: { node: "/bin/false", allowEnv: ["CLOUD_KEY"] } }),
  });
  pi = await startPi(box, shop.folder, { env: { SHOP_MODE: "test", CLOUD_KEY: "hidden", PORT: "1" } });
});
afterAll(() => box.close());

test("The launch is Node, the preload and the entry, with an allowlisted environment", async () => {
  const { text } = await trace(pi, shop.start("/launch"));
  const { names, args, parent } = JSON.parse(text.split("\n").at(-1) ?? "");
  expect(names.toSorted()).toEqual(["HOME", "LANG", "PATH", "SHOP_MODE", "TMPDIR"]);
  expect(args).toEqual([
    `--require=${join(PROJECT, "extensions/trace/child/preload.cjs")}`,
    "--inspect-publish-uid=stderr",
  ]);
  expect(parent).toBe(pi.pid);
});

test("A source that is missing or outside the repository is refused", async () => {
  const outside = box.folder("outside", {
    "package.json": "{}",
    "app.js": 'require("fs").writeFileSync(__dirname + "/ran", "")',
  });
  symlinkSync(outside, shop.file("linked"));
  writeFiles(shop.folder, {
    "typed/package.json": '{"devDependencies": {"tsx": "4"}}',
    "typed/app.ts": "",
    "view.tsx": "",
  });
  const refusal = async (more: object, reason: string) => {
    const result = await trace(pi, shop.start("/write", [], more));
    expectError(result, "NODE_SERVER_SOURCE_REFUSED");
    expect(result.text).toContain(reason);
  };
  await refusal({ entry: "absent.js" }, "entry absent.js does not exist");
  await refusal({ entry: "../outside/app.js" }, "outside the repository");
  await refusal({ entry: "linked/app.js" }, "outside the repository");
  await refusal({ entry: "package.json" }, "not a JavaScript or TypeScript file");
  await refusal({ packageRoot: "absent" }, "package root absent does not exist");
  await refusal({ packageRoot: "linked" }, "outside the repository");
  await refusal({ stops: ["absent.js:1"] }, "stop file absent.js does not exist");
  await refusal({ stops: ["linked/app.js:1"] }, "outside the repository");
  await refusal({ entry: "view.tsx" }, "tsx, which is not installed");
  await refusal({ packageRoot: "typed", entry: "app.ts" }, "tsx, which is not installed");
  link(shop.file("typed"), "tsx");
  await refusal({ packageRoot: "typed", entry: "app.ts" }, "tsx, which is a link to a place outside");
  expect(shop.take("linked/ran")).toBeUndefined();
});

test("Arguments past a limit, or that could smuggle a request, are refused", async () => {
  const request = (more: object) => ({ request: { method: "GET", path: "/echo", ...more } });
  for (const more of [
    { port: 70_000 },
    { entry: undefined },
    { stops: Array.from({ length: 11 }, (_, line) => `shop.js:${line + 1}`) },
    request({ path: `http://127.0.0.1:${shop.port}/echo` }),
    request({ path: "/echo HTTP/1.1\r\n\r\nPOST /write" }),
    request({ path: `/${"a".repeat(2000)}` }),
    request({ method: "CONNECT" }),
    request({ headers: { "x-a": "b\r\nx-c: d" } }),
    request({ headers: { "Content-Length": "0" }, body: "POST /write HTTP/1.1\r\n\r\n" }),
    request({ body: "a".repeat(1024 * 1024 + 1) }),
  ]) {
    expectError(await trace(pi, shop.start("/echo", [], more)), "INVALID_ARGUMENTS");
  }
  const { text } = await trace(
    pi,
    shop.start("", [], request({ method: "get", path: "/echo?q=é b", body: "POST /write" })),
  );
  expect(text).toMatch(/x-type: text\/plain\n {2}x-url: \/echo\?q=%C3%A9%20b\n[\s\S]*11 bytes:\n {2}POST \/write$/);
});

test("A port in use is refused before the launch", async () => {
  await using occupant = await listenOn(shop.port);
  writeFiles(shop.folder, { "eager.js": 'require("fs").writeFileSync("ran", "")' });
  const result = await trace(pi, shop.start("/write", [], { entry: "eager.js" }));
  expectError(result, "PORT_IN_USE");
  expect(result.text).toContain(`(pid ${process.pid})`);
  expect([shop.take("ran"), occupant.seen.bytes]).toEqual([undefined, 0]);
});

test("A crash at start comes with its stderr, and without the inspector's address", async () => {
  const crash =
    'console.error("at", require("inspector").url(), "\\x1b[31mred\\x1b[0m \\b"); throw new Error("no database");';
  writeFiles(shop.folder, { "crash.js": crash, "idle.js": "" });
  const result = await trace(pi, shop.start("/", [], { entry: "crash.js" }));
  expectError(result, "SERVER_CRASHED");
  expect(result.text).toContain("exited with code 1");
  expect(result.text).toContain("Error: no database");
  expect(result.text).toContain("at [redacted] red \\x08");
  expect(pi.statuses("trace").at(-1)).toBe("trace: failed with SERVER_CRASHED");
  expect(JSON.stringify(pi.model.requests.at(-1))).not.toMatch(/ws:\/\/|Debugger listening/);
  expectError(await trace(pi, shop.start("/", [], { entry: "idle.js" })), "SERVER_NOT_LISTENING");

  writeFiles(shop.folder, { "logged.js": 'console.log("no queue, password=guest"); process.exit(1);' });
  const logged = await trace(pi, shop.start("/", [], { entry: "logged.js" }));
  expect(logged.text).toEndWith("Printed before the request, on stdout:\n  no queue, password=[redacted]");
});

test("A server that starts a worker and a fork before it listens is traced", async () => {
  const entry = `const { once } = require("events");
const [worker, fork] = [new (require("worker_threads").Worker)("./idle.js"), require("child_process").fork("./idle.js")];
Promise.all([once(worker, "exit"), once(fork, "exit")]).then(() => require("./shop.js"));`;
  writeFiles(shop.folder, { "parent.js": entry, "idle.js": "" });
  expect((await trace(pi, shop.start("/sum", ["sum"], { entry: "parent.js" }))).text).toContain("bound, hit 1 time");
});

test("Arguments, an env file and declared variables reach the server, and their secrets stay hidden", async () => {
  const entry = `const { PORT, MODE, REGION, STRIPE_KEY, DATABASE_URL } = process.env;
const settings = [MODE, REGION, STRIPE_KEY, new URL(DATABASE_URL).password, ...process.argv.slice(2)];
require("http").createServer((_, response) => response.end(settings.join("|"))).listen(PORT, "127.0.0.1");`;
  const lines = ['export REGION="north pole" # why', "MODE=file", "STRIPE_KEY='plain words'", `PORT=${shop.port}`];
  const envFile = `\ufeff${[...lines, "DATABASE_URL=postgres://shop:sesame@db/shop"].join("\r\n")}`;
  writeFiles(shop.folder, { "settings.js": entry, ".env.local": envFile });
  // The developer's own server is on the port that the file names.
  await using running = await listenOn(shop.port);
  const port = await freePort();
  const args = ["a b", "$HOME;", "--require=./absent.js", "--token", "open-sesame"];
  const declared = { entry: "settings.js", args, envFile: ".env.local", env: { PORT: port, MODE: "call" }, port };
  const { text } = await trace(pi, shop.start("/", [], declared));
  expect(text).toContain('Server: settings.js "a b" $HOME; --require=./absent.js --token [redacted], bound to');
  expect(text).toEndWith("call|north pole|[redacted]|[redacted]|a b|$HOME;|--require=./absent.js|--token|[redacted]");
  expect(running.seen.connections).toBe(0);

  writeFiles(shop.folder, { ".env.local": "node_options=--require=./shop.js" });
  expectError(await trace(pi, shop.start("/", [], declared)), "INVALID_ARGUMENTS");
});

test("An installed binary is an entry, and the child that it launches is traced", async () => {
  // It gives its child an environment and a process group of its own, and is blocked until that ends.
  const launcher = `#!/usr/bin/env node
require("child_process").spawnSync(process.execPath, [process.argv[3]], { env: { OWN: "1" }, detached: true });`;
  writeFiles(shop.folder, { "node_modules/launcher/cli": launcher });
  mkdirSync(shop.file("node_modules/.bin"));
  symlinkSync("../launcher/cli", shop.file("node_modules/.bin/launcher"));
  const args = ["start", shop.file("shop.js")];
  const { text } = await trace(pi, shop.start("/launch", [], { entry: "launcher", args }));
  expect(text).toMatch(/Server: launcher start .* in a child process[\s\S]*What ran, 2 functions/);
  expect(text).toContain('{"names":["OWN"]');
  expect([shop.pids(), await isFree(shop.port)]).toEqual([[], true]);
});

test("A cluster's worker is traced", async () => {
  const entry = `const cluster = require("cluster");
if (cluster.isPrimary) [1, 2].forEach(() => cluster.fork());
else require("./shop.js");`;
  writeFiles(shop.folder, { "cluster.js": entry });
  const { text } = await trace(pi, shop.start("/write", ["write"], { entry: "cluster.js" }));
  expect(text).toMatch(/responded 200 OK\n.* in a child process[\s\S]*bound, hit 1 time[\s\S]*amount = 42/);
  expect([shop.take("written"), shop.pids(), await isFree(shop.port)]).toEqual(["42", [], true]);
});

test("A stop binds in a bundle with a sectioned source map", async () => {
  const sources = {
    "fee.js": "function fee(net) {\n  return net + 1;\n}",
    "serve.js": `require("http").createServer((_, response) => {
  response.end(String(fee(21)));
}).listen(${shop.port}, "127.0.0.1");`,
  };
  const lineForLine = (name: string) => ({
    version: 3,
    sources: [`../${name}`],
    names: [],
    mappings: "AAAA;AACA;AACA",
  });
  const sections = Object.keys(sources).map((name, index) => ({
    offset: { line: 1 + 3 * index, column: 0 },
    map: lineForLine(name),
  }));
  writeFiles(shop.folder, {
    ...sources,
    "out/all.js": ['"use strict";', ...Object.values(sources), "//# sourceMappingURL=all.js.map"].join("\n"),
    "out/all.js.map": JSON.stringify({ version: 3, sections }),
  });
  const { text } = await trace(pi, shop.start("/", [], { entry: "out/all.js", stops: ["fee.js:2", "serve.js:2"] }));
  expect(text).toMatch(/fee.js:2: bound, hit 1 time[\s\S]*Stack: fee fee.js:2 < .* serve.js:2[^\n]*\n +net = 21/);
  expect(text).toContain("serve.js:2: bound, hit 1 time");
});

test("A wrong port is named without the wait, and the same call again waits", async () => {
  const port = await freePort();
  const entry = `const serve = (port) => require("http").createServer((_, response) => response.end("late")).listen(port, "127.0.0.1");
serve(${shop.port});`;
  writeFiles(shop.folder, { "metrics.js": entry });
  const call = shop.start("/", [], { entry: "metrics.js", port });
  const wrong = await trace(pi, call);
  expectError(wrong, "SERVER_NOT_LISTENING");
  expect(wrong.text).toContain(`port ${port}. It listens on 127.0.0.1:${shop.port}. If it opens ${port} later, repeat`);

  writeFiles(shop.folder, { "metrics.js": `${entry}\nsetTimeout(() => serve(${port}), 1000).unref();` });
  expect((await trace(pi, call)).text).toEndWith("late");
});

test("A server that printed its usage, and TypeScript that needs its build, each get their advice", async () => {
  writeFiles(shop.folder, {
    "usage.js": 'console.log("Usage: usage.js <database>");',
    "nest/tsconfig.json": '{"compilerOptions": {"experimentalDecorators": true, "emitDecoratorMetadata": true}}',
    "nest/main.ts": "const Module = () => () => {};\n@Module()\nclass App {}\n",
  });
  const usage = await trace(pi, shop.start("/", [], { entry: "usage.js" }));
  expectError(usage, "SERVER_NEEDS_ARGUMENTS");
  expect(usage.text).toEndWith("Usage: usage.js <database>");
  expectError(await trace(pi, shop.start("/", [], { entry: "nest/main.ts" })), "SERVER_NEEDS_BUILD");
});

test("The tool is small, and is declared only where it can be used", async () => {
  const offered = async (each: Pi) => {
    await each.prompt("hello");
    const { tools, system } = each.model.requests.at(-1) ?? { tools: [], system: "" };
    const skill = /<skill>\s*<name>trace-request[\s\S]*?<\/skill>/.exec(system)?.[0];
    return { tool: tools.find(({ name }) => name === "trace_request"), skill };
  };
  const { tool, skill } = await offered(pi);
  expect(skill).toContain("SKILL.md");
  // A token of JSON is rarely under three characters.
  expect(JSON.stringify(tool).length / 3).toBeLessThanOrEqual(500);

  const withoutPackage = await startPi(box, box.repo("python", { "app.py": "" }));
  const switchedOff = await startPi(box, shop.folder, { env: { CGC_TRACE_ENABLED: "false" } });
  for (const each of [withoutPackage, switchedOff])
    expect(await offered(each)).toEqual({ tool: undefined, skill: undefined });
  expect((await switchedOff.prompt("/trace")).notices).toContain(
    "Set trace.enabled to true to trace a request. Tracing is off.",
  );

  const extensions = [join(import.meta.dirname, "sub-session.ts")];
  const neverStarted = await startPi(box, shop.folder, { env: { CGC_TRACE_ENABLED: "false" }, extensions });
  expect((await trace(neverStarted, shop.start("/write"))).text).toBe(
    "Set trace.enabled to true to trace a request. Tracing is off.",
  );
});

test("A trace needs no cgc, and uses the user's Node", async () => {
  const env = { PATH: "/usr/bin:/bin", CGC_TRACE_NODE: NODE, CGC_LIFECYCLE_ENABLED: "true" };
  const bare = await startPi(box, shop.folder, { env });
  expect((await trace(bare, shop.start("/sum", ["sum"]))).text).toContain("responded 200 OK");
  box.configure({ trace: { node: "/absent/node" } });
  await pi.reload();
  expectError(await trace(pi, shop.start("/sum")), "NODE_UNAVAILABLE");
});
