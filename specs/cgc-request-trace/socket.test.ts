/** The connection to the inspector: past proxies, and with messages of any size. */
import { afterAll, expect, test } from "bun:test";
import { startPi } from "../support/pi.ts";
import { writeFiles } from "../support/sandbox.ts";
import { startProxy } from "./proxy.ts";
import { makeShop, sandboxWithoutGate, trace } from "./shop.ts";

const box = sandboxWithoutGate();
const shop = await makeShop(box);
afterAll(() => box.close());

test("The inspector's address never reaches Pi's HTTP proxy", async () => {
  using proxy = await startProxy();
  // With this, Node's own `http` uses the proxy too.
  const pi = await startPi(box, shop.folder, { env: { ...proxy.env, NODE_USE_ENV_PROXY: "1" } });
  const { text } = await trace(pi, shop.start("/sum", ["sum"]));
  await pi.stop();
  expect(text).toContain("hit 1 time");
  expect(proxy.targets()).toEqual([new URL(pi.model.url).host]);
});

test("A message over the WebSocket library's own limit arrives", async () => {
  // The library allows 100 MiB, and the inspector writes each of these characters as six.
  const source = `require("http").createServer((_, response) => {
  const huge = "\\x01".repeat(18_000_000);
  const last = "after it";
  response.end(last + huge.length);
}).listen(${shop.port}, "127.0.0.1");`;
  writeFiles(shop.folder, { "huge.js": source });
  const pi = await startPi(box, shop.folder);
  const { text } = await trace(pi, shop.start("/", [], { entry: "huge.js", stops: ["huge.js:4"] }));
  expect(text).toMatch(/responded 200[\s\S]*huge = "(\\u0001)+[\s\S]*last = "after it"/);
});
