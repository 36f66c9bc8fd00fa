import { afterAll, beforeAll, expect, test } from "bun:test";
import { type Pi, startPi } from "../support/pi.ts";
import { writeFiles } from "../support/sandbox.ts";
import { stopAt } from "./servers.ts";
import { expectError, isFree, makeShop, sandboxWithoutGate, trace } from "./shop.ts";

const box = sandboxWithoutGate();
const shop = await makeShop(box);
let pi: Pi;
beforeAll(async () => {
  pi = await startPi(box, shop.folder);
});
afterAll(() => box.close());

/** Traces a handler that runs `code` and then stands at a stop. */
function traceHandler(code: string, reply = "response.end()", request: object = {}) {
  const server = `require("http").createServer(async (request, response) => {
${code}
//
//
${reply}; // @end
}).listen(${shop.port}, "127.0.0.1");`;
  writeFiles(shop.folder, { "handler.js": server });
  const stops = [stopAt(shop.folder, "handler.js", "end")];
  return trace(
    pi,
    shop.start("/", [], { entry: "handler.js", stops, request: { method: "GET", path: "/", ...request } }),
  );
}

test("One call launches, sends, captures, and stops", async () => {
  const { text, details } = await trace(pi, shop.start("/write", ["write", "after"]));
  expect(text).toContain(`Stop 1 of 2, ${shop.at("write")}: bound, hit 1 time`);
  expect(text).toContain(`Stop 2 of 2, ${shop.at("after")}: bound, hit 1 time`);
  expect(text).toContain("amount = 42");
  expect(text).toEndWith("Body, 4 bytes:\n  done");
  const states = ["starting", "listening", "in flight", "responded", "stopping", "stopped"];
  expect(pi.statuses("trace")).toEqual(states.map((state) => `trace: ${state}`));
  expect([details.state, shop.take("written"), shop.pids(), await isFree(shop.port)]).toEqual([
    "stopped",
    "42",
    [],
    true,
  ]);
  expect((await pi.prompt("/trace")).notices).toEqual([text]);
});

test("Never bound is told from not reached, and a moved stop gives its real line", async () => {
  writeFiles(shop.folder, { "unused.js": "exports.a = 1;\n" });
  const stops = ["unused.js:1", shop.at("write"), shop.at("comment"), shop.at("sum")];
  const { text } = await trace(pi, shop.start("/sum", [], { stops }));
  expect(text).toContain("unused.js:1: never bound");
  expect(text).toContain(`${shop.at("write")}: bound, not reached`);
  expect(text).toContain(`${shop.at("comment")}: bound at ${shop.at("sum")}, hit 1 time`);
  expect(text).toContain(`${shop.at("sum")}: bound, hit 1 time`);
  expectError(await trace(pi, shop.start("/sum", [], { stops: ["unused.js:2"] })), "STOP_UNRESOLVED");
});

test("Hits in a loop are capped, and start-up does not use up the request's", async () => {
  const { text } = await trace(pi, shop.start("/sum", ["loop"]));
  const moments = [...text.matchAll(/Hit \d, (\w+)/g)].map(([, moment]) => moment);
  expect(moments).toEqual(["before", "before", "before", "during", "during", "during"]);
  expect(text).toContain("count = 1000");
  expect(text).toContain("later passes were not observed");
  expect(text).toEndWith("499500");
});

test("A hot function in a namesake of a stop's file is not paused at every call", async () => {
  writeFiles(shop.folder, { "hot/index.mjs": "export function next(n) { return n + 1; }", "cold/index.js": "let a;" });
  const entry = `import { next } from "./hot/index.mjs";
for (let n = 0; n < 100000; ) n = next(n);
await import("./shop.js");`;
  writeFiles(shop.folder, { "busy.mjs": entry });
  const { text } = await trace(pi, shop.start("/sum", [], { entry: "busy.mjs", stops: ["cold/index.js:1"] }));
  expect(text).toMatch(/never bound[\s\S]*499500$/);
});

test("The stack reaches back across an await", async () => {
  const source = `async function load() {
  await new Promise((resolve) => setTimeout(resolve, 1));
  return "row"; // @load
}
require("http").createServer(async function route(request, response) {
  response.end(await load());
}).listen(${shop.port}, "127.0.0.1");`;
  writeFiles(shop.folder, { "later.js": source });
  const { text } = await trace(pi, shop.start("/", [], { entry: "later.js", stops: ["later.js:3"] }));
  expect(text).toContain("Stack: load later.js:3 < async route later.js:6");
});

test("Secrets are redacted by key and by value", async () => {
  const code = `process.env.STRIPE_SECRET = ["from", "dotenv"].join("-");
const copy = process.env.STRIPE_SECRET;
const early = "copy of " + ["hunter", "two"].join("");
const user = { name: "ada", passwordHash: ["hunter", "two"].join(""), keys: new Map([["apiKey", 98765432]]) };
const bare = request.headers.authorization.slice(7);
const url = "postgres://ada:" + "pg".repeat(4) + "@localhost/shop";
const straddling = "a ".repeat(97) + copy;
const fresh = "c0".repeat(5), row_1 = "/orders";
const hardCoded = "ghp_${"a1".repeat(18)}";
const address = require("inspector").url();
const fromQuery = new URL(request.url, "http://localhost").searchParams.get("access_token");
process.env.APP_KEY = ["plain", "looking"].join("-");
const signer = process.env.APP_KEY;`;
  const reply =
    'response.setHeader("set-cookie", "sid=" + fresh + "; Path=/orders").end(JSON.stringify({ bare, copy, token: 123 * 1001 }))';
  const request = { path: "/?access_token=in-the-query", headers: { Authorization: "Bearer opaque-value" } };
  const { text } = await traceHandler(code, reply, request);
  expect(text).not.toMatch(/from-d|huntertwo|98765432|opaque-value|pgpg|a1a1|ws:|c0c0|123123|in-the-query|plain-l/);
  expect(text).toContain('user = {name: "ada", passwordHash: [redacted], keys: Map(1) {"apiKey" => [redacted]}}');
  expect(text).toContain('row_1 = "/orders"');
  expect(text).toContain('url = "postgres://ada:[redacted]@localhost/shop"');
  expect(text).toContain('{"bare":"[redacted]","copy":"[redacted]","token":[redacted]}');
});

test("Values are bounded, and reading them calls no getter", async () => {
  const code = `const touch = () => require("fs").writeFileSync("touched", "");
const rows = Array.from({ length: 200000 }, (_, index) => index);
const byId = Object.fromEntries(rows.map((row) => ["k" + row, row]));
const buffer = Buffer.alloc(200000), table = new Map(rows.entries()), long = "ab ".repeat(300000);
const tricky = { get lazy() { touch(); }, toString: touch, toJSON: touch };
const proxy = new Proxy({}, { get: touch, ownKeys: touch });
const cycle = {}; cycle.self = cycle;
const others = [null, undefined, true, -0, 5n, Symbol("s"), /a/g, new Set([1]), new TypeError("bad"), new (class Cart { #items = 2 })()];`;
  const { text } = await traceHandler(code);
  expect(text).toContain("rows = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, … 199988 more]");
  expect(text).toContain("k11: 11, … 199988 more}");
  expect(text).toContain("buffer = Buffer(200000)\n    table = [Map(200000)]");
  expect(text).toContain("lazy: [getter, not called]");
  expect(text).toContain("cycle = {self: {self: {self: [Object]}}}");
  expect(text).toContain("[null, undefined, true, -0, 5n, Symbol(s), /a/g, Set(1) {1}, [TypeError: bad] (stack: ");
  expect(text).toContain("Cart {#items: 2}]");
  expect(text.length).toBeLessThan(3000);
  expect(shop.take("touched")).toBeUndefined();

  const many = Array.from({ length: 40 }, (_, index) => `const v${index} = ${index};`).join("\n");
  expect((await traceHandler(many)).text).toContain("(12 more variables not shown)");
});

test("The response is bounded, and a redirect is not followed", async () => {
  const large = await trace(pi, shop.start("/large"));
  expect(large.text).toContain("Body, 5,000,000 bytes:");
  expect(large.text).toEndWith("… (cut)");
  expect(large.text.length).toBeLessThan(5000);
  expect((await trace(pi, shop.start("/binary"))).text).toEndWith("Body, 10 bytes: not text");
  expect((await trace(pi, shop.start("/redirect"))).text).toContain("Response: 302 Found\n  location: /write");
  expect(shop.take("written")).toBeUndefined();
});

test("A request that fails says what was observed and no more", async () => {
  const reset = await trace(pi, shop.start("/reset"));
  expectError(reset, "REQUEST_FAILED");
  expect(reset.text).toContain("sent, no response observed");
  const crash = await trace(pi, shop.start("/crash"));
  expect(crash.details.code).toBe("SERVER_EXITED");
  expect(crash.text).toContain("Error: the handler broke");
});
