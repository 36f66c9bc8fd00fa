/** Older releases of cgc, for real. By default they run on the tested release's dependencies, and in full on their own. */
import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import tested from "../../extensions/cgc/tested.json" with { type: "json" };
import { databaseOf, startWatcher } from "../support/cgc.ts";
import { startPi } from "../support/pi.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";
import { FULL, fetched, fetchUv, localWheels, online, PACKAGES, pathWith, run } from "./installers.ts";

async function installRelease(box: Sandbox, version: string): Promise<string> {
  const pin = `codegraphcontext==${version}`;
  const source = FULL ? online() : (await localWheels(box, pin, [await fetched(pin, "--no-deps"), PACKAGES])).env;
  const overrides = join(box.folder("pins", { overrides: tested.grammars }), "overrides");
  const bin = join(box.root, "programs");
  box.env.PATH = await pathWith(box);
  await run([await fetchUv(), "tool", "install", "--overrides", overrides, pin], {
    ...box.env,
    ...source,
    UV_TOOL_BIN_DIR: bin,
  });
  return join(bin, "cgc");
}

async function expectVerdicts(version: string): Promise<void> {
  await using box = new Sandbox();
  const cgc = await installRelease(box, version);
  const repo = box.repo("app", { "app.py": "def greet():\n    return 1\n\ndef main():\n    greet()\n" });
  const pi = await startPi(box, repo);
  const nextVerdict = async () => {
    await pi.send({ type: "new_session" });
    return pi.settled();
  };
  expect(await pi.settled()).toMatchObject({ verdict: "unindexed", error: null });

  const [report = ""] = (await pi.prompt("/cgc doctor")).notices;
  expect(report).toContain(`✓ version: ${version}`);
  expect(report).toMatch(/✓ grammars: .*the graph tools work/);
  expect(report).toContain(
    `✗ sync: the sync is tested with cgc 0.6.x, and this is ${version}. Edits need /cgc rebuild`,
  );

  const callersOf = async (name: string) =>
    (await pi.callTool("graph_symbol", { names: [name] })).details.symbols[0].callers;
  expect(await callersOf("greet")).toEqual([{ path: "app.py", line: 5, certainty: "linked" }]);
  if (!FULL) return;

  await pi.prompt("/cgc index");
  expect(await pi.settled()).toMatchObject({ state: "clean", error: null });
  writeFiles(repo, { "app.py": "def hello():\n    return 1\n\ndef main():\n    hello()\n" });
  expect(await callersOf("hello")).toHaveLength(1);
  await pi.waitForNotice(/cannot be synced.*\/cgc rebuild/);
  expect(await pi.settled()).toMatchObject({ state: "drift", pending: 1 });

  expect(await nextVerdict()).toMatchObject({ verdict: "drift" });
  const asked = pi.prompt("/cgc rebuild");
  const dialog = await pi.nextDialog();
  pi.answer(dialog, dialog.options[1]);
  await asked;
  await pi.settled();
  expect(await nextVerdict()).toMatchObject({ verdict: "clean" });

  const watcher = await startWatcher(box, repo, cgc);
  expect(await nextVerdict()).toMatchObject({ verdict: "busy" });
  await watcher.stop();

  writeFileSync(/✓ backend: kuzudb at (.*) \(/.exec(report)?.[1] ?? databaseOf(box), "not a database".repeat(1000));
  expect(await nextVerdict()).toMatchObject({ verdict: "corrupt" });
  await pi.waitForNotice(/database is damaged/);
}

test("With cgc 0.4.18 the verdicts are right and doctor says what works", () => expectVerdicts("0.4.18"));
test("With cgc 0.5.8 the verdicts are right and doctor says what works", () => expectVerdicts("0.5.8"));
