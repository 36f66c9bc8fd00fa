import { expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { BridgeProcess, Workspace } from "../bridge/driver.ts";
import { command, open, SHOP } from "../cgc-index-lifecycle/support.ts";
import { Sandbox } from "../support/sandbox.ts";
import { GrammarsCopy } from "./support.ts";

const GO = { "main.go": "package main\nfunc greet() {}\nfunc main() { greet() }\n" };

test("Every language that cgc lists has a grammar", async () => {
  await using box = new Sandbox();
  expect(await new BridgeProcess(box).ask("grammars")).toEqual([]);
});

test("A grammar that does not load is never cached as a bad file", async () => {
  await using box = new Sandbox();
  const grammars = new GrammarsCopy(box);
  const texts = { ...GO, "page.vue": '<script lang="ts">function show() {}</script>\n', "a.py": "def a(): pass\n" };
  const root = box.folder("project", texts);
  const bridge = new BridgeProcess(box);
  const parse = async () => {
    const files = Object.entries(texts).map(([path, text]) => ({
      path,
      hash: createHash("sha1").update(text).digest("hex"),
      result: join(box.root, "result", path),
    }));
    const { unloaded } = await bridge.ask("parse", { root, files });
    return { unloaded, cached: Object.keys(texts).filter((path) => existsSync(join(box.root, "result", path))) };
  };

  for (const language of ["go", "typescript"]) grammars.remove(language);
  expect(await bridge.ask("describe")).toMatchObject({ canParse: true, canWrite: true });
  const unloaded = [
    { path: "main.go", why: expect.stringContaining("grammar for go does not load") },
    { path: "page.vue", why: expect.stringContaining("grammar for typescript does not load") },
  ];
  expect(await parse()).toEqual({ unloaded, cached: ["a.py"] });

  for (const language of ["go", "typescript"]) grammars.putBack(language);
  expect(await parse()).toEqual({ unloaded: [], cached: Object.keys(texts) });
});

test("A language that the grammar package never had is left out, as plain cgc leaves it", async () => {
  await using box = new Sandbox();
  new GrammarsCopy(box).unlist("go");
  const workspace = new Workspace(box, box.folder("project", { ...SHOP, ...GO }));
  expect(await workspace.sync()).toMatchObject({ files: 2 });
  expect(await workspace.bridge.ask("grammars")).toEqual([]);
});

test("The index recovers once a grammar loads", async () => {
  await using box = new Sandbox();
  const grammars = new GrammarsCopy(box);
  grammars.remove("go");
  const repo = box.repo("shop", { ...SHOP, ...GO });
  const { pi, status } = await open(box, repo, { env: { CGC_LIFECYCLE_AUTO_CREATE: "1" } });
  expect(status.state).toBe("unavailable");
  expect((await pi.prompt("/cgc doctor")).notices.join()).toContain(
    "✗ grammars: cgc's tree-sitter grammar for go does not load",
  );
  const { details } = await pi.callTool("graph_symbol", { names: ["greet"] });
  expect(details.symbols[0].callers).toEqual([{ path: "main.go", line: 3, certainty: "linked" }]);

  grammars.putBack("go");
  expect(await command(pi, "Any prompt")).toMatchObject({ state: "clean", verified: true });
  const { text } = await pi.callTool("graph_query", { cypher: "MATCH (f:Function {lang: 'go'}) RETURN f.name" });
  expect(text).toContain("greet");
});
