// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from "bun:test";
import { readCommand } from "../../extensions/graph/commands.ts";
import { commit, git } from "../support/sandbox.ts";
import { applications, lines } from "./app.ts";

const app = applications();

const SERVER = lines(
  "import express from 'express'",
  "import { load, show } from './store.js'",
  "const app = express()",
  "app.get('/api/items/:id', auth, show)",
  "app.post('/api/items', async (req, res) => {",
  "  res.json(load(req.body))",
  "})",
);
const FILES = {
  "package.json": '{ "devDependencies": { "vitest": "3" } }',
  "server.js": SERVER,
  "store.js": "export function load() {}\nexport function show() {\n  load()\n}\n",
  "web.js": lines(
    "export const getItem = (id) => fetch(`/api/items/${id}`)",
    "export const addItem = () => fetch('/api/items', { method: 'POST' })",
    "export function Page() { getItem(1); addItem() }",
  ),
  "get.test.js": "test('get', () => request(url).get('/api/items/1'))\n",
  "post.test.js": "test('post', () => request(url).post('/api/items'))\n",
};
const shop = app(FILES);

function committed() {
  const copy = app(FILES);
  git(copy.root, "init", "-q");
  commit(copy.root);
  return copy;
}

test("Every spelling of a route finds it", async () => {
  const spellings = [
    "GET /api/items/{id}",
    "get /api/items/:key",
    "GET /api/items/<int:pk>/",
    "/api/items/[id]",
    "`GET /api/items/42?full=1`",
    "https://shop.example.com:8443/api/items/42#top",
    "GET localhost:3000/api/items/${item.id}",
    "GET /items/{id}",
  ];
  for (const spelling of spellings) {
    expect(await shop.symbol(spelling)).toContain("GET /api/items/{id} (Express route), declared at server.js:4");
  }
  expect(readCommand("path", "load get /api/items/1")).toEqual({ from: "load", to: "get /api/items/1" });
  expect(await shop.symbol(`${shop.root}/store.js`)).toContain("show");
});

test("A route that is not there is answered with near ones", async () => {
  expect(await shop.symbol("PUT /api/item/{id}")).toContain(
    "No route PUT /api/item/{id} was found in the 5 parsed files.\nNear routes (2):\n  GET /api/items/{id} → store.js:2 show",
  );
  expect(await shop.symbol("/no/such.js")).toStartWith("There is no file /no/such.js");
});

test("The cards of a route, its handler and its client name each other", async () => {
  expect(await shop.symbol("POST /api/items")).toBe(
    [
      "POST /api/items (Express route), declared at server.js:5",
      "Handler: written in place at server.js:5, to line 7",
      "Clients, matched by URL (2):",
      "  web.js:2 in addItem | export const addItem = () => fetch('/api/items', { method: 'POST' })",
      "  post.test.js:1 | test('post', () => request(url).post('/api/items'))",
      "Callees (1):",
      "  store.js:1 load (called at line 6)",
      "Calls that leave the graph: json",
    ].join("\n"),
  );
  const handler = await shop.symbol("show");
  expect(handler).toContain("Serves GET /api/items/{id} (declared at server.js:4)\nClients, matched by URL (2):");
  expect(handler).not.toContain("No callers");
  expect(await shop.symbol("GET /api/items/1")).toContain("Middleware: auth");
  expect(await shop.symbol("getItem")).toContain("GET /api/items/{id} → store.js:2 show (sent at line 1)");
  expect(await shop.symbol("load")).toContain("server.js:6 in POST /api/items |");
});

test("A handler's decorators are not among its calls", async () => {
  const decorated = app({
    "api.py": lines(
      "from fastapi import FastAPI",
      "app = FastAPI()",
      "@app.get('/orders')",
      "def orders(): return sorted([])",
    ),
    "cats.ts": lines(
      "import { Controller, Get, Param } from '@nestjs/common'",
      "@Controller('cats')",
      "export class Cats {",
      "  @Get(':id') find(@Param('id') id: string) { return parseInt(id) }",
      "}",
    ),
  });
  for (const name of ["GET /orders", "orders"]) {
    expect(await decorated.symbol(name)).toMatch(/^Calls that leave the graph: sorted$/m);
  }
  expect(await decorated.symbol("GET /cats/1")).toMatch(/^Calls that leave the graph: parseInt$/m);
});

test("Impact reaches the front end and the API tests", async () => {
  const { text, details } = await shop.call("impact", { targets: ["load"] });
  expect(text).toContain("Routes affected (2):");
  expect(text).toMatch(/web\.js: \d uses in \w+, \w+ and 1 more \(matched by URL\)/);
  expect(details.tests.toSorted()).toEqual(["get.test.js", "post.test.js"]);
  const ofRoute = await shop.call("impact", { targets: ["POST /api/items"] });
  expect(ofRoute.text).toContain("web.js:2 in addItem (sends POST /api/items, matched by URL)");
  expect(ofRoute.details.tests).toEqual(["post.test.js"]);
});

test("An edit in a nameless handler is a change to its route", async () => {
  const { write, call } = committed();
  write({ "server.js": SERVER.replace("req.body", "req.query") });
  const { text, details } = await call("impact");
  expect(text).toContain("server.js:5 POST /api/items");
  expect(text).not.toMatch(/top level|no test reaches/);
  expect(details.tests).toEqual(["post.test.js"]);
});

test("The clients of a route that an edit removed are named", async () => {
  const { write, text } = committed();
  write({ "server.js": SERVER.replace("'/api/items'", "'/api/goods'") });
  const answer = await text("impact");
  expect(answer).not.toContain("No removal");
  expect(answer).toContain(
    "Requests to routes that are gone, matched by URL (2):\n  web.js:2 in addItem (POST /api/items)",
  );
  expect(answer).toContain("post.test.js");
});

test("A path crosses HTTP and says so", async () => {
  const chain = await shop.text("path", { from: "getItem", to: "load" });
  expect(chain).toContain("in 1 call and 1 HTTP request:");
  expect(chain).toContain("sends a request at web.js:1 (matched by URL)");
  expect(chain).toContain("server.js:4 GET /api/items/{id}\n  is handled by\nstore.js:2 show");
  expect(await shop.text("path", { from: "Page", to: "POST /api/items" })).toContain("1 call and 1 HTTP request");
  expect(await shop.text("path", { from: "POST /api/items", to: "load" })).toContain("calls at server.js:6");
  const withCallback = app({
    ...FILES,
    "store.js": "export function load() {}\nexport function show() { each() }\nfunction each() { [].map(load) }\n",
  });
  expect(await withCallback.text("path", { from: "getItem", to: "load" })).toStartWith(
    "getItem reaches load in 1 call, 1 HTTP request and 1 reference (",
  );
});

test("A trace's stop may be a route", async () => {
  const locate = (name) => shop.service.locate(name, { signal: shop.session.signal });
  expect(await locate("GET /api/items/7")).toEqual([{ path: `${shop.root}/store.js`, line: 2, endLine: 4 }]);
  expect(await locate("POST /api/items")).toEqual([{ path: `${shop.root}/server.js`, line: 5, endLine: 7 }]);
  await expect(locate("GET /api/item")).rejects.toThrow("Near routes");
});

test("Routes and their clients include the last edit", async () => {
  const { write, routes, clients } = app(FILES);
  expect(await clients("POST /api/items")).toContain("web.js:2");
  write({ "server.js": SERVER.replaceAll("/api/", "/v2/"), "web.js": "\n\nfetch('/v2/items', { method: 'POST' })\n" });
  expect(await routes()).toEqual(["GET /v2/items/{id} → show", "POST /v2/items → 5"]);
  expect(await clients("POST /v2/items")).toContain("web.js:3");
});
