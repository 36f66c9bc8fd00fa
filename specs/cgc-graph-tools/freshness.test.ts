import { expect, test } from "bun:test";
import { existsSync, renameSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commit, git, until } from "../support/sandbox.ts";
import { cacheEntries, parsersOf, SHOP, sharedShop } from "./shop.ts";

const shop = sharedShop();
const callersOf = async (name) =>
  (await shop.call("symbol", { names: [name] })).details.symbols.flatMap(({ callers }) =>
    callers.map(({ path }) => path),
  );
const CALLER = "from shop.prices import unused\nunused()\n";

test("Nothing is parsed before the first use, and no database is needed", async () => {
  await shop.pi.reload();
  const before = cacheEntries(shop.box);
  await shop.pi.callTool("bash", { command: "cat shop/prices.py" });
  expect([cacheEntries(shop.box), parsersOf(shop.pi)]).toEqual([before, []]);
  expect(await shop.symbol("tax")).toContain("def tax(amount)");
  expect(existsSync(join(shop.box.home, ".codegraphcontext/global/db"))).toBe(false);
});

test("Every call picks up what changed, whoever changed it", async () => {
  expect(await callersOf("unused")).toEqual([]);
  await shop.pi.callTool("write", { path: "a.py", content: CALLER });
  expect(await callersOf("unused")).toEqual(["a.py"]);
  await shop.pi.callTool("bash", { command: "cp a.py b.py && rm a.py" });
  expect(await callersOf("unused")).toEqual(["b.py"]);
  renameSync(join(shop.repo, "b.py"), join(shop.repo, "c.py"));
  expect(await callersOf("unused")).toEqual(["c.py"]);
  const { atime, mtime } = statSync(join(shop.repo, "c.py"));
  shop.write({ "c.py": CALLER.replace("unused()", "usefuI()") });
  utimesSync(join(shop.repo, "c.py"), atime, mtime);
  expect(await callersOf("unused")).toEqual([]);
});

test("Calls in one message all get their answer", async () => {
  await shop.pi.reload();
  shop.write({ "a.py": CALLER });
  const calls = [
    ["graph_symbol", { names: ["unused"] }],
    ["graph_impact", { targets: ["unused"] }],
    ["graph_path", { from: "total", to: "tax" }],
    ["graph_explore", { query: "unused" }],
  ];
  shop.pi.model.callTools(calls).say("done");
  const { toolResults } = await shop.pi.prompt("go");
  expect(toolResults.map(({ isError, text }) => [isError, text.includes("shop/prices.py")])).toEqual(
    calls.map(() => [false, true]),
  );
});

test("Returning to a branch parses nothing", async () => {
  await shop.symbol("unused");
  git(shop.repo, "checkout", "-qB", "other");
  shop.write({ "shop/prices.py": `${SHOP["shop/prices.py"]}unused()\n` });
  commit(shop.repo);
  expect(await callersOf("unused")).toEqual(["shop/prices.py"]);
  const written = () => cacheEntries(shop.box).map((entry) => [entry, statSync(entry).mtimeMs]);
  const before = written();
  git(shop.repo, "checkout", "-q", "main");
  expect(await callersOf("unused")).toEqual([]);
  git(shop.repo, "checkout", "-q", "other");
  expect(await callersOf("unused")).toEqual(["shop/prices.py"]);
  expect(written()).toEqual(before);
});

test("No callers is told apart from what the graph cannot see", async () => {
  expect(await shop.symbol("unused")).toEndWith("\nNo callers in the 11 parsed files.");
  shop.write({
    "generated/api.py": "def fetch_all():\n    pass\n",
    "native/core.zig": "pub fn crunch() void { unused(); }\n",
    "legacy/pay.cob": "PROGRAM-ID. payroll.\n",
    "broken.ipynb": '{ "cells": [ unused()',
    "half.py": "def fine():\n    pass\n\n\ndef torn(:\n",
    "huge.py": `${"x = 1\n".repeat(400_000)}`,
  });
  const answers = {
    "generated/api.py": "generated/api.py is an ignored file",
    fetch_all: "generated/api.py:1 is in an ignored file",
    "native/core.zig:crunch": "native/core.zig is a file in a language without a parser",
    crunch: "native/core.zig:1 (language without a parser)",
    "broken.ipynb": "broken.ipynb is a file that failed to parse",
    payroll: "legacy/pay.cob:1 (language without a parser)",
    unused: "Callers are unknown",
    "half.py": "partly failed to parse, syntax error at line 5",
    "huge.py": "over the limit of 2 MiB",
    "absent/file.py:f": "There is no file absent/file.py",
  };
  for (const [name, answer] of Object.entries(answers)) expect(await shop.symbol(name)).toContain(answer);
  for (const text of [await shop.symbol("unused"), await shop.text("impact", { targets: ["unused"] })]) {
    expect(text).toContain("broken.ipynb:1 (failed to parse");
    expect(text).toContain("native/core.zig:1 (language without a parser)");
  }
});

test("Nested worktrees do not multiply symbols", async () => {
  git(shop.repo, "worktree", "add", "-q", "--detach", "trees/second");
  shop.box.repo("shop/vendor", { "lib.py": "def vendored():\n    pass\n" });
  const { details } = await shop.call("symbol", { names: ["tax", "vendored"] });
  expect(details.symbols.map(({ path }) => path)).toEqual(["shop/prices.py", "vendor/lib.py"]);
  expect(await shop.symbol("trees/second/shop/prices.py")).toContain("in a nested worktree");
  expect(await shop.symbol("tax")).not.toContain("trees/");
});

test("No answer comes from outside the workspace", async () => {
  const outside = shop.box.folder("outside", { "secret.py": "def hidden():\n    unused()  # classified\n" });
  symlinkSync(join(outside, "secret.py"), join(shop.repo, "link.py"));
  symlinkSync(outside, join(shop.repo, "linked"));
  symlinkSync("shop/prices.py", join(shop.repo, "twin.py"));
  shop.write({ ".env": "unused=classified\n" });
  for (const name of ["link.py", "linked/secret.py", "../outside/secret.py:hidden", `${outside}/secret.py:1`]) {
    expect(await shop.symbol(name)).toEndWith("is outside the workspace, so it is not read.");
  }
  expect(await shop.symbol("hidden")).toBe("No definition of hidden in the 11 parsed files.");
  expect(await shop.symbol("unused")).not.toMatch(/classified|twin/);
});

test("A damaged cache entry is made again, and old entries are pruned", async () => {
  await shop.symbol("tax");
  await shop.pi.reload();
  const entries = cacheEntries(shop.box);
  for (const entry of entries) writeFileSync(entry, "{");
  const old = join(dirname(entries[0]), "unused.facts");
  writeFileSync(old, "{}");
  utimesSync(old, 0, 0);
  expect(await callersOf("tax")).toEqual(["shop/prices.py", "tests/test_prices.py"]);
  await until("the old entry to be pruned", () => !existsSync(old));
});
