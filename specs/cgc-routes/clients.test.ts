// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from "bun:test";
import { applications, lines } from "./app.ts";

const app = applications();

const SERVER = {
  "server.py": lines(
    "from fastapi import FastAPI",
    "app = FastAPI()",
    "@app.get('/api/items/{id}')",
    "def show(): pass",
    "@app.get('/api/items/new')",
    "def blank(): pass",
    "@app.put('/api/items/{id}')",
    "def save(): pass",
    "@app.post('/api/items.list')",
    "def listing(): pass",
  ),
};
const at = (path: string, ...numbers: number[]) => numbers.map((line) => `${path}:${line}`);

test("A JavaScript client's URL is a reference to its route", async () => {
  const { clients } = app({
    ...SERVER,
    "web.ts": lines(
      "import axios from 'axios'",
      "const api = axios.create({ baseURL: '/api' }), urls = { item: (id) => `/api/items/${id}` }",
      "function send(method, path) { return fetch('/api' + path, { method }) }",
      "fetch(urls.item(id), { method: 'put' })",
      "api.put('items/' + id + '?draft=1', body)",
      "axios({ url: `http://localhost:${port}/api/items/1`, method: 'PUT' })",
      "send('PUT', `/items/${id}`)",
      "client.PUT('/api/items/{item_id}', { params })",
      "__request(OpenAPI, { method: 'PUT', url: '/api/items/{id}' })",
      "request(app).put('/api/items/7').expect(200)",
      "app.inject({ method: 'PUT', url: '/api/items/7/' })",
      "class Items { root = `${environment.api}/items`; save(id) { return this.http.put(`${this.root}/${id}`) } }",
      "$fetch(new URL(`/api/items/${id}`, location.origin), { method: 'PUT' })",
      "const { put } = useApi(); put(`/items/${id}`)",
    ),
  });
  expect(await clients("PUT /api/items/{id}")).toEqual(at("web.ts", 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14));
  expect(await clients("GET /api/items/{id}")).toEqual([]);
});

test("A Python client's URL is a reference to its route", async () => {
  const { clients } = app({
    ...SERVER,
    "urls.py": "ROOT = '/api'\ndef item(id):\n    return f'{ROOT}/items/{id}'\n",
    "use.py": lines(
      "import httpx, requests, urls",
      "def use(client, id):",
      "    client.put(urls.item(id))",
      "    requests.put('http://localhost:8000/api/items/%s' % id)",
      "    with httpx.Client(base_url='http://backend/api') as own:",
      "        own.request('PUT', url='/items/{}'.format(id))",
      "    requests.put(f'https://example.com/api/items/{id}')",
      "class Item: slug: str = ''",
      "@pytest.mark.parametrize('url, status', [('/api/items/1', 200), ('/api/items/new', 200)])",
      "def test(client, url, status, item: Item, claims):",
      "    client.get(url)",
      "    if status: target = '/api/items/new'",
      "    else: target = urls.item(item.slug)",
      "    client.get(target)",
      "    key = 'new'; claims.get(key)",
    ),
  });
  expect(await clients("PUT /api/items/{id}")).toEqual(at("use.py", 3, 4, 6));
  expect(await clients("GET /api/items/{id}")).toEqual(at("use.py", 11, 14));
  expect(await clients("GET /api/items/new")).toEqual(at("use.py", 11, 14));
});

test("A request goes to the most specific route of its method, on our own host", async () => {
  const { clients } = app({
    ...SERVER,
    "web.js": lines(
      "fetch('/api/items/new')",
      "fetch(`/api/items/${id}`)",
      "fetch('https://api.github.com/api/items/1'); github.get('/items/1', { baseURL: 'https://api.github.com' })",
      "fetch('/api/items/1', { method: 'DELETE' }); fetch('/items/1')",
      "new Map().get('/api/items/1'); cache.get('/api/items/1'); navigate('/api/items/1'); link({ url: '/api/items/1' })",
      "import { http } from 'msw'; http.get('/api/items/1', () => {})",
    ),
  });
  expect(await clients("GET /api/items/new")).toEqual(["web.js:1"]);
  expect(await clients("GET /api/items/{id}")).toEqual(["web.js:2"]);
});

test("A match that rests on less than the whole URL says so", async () => {
  const { symbol } = app({
    ...SERVER,
    "web.ts": lines(
      "client.post('/items.list')",
      "abstract class Crud { abstract root: string; one(id) { return this.http.get(`${this.root}/${id}`) } }",
      "class Items extends Crud { root = '/api/items' }",
      "function list(kind) { return client.post(`/${kind}.list`) }",
    ),
  });
  const listing = await symbol("POST /api/items.list");
  expect(listing).toContain("Clients, matched by URL (1):\n  web.ts:1 (by the URL's end)");
  expect(listing).toContain("Computed URLs that may match (1):\n  web.ts:4 in list");
  expect(await symbol("show")).toContain("web.ts:2 in Crud.one (as Items)");
});
