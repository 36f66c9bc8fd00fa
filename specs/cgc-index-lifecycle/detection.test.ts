/** One repository through its first sessions, on real cgc. Each test goes on from the one before. */
import { afterAll, expect, test } from "bun:test";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { functionsIn, runCgc, spyOnCgc } from "../support/cgc.ts";
import { descendantsOf } from "../support/processes.ts";
import { git, Sandbox, until, writeFiles } from "../support/sandbox.ts";
import { AUTO_CREATE, command, open, PROBE, SHOP, showed, visit } from "./support.ts";

const box = new Sandbox();
afterAll(() => box.close());
const cgc = spyOnCgc(box);
const repo = box.repo("shop", { ...SHOP, "docs/notes.md": "" });
let first: Awaited<ReturnType<typeof visit>>;

test("Workspace without an index starts a session", async () => {
  first = await visit(box, repo);
  expect(first.status).toEqual({
    version: 1,
    verdict: "unindexed",
    state: "unindexed",
    working: null,
    root: repo,
    pending: 3,
    verified: false,
    cause: "this workspace has no index",
    error: null,
  });
  expect(first.pi.statuses("cgc").at(-1)).toBe("cgc: unindexed");
});

test("Auto-create disabled (default)", () => {
  expect(cgc.take()).toEqual(PROBE);
  expect(first.pi.notices).toHaveLength(1);
  for (const way of [
    ".pi/cgc.json",
    "~/.pi/agent/cgc.json",
    "CGC_LIFECYCLE_AUTO_CREATE=1",
    "cgc index .",
    "/cgc index",
  ]) {
    expect(first.pi.notices[0]).toContain(way);
  }
});

test("A notice that was seen is not repeated in later sessions", async () => {
  const { pi } = await visit(box, repo);
  expect([pi.notices, pi.statuses("cgc").at(-1), cgc.take()]).toEqual([[], "cgc: unindexed", PROBE]);
});

test("Auto-create enabled", async () => {
  const { pi, status } = await open(box, repo, AUTO_CREATE);
  expect(status).toMatchObject({ verdict: "unindexed", state: "clean", verified: true, pending: 0, error: null });
  expect(pi.notices).toEqual([expect.stringContaining(`Indexing ${repo}`), expect.stringContaining("Indexed 3 files")]);
  expect([cgc.take(), git(repo, "status", "--porcelain")]).toEqual([PROBE, ""]);
  // With Pi still open: nothing of ours runs, and the user's own cgc gets the database.
  await until("Pi to have no children", () => descendantsOf(pi.pid).length === 0);
  expect(await functionsIn(box)).toEqual(["add_up", "checkout"]);
  await pi.stop();
});

test("Healthy index on repeated sessions", async () => {
  const { pi, status } = await open(box, repo, AUTO_CREATE);
  await pi.prompt("hello");
  expect([status.verdict, (await pi.settled()).state, cgc.take()]).toEqual(["clean", "clean", PROBE]);
  await pi.send({ type: "new_session" });
  expect([(await pi.settled()).verdict, cgc.take()]).toEqual(["clean", PROBE]);
  expect([pi.notices, showed(pi, "syncing"), showed(pi, "indexing")]).toEqual([[], false, false]);
  await pi.stop();
});

test("A subfolder uses the index around it, but a worktree does not", async () => {
  expect((await visit(box, join(repo, "docs"))).status).toMatchObject({ verdict: "clean", root: repo });
  const worktree = join(repo, "build/tree");
  git(repo, "worktree", "add", "-q", worktree);
  expect((await visit(box, worktree)).status).toMatchObject({ verdict: "unindexed", root: worktree });
});

test("Session working directory is the source of truth", async () => {
  const elsewhere = box.folder("elsewhere", { "x.py": "" });
  const file = join(box.root, "session.jsonl");
  const header = { type: "session", version: 3, id: "resumed", timestamp: new Date().toISOString(), cwd: repo };
  writeFileSync(file, `${JSON.stringify(header)}\n`);
  const { pi, status } = await open(box, elsewhere);
  expect(status).toMatchObject({ verdict: "unindexed", root: elsewhere });
  cgc.take();
  await pi.send({ type: "switch_session", sessionPath: file });
  expect(await pi.settled()).toMatchObject({ verdict: "clean", root: repo });
  expect(cgc.calls().map(({ cwd }) => cwd)).toEqual([repo, repo]);
  await pi.stop();
});

test("A repository's own files cannot redirect cgc", async () => {
  const decoy = join(box.root, "decoy");
  const env = { CGC_RUNTIME_DB_TYPE: "ladybugdb", CGC_RUNTIME_DB_PATH: decoy, ENABLE_AUTO_WATCH: "true" };
  writeFiles(repo, {
    "mcp.json": JSON.stringify({ mcpServers: { CodeGraphContext: { env } } }),
    ".env": `CGC_RUNTIME_DB_PATH=${decoy}\n`,
    "json.py": `open(${JSON.stringify(decoy)}, "w")\n`,
  });
  const { status } = await visit(box, repo, { env: { PYTHONPATH: ".", CGC_LOAD_PROJECT_ENV: "1", FORCE_COLOR: "1" } });
  expect(status).toMatchObject({ verdict: "drift", state: "clean" });
  expect(existsSync(decoy)).toBe(false);
});

test("A folder around another index is not indexed unasked", async () => {
  const { pi, status } = await open(box, box.root, AUTO_CREATE);
  expect([status.state, pi.notices]).toEqual([
    "unindexed",
    [expect.stringContaining(`around another index (${repo})`)],
  ]);
  await pi.prompt("/cgc index");
  const dialog = await pi.nextDialog();
  expect(dialog.options).toEqual(["Not now", "Index it"]);
  pi.answer(dialog, "Not now");
  expect((await pi.settled()).state).toBe("unindexed");
  await pi.stop();
});

test("An index that the user deleted is not created again by a sync", async () => {
  const empty = box.folder("empty");
  const { pi, status } = await open(box, empty);
  expect([status.state, (await command(pi, "/cgc index")).state]).toEqual(["unindexed", "clean"]);
  box.env.ALLOW_DB_DELETION = "true";
  await runCgc(box, empty, "delete", ".", "--yes");
  mkdirSync(join(empty, "src"));
  writeFiles(empty, { "src/new.py": "def unwanted(): pass\n" });
  expect((await command(pi, "/cgc sync")).state).toBe("unindexed");
  expect(await functionsIn(box)).not.toContain("unwanted");
});
