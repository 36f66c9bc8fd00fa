/** Real cgc on a database that is really damaged or really held, and with grammars that really do not load. */
import { expect, test } from "bun:test";
import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { databaseOf, functionsIn, spyOnCgc, startWatcher } from "../support/cgc.ts";
import { isAlive } from "../support/processes.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";
import { AUTO_CREATE, command, open, PROBE, SHOP, visit } from "./support.ts";

test("Corrupt index detected", async () => {
  await using box = new Sandbox();
  const cgc = spyOnCgc(box);
  const repo = box.repo("shop", SHOP);
  await visit(box, repo, AUTO_CREATE);
  const database = databaseOf(box);
  truncateSync(database, statSync(database).size >> 1);
  writeFileSync(`${database}.wal`, "left over");
  const damaged = readFileSync(database);
  cgc.take();

  const { pi, status } = await open(box, repo, AUTO_CREATE);
  const offer = await pi.nextDialog();
  expect([status.state, offer.options]).toEqual(["corrupt", ["Not now", "Rebuild"]]);
  expect(pi.notices).toEqual([expect.stringMatching(/^Run \/cgc rebuild\..*damaged/)]);
  pi.answer(offer, "Not now");

  // Each of the two confirmations is needed.
  const answerBoth = async (second) => {
    const asked = pi.prompt("/cgc rebuild");
    pi.answer(await pi.nextDialog(), "Rebuild");
    const dialog = await pi.nextDialog();
    expect([dialog.options[0], dialog.title]).toEqual(["Not now", expect.stringContaining("Other repositories share")]);
    pi.answer(dialog, second);
    await asked;
    return pi.settled();
  };
  expect((await answerBoth("Not now")).state).toBe("corrupt");
  expect([cgc.take(), readFileSync(database).equals(damaged)]).toEqual([PROBE, true]);

  const late = await open(box, repo);
  const lateOffer = await late.pi.nextDialog();
  cgc.take();
  expect(await answerBoth("Rename it aside")).toMatchObject({ verdict: "corrupt", state: "clean" });
  expect(cgc.take()).toEqual(["index . --force", "stats .", "stats ."]);
  const aside = readdirSync(dirname(database)).find((name) => /damaged-\d+$/.test(name));
  expect(readFileSync(join(dirname(database), aside)).equals(damaged)).toBe(true);

  // A confirmation that comes after another session's repair must not move the healthy database.
  const repaired = readdirSync(dirname(database));
  late.pi.answer(lateOffer, "Rebuild");
  late.pi.answer(await late.pi.nextDialog(), "Rename it aside");
  await late.pi.waitForNotice(/Indexed/);
  expect(readdirSync(dirname(database))).toEqual(repaired);
  expect(await functionsIn(box)).toEqual(["add_up", "checkout"]);
});

test("Embedded database locked by another CGC process", async () => {
  await using box = new Sandbox();
  const cgc = spyOnCgc(box);
  const repo = box.repo("shop", SHOP);
  const early = await open(box, repo, AUTO_CREATE);
  const watcher = await startWatcher(box, box.folder("other", { "x.py": "" }));
  cgc.take();

  // Met by a probe.
  const { pi, status } = await open(box, repo, AUTO_CREATE);
  expect([status.verdict, cgc.take(), pi.dialogs]).toEqual(["busy", PROBE, []]);
  expect(pi.notices).toEqual([expect.stringMatching(/^Run \/cgc sync.*Another cgc process/)]);

  // Met by a write.
  writeFiles(repo, { "tax.py": "def tax(): pass\n" });
  await early.pi.prompt("a run ends");
  expect(await early.pi.settled()).toMatchObject({ state: "busy", pending: 1, error: null });
  expect(early.pi.notices.filter((notice) => notice.includes("Another cgc process"))).toHaveLength(1);
  expect([isAlive(watcher.pid), cgc.take()]).toEqual([true, []]);

  // Tried again at the next run's end, silently.
  await watcher.stop();
  await pi.prompt("a run ends");
  expect(await pi.settled()).toMatchObject({ verdict: "busy", state: "clean" });
  expect([pi.notices.length, await functionsIn(box)]).toEqual([1, ["add_up", "checkout", "tax"]]);
});

test("Grammars do not load", async () => {
  await using box = new Sandbox();
  const cgc = spyOnCgc(box);
  const offline = "def get_language(name):\n    raise RuntimeError('download failed')\nget_parser = get_language\n";
  const shadow = box.folder("offline", { "tree_sitter_language_pack/__init__.py": offline });
  box.env.PYTHONPATH += `:${shadow}`;
  const repo = box.repo("shop", { ...SHOP, "README.md": "" });
  const { pi, status } = await visit(box, repo, AUTO_CREATE);
  expect(status).toMatchObject({ state: "unavailable", cause: expect.stringContaining("grammars") });
  expect(pi.notices.at(-1)).toStartWith("Run /cgc setup");
  cgc.take();

  const next = await open(box, repo, AUTO_CREATE);
  expect([next.status.verdict, next.pi.notices, cgc.take()]).toEqual(["unavailable", [], PROBE]);
  await command(next.pi, "/cgc doctor");
  expect(next.pi.notices.at(-1)).toMatch(/✓ version: 0\.6\.13\n✓ python: .*\n✗ grammars: /);

  rmSync(join(shadow, "tree_sitter_language_pack"), { recursive: true });
  expect(await command(next.pi, "a run ends")).toMatchObject({ state: "clean", verified: true });
  expect(await functionsIn(box)).toEqual(["add_up", "checkout"]);
});
