/** What keeps wide questions cheap and safe: indexes that follow edits, released code, and aborts. */
import { afterEach, expect, mock, spyOn, test } from "bun:test";
import { SourceFile } from "../../extensions/code/link/file.ts";
import { MAX_UNPACKED } from "../../extensions/code/link/unpacked.ts";
import { Pace } from "../../extensions/workspace/pace.ts";
import { load } from "./cases.ts";

const heir = (at) => `from base import Base as Parent
class Heir${at}(Parent):
    def run(self):
        super().run()
        Parent().run()
        gone()
`;
const HEIRS = Object.fromEntries([0, 1, 2, 3].map((at) => [`heir${at}.py`, heir(at)]));
const open = load({ family: { "base.py": "class Base:\n    def run(self):\n        a(); b(); c()\n", ...HEIRS } });

afterEach(() => mock.restore());

const method = (graph) => graph.inFile("base.py")[1];
const QUESTIONS = {
  callers: (graph) => graph.callers(method(graph)),
  callees: (graph) => graph.callees(method(graph)),
  overrides: (graph) => graph.overrides(method(graph)),
  subtypes: (graph) => graph.subtypes(graph.named("Base")[0]),
  unresolved: (graph) => graph.unresolved("gone"),
  importers: (graph) => graph.importers("base.py"),
};

async function answersOf(graph) {
  const answers = [];
  for (const ask of Object.values(QUESTIONS)) answers.push(await ask(graph));
  return answers;
}

test.each(Object.keys(QUESTIONS))(
  "%s stops at an abort, wherever that falls, and leaves nothing half done",
  async (name) => {
    const whole = await answersOf(open("family").graph);
    const due = spyOn(Pace.prototype, "due");
    let abortAt = 1;
    for (; ; abortAt++) {
      const { graph } = open("family");
      const controller = new AbortController();
      let steps = 0;
      due.mockImplementation(() => {
        if (++steps === abortAt) controller.abort(new Error("stopped"));
        return true;
      });
      const outcome = await QUESTIONS[name](graph.until(controller.signal)).catch((error) => error);
      if (!controller.signal.aborted) break;
      expect([outcome.message, steps]).toEqual(["stopped", abortAt]);
      expect(await answersOf(graph)).toEqual(whole);
    }
    expect(abortAt).toBeGreaterThan(3);
  },
);

test("a scan too wide to keep releases each file, but not one that others depend on", async () => {
  const { graph } = open("family", Math.ceil(MAX_UNPACKED / 7));
  const pack = spyOn(SourceFile.prototype, "pack");
  expect((await QUESTIONS.callers(graph)).linked).toHaveLength(8);
  expect(pack.mock.contexts.map(({ path }) => path)).toEqual(Object.keys(HEIRS));
});

test("answers do not depend on the order of past edits", async () => {
  const { graph, facts } = open("family");
  const whole = await answersOf(graph);
  graph.delete("heir0.py");
  graph.set("heir1.py", facts.get("base.py"));
  expect((await QUESTIONS.subtypes(graph)).map(({ name }) => name)).toEqual(["Heir2", "Heir3"]);
  expect((await QUESTIONS.callers(graph)).linked).toHaveLength(4);
  for (const path of ["heir1.py", "heir0.py"]) graph.set(path, facts.get(path));
  expect(await answersOf(graph)).toEqual(whole);
});
