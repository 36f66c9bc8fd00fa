/** Whatever is wrong with cgc or with the configuration, Pi works, and the user is told once. */
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { fakeCgc, replay } from "../support/cgc.ts";
import { printPi, startPi } from "../support/pi.ts";
import { NODE, Sandbox, writeFiles } from "../support/sandbox.ts";
import { startTerminal } from "../support/terminal.ts";
import { terminalTest } from "../support/terminal-test.ts";
import { AUTO_CREATE, command, open, PROBE, SHOP, visit } from "./support.ts";

const unindexed = { stats: replay("kuzudb/unindexed") };

test("cgc binary is missing", async () => {
  await using box = new Sandbox();
  box.env.PATH = `${dirname(NODE)}:/usr/bin:/bin`;
  const repo = box.repo("shop", SHOP);
  const { pi, status } = await open(box, repo, AUTO_CREATE);
  expect(status).toMatchObject({ verdict: "unavailable", cause: "cgc was not found on PATH" });
  expect((await pi.callTool("bash", { command: "echo hi" })).text).toBe("hi\n");
  await pi.reload();
  await pi.settled();
  expect([pi.notices, pi.errors]).toEqual([[expect.stringMatching(/^Run \/cgc setup.*tools work now\.$/)], []]);

  // A new cause is news.
  fakeCgc(box, { stats: replay("neo4j/server-down") });
  expect((await visit(box, repo)).pi.notices).toEqual([expect.stringContaining("Start the database server")]);
});

test("Gate errors are contained", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: replay("kuzudb/healthy") });
  const repo = box.repo("shop", { ...SHOP, ".cgcignore": Buffer.from("\uFEFFbuild/", "utf16le") });
  const probes = () => cgc.take().filter((args) => args === "stats .").length;
  const { pi, status } = await open(box, repo);
  expect(status).toMatchObject({ verdict: null, error: { code: "EVALUATION_FAILED" } });
  expect([probes(), pi.notices]).toEqual([2, [expect.stringContaining(".cgcignore cannot be read as UTF-8")]]);
  expect((await pi.callTool("bash", { command: "echo hi" })).text).toBe("hi\n");
  await command(pi, "/cgc sync");
  expect([probes(), pi.errors]).toEqual([1, []]);

  writeFiles(repo, { ".cgcignore": "build/" });
  expect(await command(pi, "/cgc sync")).toMatchObject({ state: "clean", error: null });
});

test("A home folder or a very large one is not indexed unasked", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, unindexed);
  box.configure({ lifecycle: { autoCreate: true, maxFiles: 1 } });
  const cases = [
    [box.home, "your home folder"],
    ["/", "a filesystem root"],
    [box.repo("shop", SHOP), "more than 1 files"],
  ];
  for (const [folder, reason] of cases) {
    const { pi, status } = await visit(box, folder);
    expect([status.state, pi.notices, cgc.take()]).toEqual(["unindexed", [expect.stringContaining(reason)], PROBE]);
  }
});

test("A bad setting is named and the rest applies", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, unindexed);
  const config = '{"lifecycle": {"enabled": false, "autoCraete": true}, "cgc": {"executable": "/bin/false"}}';
  const repo = box.repo("shop", { ".pi/cgc.json": config });
  const { pi, status } = await visit(box, repo);
  expect(pi.notices).toEqual([
    expect.stringMatching(/cgc\.json: lifecycle\.autoCraete: unknown key.*\n.*cgc\.executable: only/),
  ]);
  expect([status.verdict, pi.statuses("cgc"), cgc.take()]).toEqual([null, [], []]);
});

test("An untrusted project's configuration is ignored", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, unindexed);
  box.configure({ cgc: { context: "work" } });
  const repo = box.repo("shop", { ".pi/cgc.json": '{"lifecycle": {"autoCreate": true}}' });
  const { status } = await visit(box, repo, { args: ["--no-approve"] });
  expect([status.state, cgc.take()]).toEqual(["unindexed", ["--version", "stats . --context work"]]);
});

test("Without a UI, notices go to stderr and nothing is rebuilt", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: replay("kuzudb/truncated") });
  const repo = box.repo("shop", SHOP);
  const { stderr } = await printPi(box, repo, "/cgc rebuild", { args: ["/cgc sync"] });
  expect(stderr).toMatch(/database is damaged[\s\S]*needs a confirmation/);
  expect(cgc.take().filter((args) => args.startsWith("index"))).toEqual([]);
});

test("An answer to a replaced session's dialog changes nothing", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: "echo 'An error occurred: the WAL file is corrupted'" });
  const pi = await startPi(box, box.repo("shop", SHOP));
  const old = await pi.nextDialog();
  await pi.send({ type: "new_session" });
  await pi.nextDialog();
  pi.answer(old, "Rebuild");
  expect([(await pi.settled()).state, cgc.take().filter((args) => args.startsWith("index"))]).toEqual(["corrupt", []]);
});

terminalTest("In the terminal, a stray Enter does not confirm a rebuild", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: replay("kuzudb/truncated") });
  const terminal = await startTerminal(box, box.repo("shop", SHOP));
  await terminal.waitFor(/→ Not now/);
  await terminal.submit("hello");
  await terminal.waitFor(/^(?![\s\S]*Not now)[\s\S]*cgc: corrupt/);
  terminal.tmux("send-keys", "-l", "/cgc ");
  await terminal.waitFor(/status[\s\S]*index[\s\S]*sync[\s\S]*rebuild[\s\S]*cancel/);
  expect(cgc.take()).toEqual(PROBE);
});

test("without the bridge, each folder up to the top is asked for the index", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: `if [ -d src ]; then ${replay("kuzudb/healthy")}; else ${unindexed.stats}; fi` });
  const repo = box.repo("mono", { "pkgs/api/src/api.py": "" });
  const { status } = await visit(box, `${repo}/pkgs/api/src`, AUTO_CREATE);
  expect([status.root, cgc.take()]).toEqual([`${repo}/pkgs/api`, [...PROBE, "stats ."]]);
});

test("a rebuild asked for during the check names the folder that the check settles on", async () => {
  await using box = new Sandbox();
  const inSubfolder = `until [ -e ../../go ]; do sleep 0.05; done; ${unindexed.stats}`;
  fakeCgc(box, { stats: `if [ -e .git ]; then ${replay("kuzudb/healthy")}; else ${inSubfolder}; fi` });
  const repo = box.repo("shop", { "sub/a.py": "" });
  const pi = await startPi(box, `${repo}/sub`);
  const asked = pi.prompt("/cgc rebuild");
  await pi.gateStatus();
  writeFiles(box.root, { go: "" });
  const dialog = await pi.nextDialog();
  expect(dialog.title).toStartWith(`Rebuild the cgc index of ${repo}?`);
  pi.answer(dialog, "Not now");
  await asked;
});

test("a session whose baseline is lost, or whose scan fails, does not go on calling the index clean", async () => {
  await using box = new Sandbox();
  const cgc = fakeCgc(box, { stats: replay("kuzudb/healthy") });
  const repo = box.repo("shop", SHOP);
  const { pi } = await open(box, repo);
  writeFiles(repo, { ".cgcignore": Buffer.from("\uFEFFx", "utf16le") });
  expect(await command(pi, "a run ends")).toMatchObject({ state: null, error: { code: "EVALUATION_FAILED" } });
  writeFiles(repo, { ".cgcignore": "" });
  expect(await command(pi, "a run ends")).toMatchObject({ state: "clean", error: null });
  expect(cgc.take()).toEqual(PROBE);

  rmSync(`${box.agentDir}/cgc`, { recursive: true });
  fakeCgc(box, unindexed);
  expect((await command(pi, "a run ends")).state).toBe("unindexed");
});
