import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { available, useBackend } from "../support/backends.ts";
import { CGC, git, Sandbox, writeFiles } from "../support/sandbox.ts";
import { Workspace } from "./driver.ts";
import { difference, graphOf, plainGraph, SAME } from "./oracle.ts";

const notebook = {
  nbformat: 4,
  nbformat_minor: 4,
  metadata: {},
  cells: [{ cell_type: "code", metadata: {}, outputs: [], execution_count: 1, source: "def cell():\n    pass\n" }],
};

const ODD = {
  "with space/[id].ts": "export function route() {\n  return 你好();\n}\n",
  'it\'s "quoted"/$a{b}.py':
    'def quoted(a):\n    """\\" \' \\\\ {x} $y \t"""\n    return crlf("", "a,b", [1], \'{"a": 1}\')\n',
  "中文/模块.ts": "export function 你好() {}\n",
  "latin1.py": Buffer.from("# caf\xe9\ndef latin():\n    return 'd\xe9j\xe0'\n", "latin1"),
  "crlf.py": "\ufeffdef crlf(a, b, c, d):\r\n    return latin()\r\n",
  "broken.py": "def broken(:\n  ))) class\n",
  "binary.js": Buffer.from([0, 255, 254, 1, 0, 40]),
  "long.py": `def long():\n    return "${"x".repeat(6000)}"\n`,
  "empty.py": "",
  "good.ipynb": JSON.stringify(notebook),
  "bad.ipynb": "{ not a notebook",
  "README.md": "# Odd\n",
  Makefile: "all:\n",
};

test("odd names, encodings and unparsable files give plain cgc's graph and its counts, and no new file", async () => {
  await using box = new Sandbox();
  const root = box.repo("odd [repo] 仓库", ODD);
  symlinkSync("crlf.py", join(root, "link.py"));
  const workspace = new Workspace(box, root);
  const counts = await workspace.sync();

  expect(difference(await graphOf(root, box.env, { alone: true }), await plainGraph(root, { alone: true }))).toEqual(
    SAME,
  );
  expect(git(root, "status", "--short")).toBe("?? link.py");
  const stats = execFileSync(CGC, ["stats", "."], { cwd: root, env: box.env, encoding: "utf8", stdio: "pipe" });
  expect([...stats.matchAll(/│\s+(\d+) │/g)].map(([, count]) => Number(count))).toEqual(Object.values(counts));
  expect(counts.files).toBe(Object.keys(ODD).length);
  expect(await workspace.compare()).toEqual({ differing: [], equal: true });
});

test("an empty repository is indexed, and a repository can become empty", async () => {
  await using box = new Sandbox();
  const root = box.folder("empty");
  const workspace = new Workspace(box, root);
  const nothing = { files: 0, functions: 0, classes: 0, modules: 0 };
  expect(await workspace.sync()).toEqual(nothing);
  expect(await workspace.bridge.ask("repositories")).toEqual({ paths: [root] });

  writeFiles(root, { "a/b.py": "import os\nclass A(B):\n    pass\n" });
  expect(await workspace.sync()).toMatchObject({ files: 1, classes: 1, modules: 1 });
  rmSync(join(root, "a"), { recursive: true });
  expect(await workspace.sync()).toEqual(nothing);
  expect(await graphOf(root, box.env)).toEqual([expect.stringMatching(/^Repository/)]);
});

test("a sync writes the files as they were parsed, whatever is on disk by then", async () => {
  await using box = new Sandbox();
  const root = box.folder("moving", { "a.py": "def a():\n    b()\n", "b.py": "def b():\n    pass\n" });
  const workspace = new Workspace(box, root);
  const parsed = await workspace.parsed();
  writeFiles(root, { "a.py": "def other():\n    pass\n" });
  rmSync(join(root, "b.py"));

  await workspace.sync(parsed);
  expect((await workspace.query("MATCH (a)-[:CALLS]->(b) RETURN a.name, b.name")).rows).toEqual([["a", "b"]]);

  // A damaged cache entry is an error once, and is parsed again for the next sync.
  writeFileSync((await workspace.parsed()).files[0]?.result ?? "", "damaged");
  expect(await workspace.sync().catch((error) => error.message)).toContain("a.py is missing or damaged");
  expect(await workspace.sync()).toMatchObject({ files: 1 });
});

for (const backend of available("a NUL in a source file", "falkordb-remote")) {
  test("a NUL in a source file does not fail a sync on FalkorDB", async () => {
    await using box = new Sandbox();
    await useBackend(box, backend);
    const workspace = new Workspace(box, box.folder("project", { "a.py": 'def a():\n    return "x\0y"\n' }));
    await workspace.sync();
    const { rows } = await workspace.query("MATCH (f:Function {name: 'a'}) RETURN f.source");
    expect(rows).toEqual([[expect.stringContaining("x\ufffdy")]]);
  });
}
