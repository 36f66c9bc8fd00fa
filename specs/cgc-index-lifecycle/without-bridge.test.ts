/** Real cgc through its command line alone. Each test goes on from the one before. */
import { afterAll, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { functionsIn, hideBridge, spyOnCgc } from "../support/cgc.ts";
import type { Pi } from "../support/pi.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";
import { command, open, PROBE, SHOP, visit } from "./support.ts";

const box = new Sandbox();
afterAll(() => box.close());
const repo = box.repo("shop", SHOP);
let cgc: ReturnType<typeof spyOnCgc>;
let pi: Pi;

test("Indexing command runs to completion", async () => {
  cgc = spyOnCgc(box);
  writeFiles(box.home, { ".codegraphcontext/.env": "ENABLE_AUTO_WATCH=true\n" });
  const { status } = await visit(box, repo, { env: { CGC_LIFECYCLE_AUTO_CREATE: "1", CGC_ACCELERATE: "false" } });
  expect(status).toMatchObject({ verdict: "unindexed", state: "clean", verified: true, error: null });
  expect(cgc.take()).toEqual(["--version", "index .", "stats .", "stats ."]);
});

test("Without the bridge, a healthy index is clean and unverified", async () => {
  cgc = hideBridge(box);
  rmSync(join(box.agentDir, "cgc"), { recursive: true });
  const session = await open(box, repo);
  pi = session.pi;
  expect(session.status).toMatchObject({ verdict: "clean", verified: false });
  expect([pi.notices, pi.statuses("cgc").at(-1)]).toEqual([[], "cgc: clean (unverified)"]);
  cgc.take();
});

test("Without the bridge, added files are synced by cgc itself", async () => {
  writeFiles(repo, { "tax.py": "def tax(): pass\n" });
  expect((await command(pi, "/cgc sync")).state).toBe("clean");
  expect(cgc.take()).toEqual(["--version", "index .", "stats .", "stats ."]);
});

test("Without the bridge, an edit stays drift until a rebuild", async () => {
  writeFiles(repo, { "tax.py": "def vat(): pass\n" });
  for (const line of ["a run ends", "/cgc sync"]) {
    expect(await command(pi, line)).toMatchObject({ state: "drift", pending: 1 });
  }
  expect([pi.notices.filter((notice) => notice.startsWith("Run /cgc rebuild.")).length, cgc.take()]).toEqual([
    1,
    PROBE,
  ]);

  const rebuilt = command(pi, "/cgc rebuild");
  pi.answer(await pi.nextDialog(), "Rebuild");
  expect(await rebuilt).toMatchObject({ state: "clean", verified: true });
  expect(await functionsIn(box)).toEqual(["add_up", "checkout", "vat"]);
});
