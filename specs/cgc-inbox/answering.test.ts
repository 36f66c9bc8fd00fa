import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { printPi } from "../support/pi.ts";
import { isAlive } from "../support/processes.ts";
import { git, until } from "../support/sandbox.ts";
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
  await desk.enter(repo);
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
  expect(await desk.inbox(`answer ${id} 7`)).toContain("1. Keep it");
  expect(await desk.inbox(`answer ${id}`)).toContain("1. Keep it");
  expect(await desk.inbox("answer ../x 1")).toContain("There is no item ../x");
  expect(await desk.inbox("reply")).toContain("Use /inbox");
  await desk.answer(id, "1");
  expect(desk.heard).toEqual([expect.stringMatching(/Answer: 1$/)]);
});

test("A choice also takes free text", async () => {
  await desk.shop();
  await desk.answer(await desk.post({ response: choice }), "2 of them, at most");
  expect(desk.heard).toEqual([expect.stringMatching(/Answer: 2 of them, at most$/)]);
});

function secondWorktree(repo) {
  git(repo, "worktree", "add", "-q", "-b", "feature", `${repo}-feature`);
  return `${repo}-feature`;
}

test("The answer goes to the agent that asked", async () => {
  const { repo } = await desk.shop();
  const worktree = secondWorktree(repo);
  const asker = await new Desk(desk.box).start(worktree);
  writeFileSync(join(worktree, "a.ts"), "only here\n");
  const requests = desk.pi.model.requests.length;
  for (const answeredIn of [repo, worktree]) {
    const id = await asker.post({ blocks: [{ type: "code", path: "a.ts", startLine: 1, endLine: 1 }] });
    const from = asker.pi.events.length;
    await desk.enter(answeredIn);
    const shown = await desk.inbox(`show ${id}`);
    expect(shown).toContain(`From ${worktree} on feature, session `);
    expect(shown).toContain("> 1 | only here\nThese lines are the same");
    expect((await desk.attempt({ withdraw: id }))[0].text).toContain("posted by another session");
    expect(await desk.inbox(`answer ${id} Delete it`)).toContain("It goes to the agent that asked");
    await asker.settled(from);
    expect(asker.heard.at(-1)).toMatch(new RegExp(`${id}.*Answer: Delete it$`, "s"));
  }
  // Two requests for each attempt to withdraw, and none for an answer.
  expect(desk.pi.model.requests).toHaveLength(requests + 4);

  const id = await asker.post({});
  process.kill(asker.pi.pid, "SIGKILL");
  await until("the asker's end", () => !isAlive(asker.pi.pid));
  await desk.answer(id, "after a crash");
});

test("An answer whose asker has gone waits for its worktree, or is sent here", async () => {
  const { repo } = shop(desk.box);
  const worktree = secondWorktree(repo);
  await desk.enter(worktree);
  const [waits, sent] = (await desk.attempt({}, {})).map(({ id }) => id);
  await desk.enter(repo);
  expect(await desk.inbox(`send ${sent}`)).toContain("no answer to send");
  for (const id of [waits, sent]) expect(await desk.inbox(`answer ${id} yes`)).toContain(`/inbox send ${id}`);
  await desk.pi.prompt("something else");
  expect(desk.heard).toEqual([]);
  expect(await desk.inbox("list")).toContain(waits);

  const from = desk.pi.events.length;
  await desk.inbox(`send ${sent}`);
  await desk.settled(from);
  expect(desk.heard).toEqual([expect.stringContaining(sent)]);
  expect(await desk.inbox(`send ${sent}`)).toContain("already has the answer");
  await desk.enter(worktree);
  await desk.pi.prompt("hello");
  expect(desk.heard).toEqual([expect.stringContaining(waits)]);
});

test("a resumed session is the asker again", async () => {
  const { repo } = await desk.shop();
  const [early, late] = (await desk.attempt({}, {})).map(({ id }) => id);
  const { sessionFile } = await desk.pi.send({ type: "get_state" });
  await desk.pi.send({ type: "new_session" });
  const other = await new Desk(desk.box).start(secondWorktree(repo));
  expect(await other.inbox(`answer ${early} yes`)).toContain("has closed");
  await desk.pi.send({ type: "switch_session", sessionPath: sessionFile });
  await desk.pi.prompt("back again");
  expect(desk.heard).toEqual([expect.stringContaining(early)]);
  const from = desk.pi.events.length;
  expect(await other.inbox(`answer ${late} yes`)).toContain("goes to the agent that asked");
  await desk.settled(from);
  expect(desk.heard.at(-1)).toContain(late);
  await other.pi.stop();
});

test("A fork gets the answers to the questions that it inherited", async () => {
  const { repo } = await desk.shop();
  const id = await desk.post({});
  await desk.pi.prompt("a wrong turn");
  const { messages } = await desk.pi.send({ type: "get_fork_messages" });
  await desk.pi.send({ type: "fork", entryId: messages.at(-1).entryId });
  await desk.pi.prompt("a better turn");
  const other = await new Desk(desk.box).start(repo);
  const from = desk.pi.events.length;
  expect(await other.inbox(`answer ${id} yes`)).toContain("goes to the agent that asked");
  await desk.settled(from);
  expect([desk.heard, other.pi.model.requests]).toEqual([[expect.stringContaining(id)], []]);
  await other.pi.stop();
});

test("A conversation that is continued in print mode gets its answers", async () => {
  const { repo } = await desk.shop();
  const worktree = secondWorktree(repo);
  const script = (model) => model.callTool("post_to_inbox", { title: "Overnight", blocks: [] });
  await printPi(desk.box, worktree, "work", { ...withoutCgc(desk.box), script });
  const [, id] = /^(\w+) {2}Overnight/m.exec(await desk.inbox("list"));
  expect(await desk.inbox(`answer ${id} yes`)).toStartWith(`Continue in Pi in ${worktree} `);
  const { model } = await printPi(desk.box, worktree, "go on", { ...withoutCgc(desk.box), args: ["--continue"] });
  expect(JSON.stringify(model.requests[0].messages)).toContain(`The user answered inbox item ${id}`);
});

test("The agent withdraws a post", async () => {
  await desk.shop();
  const [id, answered] = (await desk.attempt({}, {})).map((result) => result.id);
  await desk.answer(answered, "too late");
  const calls = [id, answered, "../x"].map((withdraw) => ({ title: undefined, blocks: undefined, withdraw }));
  expect((await desk.attempt(...calls)).map(({ text }) => text)).toEqual([
    `Withdrew inbox item ${id}.`,
    `Item ${answered} is already closed. Answered: too late`,
    "There is no inbox item ../x.",
  ]);
  expect(await desk.inbox(`answer ${id} yes`)).toContain("already closed. Withdrawn by the agent");
  await status(undefined);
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
    [choice, ["Reply in your own words", "Neither"]],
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
  expect(desk.heard.map((text) => text.split("Answer: ")[1])).toEqual(["Drop it", "Neither", "In words", "done"]);
});

test("Two sessions at once lose nothing", async () => {
  const { repo } = await desk.shop();
  const second = await new Desk(desk.box).start(repo);
  const both = [desk, second];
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
  await second.pi.stop();
});

test("A damaged or newer item hides no other and is left alone", async () => {
  await desk.shop();
  const [damaged, newer, sound] = (await desk.attempt({}, {}, {})).map(({ id }) => id);
  const contents = { [damaged]: '{"version": 1, "tit', [newer]: '{"version": 3}' };
  for (const [id, content] of Object.entries(contents)) writeFileSync(desk.fileOf(id), content);
  const list = await desk.inbox("list");
  expect(list).toStartWith(`1 open item:\n${sound}`);
  expect(list).toContain(`Repair or delete this file: ${desk.fileOf(damaged)} is damaged`);
  expect(list).toContain(`Update pi-cgc: ${desk.fileOf(newer)} has version 3`);
  await status("inbox: 1 open, 2 unreadable");
  for (const [id, content] of Object.entries(contents)) {
    expect(await desk.inbox(`answer ${id} yes`)).toContain(desk.fileOf(id));
    expect(readFileSync(desk.fileOf(id), "utf8")).toBe(content);
  }
});
