/** Workspaces as people have them, through the gate, the sync and the graph tools. */
import { expect, test } from "bun:test";
import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cgcQuery } from "../support/cgc.ts";
import { PI, startPi } from "../support/pi.ts";
import { commit, git, type Sandbox, writeFiles } from "../support/sandbox.ts";
import { AUTO_CREATE, caller, callersOf, expectClean, LIBRARY, sandbox, unprivileged, warningsOf } from "./support.ts";

// cgc takes what it prints in square brackets for markup, and drops it.
const CALLS =
  "MATCH (a:Function)-[:CALLS]->(b:Function) WHERE b.name = 'greet' RETURN regexp_replace(a.path, '[[]', '<', 'g') AS path, a.name AS name";

/** What cgc's own query says calls `greet`, as `path:function`, with paths from the sandbox's root. */
async function storedCallers(box: Sandbox): Promise<string[]> {
  const rows = await cgcQuery(box, box.home, CALLS);
  return rows.map(({ path, name }) => `${path.slice(box.root.length + 1).replaceAll("<", "[")}:${name}`).sort();
}

test("A folder with no git and awkward names, encodings and links works", async () => {
  await using box = sandbox();
  const name = `my [app] "it's" 项目`;
  const files = {
    "crlf.py": caller("windows").replaceAll("\n", "\r\n"),
    "latin.py": Buffer.from(`${caller("latin")}# caf\u00e9\n`, "latin1"),
    '[id] (a) {b}/it\'s "so" $x 文件.py': caller("问候"),
  };
  const root = box.folder(name, { ...LIBRARY, ...files });
  symlinkSync(".", join(root, "loop"));
  symlinkSync("self.py", join(root, "self.py"));
  symlinkSync("nowhere.py", join(root, "dangling.py"));
  symlinkSync(root, join(box.root, "shortcut"));

  const pi = await startPi(box, root, { env: AUTO_CREATE });
  await expectClean(pi, { root });
  expect(await callersOf(pi, "greet")).toEqual(
    Object.keys(files)
      .map((path) => `${path}:4`)
      .sort(),
  );
  const odd = Object.keys(files)[2];
  expect((await pi.callTool("graph_symbol", { names: [`${odd}:问候`] })).details.symbols).toMatchObject([
    { path: odd },
  ]);

  writeFiles(root, { [odd]: caller("再见") });
  rmSync(join(root, "crlf.py"));
  expect(await callersOf(pi, "greet")).toEqual([`${odd}:4`, "latin.py:4"]);
  await expectClean(pi);
  expect(await storedCallers(box)).toEqual([`${name}/${odd}:再见`, `${name}/latin.py:latin`]);

  // A process's own folder is always a real path, so only a resumed session brings the link itself.
  await pi.enter(box, join(box.root, "shortcut"));
  await expectClean(pi, { root, verdict: "clean" });
  expect(warningsOf(pi)).toEqual([]);
});

test("Unreadable, huge and vanishing files cost only their own symbols", async () => {
  await using box = sandbox();
  const generated = "export function made() { return 1; }\n".repeat(570_000);
  const root = box.folder("app", {
    ...LIBRARY,
    "a.py": caller("a"),
    "secret.py": caller("secret"),
    "generated.js": generated,
  });
  writeFiles(root, { "locked/b.py": caller("b") });
  git(root, "init", "-q");
  for (const path of ["secret.py", "locked"]) chmodSync(join(root, path), 0);
  box.defer(() => chmodSync(join(root, "locked"), 0o700));

  let beats = 0;
  const flicker = setInterval(() => {
    if (++beats % 2) writeFiles(root, { "flicker.py": `def beat${beats}(): pass\n` });
    else rmSync(join(root, "flicker.py"));
  }, 10);
  box.defer(() => clearInterval(flicker));
  const pi = await startPi(box, root, { env: AUTO_CREATE, bin: [...unprivileged(), ...PI] });
  expect(await pi.settled()).toMatchObject({ error: null });
  expect(await callersOf(pi, "greet")).toEqual(["a.py:4"]);
  clearInterval(flicker);
  rmSync(join(root, "flicker.py"), { force: true });

  expect(warningsOf(pi)).toEqual([
    expect.stringContaining("generated.js (it is over the limit of 10 MB), secret.py (it cannot be read)"),
  ]);
  expect((await pi.callTool("graph_symbol", { names: ["generated.js"] })).text).toContain("over the limit");
  expect((await pi.callTool("graph_symbol", { names: ["secret.py"] })).text).toContain("cannot be read");

  chmodSync(join(root, "secret.py"), 0o600);
  expect(await callersOf(pi, "greet")).toEqual(["a.py:4", "secret.py:4"]);
  await expectClean(pi);
  expect(await storedCallers(box)).toEqual(["app/a.py:a", "app/secret.py:secret"]);
});

test("A repository with no commits, its subfolder, a submodule and a worktree each get the right workspace", async () => {
  await using box = sandbox();
  const mono = box.folder("mono", { ...LIBRARY, "packages/web/web.py": caller("web") });
  git(mono, "init", "-q");
  const pi = await startPi(box, mono, { env: AUTO_CREATE });
  await expectClean(pi, { root: mono });
  expect(await pi.callTool("graph_impact")).toMatchObject({ isError: false, text: expect.stringContaining("greet") });

  commit(mono);
  const tree = join(box.root, "tree");
  git(mono, "worktree", "add", "-q", tree);
  const vendored = box.repo("vendored", { "tool.py": "def tool():\n    return 1\n" });
  git(mono, "-c", "protocol.file.allow=always", "submodule", "add", "-q", vendored, "vendored");
  await pi.enter(box, join(mono, "packages/web"));
  await expectClean(pi, { root: mono, verdict: "drift" });
  expect(await callersOf(pi, "greet")).toEqual(["web.py:4"]);

  await pi.enter(box, tree);
  await expectClean(pi, { root: tree, verdict: "unindexed" });
  writeFiles(tree, { "branch.py": caller("branch") });
  expect(await callersOf(pi, "greet")).toEqual(["branch.py:4", "packages/web/web.py:4"]);
  await expectClean(pi);

  await pi.enter(box, join(mono, "vendored"));
  await expectClean(pi, { root: join(mono, "vendored"), verdict: "unindexed" });
  expect((await pi.callTool("graph_symbol", { names: ["tool", "greet"] })).details.symbols).toMatchObject([
    { path: "tool.py" },
  ]);
  expect(await storedCallers(box)).toEqual([
    "mono/packages/web/web.py:web",
    "tree/branch.py:branch",
    "tree/packages/web/web.py:web",
  ]);
  expect(warningsOf(pi)).toEqual([]);
});
