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

const APP = (name: string) => ({ "app.py": `def ${name}():\n    return 1\n\ndef main():\n    ${name}()\n` });

async function openWith(box: Sandbox, version: string) {
  const cgc = await installRelease(box, version);
  const repo = box.repo("app", APP("greet"));
  const pi = await startPi(box, repo);
  expect(await pi.settled()).toMatchObject({ verdict: "unindexed", error: null });
  await pi.prompt("/cgc index");
  expect(await pi.settled()).toMatchObject({ state: "clean", error: null });
  const nextVerdict = async () => {
    await pi.send({ type: "new_session" });
    return (await pi.settled()).verdict;
  };
  return { cgc, repo, pi, nextVerdict };
}

async function expectVerdicts(version: string): Promise<void> {
  await using box = new Sandbox();
  const { repo, pi, nextVerdict } = await openWith(box, version);

  const [report = ""] = (await pi.prompt("/cgc doctor")).notices;
  expect(report).toContain(`✓ version: ${version}`);
  expect(report).toMatch(/✓ grammars: .*the graph tools work/);
  expect(report).toContain(
    `✗ sync: the sync is tested with cgc 0.6.x, and this is ${version}. Edits need /cgc rebuild`,
  );

  writeFiles(repo, APP("hello"));
  const { details } = await pi.callTool("graph_symbol", { names: ["hello"] });
  expect(details.symbols[0].callers).toEqual([{ path: "app.py", line: 5, certainty: "linked" }]);
  await pi.waitForNotice(/^Run \/cgc rebuild.*cannot be synced/);
  expect(await pi.settled()).toMatchObject({ state: "drift", pending: 1 });

  writeFileSync(/✓ backend: kuzudb at (.*) \(/.exec(report)?.[1] ?? databaseOf(box), "not a database".repeat(1000));
  expect(await nextVerdict()).toBe("corrupt");
  await pi.waitForNotice(/database is damaged/);
}

test("With cgc 0.4.18 the verdicts are right and doctor says what works", () => expectVerdicts("0.4.18"));
test("With cgc 0.5.8 the verdicts are right and doctor says what works", () => expectVerdicts("0.5.8"));

test("With cgc 0.6.0 an edit is synced", async () => {
  await using box = new Sandbox();
  const { repo, pi } = await openWith(box, "0.6.0");
  writeFiles(repo, APP("hello"));
  const { text } = await pi.callTool("graph_query", { cypher: "MATCH (:Function)-[:CALLS]->(f) RETURN f.name" });
  expect(text).toContain("hello");
  expect(await pi.settled()).toMatchObject({ state: "clean", verified: true, error: null });
});

test.if(FULL)("older releases rebuild, and are busy beside their own watcher (npm run test:install)", async () => {
  for (const version of ["0.4.18", "0.5.8"]) {
    await using box = new Sandbox();
    const { cgc, repo, pi, nextVerdict } = await openWith(box, version);
    writeFiles(repo, APP("hello"));
    expect(await nextVerdict()).toBe("drift");
    const asked = pi.prompt("/cgc rebuild");
    pi.answer(await pi.nextDialog(), "Rebuild");
    await asked;
    await pi.settled();
    expect(await nextVerdict()).toBe("clean");

    await startWatcher(box, repo, cgc);
    expect(await nextVerdict()).toBe("busy");
  }
});
