/** The check after a run: its logic in this process, and its place among the events of a real Pi. */
import { expect, spyOn, test } from "bun:test";
import { RunCheck } from "../../extensions/graph/check/run-check.ts";
import { graphSandbox } from "../cgc-graph-tools/shop.ts";
import { CALL, HEAT, ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { printPi, startPi } from "../support/pi.ts";
import { until } from "../support/sandbox.ts";

const KILN = { ...HEAT, "use.py": CALL, "old.py": "from oven import never\n" };
const RENAMED = { "oven.py": "def warm():\n    pass\n" };
const RENAME = { command: "sed -i s/heat/warm/ oven.py && git -c user.name=a -c user.email=a@a.invalid commit -qam a" };
const SUMMARY = "This run left 2 lines broken in 1 file: heat is now warm.";
const LIST = "Broken (2):\n  heat is now warm:\n    use.py:1 | from oven import heat\n    use.py:2 | heat()";

/** In a folder that is no repository. `said` holds all that the user and the model are told. */
function checkIn(box, env = {}, hasUI = false) {
  const { session, service, write } = toolsIn(box, box.folder("kiln", KILN), env);
  const said = [];
  const notify = (text) => said.push(`user: ${text.split("\n")[0]}`);
  session.ui = { hasUI, notify, notifyOnce: (_key, text) => notify(text) };
  const check = new RunCheck(session, service, { tell: () => said.push("tell"), prompt: () => said.push("prompt") });
  const begin = async (files) => {
    check.begin();
    await check.beforeChange("oven.py");
    write(files);
  };
  return { check, service, said, begin };
}

test("A run that leaves something broken gives one notice, and the list with the next prompt", async () => {
  await using box = graphSandbox();
  const pi = await startPi(box, box.repo("kiln", KILN));
  await pi.callTool("bash", RENAME);
  await pi.waitForNotice(/broken/);
  await pi.reload();
  await pi.callTool("bash", { command: "echo '# more' >> oven.py" });
  expect(pi.notices).toEqual([`${SUMMARY} The agent gets the list with your next prompt.`]);
  expect(JSON.stringify(pi.model.requests[2].messages)).toContain(JSON.stringify(LIST).slice(1));

  const edits = [{ oldText: "warm", newText: "heat" }];
  await pi.callTool("write", { path: "new.py", content: CALL.replaceAll("heat", "warm") });
  await pi.callTool("edit", { path: "oven.py", edits });
  const hasNote = ({ text }) => text.includes("Graph: warm is now heat. 2 uses not yet updated:");
  await until(
    "the note",
    async () => pi.toolResults.some(hasNote) || hasNote(await pi.callTool("bash", { command: ":" })),
  );
  await pi.send({ type: "new_session" });
  await pi.prompt("hello");
  expect([JSON.stringify(pi.model.requests.at(-1).messages).includes("Broken"), pi.errors]).toEqual([false, []]);
});

test("A fix is one more turn, also in print mode", async () => {
  await using box = graphSandbox();
  const script = (model) => model.callTool("bash", RENAME).say("renamed").say("left as it is");
  const options = { script, env: { CGC_GRAPH_CHECK: "fix" } };
  const { stdout, stderr, model } = await printPi(box, box.repo("kiln", KILN), "go", options);
  expect(model.requests).toHaveLength(3);
  expect(JSON.stringify(model.requests[2].messages.at(-1))).toContain("use.py:2");
  expect([stdout, stderr]).toEqual([
    "left as it is\n",
    `${SUMMARY} The agent is asked to fix that.\n${SUMMARY}\n${LIST}\n`,
  ]);
});

test("No fix follows Escape or an error", async () => {
  await using box = ownSandbox();
  const { check, said, begin } = checkIn(box, { CGC_GRAPH_CHECK: "fix" });
  await begin(RENAMED);
  await check.end(true);
  await until("the notice", () => said.length > 0);
  await begin(HEAT);
  await check.end(false);
  await begin(RENAMED);
  expect(await check.beforeEnd(false)).toBeUndefined();
  await check.end(false);
  expect(said).toEqual([`user: ${SUMMARY}`, "tell", `user: ${SUMMARY}`, "tell"]);
});

test("A slow check holds up nothing, and is still reported", async () => {
  await using box = ownSandbox();
  const { check, service, said, begin } = checkIn(box, { CGC_GRAPH_CHECK: "fix" }, true);
  const { promise: released, resolve: release } = Promise.withResolvers();
  const readWhole = service.readWhole.bind(service);
  spyOn(service, "readWhole").mockImplementation((answer) => released.then(() => readWhole(answer)));
  await begin(RENAMED);
  await check.end(false);
  expect(said).toEqual([]);
  release();
  await until("the fix", () => said.includes("prompt"));
  check.begin();
  expect(await check.beforeEnd(true)).toBeUndefined();
  await check.end(false);
  await until("the notice", () => said.includes("tell"));
  expect(said.filter((each) => each === "prompt")).toHaveLength(1);
});

test("A run that mends what it broke, or has the check off, is not reported", async () => {
  await using box = ownSandbox();
  const mended = checkIn(box);
  await mended.begin({ ...RENAMED, "use.py": CALL.replaceAll("heat", "warm") });
  await mended.check.end(false);
  const off = checkIn(box, { CGC_GRAPH_CHECK: "off" });
  await off.begin(RENAMED);
  await off.check.end(false);
  expect([mended.said, off.said]).toEqual([[], []]);
});

test("A run that cannot be checked says so", async () => {
  await using box = ownSandbox();
  const { check, said, begin } = checkIn(box, { CGC_LIFECYCLE_MAX_FILES: "2" });
  await begin(RENAMED);
  await check.end(false);
  expect(said).toEqual([expect.stringMatching(/^user: The check after this run is incomplete.*more than 2 files/)]);
  const malformed = checkIn(box);
  await malformed.begin({ "use.py": "def broil(:\n" });
  await malformed.check.end(false);
  expect(malformed.said).toEqual([expect.stringContaining("use.py was left out, as it has a syntax error at line 1")]);
});

test("A run that mends a syntax error is compared with the last sound version", async () => {
  await using box = ownSandbox();
  const { check, said, begin } = checkIn(box);
  for (const files of [{ "oven.py": "def warm(:\n    pass\n" }, RENAMED]) {
    await begin(files);
    await check.end(false);
  }
  expect(said).toEqual([expect.stringContaining("syntax error"), `user: ${SUMMARY}`, "tell"]);
});
