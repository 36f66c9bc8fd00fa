import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CGC, Sandbox, writeFiles } from "../support/sandbox.ts";
import { BridgeProcess, Workspace } from "./driver.ts";
import { difference, graphOf, plainGraph, SAME } from "./oracle.ts";

const FILES = {
  "a.py": "from b import pick\n\ndef a():\n    return pick(1)\n",
  "b.py": "def pick(x):\n    pass\n\ndef pick(x):\n    return 1\n",
  "c.py": "def c():\n    return 1\n",
  "gone/d.py": "import lonely\n",
};

test("an index made by hand is compared without writing, and a sync repairs what cgc leaves stale", async () => {
  await using box = new Sandbox();
  const root = box.folder("project", FILES);
  const workspace = new Workspace(box, root);
  const index = () => execFileSync(CGC, ["index", "."], { cwd: root, env: box.env, stdio: "pipe" });
  expect(await workspace.compare()).toEqual({ differing: Object.keys(FILES), equal: false });
  index();
  expect(await workspace.compare()).toEqual({ differing: [], equal: true });

  rmSync(join(root, "gone"), { recursive: true });
  writeFiles(root, { "c.py": "def c():\n    return 2\n" });
  expect(await workspace.compare()).toEqual({ differing: ["c.py", "gone/d.py"], equal: false });

  // With more files than before cgc indexes again, and keeps the old symbols beside the new.
  writeFiles(root, { "a.py": "def renamed():\n    return c()\n", "e.md": "", "f.md": "" });
  index();
  expect((await workspace.compare()).differing).toEqual(["a.py", "gone/d.py"]);
  await workspace.sync({ create: false });
  expect(difference(await graphOf(root, box.env, { alone: true }), await plainGraph(root, { alone: true }))).toEqual(
    SAME,
  );
});

test("a repository that is not in the database is not created without consent", async () => {
  await using box = new Sandbox();
  const workspace = new Workspace(box, box.folder("project", FILES));
  const refusal = () => workspace.sync({ create: false }).catch((error) => error.code);
  expect(await refusal()).toBe("unindexed");
  const other = box.folder("other");
  await new Workspace(box, other, workspace.bridge).sync();
  expect(await refusal()).toBe("unindexed");
  expect(await workspace.bridge.ask("repositories")).toEqual({ paths: [other] });
});

test("an interrupted first index keeps what it wrote, and the next sync writes only the rest", async () => {
  await using box = new Sandbox();
  const functions = Array.from({ length: 60 }, (_, index) => `def f${index}(a, b):\n    return f0(a, b)\n`).join("");
  const root = box.folder("project", Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`m${n}.py`, functions])));
  const workspace = new Workspace(box, root);
  const { child } = workspace.bridge;
  const exited = once(child, "exit");
  const interrupt = (phase: string) => phase === "writing links" && !child.killed && child.kill("SIGINT");
  expect(await workspace.sync({}, interrupt).catch((error) => error.code)).toBe("ended");
  expect((await exited)[0]).toBe(130);

  workspace.bridge = new BridgeProcess(box);
  expect(await workspace.sync()).toMatchObject({ files: 40, functions: 40 * 61 });
  // Only the repository's own node, for its time of indexing.
  expect(workspace.bridge.progress).toContainEqual({ phase: "writing symbols", done: 1, total: 1 });
  expect(await workspace.compare()).toEqual({ differing: [], equal: true });
});
