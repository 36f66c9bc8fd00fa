import { afterAll, beforeAll, expect, test } from "bun:test";
import { buildSync } from "esbuild";
import { type Pi, startPi } from "../support/pi.ts";
import { type Files, writeFiles } from "../support/sandbox.ts";
import { freePort, link, stopAt } from "./servers.ts";
import { expectError, sandboxWithoutGate, trace } from "./shop.ts";

const box = sandboxWithoutGate();
const port = await freePort();
const folder = box.repo("users", { "package.json": "{}" });
link(folder, "express");
let pi: Pi;
beforeAll(async () => {
  pi = await startPi(box, folder);
});
afterAll(() => box.close());

const at = (mark: string, path = "app.js") => stopAt(folder, path, mark);
const lineOf = (mark: string) => at(mark).split(":")[1];

/** Traces an Express application whose one route is the function `handle` of `code`. */
function traceApp(code: string, more: object = {}, files: Files = {}) {
  const app = `${code}\nrequire("express")().get("/", handle).listen(${port}, "127.0.0.1");\n`;
  writeFiles(folder, { "app.js": app, ...files });
  return trace(pi, { action: "start", entry: "app.js", port, request: { method: "GET", path: "/" }, ...more });
}

const section = (text: string, heading: string) => text.split("\n\n").find((each) => each.startsWith(heading)) ?? "";

const USERS = `const rows = [{ id: 1, email: "A@x" }, { id: 2, email: "B@x" }, { id: 3, email: null }];
function normalise(email) { // @normalise
  return email.toLowerCase(); // @bug
}
function present(row) { // @present
  return { id: row.id, email: normalise(row.email) }; // @row
}
function handle(request, response) { // @handle
  try {
    response.json(rows.map(present));
  } catch {
    response.status(500).json({ error: "internal" });
  }
}`;

test("A caught exception gives its line, and the values of its frame and its callers", async () => {
  const { text } = await traceApp(USERS);
  const thrown = section(text, "Thrown");
  expect(thrown).toContain(`[TypeError: Cannot read properties of null (reading 'toLowerCase')] at ${at("bug")}`);
  expect(thrown).toContain(`Stack: normalise ${at("bug")} < present ${at("row")} < handle`);
  expect(thrown).toContain("email = null");
  expect(thrown).toContain(`In its caller present ${at("row")}:\n      row = {id: 3, email: null}`);
  expect(text).toContain("responded 500");
});

test("What ran is in the order of first calls, with counts and untaken branches", async () => {
  const { text } = await traceApp(
    `function last(count) { // @last
  if (count < 0) { // @negative
    throw new Error("negative");
  } // @end
  return count;
}
function first() { // @first
  var spare; function unused() {} spare = unused;
}
function atStart() {}
atStart();
last(1);
async function handle(request, response) { // @handle
  first();
  await new Promise(setImmediate);
  require("./late.js").late();
  for (let count = 0; count < 100000; count++) last(count);
  response.end();
}`,
    {},
    { "late.js": "exports.late = late;\nfunction inner() {} // @inner\nfunction late() { inner(); } // @late\n" },
  );
  expect(section(text, "What ran").split("\n")).toEqual([
    "What ran, 5 functions, in the order of their first calls:",
    `  handle ${at("handle")}`,
    `  first ${at("first")}`,
    `  late ${at("late", "late.js")}`,
    `  inner ${at("inner", "late.js")}`,
    `  last ${at("last")} ×100000, branches not taken at ${lineOf("negative")}-${lineOf("end")}`,
  ]);
  expect(text).not.toContain("Thrown");
});

test("An author's one-line function is told from a compiler's getter", async () => {
  writeFiles(folder, {
    "fee.ts": "const fee = 1;\nexport const getFee = () => fee;\n",
    "barrel.ts": 'export { getFee } from "./fee";\n',
    "main.ts": `import { getFee } from "./barrel";
require("http").createServer((_, response) => response.end(String(getFee()))).listen(${port}, "127.0.0.1");`,
  });
  const entryPoints = ["main.ts", "barrel.ts", "fee.ts"];
  buildSync({ absWorkingDir: folder, entryPoints, outdir: "dist", format: "cjs", sourcemap: true });
  const { text } = await trace(pi, {
    action: "start",
    entry: "dist/main.js",
    port,
    request: { method: "GET", path: "/" },
  });
  expect(section(text, "What ran")).toEndWith("first calls:\n  (anonymous) main.ts:2\n  getFee fee.ts:2");
});

test("What ran stays within 600 tokens when the server has thousands of functions", async () => {
  const names = Array.from({ length: 6000 }, (_, index) => `step${index}`);
  const code = `${names.map((name) => `function ${name}() {}`).join("\n")}
function handle(request, response) { ${names.slice(0, 200).join("(); ")}(); response.end(); }`;
  const ran = section((await traceApp(code)).text, "What ran");
  expect(ran).toStartWith("What ran, 201 functions");
  expect(ran).toMatch(/step0 app.js:1\n {2}step1 app.js:2\n[\s\S]*… \d+ more, in app.js[\s\S]*step199 app.js:200/);
  expect(ran.length).toBeLessThanOrEqual(2400);
});

test("An exception from a library, a rethrow and a rejection from afar are each told as they are", async () => {
  const library = `exports.check = () => { throw Object.assign(new Error("invalid"), { code: "E_CHECK" }); };
let waiting;
setInterval(() => waiting?.(new Error("connection lost")), 5);
exports.query = () => new Promise((_, reject) => { waiting = reject; });`;
  const { text } = await traceApp(
    `const library = require("library");
function validate(input) {
  try {
    library.check(input); // @check
  } catch (error) {
    throw error; // @again
  }
}
async function handle(request, response) {
  try { validate("abc"); } catch {}
  await library.query().catch(() => response.status(503).end());
}`,
    {},
    { "node_modules/library/index.js": library },
  );
  const thrown = section(text, "Thrown");
  expect(thrown).toContain(
    `[Error: invalid] {code: "E_CHECK"} in a library, which may have caught it, under ${at("check")}`,
  );
  expect(thrown).toContain('input = "abc"');
  expect(thrown).toContain(`Thrown again at ${at("again")}`);
  expect(thrown).toEndWith("which may have caught them:\n    [Error: connection lost]");
});

test("Many exceptions are bounded, and the last is kept", async () => {
  const throws = Array.from({ length: 12 }, (_, index) => `try { throw new Error("number ${index}"); } catch {}`);
  const { text } = await traceApp(`function handle(request, response) {
for (let round = 0; round < 4; round++) try { throw new Error("each round"); } catch {} // @round
${throws.join("\n")}
response.end();
}`);
  expect(text).toContain(`[Error: each round] at ${at("round")}, 4 times`);
  expect(text.match(/(?<=\[Error: number )\d+/g)).toEqual(["0", "1", "9", "10", "11"]);
  expect(text).toContain("(7 more throws not shown)");

  const flood = await traceApp(`function handle(request, response) {
for (let round = 0; round < 100000; round++) try { throw round; } catch {}
response.end();
}`);
  expect(flood.text).toContain("The cap on exceptions was reached");
  expect(flood.text).toContain("responded 200");
});

test("A library that keeps failing does not hide the exception after it", async () => {
  const { text } = await traceApp(`const unused = 1, kept = () => unused;
function descend(depth) { return depth > 0 ? descend(depth - 1) : null.size; } // @bug
function handle(request, response) {
  for (let round = 0; round < 200; round++) try { require("fs").statSync("missing" + round); } catch {}
  descend(40);
}`);
  const thrown = section(text, "Thrown");
  expect(thrown).toContain(`(reading 'size')] at ${at("bug")}`);
  expect(thrown).toContain(`Stack: descend ${at("bug")} ×41 < handle`);
  expect(thrown).toContain("round = 29");
  expect(thrown).toContain("(199 more throws not shown)");
  expect(thrown).toContain("missing199");
  expect(thrown).not.toContain("(outer)");
});

test("A framework's output is not taken for the repository's code", async () => {
  const chunk = ".next/server/chunks/node_modules_next.js";
  const { text } = await traceApp(
    `const { probe } = require("./${chunk}");
function handle(request, response) { setImmediate(probe, response); }`,
    {},
    { [chunk]: 'exports.probe = (response) => { try { throw new Error("probe"); } catch {} response.end(); };' },
  );
  expect(text).toContain("responded 200");
  expect(text).not.toContain(".next");
});

test("A crash and a reset still show what ran and what was thrown", async () => {
  const crash = await traceApp(`function explode() {
  throw new Error("in a timer"); // @throw
}
function handle() { setTimeout(explode); }`);
  expectError(crash, "SERVER_EXITED");
  expect(crash.text).toContain(`[Error: in a timer] at ${at("throw")}`);
  expect(section(crash.text, "What ran")).toMatch(/handle app.js:4\n {2}explode app.js:1\n.*there may be more/);

  const reset = await traceApp("function handle(request) { request.socket.destroy(); }");
  expectError(reset, "REQUEST_FAILED");
  expect(section(reset.text, "What ran")).toEndWith("first calls:\n  handle app.js:1");
});

test("Both streams are shown, apart from what start-up printed", async () => {
  const { text } = await traceApp(`console.error("a warning at start");
function handle(request, response) {
  console.log('{"msg":"the real error","password":"hunter-two"}');
  console.error("on the side");
  response.status(Number(process.env.STATUS ?? 200)).end();
}`);
  expect(text).toContain('Printed during the request, on stdout:\n  {"msg":"the real error","password":"[redacted]"}');
  expect(text).toContain("Printed during the request, on stderr:\n  on the side");
  expect(text).not.toContain("a warning at start");

  const request = { method: "GET", path: "/" };
  const failed = await trace(pi, { action: "start", entry: "app.js", port, request, env: { STATUS: "500" } });
  expect(failed.text).toMatch(/the real error[\s\S]*Printed before the request, on stderr:\n {2}a warning at start/);
});

test("An error value shows its stack, its fields and its cause", async () => {
  const code = `function make() {
  return Object.assign(new RangeError("too far", { cause: "edge" }), { status: 416 }); // @made
}
function handle(request, response) {
  const error = make(); // @called
  response.end(); // @end
}`;
  writeFiles(folder, { "app.js": code });
  const { text } = await traceApp(code, { stops: [at("end")] });
  expect(text).toContain(`error = [RangeError: too far] (stack: make ${at("made")} < handle ${at("called")} < (`);
  expect(text).toContain('{status: 416, cause: "edge"}');
});

test("A stop counts only where its condition holds, and reads its expressions", async () => {
  writeFiles(folder, { "app.js": USERS });
  const stops = [
    { at: at("row"), condition: "row.email === null", expressions: ["rows.length", "row.id * 2", "missing"] },
    { at: at("row"), condition: "row.id > 9" },
    { at: at("bug"), condition: "email.length > 9" },
  ];
  const { text } = await traceApp(USERS, { stops });
  const first = section(text, "Stop 1");
  expect(first).toContain("bound, hit 1 time, and passed 2 times while its condition did not hold");
  expect(first).toContain("row = {id: 3, email: null}");
  expect(first).toContain("(expression) rows.length = 3\n    (expression) row.id * 2 = 6");
  expect(first).toContain("(expression) missing = [ReferenceError: missing is not defined]");
  expect(section(text, "Stop 2")).toEndWith("bound, passed 3 times while its condition did not hold");
  expect(section(text, "Stop 3")).toContain("could not be evaluated, which counts as a hit: TypeError");
  expect(section(text, "Thrown")).toContain(`at ${at("bug")}`);
});

test("A condition or an expression changes nothing, and shows no secret", async () => {
  const code = `let total = 0;
function handle(request, response) {
  const user = { password: "hunter-two", get visits() { return ++total; } };
  response.end("total " + total); // @end
}`;
  writeFiles(folder, { "app.js": code });
  const expressions = ["total = 5", "user.visits", "(() => { for (;;); })()", "user.password.slice(1)", "a +"];
  const { text } = await traceApp(code, { stops: [{ at: at("end"), condition: "++total", expressions }] });
  expect(text.match(/refused, as it may have a side effect/g)).toHaveLength(3);
  expect(text).toContain("[ended after 200 ms]");
  expect(text).toContain("user.password.slice(1) = [redacted]");
  expect(text).toContain("a + = [SyntaxError");
  expect(text).toEndWith("total 0");
});

test("Routine headers and unused outer variables give way", async () => {
  const outer = Array.from({ length: 40 }, (_, index) => `const other${index} = ${index};`);
  const code = `${outer.join("\n")}
const keep = () => [${outer.map((_, index) => `other${index}`)}];
function handle(request, response) {
  const usage = { tokenCount: other7 };
  response.set({ "Access-Control-Allow-Credentials": "true", "X-Frame-Options": "DENY" }).json(usage); // @end
}`;
  writeFiles(folder, { "app.js": code });
  const { text } = await traceApp(code, { stops: [at("end")] });
  expect(text.match(/\(outer\) \w+/g)).toEqual(["(outer) other7"]);
  expect(text).toContain("usage = {tokenCount: 7}");
  expect(section(text, "Response").split("\n").slice(1)).toEqual([
    "  Access-Control-Allow-Credentials: true",
    "  Content-Type: application/json; charset=utf-8",
    "  (6 routine headers not shown)",
    "  Body, 16 bytes:",
    '  {"tokenCount":7}',
  ]);
});
