import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fakeCgc, replay } from "../support/cgc.ts";
import { EXTENSION, type Pi, printPi, startPi } from "../support/pi.ts";
import { isAlive } from "../support/processes.ts";
import { writeFiles } from "../support/sandbox.ts";
import { AUTO_CREATE, caller, expectClean, LIBRARY, sandbox } from "./support.ts";

const extensions = [EXTENSION, join(import.meta.dirname, "sub-agent.ts")];

/** The results of these calls, made by a sub-session. */
async function inSubSession(pi: Pi, how: "started" | "bare", calls: [string, object][]) {
  pi.model.callTools(calls).say("done");
  const notice = (await pi.prompt(`/sub ${how}`)).notices.find((each) => each.startsWith("sub "));
  return JSON.parse(notice?.slice("sub ".length) ?? JSON.stringify(pi.errors));
}

test("A sub-session does not cancel its parent's work", async () => {
  await using box = sandbox();
  const go = join(box.home, "go");
  const cgc = fakeCgc(box, {
    stats: `if [ -e ~/go ]; then ${replay("kuzudb/healthy")}; else ${replay("kuzudb/unindexed")}; fi`,
    index: `until [ -e ~/go ]; do sleep 0.1; done; ${replay("kuzudb/index")}`,
  });
  const pi = await startPi(box, box.repo("app", LIBRARY), { extensions, env: AUTO_CREATE });
  const { pid } = await cgc.waitForCall("index .");
  for (const how of ["started", "bare"] as const) {
    const results = await inSubSession(pi, how, [["post_to_inbox", { title: how, blocks: [] }]]);
    expect(results).toMatchObject([{ isError: false }]);
    expect([isAlive(pid), (await pi.gateStatus()).working]).toEqual([true, "indexing"]);
  }
  writeFileSync(go, "");
  await expectClean(pi);
  expect(cgc.take().filter((args) => args.startsWith("index"))).toEqual(["index ."]);
});

test("A sub-session writes nothing over its parent's screen", async () => {
  await using box = sandbox();
  box.configure({ misspelt: true });
  const pi = await startPi(box, box.repo("app"), { extensions, env: { CGC_LIFECYCLE_ENABLED: "0" } });
  await inSubSession(pi, "started", [["post_to_inbox", { title: "Keep this?", blocks: [] }]]);
  await pi.stop();
  expect([pi.notices[0], pi.stderr]).toEqual([expect.stringContaining("misspelt"), ""]);
});

test("Tools work with no session_start", async () => {
  await using box = sandbox();
  const root = box.repo("app", LIBRARY);
  const pi = await startPi(box, root, { extensions, env: AUTO_CREATE });
  await expectClean(pi);
  writeFiles(root, { "a.py": caller("welcome") });
  const results = await inSubSession(pi, "bare", [
    ["graph_symbol", { names: ["greet"] }],
    ["graph_query", { cypher: "MATCH (f:Function) RETURN f.name" }],
    ["post_to_inbox", { title: "Keep this?", blocks: [] }],
  ]);
  const mentionsWelcome = { isError: false, content: [{ text: expect.stringContaining("welcome") }] };
  expect(results).toMatchObject([mentionsWelcome, mentionsWelcome, { isError: false }]);
  await expectClean(pi);
});

test("A sub-session that is never shut down does not keep Pi from exiting", async () => {
  await using box = sandbox();
  const { code, stderr } = await printPi(box, box.repo("app", LIBRARY), "/sub bare", {
    extensions,
    env: { CGC_LIFECYCLE_ENABLED: "0" },
    script: (model) => model.callTool("graph_symbol", { names: ["greet"] }).say("done"),
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining("lib.py:1")]);
  expect(Number(/^lingered (\d+)$/m.exec(stderr)?.[1])).toBeLessThan(20_000);
});
