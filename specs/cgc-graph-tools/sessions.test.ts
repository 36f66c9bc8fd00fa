import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../cgc-request-trace/servers.ts";
import { databaseOf, hideBridge } from "../support/cgc.ts";
import { startPi } from "../support/pi.ts";
import { CGC, until, writeFiles } from "../support/sandbox.ts";
import { startTerminal } from "../support/terminal.ts";
import { terminalTest } from "../support/terminal-test.ts";
import { cacheEntries, graphSandbox, parsersOf, SHOP } from "./shop.ts";

const TAX = { names: ["tax"] };

test("Disabling the graph removes the tools", async () => {
  await using box = graphSandbox();
  box.configure({ graph: { enabled: false } });
  const pi = await startPi(box, box.folder("shop", SHOP));
  await pi.prompt("hello");
  expect(JSON.stringify(pi.model.requests[0])).not.toContain("graph_");
  expect((await pi.prompt("/cgc symbol tax")).notices).toEqual(["The graph tools are off: graph.enabled is false."]);
});

test("Without a bridge only the query points to the doctor", async () => {
  await using box = graphSandbox();
  hideBridge(box);
  const pi = await startPi(box, box.folder("shop", SHOP));
  const calls = {
    symbol: TAX,
    impact: { targets: ["tax"] },
    path: { from: "total", to: "tax" },
    explore: { query: "tax" },
  };
  for (const [tool, args] of Object.entries(calls)) {
    const { isError, text } = await pi.callTool(`graph_${tool}`, args);
    expect([isError, text]).toEqual([false, expect.stringContaining("shop/prices.py")]);
  }
  const { isError, text } = await pi.callTool("graph_query", { cypher: "RETURN 1" });
  expect([isError, text]).toEqual([true, expect.stringMatching(/cannot use cgc.*\/cgc (doctor|setup)/)]);
});

test("A home folder or one over the file limit is refused", async () => {
  await using box = graphSandbox();
  box.configure({ lifecycle: { maxFiles: 5 } });
  writeFiles(box.home, SHOP);
  const pi = await startPi(box, box.home);
  expect(await pi.callTool("graph_symbol", TAX)).toMatchObject({
    isError: true,
    text: expect.stringContaining("home folder"),
  });
  await pi.enter(box, box.folder("large", SHOP));
  expect(await pi.callTool("graph_symbol", TAX)).toMatchObject({
    isError: true,
    text: expect.stringContaining("more than 5 files"),
  });
});

test("The tools work without git and without a session start", async () => {
  await using box = graphSandbox();
  const extensions = [join(import.meta.dirname, "../cgc-inbox/no-session-start.ts")];
  const folder = box.folder("shop", SHOP);
  const env = { PATH: box.folder("empty"), CGC_EXECUTABLE: CGC };
  const pi = await startPi(box, folder, { extensions, env });
  expect((await pi.callTool("graph_symbol", { names: ["total"] })).text).toContain("pyproject.toml:2");
  expect((await pi.callTool("graph_impact", { targets: ["tax"] })).text).toContain("tests/test_prices.py");
  expect((await pi.callTool("graph_impact")).text).toContain("not in a git repository");
  const query = await pi.callTool("graph_query", { cypher: "RETURN 1" });
  expect([query.isError, existsSync(databaseOf(box))]).toEqual([true, false]);
});

test("While a parser is held up the answer says that it is still parsing, and parsing goes on", async () => {
  await using box = graphSandbox();
  const folder = box.folder("shop", { ...SHOP, "early.lua": "function early()\nend\n" });
  const pi = await startPi(box, folder);
  await until("cgc's parser", async () => !(await pi.callTool("graph_symbol", TAX)).text.startsWith("Incomplete"));
  const [parser] = parsersOf(pi);
  process.kill(parser, "SIGSTOP");
  writeFiles(folder, { "late.lua": "function late()\nend\n" });
  const { text } = await pi
    .callTool("graph_symbol", { names: ["late", "tax"] })
    .finally(() => process.kill(parser, "SIGCONT"));
  expect(text).toStartWith("Incomplete: still parsing (12 of 13).");
  expect(text).toContain("late.lua:1 (still parsing)");
  expect(text).toContain("shop/prices.py:7 in total");
  await until("the file to be parsed with no call waiting", () => cacheEntries(box).length === 13);
  expect((await pi.callTool("graph_symbol", { names: ["late"] })).text).toStartWith("late.lua:1 late (function");
});

test("A trace can stop at a symbol", async () => {
  await using box = graphSandbox();
  const port = await freePort();
  const server = `function double(amount) {
  return amount * 2;
}
require("http").createServer((_, response) => response.end(String(double(21)))).listen(${port}, "127.0.0.1");
`;
  const pi = await startPi(box, box.repo("server", { "package.json": "{}", "server.js": server }));
  const start = { action: "start", entry: "server.js", port, request: { method: "GET", path: "/" } };
  expect((await pi.callTool("trace_request", { ...start, stops: ["double"] })).text).toContain("amount = 21");
  expect((await pi.callTool("trace_request", { ...start, stops: ["triple"] })).text).toContain("STOP_UNRESOLVED");
});

terminalTest("The terminal draws answers compactly with highlighted code", async () => {
  await using box = graphSandbox();
  const terminal = await startTerminal(box, box.folder("shop", SHOP), { rows: 60 });
  terminal.model.callTool("graph_symbol", { names: ["total", "redeem"] }).say("finished");
  await terminal.submit("go");
  const screen = await terminal.waitFor(/finished/);
  expect(screen).toContain("shop/payments.py:14 in Card.settle │ return total(amount)");
  expect(screen).toMatch(/… \d+ more lines, ctrl\+o to expand/);
  expect(screen).not.toContain("Coupon.redeem");
  expect(
    terminal
      .screen(true)
      .split("\n")
      .find((line) => line.includes("Card.settle")),
  ).toMatch(/mreturn\W\[[\d;]+m total/);
  terminal.press("C-o");
  await terminal.waitFor(/Coupon\.redeem/);
  await terminal.submit("/cgc symbol formatPrice --source");
  await terminal.waitFor(/2 │ {3}return String\(cents \/ 100\);/);
  expect(terminal.model.requests).toHaveLength(2);
});
