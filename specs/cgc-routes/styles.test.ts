// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from "bun:test";
import { applications, lines } from "./app.ts";

const app = applications();

test("Each turn of a loop over keys or indexes gives its routes", async () => {
  const { routes } = app({
    "app.js": lines(
      "const app = require('express')()",
      "const table = [{ path: '/a', run: a }, { path: '/b', run: b }], byName = { c: a }",
      "for (let i = 0; i < table.length; i++) app.get(table[i].path, table[i].run)",
      "for (const name in byName) app.put('/' + name, byName[name], failed)",
      "for (let v = 1; v <= 3; v++) app.post(`/v${v}/d`, b)",
      "function a() {}\nfunction b() {}\nfunction failed(error, req, res, next) {}",
    ),
    "main.py": lines(
      "try:\n    from fastapi import APIRouter, FastAPI\nexcept ImportError:\n    FastAPI = None",
      "app, router = FastAPI(), APIRouter()",
      "@router.get('/e')\ndef e(): ...",
      "for prefix, each in {'/py': router}.items():\n    app.include_router(each, prefix=prefix)",
    ),
  });
  expect(await routes()).toEqual(["GET /a → a", "GET /b → b", "GET /py/e → e", "POST /v…/d → b", "PUT /c → a"]);
});

test("An application class mounts the routers that it is given", async () => {
  const { routes } = app({
    "server.ts": lines("import { App, Users } from './app'", "new App([new Users()]).listen()"),
    "app.ts": lines(
      "import express from 'express'",
      "export class App {",
      "  app = express()",
      "  constructor(parts) { this.mount(parts) }",
      "  mount(parts) { parts.forEach((part) => { this.app.use('/api', part.router) }) }",
      "}",
      "class Base { router = express.Router(); constructor() { this.declare() } }",
      "export class Users extends Base {",
      "  declare() { this.router.get('/users', this.list) }",
      "  list() {}",
      "}",
    ),
  });
  expect(await routes()).toEqual(["GET /api/users → Users.list"]);
});

test("Each NestJS application has its own prefix, and composed decorators count", async () => {
  const main = (setUp) =>
    `import { NestFactory } from '@nestjs/core'\nconst app = await NestFactory.create(M)\n${setUp}`;
  const { routes } = app({
    "a/main.ts": main("app.setGlobalPrefix('api')"),
    "a/cats.ts":
      "import { Get } from '@nestjs/common'\nimport { Api } from '../api'\n@Api('cats') class Cats { @Get() all() {} }",
    "b/main.ts": main(""),
    "b/dogs.ts":
      "import { Api, Read } from '../api'\nimport { Put } from '@nestjs/common'\n@Api('dogs') class Dogs { @Read(':id') one() {}\n@Put() put() {} }",
    "api.ts": lines(
      "import { applyDecorators, Controller, Get } from '@nestjs/common'",
      "export const Api = (path) => applyDecorators(Controller(path))",
      "export const Read = (path) => Get(path)",
    ),
  });
  expect(await routes()).toEqual(["GET /api/cats → Cats.all", "GET /dogs/{id} → Dogs.one", "PUT /dogs → Dogs.put"]);
});

test("A call that looks like a route and has no known router is named", async () => {
  const { text } = app({
    "app.js": lines("const app = require('express')()", "app.get('/a', (req, res) => {})"),
    "plugin.js": "module.exports = (host) => host.get('/b', (req, res) => {})",
    "fake.js": lines("import { rest } from 'msw'", "rest.get('/a', (req, res) => {})"),
    "views.py": lines("import fastapi, other", "api = other.make()", "@api.get('/c')", "def c(): ..."),
  });
  const note = "calls that look like routes at plugin.js:1, views.py:3.";
  expect(await text("map", { show: ["routes"] })).toContain(note);
  expect(await text("symbol", { names: ["GET /a", "GET /b"] })).toContain(note);
});

test("A request that is built before it is sent has its own method", async () => {
  const { clients } = app({
    "app.js": lines("const app = require('express')()", "app.get('/api/pets', a)", "app.post('/api/pets', b)"),
    "web.ts": lines(
      "fetch(new Request('/api/pets', { method: 'POST' }))",
      "shop.post('pets', {})",
      "export function listPets(options) {",
      "  const localVarPath = `/api/pets`",
      "  const localVarUrlObj = new URL(localVarPath, 'https://example.com')",
      "  const localVarRequestOptions = { method: 'GET', ...options }",
      "  return { url: toPathString(localVarUrlObj), options: localVarRequestOptions }",
      "}",
    ),
  });
  expect(await clients("POST /api/pets")).toEqual(["web.ts:1", "web.ts:2"]);
  expect(await clients("GET /api/pets")).toEqual(["web.ts:7"]);
});

test("A route in a question leads to its handler", async () => {
  const { text } = app({
    "app.js": lines("const app = require('express')()", "app.post('/api/orders/:id', require('./till').checkOut)"),
    "till.js": "exports.checkOut = function () {}",
  });
  const answer = await text("explore", { query: "why does `POST /api/orders/7` fail?" });
  expect(answer).toStartWith("Routes (1):\n  POST /api/orders/{id} → till.js:1 checkOut\n");
  expect(answer).toContain("\n  till.js:1 checkOut | ");
});

test("Long routes in a question fit the smallest budget", async () => {
  const long = "orders".repeat(30);
  const { text } = app({
    [`${long}/app.js`]: lines(
      "const app = require('express')()",
      ...["get", "put", "post", "delete"].map((verb) => `app.${verb}('/${long}', function ${verb}Orders() {})`),
    ),
  });
  const answer = await text("explore", { query: `/${long}`, budget: 200 });
  expect(answer).toStartWith("Routes (3 of 4):");
  expect(answer.length).toBeLessThanOrEqual(800);
});

test("A computed method, and a NestJS verb without a controller, are named", async () => {
  const { text } = app({
    "app.js": lines(
      "const app = require('express')()",
      "function mount(table) {",
      "  for (const { method, path, run } of table) app[method](path, run)",
      "}",
      "for (const method of ['get', 'put']) app[method]('/a', run)",
    ),
    "cats.ts": lines("import { Get } from '@nestjs/common'", "@Resource('cats') class Cats { @Get() all() {} }"),
  });
  expect(await text("map", { show: ["routes"] })).toContain("calls that look like routes at app.js:3, cats.ts:2.");
});

test("A URL counts in either branch and through a hook, and not in a mock", async () => {
  const { clients } = app({
    "app.js": lines(
      "const app = require('express')()",
      "app.get(/^\\/pets/, cache)",
      "app.get('/pets/all', a)",
      "app.post('/pets/all', b)",
    ),
    "web.js": lines(
      "const { get, post } = useApi()",
      "const useSave = (path) => useMutation({ mutationFn: (data) => post(path, data) })",
      "get(isAll ? '/pets/all' : '/pets/mine')",
      "useSave('/pets/all')",
      "cy.intercept('POST', '/pets/all', {})",
    ),
  });
  expect(await clients("GET /pets/all")).toEqual(["web.js:3"]);
  expect(await clients("GET /pets/{*}")).toEqual(["web.js:3"]);
  expect(await clients("POST /pets/all")).toEqual(["web.js:4"]);
});

test("A star lists what is below a path, whatever the prefix before it", async () => {
  const { call } = app({
    "app.js": lines(
      "const app = require('express')(), router = require('express').Router()",
      "app.get('/me', a).put('/me/name', a).get('/media', a).use(global.basePath, router)",
      "router.get('/me/teams', a)",
    ),
  });
  const named = async (name) => (await call("symbol", { names: [name] })).details.routes.map(({ path }) => path).sort();
  expect(await named("/me/*")).toEqual(["/me", "/me/name", "…/me/teams"]);
  expect(await named("PUT /me/*")).toEqual(["/me/name"]);
  expect(await named("/me*")).toEqual(["/me", "/me/name", "/media", "…/me/teams"]);
});

test("A roll-up of routes gives up its files before its prefixes", async () => {
  const paths = Array.from({ length: 60 }, (_, at) => `/api/part${at % 20}/n${at}`);
  const { text } = app({
    "server/source/main.js": lines("const app = require('express')()", ...paths.map((it) => `app.get('${it}', a)`)),
  });
  expect(await text("map", { show: ["routes"], budget: 200 })).toContain("\n  /api/part19/* (3)\n");
});

test("Options that cannot be seen leave the prefix open", async () => {
  const { routes } = app({
    "koa.js": lines(
      "const Router = require('@koa/router'), app = new (require('koa'))()",
      "app.use(new Router(settings).get('/koa', a).routes())",
    ),
    "fastify.js": "require('fastify')().register((part) => { part.get('/fastify', a) }, { ...settings })",
    "nest.ts": lines(
      "import { Controller, Get } from '@nestjs/common'",
      "@Controller({ ...settings }) class Cats { @Get('nest') all() {} }",
    ),
    "main.py": lines(
      "from fastapi import APIRouter, FastAPI\nimport settings",
      "app, made, included = FastAPI(**settings.app), APIRouter(**settings.router), APIRouter()",
      "app.get('/app')(a)\nmade.get('/made')(a)\nincluded.get('/included')(a)",
      "app.include_router(made)\napp.include_router(included, **settings.router)",
    ),
  });
  const paths = (await routes()).map((route) => route.split(" ")[1]);
  expect(paths).toEqual(["/app", "…/fastify", "…/included", "…/koa", "…/made", "…/nest"]);
});

test.each([
  ["js", "module.exports = require('analyzer')({ enabled: true })({ basePath: '/base' })"],
  ["cjs", "module.exports = { basePath: '/base' }"],
  ["mjs", "export default async () => withIntl({ basePath: '/base' })"],
  ["ts", "const own = { basePath: '/base' }\nexport default withSentry(withIntl(own), { org: 'a' })"],
])("Next's base path is found in a wrapped next.config.%s", async (extension, config) => {
  const { routes, text } = app({
    "package.json": '{ "dependencies": { "next": "15" } }',
    [`next.config.${extension}`]: config,
    "app/pets/route.ts": "export function GET() {}",
    "app/auth/route.ts": "export * from 'auth-library'",
  });
  expect(await routes()).toEqual(["GET /base/pets → GET"]);
  expect(await text("map", { show: ["routes"] })).toContain("/base/auth (app/auth/route.ts:1)");
});
