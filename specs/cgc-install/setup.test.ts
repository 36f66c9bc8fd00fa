import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bytesUnder } from "../../extensions/lifecycle/housekeeping.ts";
import { type Pi, printPi, startPi } from "../support/pi.ts";
import { isAlive } from "../support/processes.ts";
import { Sandbox, until } from "../support/sandbox.ts";
import { FULL, fetchUv, localWheels, online, pathWith } from "./installers.ts";

const SETUP_MS = 30 * 60_000;
const APP = { "app.py": "def greet():\n    return 1\n" };

async function answerSetup(pi: Pi, choice: string): Promise<{ title: string; options: string[] }> {
  const asked = pi.prompt("/cgc setup");
  const dialog = await pi.nextDialog();
  pi.answer(dialog, choice);
  await asked;
  return dialog;
}

const environmentsIn = (box: Sandbox): string[] =>
  readdirSync(join(box.agentDir, "cgc")).filter((name) => name.startsWith("venv"));

function script(box: Sandbox, name: string, body: string): string {
  const file = join(box.folder("scripts"), name);
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

/** From the notice that offers it to a gate that has run again. */
async function expectSetup(box: Sandbox, programs: Record<string, string>, env = {}): Promise<void> {
  const source = FULL ? online() : (await localWheels(box)).env;
  const PATH = await pathWith(box, programs);
  const pi = await startPi(box, box.repo("app", APP), { env: { ...source, ...env, PATH } });
  await pi.waitForNotice(/^Run \/cgc setup/);
  const { title } = await answerSetup(pi, "Install");
  expect(await pi.settled(SETUP_MS)).toMatchObject({ verdict: "unavailable", state: "unindexed", error: null });
  expect(pi.statuses("cgc")).toContain("cgc: installing");

  if (FULL) {
    const [report = ""] = (await pi.prompt("/cgc doctor")).notices;
    expect(report).toContain(`✓ executable: ${box.agentDir}/cgc/venv/bin/cgc`);
    expect(report).not.toContain("✗");
    const megabytes = (await bytesUnder(join(box.agentDir, "cgc/venvs"))) / 1024 ** 2;
    expect(Math.abs(megabytes / Number(/about (\d+) MB/.exec(title)?.[1]) - 1)).toBeLessThan(0.2);
    await pi.prompt("/cgc index");
    expect(await pi.settled()).toMatchObject({ state: "clean", verified: true });
  }
}

test(
  "Setup installs with uv and runs the gate again",
  async () => {
    await using box = new Sandbox();
    await expectSetup(box, { uv: await fetchUv() });
    expect(readFileSync(join(box.agentDir, "cgc/venv/pyvenv.cfg"), "utf8")).toContain("uv = ");
  },
  SETUP_MS,
);

test(
  "Setup installs with venv and pip, and leaves the user's cgc alone",
  async () => {
    await using box = new Sandbox();
    const cgc = script(box, "cgc", "echo 'ImportError: broken' >&2; exit 1");
    // With these, a plain `pip install` would take the user's cgc for its own, or write over it.
    const theirs = box.folder("theirs", {
      "codegraphcontext-0.6.13.dist-info/METADATA": "Metadata-Version: 2.1\nName: codegraphcontext\nVersion: 0.6.13\n",
    });
    const before = [readFileSync(cgc), readdirSync(theirs, { recursive: true })];
    await expectSetup(box, { cgc }, { PYTHONPATH: theirs, PIP_TARGET: theirs, PIP_USER: "1" });
    expect([readFileSync(cgc), readdirSync(theirs, { recursive: true })]).toEqual(before);
  },
  SETUP_MS,
);

test("Setup does nothing without a confirmation", async () => {
  await using box = new Sandbox();
  const [app, env] = [box.folder("app", APP), { PATH: await pathWith(box, { uv: script(box, "uv", "touch ~/ran") }) }];
  const pi = await startPi(box, app, { env });
  expect((await answerSetup(pi, "Not now")).options).toEqual(["Not now", "Install"]);
  await pi.settled();
  expect((await printPi(box, app, "/cgc setup", { env })).stderr).toContain("needs a confirmation");
  expect([existsSync(join(box.home, "ran")), environmentsIn(box)]).toEqual([false, []]);
});

test("A failed setup names the cause and leaves nothing", async () => {
  await using box = new Sandbox();
  const { env, grammars } = await localWheels(box);
  rmSync(grammars);
  const PATH = await pathWith(box, { uv: await fetchUv() });
  const pi = await startPi(box, box.folder("app", APP), { env: { ...env, PATH } });
  await answerSetup(pi, "Install");
  const notice = await pi.waitForNotice(/setup of cgc failed/);
  expect(notice).toMatch(/\/cgc setup again\..*tree-sitter-language-pack/);
  expect(await pi.settled()).toMatchObject({ state: "unavailable", error: { code: "SETUP_FAILED" } });
  expect(environmentsIn(box)).toEqual([]);

  const from = pi.events.length;
  await answerSetup(pi, "Install");
  await pi.waitForNotice(/setup of cgc failed/, from);
});

test("Without a Python, setup leads with getting one", async () => {
  await using box = new Sandbox();
  const pi = await startPi(box, box.folder("app", APP), { env: { PATH: box.folder("empty") } });
  await pi.settled();
  await pi.prompt("/cgc index");
  await pi.waitForNotice(/^Run \/cgc setup first\. \/cgc index needs cgc/);
  await answerSetup(pi, "Install");
  expect(await pi.waitForNotice(/setup of cgc failed/)).toMatch(
    /^Install uv, or Python 3\.10 .* neither uv nor Python/,
  );
  expect((await pi.prompt("/cgc")).notices[0]).toStartWith("Run /cgc setup to install cgc.\n");
});

test("A setup that is cancelled or quit leaves nothing", async () => {
  await using box = new Sandbox();
  const pidFile = join(box.home, "pid");
  const stalled = `if [ $1 = pip ]; then echo $$ > ~/pid; exec sleep 600; fi; exec '${await fetchUv()}' "$@"`;
  const PATH = await pathWith(box, { uv: script(box, "uv", stalled) });
  const pi = await startPi(box, box.folder("app", APP), { env: { PATH } });
  for (const interrupt of [() => pi.prompt("/cgc cancel"), () => pi.stop()]) {
    rmSync(pidFile, { force: true });
    await answerSetup(pi, "Install");
    const pid = await until("the installer", () => existsSync(pidFile) && Number(readFileSync(pidFile, "utf8")));
    await until("its step in the status line", () => /installing · cgc, step 2 of 4/.test(pi.statuses("cgc").at(-1)));
    expect(environmentsIn(box)).toEqual(["venvs"]);
    await interrupt();
    expect([isAlive(pid), environmentsIn(box)]).toEqual([false, []]);
  }
  expect(pi.notices.slice(1)).toEqual(["Stopped installing. To start again, run /cgc setup."]);
});
