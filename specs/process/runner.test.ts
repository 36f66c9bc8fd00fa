import { expect, test } from "bun:test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findExecutable } from "../../extensions/process/platform.ts";
import { createRunner } from "../../extensions/process/runner.ts";
import { isAlive } from "../support/processes.ts";
import { Sandbox, until } from "../support/sandbox.ts";

const sh = (box, script, more = {}) => ({
  command: "sh",
  args: ["-c", script],
  cwd: box.root,
  budgetMs: 60_000,
  ...more,
});
const appears = (box, name) => until(name, () => existsSync(join(box.root, name)));

test("the outcome has the exit code, both streams and the explicit folder", async () => {
  await using box = new Sandbox();
  expect(await createRunner().run(sh(box, "pwd -P; cat >&2; exit 3", { input: "in" }))).toEqual({
    kind: "exited",
    code: 3,
    signal: null,
    stdout: `${box.root}\n`,
    stderr: "in",
    truncated: false,
  });
});

test("arguments reach the child as text", async () => {
  await using box = new Sandbox();
  const outcome = await createRunner().run({ ...sh(box, ""), command: "echo", args: ["$(touch x); `y` *"] });
  expect(outcome.stdout).toBe("$(touch x); `y` *\n");
});

test("the last 256 KiB of a stream are kept, and the outcome says so", async () => {
  await using box = new Sandbox();
  const { stdout, truncated } = await createRunner().run(sh(box, "head -c 3000000 /dev/zero; printf end"));
  expect([stdout.length, stdout.slice(-3), truncated]).toEqual([256 * 1024, "end", true]);
});

test("a program or a folder that is missing is an outcome, not an exception", async () => {
  await using box = new Sandbox();
  const runner = createRunner();
  expect(await runner.run({ ...sh(box, ""), command: "no-such-program" })).toMatchObject({ kind: "unavailable" });
  expect(await runner.run({ ...sh(box, ""), cwd: join(box.root, "gone") })).toMatchObject({ kind: "unavailable" });
});

test("a relative PATH entry cannot supply a program", async () => {
  expect(findExecutable("bun", "node_modules/.bin")).toBeUndefined();
  expect(findExecutable("bun", join(process.cwd(), "node_modules/.bin"))).toEndWith("/bun");
});

test("identical calls in flight share one child, which outlives the abort of one of them", async () => {
  await using box = new Sandbox();
  const runner = createRunner();
  const command = sh(box, "echo $$ >> started; until [ -e go ]; do sleep 0.05; done; echo done");
  const impatient = new AbortController();
  const [first, second] = [runner.run(command, impatient.signal), runner.run(command)];
  impatient.abort();
  expect((await first).kind).toBe("cancelled");
  writeFileSync(join(box.root, "go"), "");
  expect((await second).stdout).toBe("done\n");
  await runner.run(command);
  expect(readFileSync(join(box.root, "started"), "utf8").trim().split("\n")).toHaveLength(2);
});

test("a group that will not stop gets SIGINT, SIGTERM and then SIGKILL", async () => {
  await using box = new Sandbox();
  const script =
    "trap 'echo INT' INT; trap 'echo TERM' TERM; (trap '' INT TERM; exec sleep 600) & echo $!; touch up; while :; do wait; done";
  const child = createRunner().start(sh(box, script));
  await appears(box, "up");
  const { stdout, signal, kind } = await child.stop();
  const [grandchild, ...signals] = stdout.trim().split("\n");
  expect([kind, signals, signal]).toEqual(["cancelled", ["INT", "TERM"], "SIGKILL"]);
  await until("the grandchild to end", () => !isAlive(Number(grandchild)));
});

test("a shutdown during the grace period of a timeout is still a timeout", async () => {
  await using box = new Sandbox();
  const runner = createRunner();
  const outcome = runner.run(sh(box, "trap 'touch interrupted' INT; while :; do sleep 0.05; done", { budgetMs: 1500 }));
  await appears(box, "interrupted");
  await runner.close();
  expect((await outcome).kind).toBe("timeout");
});

test("what a child leaves behind in its group ends with it", async () => {
  await using box = new Sandbox();
  const { stdout, code } = await createRunner().run(sh(box, "sleep 600 & echo $!"));
  expect(code).toBe(0);
  await until("the leftover to end", () => !isAlive(Number(stdout)));
});

test("a closed runner starts nothing", async () => {
  await using box = new Sandbox();
  const runner = createRunner();
  await runner.close();
  expect((await runner.run(sh(box, "touch ran"))).kind).toBe("cancelled");
  expect(existsSync(join(box.root, "ran"))).toBe(false);
});

test("only calls with the same environment share a child", async () => {
  await using box = new Sandbox();
  const runner = createRunner();
  const environments = [
    { A: "1", B: "2" },
    { B: "2", A: "1" },
    { A: "other", B: "2" },
  ];
  const outcomes = await Promise.all(environments.map((env) => runner.run(sh(box, "echo $A $$", { env }))));
  const [first, same, other] = outcomes.map(({ stdout }) => stdout);
  expect([same, other]).toEqual([first, expect.stringMatching(/^other /)]);
});
