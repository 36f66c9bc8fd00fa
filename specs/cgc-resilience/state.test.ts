/** Our own folder: full, read-only, damaged, written by a newer version, and left behind by workspaces that have gone. */
import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { substituteFolder } from "../../extensions/cgc/environment.ts";
import { digest, workspaceFolder } from "../../extensions/workspace/state.ts";
import { fakeCgc, functionsIn, replay } from "../support/cgc.ts";
import { PI, startPi } from "../support/pi.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { AUTO_CREATE, caller, callersOf, expectClean, LIBRARY, required, sandbox, warningsOf } from "./support.ts";

const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test("A read-only or full state folder gives one message, and work resumes once it is mended", async () => {
  await using box = sandbox();
  const state = box.folder("agent/cgc");
  const root = box.repo("app", { ...LIBRARY, "a.py": caller("a") });
  const mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o ro,size=2m tmpfs "$0" && exec "$@"', state];
  const pi = await startPi(box, root, { env: AUTO_CREATE, bin: [...required("a private mount", mounted), ...PI] });
  const shell = async (command: string) =>
    (await pi.send({ type: "bash", command: `cd '${state}'; ${command}` })).output;

  async function expectOneMessage(cause: RegExp, callers: string[]): Promise<void> {
    const status = await pi.settled();
    expect(status.error?.message ?? status.cause).toMatch(cause);
    expect(await callersOf(pi, "greet")).toEqual(callers);
    await pi.settled();
    expect(warningsOf(pi)).toEqual([expect.stringMatching(cause)]);
    pi.events.length = 0;
  }
  async function expectRecovery(callers: string[]): Promise<void> {
    await pi.prompt("/cgc sync");
    await expectClean(pi);
    expect(await callersOf(pi, "greet")).toEqual(callers);
    await pi.settled();
    pi.events.length = 0;
  }

  await expectOneMessage(/read-only file system/i, ["a.py:4"]);
  await shell(`mount -o remount,rw '${state}'`);
  await expectRecovery(["a.py:4"]);

  expect(await shell("cat /dev/zero > filler")).toContain("No space left");
  writeFiles(root, { "b.py": caller("b") });
  await pi.prompt("I have edited a file.");
  await expectOneMessage(/no space left/i, ["a.py:4", "b.py:4"]);
  await shell("rm filler");
  await expectRecovery(["a.py:4", "b.py:4"]);
  expect(await functionsIn(box)).toEqual(["a", "b", "greet"]);
});

test("State that is damaged or from a newer version is worked out again", async () => {
  await using box = sandbox();
  const root = box.repo("app", { ...LIBRARY, "a.py": caller("a") });
  const pi = await startPi(box, root, { env: AUTO_CREATE });
  await callersOf(pi, "greet");
  await expectClean(pi);

  const cutShort = (bytes: Buffer) => bytes.subarray(0, bytes.length / 2);
  // Only the version differs, and a baseline that is taken at its word says that the database holds these very files.
  const newer = (bytes: Buffer, file: string) => {
    if (!file.endsWith(".json")) return bytes;
    const state = JSON.parse(bytes.toString());
    if (file.endsWith("baseline.json")) state.files.push(["newer.py", digest(caller("newer"))]);
    return JSON.stringify({ ...state, version: 999 });
  };
  const callers = ["a.py:4"];
  for (const [name, spoil] of Object.entries({ cutShort, newer })) {
    for (const file of filesUnder(join(box.agentDir, "cgc"))) writeFileSync(file, spoil(readFileSync(file), file));
    writeFiles(root, { [`${name}.py`]: caller(name) });
    callers.push(`${name}.py:4`);
    await pi.send({ type: "new_session" });
    await expectClean(pi, { verdict: "drift" });
    expect(await callersOf(pi, "greet")).toEqual(callers);
    await pi.settled();
  }
  expect(await functionsIn(box)).toEqual(["a", "cutShort", "greet", "newer"]);
  expect(warningsOf(pi)).toEqual([]);
});

test("State of a workspace that has gone is pruned, and its inbox stays", async () => {
  await using box = sandbox();
  fakeCgc(box, { stats: replay("kuzudb/unindexed") });
  const state = join(box.agentDir, "cgc");
  const [gone, kept, third] = ["gone", "kept", "third"].map((name) => box.repo(name, { "mcp.json": "{}" }));
  const pi = await startPi(box, gone);
  await pi.callTool("post_to_inbox", { title: "Keep this", blocks: [] });
  await pi.settled();
  await pi.enter(box, kept);
  await pi.settled();

  const aged = (path: string, days: number): string => {
    const folder = box.folder(`agent/cgc/${path}`, { "workspace.json": "{" });
    const then = new Date(Date.now() - days * 86_400_000);
    utimesSync(folder, then, then);
    return folder;
  };
  const stateOf = (root: string) => [workspaceFolder(state, root), substituteFolder(state, root)];
  const doomed = [...stateOf(gone), aged("workspaces/unknown-old", 31), aged("venvs/abandoned", 2)];
  const spared = [...stateOf(kept), ...filesUnder(join(state, "inbox"))];
  spared.push(aged("workspaces/unknown-new", 29), aged("venvs/under-way", 0), aged("venvs/in-use", 90));
  symlinkSync(join(state, "venvs/in-use"), join(state, "venv"));
  expect([...doomed, ...spared].filter((path) => !existsSync(path))).toEqual([]);

  rmSync(gone, { recursive: true });
  await pi.enter(box, third);
  await until("the pruning", () => !doomed.some(existsSync));
  await pi.stop();
  expect(spared.filter((path) => !existsSync(path))).toEqual([]);
});

test("Status shows what our state takes on disk", async () => {
  await using box = sandbox();
  const small = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`small/${index}`, "x"]));
  const elsewhere = box.folder("other disk", { ...small, large: "x".repeat(3_000_000) });
  symlinkSync(elsewhere, join(box.agentDir, "cgc"));
  symlinkSync(".", join(elsewhere, "loop"));
  const pi = await startPi(box, box.folder("app"), { env: { CGC_LIFECYCLE_ENABLED: "0" } });
  const [status = ""] = (await pi.prompt("/cgc status")).notices;
  const kilobytes = Number.parseInt(execFileSync("du", ["-sk", elsewhere], { encoding: "utf8" }), 10);
  expect(status).toContain(`${(kilobytes / 1024).toFixed(1)} MB on disk`);
});
