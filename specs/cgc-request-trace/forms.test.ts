import { afterAll, beforeAll, expect, test } from "bun:test";
import { appendFileSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type Pi, startPi } from "../support/pi.ts";
import { writeFiles } from "../support/sandbox.ts";
import { FORMATS, FRAMEWORKS, freePort, type Kind, stopAt, writeService } from "./servers.ts";
import { expectError, sandboxWithoutGate, trace } from "./shop.ts";

const box = sandboxWithoutGate();
// Script URLs are percent-encoded and stops are matched by pattern, so the path has what would upset either.
const repo = box.repo("my shop (é+) [1]", { "package.json": "{}" });
const port = await freePort();
let pi: Pi;
beforeAll(async () => {
  pi = await startPi(box, repo);
});
afterAll(() => box.close());

function service(packageRoot: string, kind: Kind) {
  const folder = join(repo, packageRoot);
  const { entry, server, price } = writeService(folder, kind, port);
  const at = (mark: string) => stopAt(repo, `${packageRoot}/${mark === "lazy" ? price : server}`, mark);
  const request = { method: "GET", path: "/orders/7" };
  const run = (stops: string[]) => trace(pi, { action: "start", packageRoot, entry, port, request, stops });
  return { folder, at, run };
}

async function bindsIn(form: Kind["form"]) {
  for (const framework of FRAMEWORKS) {
    for (const format of FORMATS) {
      const { at, run } = service(`${framework}-${form}-${format}`, { framework, form, format });
      const { text, isError } = await run(["top", "handler", "lazy", "skipped"].map(at));
      const [summary, top, handler, lazy, skipped, ran, response] = text.split("\n\n");
      expect(summary).toContain(`${form === "tsx" ? " under tsx" : "s"}, bound to 127.0.0.1:${port}`);
      expect(summary).toMatch(/: stopped\n[\s\S]*Time held: \d+ ms[\s\S]*is free$/);
      expect(top).toContain(`${at("top")}: bound, hit 1 time\n  Hit 1, before the request`);
      expect(handler).toContain(`${at("handler")}: bound, hit 1 time\n  Hit 1, during the request`);
      expect(handler).toMatch(/> \d+ \| +return .* \/\/ @handler\n/);
      expect(handler).toContain("order = {id: 7, total: 22}");
      expect(handler).toContain('method: "GET", url: "/orders/7"');
      expect(lazy).toContain(
        `Stack: price ${at("lazy")} < (anonymous) ${at("handler").replace(/\d+$/, (line) => `${+line - 1}`)}`,
      );
      expect(lazy).toContain("quantity = 7\n    net = 21\n    gross = [not set yet]");
      expect(skipped).toEndWith(`${at("skipped")}: bound, not reached`);
      expect(ran).toMatch(/\(anonymous\) \S+server\.[jt]s:\d+, branches not taken at \d+-\d+\n[\s\S]* price \S+price/);
      expect(response).toMatch(
        /^Response: 200 OK\n[\s\S]*content-type: application\/json[\s\S]*\{"id":7,"total":22\}$/i,
      );
      expect([isError, text.includes("Warning")]).toEqual([false, false]);
    }
  }
}

test("Stops bind in plain JavaScript", () => bindsIn("plain"));
test("Stops bind in type-stripped TypeScript", () => bindsIn("stripped"));
test("Stops bind under tsx", () => bindsIn("tsx"));
test("Stops bind in tsc output", () => bindsIn("tsc"));

test("A compiled file's first statement and unmapped lines bind", async () => {
  for (const form of ["tsx", "tsc"] as const) {
    for (const format of FORMATS) {
      const name = `edges-${form}-${format}`;
      const { run } = service(name, { framework: "hono", form, format });
      // The server's line 4 begins an interface.
      const { text } = await run([`${name}/src/price.ts:1`, `${name}/src/server.ts:4`]);
      expect(text).toContain(`${name}/src/price.ts:1: bound, hit 1 time`);
      expect(text).toContain(`server.ts:4: bound at ${name}/src/server.ts:9, hit 1 time`);
    }
  }
});

test("A stale build is reported, and one without maps never binds", async () => {
  const { folder, at, run } = service("stale", { framework: "hono", form: "tsc", format: "module" });
  utimesSync(join(folder, "dist/price.js"), 0, 0);
  expect((await run([at("lazy")])).text).toContain("Warning: stale/dist/price.js is older than its source");
  rmSync(join(folder, "dist/price.js.map"));
  expect((await run([at("lazy")])).text).toContain(`${at("lazy")}: never bound`);
});

test("A source saved with a BOM and CRLF gives the same trace", async () => {
  for (const form of ["stripped", "tsx"] as const) {
    const { folder, at, run } = service(`crlf-${form}`, { framework: "hono", form, format: "module" });
    const text = readFileSync(join(folder, "src/price.ts"), "utf8");
    writeFiles(folder, { "src/price.ts": `\ufeff${text.replaceAll("\n", "\r\n")}` });
    expect((await run([at("lazy")])).text).toMatch(
      /bound, hit 1 time[\s\S]*> +\d \| +const gross = net \+ fee; \/\/ @lazy\n[\s\S]*net = 21/,
    );
  }
});

test("TypeScript that needs a missing tsx is refused", async () => {
  const { folder, run } = service("no-tsx", { framework: "hono", form: "stripped", format: "module" });
  appendFileSync(join(folder, "src/server.ts"), "enum Kind { One }\n");
  expectError(await run([]), "NODE_SERVER_SOURCE_REFUSED");
});
