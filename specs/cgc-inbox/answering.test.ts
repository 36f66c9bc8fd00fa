import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { printPi } from "../support/pi.ts";
import { until } from "../support/sandbox.ts";
import { Desk, sharedDesk, shop, withoutCgc } from "./support.ts";

const desk = sharedDesk();
const choice = { type: "choice", options: ["Keep it", "1", "Drop it"] };
const status = (text) => until(`the status ${text}`, () => desk.pi.statuses("cgc-inbox").at(-1) === text);

/** Starts a run that lasts until `finish` is called. */
async function holdRun({ pi }, repo) {
  const from = pi.events.length;
  pi.model.callTool("bash", { command: "until [ -e finish ]; do sleep 0.1; done" });
  await pi.send({ type: "prompt", message: "work" });
  await pi.waitFor("the tool", ({ type }) => type === "tool_execution_start", from);
  return { from, finish: () => writeFileSync(join(repo, "finish"), "") };
}

test("A question from print mode is answered in a later session", async () => {
  const { repo, sha, code } = shop(desk.box);
  const post = { title: "Overnight", blocks: [{ type: "markdown", text: "Is it needed?" }, code()], response: choice };
  const script = (model) => model.callTool("post_to_inbox", post);
  await printPi(desk.box, repo, "work", { ...withoutCgc(desk.box, { CGC_LIFECYCLE_ENABLED: "true" }), script });
  await desk.enter(repo);
  await status("inbox: 1 open");
  const [, id] = /^(\w+) {2}Overnight/m.exec(await desk.inbox("list"));
  await desk.answer(id, "drop IT");
  expect(desk.heard).toEqual([
    [
      `The user answered inbox item ${id}: Overnight`,
      "> Is it needed?",
      `> a.ts:10-12 at ${sha} in acme/shop`,
      "Options:\n1. Keep it\n2. 1\n3. Drop it",
      "Answer: Drop it",
    ].join("\n\n"),
  ]);
  await status(undefined);
});

test("An answer reaches the agent exactly once", async () => {
  await desk.shop();
  const id = await desk.post({ response: { type: "text" } });
  await desk.answer(id, "first\nof two lines");
  expect(await desk.inbox(`answer ${id} second`)).toContain("already closed. Answered: first");
  await desk.pi.reload();
  await desk.inbox("list");
  await desk.pi.prompt("more");
  expect(desk.heard).toEqual([expect.stringMatching(/Answer: first\nof two lines$/)]);
});

test("An answer follows the run under way", async () => {
  const { repo } = await desk.shop();
  const id = await desk.post({ response: { type: "done" } });
  const { from, finish } = await holdRun(desk, repo);
  expect(await desk.inbox(`answer ${id}`)).toContain("when this run ends");
  finish();
  await desk.settled(from);
  expect(
    desk.pi.model.requests
      .at(-1)
      .messages.slice(-3)
      .map(({ role }) => role),
  ).toEqual(["tool", "assistant", "user"]);
  expect(desk.heard).toEqual([expect.stringMatching(/Answer: done$/)]);
});

test("An answer outlives an interrupted run", async () => {
  const { repo } = await desk.shop();
  for (const interruption of ["abort", "new_session"]) {
    const id = await desk.post({});
    await holdRun(desk, repo);
    await desk.inbox(`answer ${id} yes`);
    await desk.pi.send({ type: interruption });
    for (const prompt of ["next", "and next"]) {
      await desk.pi.prompt(prompt);
      expect(desk.heard).toEqual([expect.stringContaining(id)]);
    }
  }
});

test("An answer waits for its own session for as long as that lives", async () => {
  const { repo } = shop(desk.box);
  const busy = await new Desk(desk.box).start(repo);
  const id = await busy.post({});
  await holdRun(busy, repo);
  await busy.inbox(`answer ${id} yes`);
  const heardInNewSession = async () => {
    await desk.enter(repo);
    await desk.pi.prompt("something else");
    return desk.heard;
  };
  expect(await heardInNewSession()).toEqual([]);
  await busy.pi.stop();
  expect(await heardInNewSession()).toEqual([expect.stringContaining(id)]);
});

test("An answer in print mode runs its turn", async () => {
  const { repo } = await desk.shop();
  const id = await desk.post({ response: choice });
  const script = (model) => model.say("Dropping it.");
  const { stdout, stderr } = await printPi(desk.box, repo, `/inbox answer ${id} 3`, {
    ...withoutCgc(desk.box),
    script,
  });
  expect([stdout, stderr]).toEqual(["Dropping it.\n", `Answered ${id}.\n`]);
  expect(await desk.inbox(`show ${id}`)).toContain("Answered: Drop it");
});

test("A mistyped answer leaves the item open", async () => {
  await desk.shop();
  const id = await desk.post({ response: choice });
  expect(await desk.inbox(`answer ${id} maybe`)).toContain("1. Keep it");
  expect(await desk.inbox(`answer ${id}`)).toContain("1. Keep it");
  expect(await desk.inbox("answer ../x 1")).toContain("There is no item ../x");
  expect(await desk.inbox("reply")).toContain("Use /inbox");
  await desk.answer(id, "1");
  expect(desk.heard).toEqual([expect.stringMatching(/Answer: 1$/)]);
});

test("The model cannot answer an item", async () => {
  await desk.shop();
  const answer = { version: 1, answeredAt: new Date().toISOString(), text: "yes" };
  const id = await desk.post({ response: { type: "text" }, answer });
  desk.pi.model.say(`/inbox answer ${id} yes`);
  await desk.pi.prompt("answer it yourself");
  expect(await desk.inbox("list")).toStartWith(`1 open item:\n${id}`);
  const tools = desk.pi.model.requests.at(-1).tools.map(({ name }) => name);
  expect(tools.filter((name) => name.includes("inbox"))).toEqual(["post_to_inbox"]);
});

test("A dismissed item tells the agent nothing", async () => {
  await desk.shop();
  const id = await desk.post({});
  expect(await desk.inbox(`dismiss ${id.slice(0, 4).toUpperCase()}`)).toBe(`Dismissed ${id}.`);
  await desk.pi.reload();
  expect(await desk.inbox("list")).toBe("No open items in the inbox.");
  await desk.pi.prompt("more");
  expect(desk.heard).toEqual([]);
});

test("Over RPC the inbox uses dialogs", async () => {
  const { pi } = desk;
  await desk.shop();
  const replies = [
    [choice, ["3. Drop it"]],
    [{ type: "text" }, ["Reply", "In words"]],
    [{ type: "done" }, ["Done"]],
  ];
  for (const [response, steps] of replies) {
    const id = await desk.post({ response });
    const from = pi.events.length;
    const closed = pi.prompt("/inbox");
    const list = await pi.nextDialog();
    expect(list.options).toEqual([expect.stringContaining(id)]);
    pi.answer(list, list.options[0]);
    for (const step of steps) pi.answer(await pi.nextDialog(), step);
    await closed;
    await desk.settled(from);
  }
  expect(desk.heard.map((text) => text.split("Answer: ")[1])).toEqual(["Drop it", "In words", "done"]);
});

test("Two sessions at once lose nothing", async () => {
  const { repo } = await desk.shop();
  const rival = await new Desk(desk.box).start(repo);
  const both = [desk, rival];
  const ids = (await Promise.all(both.map((each) => each.attempt(...Array(8).fill({}))))).flat().map(({ id }) => id);
  await status("inbox: 16 open");
  for (const id of ids) await Promise.all(both.map((each, index) => each.inbox(`answer ${id} from ${index}`)));
  const delivered = () => both.flatMap((each) => each.heard.join("\n").match(/(?<=inbox item )\w+/g) ?? []);
  await until("every answer", () => delivered().length >= ids.length);
  expect(delivered().sort()).toEqual(ids.sort());
  const refused = both
    .flatMap(({ pi }) => pi.notices)
    .filter((text) => text.includes("already closed. Answered: from"));
  expect(refused).toHaveLength(ids.length);
  await rival.pi.stop();
});

test("A damaged or newer item hides no other and is left alone", async () => {
  await desk.shop();
  const [damaged, newer, sound] = (await desk.attempt({}, {}, {})).map(({ id }) => id);
  const contents = { [damaged]: '{"version": 1, "tit', [newer]: '{"version": 2}' };
  for (const [id, content] of Object.entries(contents)) writeFileSync(desk.fileOf(id), content);
  const list = await desk.inbox("list");
  expect(list).toStartWith(`1 open item:\n${sound}`);
  expect(list).toContain(`${desk.fileOf(damaged)} is damaged`);
  expect(list).toContain(`${desk.fileOf(newer)} has version 2. Open this in a newer pi-cgc.`);
  await status("inbox: 1 open, 2 unreadable");
  for (const [id, content] of Object.entries(contents)) {
    expect(await desk.inbox(`answer ${id} yes`)).toStartWith(desk.fileOf(id));
    expect(readFileSync(desk.fileOf(id), "utf8")).toBe(content);
  }
});
