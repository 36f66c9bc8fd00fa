import { expect, test } from "bun:test";
import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { GrammarsCopy } from "../cgc-bridge/support.ts";
import { CALL, HEAT, ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { CGC, type Sandbox } from "../support/sandbox.ts";

const WITH_CGC = { CGC_EXECUTABLE: CGC };
const KITCHEN = { ...HEAT, "cook.py": CALL };
const LUA = { "bell.lua": "function ring()\nend\n\nfunction serve()\n  ring()\nend\n" };

/** A cgc whose Python notes that it was started, and fails. */
function brokenCgc(box: Sandbox) {
  const started = join(box.root, "started");
  const python = `#!/bin/sh\n: > "${started}"\necho "ImportError: no cgc here" >&2\nexit 1\n`;
  const bin = box.folder("broken", { cgc: "#!/bin/sh\n", python });
  for (const name of ["cgc", "python"]) chmodSync(join(bin, name), 0o755);
  return { env: { CGC_EXECUTABLE: join(bin, "cgc") }, wasStarted: () => existsSync(started) };
}

test("cgc is started only for a language that has no reader, and its failure is named", async () => {
  await using box = ownSandbox();
  const { env, wasStarted } = brokenCgc(box);
  const tools = toolsIn(box, box.folder("kitchen", KITCHEN), env);
  expect([await tools.callers("heat"), wasStarted()]).toEqual([["cook.py:2"], false]);

  tools.write(LUA);
  expect([await tools.callers("heat"), wasStarted()]).toEqual([["cook.py:2"], true]);
  expect(await tools.symbol("ring")).toMatch(/bell\.lua:1 .*cgc's parser does not start: .*no cgc here/);
});

test("Without cgc other languages are searched for words, until it is installed", async () => {
  await using box = ownSandbox();
  const executable = join(box.root, "cgc");
  const script = { "bin/chime": "#!/usr/bin/env lua\nfunction chime()\nend\n" };
  const tools = toolsIn(box, box.folder("kitchen", { ...KITCHEN, ...LUA, ...script }), { CGC_EXECUTABLE: executable });
  expect(await tools.callers("heat")).toEqual(["cook.py:2"]);
  expect(await tools.symbol("ring")).toContain("bell.lua:5 (language without a parser)");

  symlinkSync(CGC, executable);
  expect(await tools.callers("ring")).toEqual(["bell.lua:5"]);
  expect(await tools.symbol("chime")).toStartWith("bin/chime:2 chime (function");
});

test("A bad context does not affect the graph tools", async () => {
  await using box = ownSandbox();
  box.configure({ cgc: { context: "no-such-context" } });
  const tools = toolsIn(box, box.folder("kitchen", { ...KITCHEN, ...LUA }), WITH_CGC);
  expect(tools.session.config.cgc.context).toBe("no-such-context");
  expect([await tools.callers("heat"), await tools.callers("ring")]).toEqual([["cook.py:2"], ["bell.lua:5"]]);
});

test("A grammar that cgc lacks is named, and tried again in the next session", async () => {
  await using box = ownSandbox();
  const grammars = new GrammarsCopy(box);
  process.env.PYTHONPATH = box.env.PYTHONPATH;
  grammars.remove("lua");
  const folder = box.folder("kitchen", { ...LUA, "tap.swift": "func pour() {}\nfunc fill() { pour() }\n" });
  const tools = toolsIn(box, folder, WITH_CGC);
  expect(await tools.callers("pour")).toEqual(["tap.swift:2"]);
  expect(await tools.symbol("ring")).toContain("grammar for lua does not load");

  grammars.putBack("lua");
  expect(await toolsIn(box, folder, WITH_CGC).callers("ring")).toEqual(["bell.lua:5"]);
});
