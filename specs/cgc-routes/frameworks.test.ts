// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from "bun:test";
import { applications, lines } from "./app.ts";

const app = applications();

test("Express routes compose through routers, constants and functions", async () => {
  const { routes } = app({
    "paths.ts": lines(
      "export enum Base { Shop = 'shop' }",
      "export const VERSION = 2",
      "export const API = { root: process.env.ROOT ?? `/api/v${VERSION}` } as const",
    ),
    "main.ts": lines(
      "import express, { Router } from 'express'",
      "import { API, Base } from './paths'",
      "import { Orders, makeRouter } from './orders'",
      "export function createApp() {",
      "  const app = express().disable('x').use(express.json())",
      "  for (const [path, router] of Object.entries({ '/a': makeRouter() })) app.use(path, router)",
      "  app.use(API.root + '/' + Base.Shop, guard, new Orders().router)",
      "  app.use(['/old', '/new'], require('./items'))",
      "  require('./health')(app)",
      "  return app",
      "}",
    ),
    "orders.ts": lines(
      "import { Router } from 'express'",
      "export class Orders {",
      "  router = Router()",
      "  constructor() { this.init() }",
      "  init() { this.router.get('/:id(\\\\d+)', this.show.bind(this)).delete('/:id', this.drop) }",
      "  show() {}",
      "  drop = () => {}",
      "}",
      "export const makeRouter = () => Router().get(/^\\/x\\/(\\d+)$/, (req, res) => {})",
    ),
    "items.js": lines(
      "const router = module.exports = require('express').Router()",
      "const { list, add } = require('./controller')",
      "router.route('/').all(auth).get(list).post([check, wrap(add)])",
    ),
    "controller.js": "exports.list = wrap(async () => {})\nexports.add = function () {}\n",
    "health.js": "module.exports = function (x) {\n  x.get('/health', (req, res) => {})\n}\n",
  });
  expect(await routes()).toEqual([
    "DELETE /api/v2/shop/{id} → Orders.drop",
    "GET /a/x/{} → 9",
    "GET /api/v2/shop/{id} → Orders.show",
    "GET /health → 2",
    "GET /new → list",
    "GET /old → list",
    "POST /new → add",
    "POST /old → add",
  ]);
});

test("An application that another mounts is not at the root", async () => {
  const { routes } = app({
    "server.js": lines(
      "const express = require('express')",
      "class Api {",
      "  constructor() { this.router = express(); this.init() }",
      "  init() { this.router.get('/books', () => {}) }",
      "}",
      "class Server {",
      "  constructor() { this.api = new Api(); this.auth = register(this) }",
      "  start() { express().use('/api', this.api.router).use('/plugins', this.plugins.router) }",
      "}",
      "express().get('/plugin', () => {})",
    ),
  });
  expect(await routes()).toEqual(["GET /api/books → 4", "GET …/plugin → 10"]);
});

test("What only looks like a route is none", async () => {
  const { routes } = app({
    "main.js": lines(
      "import express from 'express'",
      "import axios from 'axios'",
      "const app = express(), map = new Map(), api = axios.create()",
      "app.get('/real', () => {})",
      "app.get('view engine'); map.get('/x'); cache.get('/x', () => {})",
      "axios.get('/x', done); api.post('/x', () => {})",
      "export function send(server) { server.post('/x', { body: 1 }) }",
      "export function shadow() { const app = new Cache(); app.get('/x', () => {}) }",
    ),
    "test_a.py": "from unittest import mock\n@mock.patch('/x')\ndef test(): pass\n",
  });
  expect(await routes()).toEqual(["GET /real → 4"]);
});

test("An unknown prefix is marked, and the route is matched by the rest", async () => {
  const { routes, symbol, clients, text } = app({
    "main.js": lines(
      "const express = require('express'), app = express(), users = express.Router(), lost = express.Router()",
      "users.get('/users/:id', () => {})",
      "app.use(`/api/${settings.load()}`, users)",
      "lost.put('/lost', () => {})",
      "fetch('/api/v1/users/7')",
    ),
  });
  expect(await routes()).toEqual(["GET /api/…/users/{id} → 2", "PUT …/lost → 4"]);
  expect(await text("map", { show: ["routes"] })).toContain("could not be worked out");
  expect(await symbol("PUT /any/where/lost")).toContain("matched by its end, since a prefix is unknown");
  expect(await clients("GET /api/…/users/{id}")).toEqual(["main.js:5"]);
});

test("Fastify routes compose through plugins and autoload", async () => {
  const { routes } = app({
    "app.mjs": lines(
      "import Fastify from 'fastify'",
      "import fp from 'fastify-plugin'",
      "import autoload from '@fastify/autoload'",
      "import { join } from 'node:path'",
      "const app = Fastify()",
      "app.register(async (v1) => { v1.register(import('./users.cjs'), { prefix: '/users' }) }, { prefix: '/v1' })",
      "app.register(fp(async (root) => { root.get('/shared', { handler: shared }) }), { prefix: '/ignored' })",
      "app.register(autoload, { dir: join(import.meta.dirname, 'routes'), routeParams: true, options: { prefix: '/api' } })",
      "function shared() {}",
    ),
    "users.cjs":
      "module.exports = async (f) => {\n  f.route({ method: ['GET', 'PUT'], url: '/:id', async handler() {} })\n}\n",
    "routes/cars/_id/index.js": "export default async function (f) {\n  f.get('/', { schema }, async () => {})\n}\n",
    "routes/boats.js": "export const autoPrefix = '/boats'\nexport default async (f) => f.post('/', () => {})\n",
  });
  expect(await routes()).toEqual([
    "GET /api/cars/{id} → 2",
    "GET /shared → shared",
    "GET /v1/users/{id} → default.handler",
    "POST /api/boats → 2",
    "PUT /v1/users/{id} → default.handler",
  ]);
});

test("Hono and Koa routes compose through their mounts", async () => {
  const { routes } = app({
    "hono.ts": lines(
      "import { Hono } from 'hono'",
      "const books = new Hono().basePath('/books').get('/:id{[0-9]+}', (c) => 1).put((c) => 2)",
      "const app = new Hono().basePath('/api')",
      "app.route('/v1', books).on(['POST'], '/ping/:word?', (c) => 3)",
    ),
    "koa.ts": lines(
      "import Koa from 'koa'",
      "import Router from '@koa/router'",
      "import mount from 'koa-mount'",
      "const app = new Koa(), api = new Koa(), outer = new Router({ prefix: '/v2' }), inner = new Router()",
      "inner.post('stars.create', auth(), async () => {}).get('star', '/stars/:id', () => {})",
      "outer.use('/', inner.routes()); api.use(outer.routes()); app.use(mount('/koa', api))",
    ),
  });
  expect(await routes()).toEqual([
    "GET /api/v1/books/{id} → 2",
    "GET /koa/v2/stars/{id} → 5",
    "POST /api/ping/{word?} → 4",
    "POST /koa/v2/stars.create → 5",
    "PUT /api/v1/books/{id} → 2",
  ]);
});

test("NestJS routes take the global prefix, their module's path and their version", async () => {
  const { routes, symbol } = app({
    "main.ts": lines(
      "import { NestFactory } from '@nestjs/core'",
      "import { VersioningType } from '@nestjs/common'",
      "async function bootstrap() {",
      "  const app = await NestFactory.create(AppModule)",
      "  app.setGlobalPrefix('api', { exclude: ['health'] })",
      "  app.enableVersioning({ type: VersioningType.URI, defaultVersion: '1' })",
      "}",
    ),
    "app.module.ts": lines(
      "import { Module } from '@nestjs/common'",
      "import { RouterModule } from '@nestjs/core'",
      "import { Cats } from './cats'",
      "@Module({ controllers: [Cats] }) class PetModule {}",
      "@Module({ imports: [RouterModule.register([{ path: 'pets', module: PetModule }])] })",
      "export class AppModule {}",
    ),
    "cats.ts": lines(
      "import { Controller, Get, Post as Create, Version, UseGuards, VERSION_NEUTRAL } from '@nestjs/common'",
      "class Crud { @Get(':id') find() {} }",
      "@Controller('cats')",
      "export class Cats extends Crud {",
      "  @Version('2') @UseGuards(Admin)",
      "  // A comment",
      "  @Create() add() {}",
      "}",
      "@Controller({ path: 'health', version: VERSION_NEUTRAL }) class Health { @Get() check() {} }",
    ),
  });
  expect(await routes()).toEqual([
    "GET /api/v1/pets/cats/{id} → Crud.find",
    "GET /health → Health.check",
    "POST /api/v2/pets/cats → Cats.add",
  ]);
  expect(await symbol("POST /api/v2/pets/cats")).toContain("Middleware: Admin");
});

test("Next.js routes follow their files", async () => {
  const { routes } = app({
    "web/package.json": '{ "dependencies": { "next": "15" } }',
    "web/src/app/(shop)/api/items/[id]/route.ts": lines(
      "export async function GET() {}",
      "export const DELETE = guarded(async () => {})",
      "function save() {}",
      "export { save as PUT }",
    ),
    "web/src/app/files/[[...path]]/route.js": "export { GET } from '../../(shop)/api/items/[id]/route'\n",
    "web/src/app/_private/route.ts": "export function GET() {}\n",
    "web/src/pages/api/users/index.ts": "export default function users() {}\n",
    "other/app/route.ts": "export function GET() {}\n",
  });
  expect(await routes()).toEqual([
    "ALL /api/users → users",
    "DELETE /api/items/{id} → DELETE",
    "GET /api/items/{id} → GET",
    "GET /files/{path*} → GET",
    "PUT /api/items/{id} → save",
  ]);
});

test("FastAPI routes compose through routers, subclasses and settings", async () => {
  const { routes, symbol } = app({
    "shop/__init__.py": "",
    "shop/config.py": lines(
      "class Settings(BaseSettings):",
      "    root: str = '/api'",
      "    @property",
      "    def v1(self): return f'{self.root}/v1'",
      "@lru_cache",
      "def get_settings(): return Settings()",
    ),
    "shop/items.py": lines(
      "from fastapi import APIRouter, Depends",
      "class UserRouter(APIRouter):",
      "    def __init__(self, prefix='', **kwargs):",
      "        super().__init__(prefix='/user' + prefix, dependencies=[Depends(current_user)], **kwargs)",
      "router = UserRouter(prefix='/items')",
      "@controller(router)",
      "class Items:",
      "    @router.get('/{id}')",
      "    @router.head('/{id}')",
      "    def show(self): pass",
      "def upload(): pass",
      "router.add_api_route('/{name:path}', upload, methods=['put'])",
    ),
    "shop/main.py": lines(
      "import fastapi",
      "from . import items",
      "from .config import get_settings",
      "def create_app():",
      "    app, admin = fastapi.FastAPI(), fastapi.FastAPI()",
      "    for router in [items.router]:",
      "        app.include_router(router, prefix=get_settings().v1)",
      "    app.mount('/admin', admin)",
      "    @admin.websocket('/live/')",
      "    async def live(): pass",
      "    return app",
    ).replaceAll("\n", "\r\n"),
  });
  expect(await routes()).toEqual([
    "GET /api/v1/user/items/{id} → Items.show",
    "HEAD /api/v1/user/items/{id} → Items.show",
    "PUT /api/v1/user/items/{name*} → upload",
    "WS /admin/live/ → create_app.live",
  ]);
  expect(await symbol("PUT /api/v1/user/items/a/b")).toContain("Middleware seen on its routers: current_user");
});

test("Code that refers to itself or is half written ends", async () => {
  const { routes } = app({
    "a.js": lines(
      "import express from 'express'",
      "import { b, loop } from './b.js'",
      "export const a = express.Router(), knot = loop + '/x'",
      "class Snake extends Snake {}",
      "function grow(router) { router.get('/a', new Snake().tail); grow(router) }",
      "a.use('/b', b); b.use('/a', a); express().use(knot, a); grow(a)",
    ),
    "b.js":
      "import { Router } from 'express'\nimport { knot } from './a.js'\nexport const b = Router(), loop = knot\nb.get('/', (\n",
  });
  expect(await routes()).toContain("GET …/x/a → ?");
});

test("A long list of routes is rolled up, and an empty one names the frameworks", async () => {
  const many = Array.from({ length: 60 }, (_, at) => `app.get('/${at % 2 ? "odd" : "zero"}/n${at}', () => {})`);
  const { text, symbol, write } = app({
    "main.js": lines("const app = require('express')()", ...many),
    "main.test.js": "require('express')().get('/fake', () => {})\n",
  });
  const short = await text("map", { show: ["routes"], budget: 200 });
  expect(short).toContain("/odd/* (30) → main.js\n  /zero/* (30) → main.js\nLeft out: 1 route that only tests serve.");
  expect(await symbol("/odd/*")).toContain("Routes of /odd/* (30):");
  write({ "main.js": "", "main.test.js": "" });
  expect(await text("map", { show: ["routes"] })).toMatch(
    /^No routes found in the 2 parsed files\. Only these .*Express/,
  );
});
