/** The gate beside other sessions, and beside cgc's MCP server. */
import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { spyOnCgc } from "../support/cgc.ts";
import { startPi } from "../support/pi.ts";
import { CGC, Sandbox, until, writeFiles } from "../support/sandbox.ts";
import { AUTO_CREATE, open, SHOP, showed, visit } from "./support.ts";

test("Several sessions take turns on one database", async () => {
  await using box = new Sandbox();
  const cgc = spyOnCgc(box);
  const [shop, other] = [box.repo("shop", SHOP), box.repo("other", { "x.py": "def x(): pass\n" })];
  const options = { env: { ...AUTO_CREATE.env, CGC_ACCELERATE: "0" } };
  const sessions = await Promise.all([shop, shop, other].map((repo) => open(box, repo, options)));
  expect(sessions.map(({ status }) => [status.state, status.error])).toEqual(Array(3).fill(["clean", null]));
  expect(sessions.some(({ pi }) => showed(pi, "waiting"))).toBe(true);
  expect(sessions.some(({ pi }) => showed(pi, "busy") || showed(pi, "corrupt"))).toBe(false);
  const indexed = cgc.calls().filter(({ args }) => args === "index .");
  expect(indexed.map(({ cwd }) => cwd).sort()).toEqual([other, shop]);
});

test("Pi's MCP configuration starts cgc", async () => {
  await using box = new Sandbox();
  spyOnCgc(box);
  const repo = box.repo("shop", SHOP);
  await visit(box, repo, AUTO_CREATE);
  writeFiles(repo, { "tax.py": "def tax(): pass\n" });
  const go = join(box.root, "go");
  const held = ["-c", `until [ -e '${go}' ]; do sleep 0.1; done; exec "$@"`, "sh", CGC, "mcp", "start"];
  writeFiles(box.agentDir, {
    "mcp.json": JSON.stringify({ mcpServers: { graph: { command: "sh", args: held, exposure: "direct" } } }),
  });
  const serverAnswers = (pi) =>
    until("the MCP server", async () =>
      (await pi.callTool("mcp__graph__list_indexed_repositories")).text.includes(repo),
    );

  // The gate first: it leaves the database to the server, even when a run ends with more changes.
  const { pi, status } = await open(box, repo);
  expect(status).toMatchObject({ state: "drift", pending: 1 });
  expect(pi.notices).toEqual([expect.stringMatching(/^Remove "graph" from .*graph tools still work.*Neo4j/)]);
  writeFiles(box.root, { go: "" });
  await serverAnswers(pi);
  await pi.callTool("write", { path: "vat.py", content: "" });
  expect([(await pi.settled()).pending, showed(pi, "syncing"), showed(pi, "busy")]).toEqual([2, false, false]);

  // The server first: the probe is held back until the session's own server has the database.
  await pi.stop();
  const spy = readFileSync(box.env.CGC_EXECUTABLE, "utf8");
  const wait = `import time\nwhile "stats" in sys.argv and not os.path.exists(${JSON.stringify(`${go}2`)}): time.sleep(0.1)\n`;
  writeFileSync(box.env.CGC_EXECUTABLE, spy.replace("os.execv", `${wait}os.execv`));
  const second = await startPi(box, repo);
  await serverAnswers(second);
  writeFiles(box.root, { go2: "" });
  // The user has been told once.
  expect([(await second.settled()).verdict, second.notices]).toEqual(["busy", []]);
  await serverAnswers(second);
});
