/** One repository through its first sessions, on real cgc. Each test goes on from the one before. */
import { afterAll, expect, test } from "bun:test";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { databaseOf, functionsIn, runCgc, spyOnCgc } from "../support/cgc.ts";
import type { Pi } from "../support/pi.ts";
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
    syncAt: null,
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

test("An agent run ends with files changed", async () => {
  const { pi } = await open(box, repo);
  cgc.take();
  pi.model.callTool("write", { path: "tax.py", content: "def tax(): pass\n" });
  await pi.callTool("bash", { command: "rm checkout.py" });
  expect(await pi.settled()).toMatchObject({ state: "clean", pending: 0 });
  expect([await functionsIn(box), cgc.take(), pi.notices]).toEqual([["add_up", "tax"], [], []]);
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

let pi: Pi;

test("A folder around another index is not indexed unasked", async () => {
  const session = await open(box, box.root, AUTO_CREATE);
  pi = session.pi;
  expect([session.status.state, pi.notices]).toEqual([
    "unindexed",
    [expect.stringContaining(`around another index (${repo})`)],
  ]);
  await pi.prompt("/cgc index");
  const dialog = await pi.nextDialog();
  expect(dialog.options).toEqual(["Not now", "Index it"]);
  pi.answer(dialog, "Not now");
  expect((await pi.settled()).state).toBe("unindexed");
});

test("A rebuild names the nested index that it would destroy", async () => {
  const asked = pi.prompt("/cgc rebuild");
  const dialog = await pi.nextDialog();
  expect(dialog.title).toContain(`destroys the index nested in this folder: ${repo}`);
  pi.answer(dialog, null);
  await asked;
  expect((await pi.settled()).state).toBe("unindexed");
});

const mono = box.repo("mono", { "pkgs/api/src/api.py": "def api(): pass\n" });
const api = join(mono, "pkgs/api");
const query = () => pi.callTool("graph_query", { cypher: "MATCH (f:Function {name: 'api'}) RETURN f.name" });
const NO_INDEX = { isError: true, text: expect.stringMatching(/not run.*no index/) };

test("An index made by hand is found from any folder inside it", async () => {
  await runCgc(box, api, "index", ".");
  await pi.enter(box, join(api, "src"));
  expect(await pi.settled()).toMatchObject({ verdict: "clean", verified: true, root: api });
  expect(showed(pi, "indexing")).toBe(false);
  await pi.stop();
});

test("A deleted workspace is unavailable until it is back", async () => {
  ({ pi } = await open(box, api));
  renameSync(api, `${api}.away`);
  const gone = { state: "unavailable", cause: `${api} no longer exists`, error: null };
  expect(await pi.settled()).toMatchObject(gone);
  expect(await command(pi, "/cgc sync")).toMatchObject(gone);
  await pi.prompt("/cgc doctor");
  expect([pi.statuses("cgc").at(-1), pi.notices.join()]).toEqual([
    "cgc: unavailable (workspace)",
    expect.not.stringContaining("ENOENT"),
  ]);
  renameSync(`${api}.away`, api);
  expect(await command(pi, "a run ends")).toMatchObject({ state: "clean", verified: true });
});

/** Indexes `api` if need be, and then deletes its index behind the session's back. */
async function deleteByHand(): Promise<void> {
  if ((await pi.settled()).state !== "clean") expect((await command(pi, "/cgc index")).state).toBe("clean");
  box.env.ALLOW_DB_DELETION = "true";
  await runCgc(box, api, "delete", ".", "--yes");
}

test("A command notices an index that was deleted by hand", async () => {
  await deleteByHand();
  expect((await command(pi, "/cgc sync")).state).toBe("unindexed");
  expect(pi.notices.at(-1)).toBe("Run /cgc index. cgc: unindexed (this workspace has no index).");
});

test("A query notices an index that was deleted by hand", async () => {
  await deleteByHand();
  expect([await query(), await pi.settled()]).toMatchObject([NO_INDEX, { state: "unindexed" }]);
});

test("An index that the user deleted is not created again by a sync", async () => {
  await deleteByHand();
  writeFiles(api, { "new.py": "def unwanted(): pass\n" });
  expect((await command(pi, "a run ends")).state).toBe("unindexed");
  expect(await functionsIn(box)).not.toContain("unwanted");
});

test("A database file that has gone is noticed without a command", async () => {
  await pi.enter(box, repo);
  expect((await pi.settled()).state).toBe("clean");
  rmSync(databaseOf(box));
  expect((await pi.gateStatus()).state).toBe("unindexed");
  expect([await pi.settled(), await query()]).toMatchObject([{ state: "unindexed" }, NO_INDEX]);
});
