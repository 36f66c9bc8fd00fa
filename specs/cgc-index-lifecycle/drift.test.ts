/** An index made by hand, and what happens to it as the files change, on real cgc. Each test goes on from the one before. */
import { afterAll, expect, test } from "bun:test";
import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { amendHistory, readHistory } from "../../extensions/lifecycle/history.ts";
import { workspaceFolder } from "../../extensions/workspace/state.ts";
import { cgcQuery, functionsIn, runCgc, spyOnCgc } from "../support/cgc.ts";
import { type Pi, startPi } from "../support/pi.ts";
import { Sandbox, until, writeFiles } from "../support/sandbox.ts";
import { command, open, PROBE, SHOP, showed, visit } from "./support.ts";

const box = new Sandbox();
afterAll(() => box.close());
const cgc = spyOnCgc(box);
const repo = box.repo("shop", { ...SHOP, ".gitignore": "scratch.py\n", "broken.py": "def (:\n" });
const writing = (event) => /syncing.*(linking|writing)/.test(event.statusText ?? "");

test("Workspace with an existing index starts a session", async () => {
  await runCgc(box, repo, "index", ".");
  const { pi, status } = await visit(box, repo);
  expect(status).toMatchObject({ verdict: "clean", state: "clean", verified: true, cause: null });
  expect([pi.notices, cgc.take()]).toEqual([[], PROBE]);
});

test("Indexed workspace with no drift", async () => {
  utimesSync(join(repo, "prices.py"), new Date(), new Date());
  writeFiles(repo, { "scratch.py": "def ignored(): pass\n" });
  const { pi, status } = await visit(box, repo);
  expect([status.verdict, pi.notices, showed(pi, "syncing"), cgc.take()]).toEqual(["clean", [], false, PROBE]);
});

test("Indexed workspace with files changed since last sync", async () => {
  for (const [path, text] of Object.entries(SHOP)) writeFiles(repo, { [path]: text.replaceAll("add_up", "total") });
  const { pi, status } = await visit(box, repo);
  expect(status).toMatchObject({ verdict: "drift", state: "clean", pending: 0, verified: true });
  expect([pi.notices, showed(pi, "syncing"), cgc.take()]).toEqual([[], true, PROBE]);
  const calls = await cgcQuery(box, repo, "MATCH (a:Function)-[:CALLS]->(b:Function) RETURN a.name AS a, b.name AS b");
  expect([calls, await functionsIn(box)]).toEqual([[{ a: "checkout", b: "total" }], ["checkout", "total"]]);
});

test("Sync on start is turned off", async () => {
  writeFiles(repo, { "tax.py": "def tax(): pass\n" });
  const { pi, status } = await open(box, repo, { env: { CGC_LIFECYCLE_SYNC_ON_START: "0" } });
  expect(status).toMatchObject({ state: "drift", pending: 1, cause: "1 file changed" });
  await pi.prompt("a run that changes nothing");
  expect([(await pi.settled()).state, pi.notices]).toEqual(["drift", [expect.stringMatching(/^Run \/cgc sync\./)]]);
  expect(await command(pi, "/cgc sync")).toMatchObject({ verdict: "drift", state: "clean" });
  await pi.stop();
});

test("An index with no baseline is compared with a fresh parse", async () => {
  rmSync(join(box.agentDir, "cgc"), { recursive: true });
  // The counts stay as they are: only a call edge differs.
  writeFiles(repo, { "checkout.py": "from prices import total\n\n\ndef checkout(cart):\n    return cart\n" });
  const { status } = await visit(box, repo);
  expect(status).toMatchObject({ verdict: "drift", state: "clean" });
  expect(await cgcQuery(box, repo, "MATCH (a:Function)-[:CALLS]->(b:Function) RETURN b.name")).toEqual([]);
});

test("A baseline is discarded when the database was changed by hand", async () => {
  writeFiles(repo, { "passing.py": "def passing(): pass\n" });
  await runCgc(box, repo, "index", ".");
  rmSync(join(repo, "passing.py"));
  expect((await visit(box, repo)).status).toMatchObject({ verdict: "drift", state: "clean" });
  expect(await functionsIn(box)).toEqual(["checkout", "tax", "total"]);
});

const folder = workspaceFolder(join(box.agentDir, "cgc"), repo);
let paced: Pi;

/** Ends a run with one file changed, as though a long sync had just left this much to wait. */
async function runOwing(waitMs: number, name: string) {
  await amendHistory(folder, { debt: { atMs: Date.now(), restMs: 60_000 + waitMs, pid: paced.pid } });
  await paced.callTool("write", { path: "tax.py", content: `def ${name}(): pass\n` });
}
const heldBack = () => until("a sync to be held back", async () => [await paced.gateStatus()].find((it) => it.syncAt));

test("A query and a command never wait for the pacing", async () => {
  ({ pi: paced } = await open(box, repo, { env: { CGC_LIFECYCLE_SYNC_PERCENT: "10" } }));
  await runOwing(1_800_000, "duty");
  const { syncAt } = await heldBack();
  await paced.reload();
  expect(await heldBack()).toMatchObject({ state: "drift", pending: 1, syncAt });
  const { text } = await paced.callTool("graph_query", { cypher: "MATCH (f:Function {name: 'duty'}) RETURN f.name" });
  expect(text).toStartWith("1 row:");
  expect((await readHistory(folder)).debt.restMs).toBeWithin(60_001, 1_800_000);

  await runOwing(1_800_000, "levy");
  await heldBack();
  expect(await command(paced, "/cgc sync")).toMatchObject({ state: "clean", syncAt: null });
});

test("A sync that is held back shows, and runs by itself", async () => {
  const from = paced.events.length;
  await runOwing(8000, "tax");
  const shows = (line) => (event) => line.test(event.statusText ?? "");
  const held = await paced.waitFor("the pacing", shows(/^cgc: drift \(1 file\) · syncs at \d\d:\d\d$/), from);
  await paced.waitFor("the sync", shows(/^cgc: clean$/), paced.events.indexOf(held));
  await paced.stop();
});

const bulk = (name) =>
  Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [`bulk/m${n}.py`, `def ${name}${n}():\n    return ${name}${n + 1}()\n`]),
  );

test("An edit made during a sync is drift", async () => {
  writeFiles(repo, bulk("one"));
  const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_SYNC_ON_EDIT: "0" } });
  await pi.waitFor("the write", writing);
  writeFiles(repo, { "tax.py": "def vat(): pass\n" });
  expect(await pi.settled()).toMatchObject({ state: "drift", pending: 1 });
  await pi.stop();
});

test("A sync that was cut short is finished by the next session", async () => {
  writeFiles(repo, bulk("two"));
  const pi = await startPi(box, repo);
  await pi.waitFor("the write", writing);
  await pi.stop("SIGKILL");
  cgc.take();
  // Back to what the last finished write held, so that only the record of the unfinished one can say `drift`.
  writeFiles(repo, { ...bulk("one"), "tax.py": "def tax(): pass\n" });
  const next = await visit(box, repo);
  expect(next.status).toMatchObject({ verdict: "drift", state: "clean" });
  // The killed session's lock has freed itself.
  expect([next.pi.notices, cgc.take()]).toEqual([[], PROBE]);
  expect((await functionsIn(box)).filter((name) => !name.startsWith("one"))).toEqual(["checkout", "tax", "total"]);
});
