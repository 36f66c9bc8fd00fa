import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Sandbox, writeFiles } from "../support/sandbox.ts";
import { Workspace } from "./driver.ts";
import { difference, graphOf, plainGraph, SAME } from "./oracle.ts";

const LIBRARY = {
  "lib/a.py": "import os\nimport json\nclass A(Outside):\n    pass\ndef a():\n    return b() + shared()\n",
  "b.py": "def b():\n    pass\n",
};

test("a sync leaves a sibling with the same prefix, an ignored nested repository and their shared nodes alone", async () => {
  await using box = new Sandbox();
  const root = box.folder("app", { "main.py": "import os\nimport only_ours\nclass M(Outside):\n    pass\n" });
  const workspace = new Workspace(box, root);
  workspace.ignored.push("vendor/");
  const others = [box.folder("app-two", LIBRARY), box.folder("app/vendor/inner", LIBRARY)];
  for (const other of others) await new Workspace(box, other, workspace.bridge).sync();
  const graphs = () => Promise.all(others.map((other) => graphOf(other, box.env, { alone: true })));
  const before = await graphs();

  await workspace.sync();
  writeFiles(root, { "main.py": "def main():\n    pass\n" });
  await workspace.sync({ held: null });

  expect(await graphs()).toEqual(before);
  expect((await workspace.query("MATCH (m:Module) RETURN m.name ORDER BY m.name")).rows).toEqual([["json"], ["os"]]);
  expect(await workspace.compare()).toEqual({ differing: [], equal: true });
});

test("repositories that share files each keep what they need", async () => {
  await using box = new Sandbox();
  const outer = new Workspace(box, box.folder("outer", { "top.py": "def shared():\n    return a()\n" }));
  const inner = new Workspace(box, box.folder("outer/inner", LIBRARY), outer.bridge);
  const innerCounts = await inner.sync();
  const before = await graphOf(inner.root, box.env);

  const outerCounts = await outer.sync();
  expect(difference(await graphOf(inner.root, box.env), before).missing).toEqual([]);
  expect(await inner.sync()).toEqual(innerCounts);
  expect(await outer.compare()).toEqual({ differing: [], equal: true });
  expect(outerCounts.files).toBe(3);

  rmSync(join(inner.root, "b.py"));
  writeFiles(inner.root, { "lib/a.py": "def a():\n    return shared()\n" });
  await outer.sync();
  // A file's node holds one relative path, which stays that of the repository that indexed it first.
  const lines = (graph: string[]) => graph.map((line) => line.replace(/"relative_path": "[^"]*"/, ""));
  expect(difference(lines(await graphOf(outer.root, box.env)), lines(await plainGraph(outer.root)))).toEqual(SAME);
});
