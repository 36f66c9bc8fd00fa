/** `/cgc` in this process, with subcommands that only record their arguments. */
import { expect, test } from "bun:test";
import { registerCommand } from "../../extensions/command.ts";
import { readCommand } from "../../extensions/graph/commands.ts";
import { sync } from "../../extensions/lifecycle/commands.ts";
import { nextStepFor } from "../../extensions/lifecycle/report.ts";

/** The notices that the line brings, and the subcommand that it runs. */
async function outcomeOf(line: string): Promise<string> {
  const events: string[] = [];
  const note = (text: string) => void events.push(text);
  const table = {
    index: { description: "Index it", run: (args) => note(`ran index ${args}`.trim()) },
    path: { description: "Find a way", usage: "<from> <to>", run: (args) => note(`ran path ${args}`) },
  };
  const session = { ui: { notify: note, notifyRows: note } };
  const commands = new Map();
  const pi = { registerCommand: (name, command) => commands.set(name, command) };
  const sessionOf = () => session;
  registerCommand(pi, sessionOf, sessionOf, table);
  await commands.get("cgc").handler(line, { mode: "rpc" });
  return events.join("\n");
}

const OVERVIEW = "Add --help to a command to see its options.\n  /cgc index  Index it\n  /cgc path   Find a way";

test.each([
  ["help", OVERVIEW],
  ["--help", OVERVIEW],
  ["path --help", "Usage: /cgc path <from> <to>\nFind a way."],
  ["help path", "Usage: /cgc path <from> <to>\nFind a way."],
  ["index -h", "Usage: /cgc index\nIndex it."],
  ["indx", "Use one of index, path, help. There is no /cgc indx."],
  ["index ../other", "Use /cgc index by itself. It takes no ../other."],
  ["index --force", "Use /cgc index by itself. It takes no --force."],
  ["index .", "ran index ."],
  ["PATH a B", "ran path a B"],
])("/cgc %s", async (line, outcome) => {
  expect(await outcomeOf(line)).toBe(outcome);
});

test("an unknown flag leads with the usage, and a wrong value with what it must be", () => {
  expect(readCommand("path", "a --depth")).toBe("Usage: /cgc path <from> <to>\nUnknown option '--depth'.");
  expect(readCommand("impact", "--depth many")).toMatch(/^--depth must be integer\.\nUsage: \/cgc impact /);
});

test("the status leads with a command only where the user has something to do", () => {
  const stepFor = (verdict, rest = {}) => nextStepFor({ verdict, ...rest }, "cgc");
  expect(stepFor({ state: "unindexed" })).toStartWith("Run /cgc index");
  expect(stepFor({ state: "corrupt", cause: "inconclusive" })).toBe("Run /cgc doctor.");
  expect(stepFor({ state: "unindexed" }, { activity: { working: "indexing" } })).toBeUndefined();
  expect(stepFor({ state: "drift" }, { syncAtMs: 1 })).toBeUndefined();
  expect(stepFor({ state: "clean" })).toBeUndefined();
});

test("a command that waits behind a setup says so", async () => {
  const notices: string[] = [];
  const session = { ui: { hasUI: true, notify: (text) => notices.push(text) }, background() {} };
  const status = { activity: { working: "installing", sinceMs: Date.now() } };
  await sync(session, { status, trigger() {}, jobs: { idle: () => new Promise(() => {}) } });
  expect(notices).toEqual([expect.stringMatching(/^\/cgc sync runs next\. cgc is installing/)]);
});

test("a sync that finds the database still busy says so", async () => {
  const notices: string[] = [];
  const session = { ui: { hasUI: false, notify: (text) => notices.push(text) } };
  await sync(session, { status: { verdict: { state: "busy" } }, trigger() {}, jobs: { idle: async () => {} } });
  expect(notices).toEqual(["Stop the other cgc process, or wait for it. It still holds the database."]);
});
