import { expect, test } from "bun:test";
import { globSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pruneStateFolder } from "../../extensions/lifecycle/housekeeping.ts";
import { register } from "../../extensions/workspace/registry.ts";
import { workspaceFolder } from "../../extensions/workspace/state.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";

/** What pruning leaves of a workspace's state, which has these files, and parse caches that are so many days old. */
async function leftOf(files: Record<string, string>, daysByCache: Record<string, number>): Promise<string[]> {
  await using box = new Sandbox();
  const root = box.folder("app");
  await register(box.agentDir, root);
  const folder = workspaceFolder(box.agentDir, root);
  writeFiles(folder, files);
  for (const [name, days] of Object.entries(daysByCache)) {
    writeFiles(folder, { [`parse/${name}/a.result`]: "" });
    const then = new Date(Date.now() - days * 86_400_000);
    utimesSync(join(folder, "parse", name), then, then);
  }
  await pruneStateFolder(box.agentDir);
  return [...globSync("*.json", { cwd: folder }), ...globSync("parse/*", { cwd: folder })].sort();
}

test("an index keeps its newest parse cache, however old", async () => {
  const left = await leftOf({ "baseline.json": "{}" }, { older: 90, newest: 60 });
  expect(left).toEqual(["baseline.json", "parse/newest", "workspace.json"]);
});

test("a workspace without an index keeps only a cache that may be in use, and no retired file", async () => {
  expect(await leftOf({ "graph-files.json": "{}" }, { idle: 2 })).toEqual(["workspace.json"]);
  expect(await leftOf({}, { idle: 2, filling: 0 })).toEqual(["parse/filling", "workspace.json"]);
});
