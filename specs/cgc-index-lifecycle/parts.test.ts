/** The gate's smaller parts, in process. */
import { expect, test } from "bun:test";
import { findMcpEntry } from "../../extensions/cgc/mcp.ts";
import { notifyCompaction, notifySkippedFiles } from "../../extensions/lifecycle/notices.ts";
import { chooseMethod } from "../../extensions/sync/method.ts";
import { Queue } from "../../extensions/sync/queue.ts";
import { Sandbox } from "../support/sandbox.ts";

test.each([
  [{ command: "cgc", args: ["mcp", "start"] }, undefined, true],
  [{ command: "C:\\Tools\\cgc.exe", args: ["--db", "kuzudb", "mcp", "start"] }, undefined, true],
  [{ command: "uvx", args: ["codegraphcontext@latest", "mcp", "start"] }, undefined, true],
  [{ command: "cgc", args: ["mcp", "start"], enabled: false }, undefined, false],
  [{ command: "cgc", args: ["mcp", "start"] }, { enabled: false }, false],
  [{ command: "other", args: ["mcp", "start"] }, undefined, false],
  [{ url: "http://localhost/mcp" }, { command: "cgc", args: ["mcp", "start"] }, true],
])("the MCP entry %j, under the project's %j, is cgc's: %j", async (user, project, found) => {
  await using box = new Sandbox();
  const folders = [user, project].map((entry, n) =>
    box.folder(`f${n}`, { "mcp.json": JSON.stringify({ mcpServers: { entry } }) }),
  );
  expect(findMcpEntry(folders)?.name).toBe(found ? "entry" : undefined);
});

test("forty requests during a sync earn one more", async () => {
  const queue = new Queue(new AbortController().signal, () => {});
  const release = Promise.withResolvers();
  let runs = 0;
  const sync = { key: "sync", run: () => release.promise.then(() => runs++) };
  for (let n = 0; n <= 40; n++) queue.request(sync);
  release.resolve();
  await queue.idle();
  expect([runs, queue.current]).toEqual([2, undefined]);
});

const added = { added: ["a"], edited: [], removed: [] };

test.each([
  [{ bridgeWrites: true, accelerate: false }, "bridge"],
  [{ bridgeWrites: true, intent: "index" }, "bridge"],
  [{ bridgeWrites: true, intent: "index", accelerate: false }, "plain"],
  [{ bridgeWrites: true, intent: "index", accelerate: false, changes: { ...added, added: [] } }, "bridge"],
  [{ bridgeWrites: true, intent: "rebuild" }, "force"],
  [{ changes: added, backend: "ladybugdb" }, "plain"],
  [{ changes: added, backend: "neo4j" }, "none"],
  [{ changes: added, backend: "falkordb" }, "none"],
  [{ changes: { ...added, removed: ["b"] } }, "none"],
  [{ changes: undefined }, "none"],
  [{ empty: true, backend: "neo4j" }, "plain"],
])("the way to write with %j is %s", (situation, method) => {
  const usual = { intent: "sync", bridgeWrites: false, accelerate: true, backend: "kuzudb", empty: false };
  expect(chooseMethod({ ...usual, ...situation })).toBe(method);
});

/** What one new session is told. */
async function noticesOf(tell) {
  const notices = [];
  await tell({ hasUI: true, notify: (text) => notices.push(text), notifyOnce: (_key, text) => notices.push(text) });
  return notices;
}

test("Files stored without symbols are named once, with their ignore lines", async () => {
  await using box = new Sandbox();
  const told = (...paths) => {
    const files = paths.map((path) => ({ path, why: "it is huge" }));
    return noticesOf((ui) => notifySkippedFiles(ui, box.root, files));
  };
  expect(await told("web/[id].js")).toEqual([
    "Add the line below to .cgcignore to leave out what the cgc index has no symbols for: web/[id].js (it is huge).\n/web/\\[id\\].js",
  ]);
  expect(await told("web/[id].js")).toEqual([]);
  expect(await told("b.js", "a.js")).toEqual([expect.stringMatching(/^Add the lines below .*\n\/a\.js\n\/b\.js$/)]);
  expect([await told("a.js", "b.js"), await told()]).toEqual([[], []]);
  expect(await told("a.js", "b.js")).toHaveLength(1);
  expect(await told(..."abcdefg")).toEqual([expect.stringContaining("e (it is huge), 2 more files.")]);
});

test("the notice of a rewritten database gives both sizes", async () => {
  const sizes = { beforeBytes: 300 * 1024 ** 2, afterBytes: 50 * 1024 ** 2 };
  expect(await noticesOf((ui) => notifyCompaction(ui, sizes))).toEqual([
    expect.stringMatching(/300\.0 MB before, 50\.0 MB now\. Nothing was lost/),
  ]);
});
