/** Repositories and worktrees that move or go, with real git and no Pi. */
import { expect, test } from "bun:test";
import { cpSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { itemText, listText } from "../../extensions/inbox/plain-text.ts";
import { post } from "../../extensions/inbox/post.ts";
import { git, Sandbox, writeFiles } from "../support/sandbox.ts";
import { inboxInProcess, redate, shop } from "./support.ts";

const RELEASED = join(import.meta.dirname, "goldens/released");
const inboxAt = async (box, cwd) => (await inboxInProcess(box, cwd)).inbox;
const openTitles = async (box, cwd) => (await inboxAt(box, cwd)).store.pending().open.map(({ title }) => title);

function setCreationYear(repo, year) {
  const time = new Date(`${year}-01-01`);
  utimesSync(join(repo, ".git/description"), time, time);
}

/** A repository whose inbox has only what the first release wrote, in 2026. */
async function releasedShop(box) {
  const { repo } = shop(box);
  redate(repo);
  setCreationYear(repo, 2020);
  cpSync(RELEASED, (await inboxAt(box, repo)).store.folder, { recursive: true });
  return repo;
}

function cloneOf(repo, path, year) {
  git(repo, "clone", "-q", ".", path);
  git(path, "remote", "set-url", "origin", "https://github.com/acme/shop.git");
  setCreationYear(path, year);
  return path;
}

test("A repository that moved before this version opened it finds its items", async () => {
  await using box = new Sandbox();
  const moved = join(box.folder("elsewhere"), "renamed");
  renameSync(await releasedShop(box), moved);
  expect(await openTitles(box, moved)).toEqual(["Open"]);
  expect((await inboxAt(box, moved)).store.ids("all")).toHaveLength(4);
});

test("Another clone does not take items of wire version 1", async () => {
  await using box = new Sandbox();
  const repo = await releasedShop(box);
  expect(await openTitles(box, cloneOf(repo, join(box.root, "neighbour"), 2020))).toEqual([]);
  expect(await openTitles(box, cloneOf(repo, join(box.root, "new/clone"), 2100))).toEqual([]);

  const fork = cloneOf(repo, join(box.root, "forks/shop"), 2020);
  git(fork, "remote", "set-url", "origin", "https://github.com/me/shop.git");
  expect(await openTitles(box, fork)).toEqual([]);

  writeFiles(box.agentDir, { "sessions/shop/1.jsonl": `${JSON.stringify({ type: "session", cwd: repo })}\n{}\n` });
  expect(await openTitles(box, cloneOf(repo, join(box.root, "far/away"), 2020))).toEqual([]);
  expect(await openTitles(box, repo)).toEqual(["Open"]);
});

/** An item about a line that only a linked worktree has, from a session that has closed. */
async function postedInWorktree(box) {
  const { repo } = shop(box);
  const worktree = join(box.root, "feature");
  git(repo, "worktree", "add", "-q", worktree);
  writeFiles(worktree, { "a.ts": "only here\n" });
  const asker = await inboxAt(box, worktree);
  const { id } = await post(asker, {
    title: "Why?",
    blocks: [{ type: "code", path: "a.ts", startLine: 1, endLine: 1 }],
  });
  asker.router.stopListening();
  return { repo, worktree, item: asker.store.get(id) };
}

test("A card follows its worktree when that moves", async () => {
  await using box = new Sandbox();
  const { repo, worktree, item } = await postedInWorktree(box);
  git(repo, "worktree", "move", worktree, `${worktree}-moved`);
  const inbox = await inboxAt(box, repo);
  expect((await itemText(await inbox.repository(item), item)).text).toContain("These lines are the same");
  expect(await inbox.answer(item, "yes")).toStartWith(`Continue in Pi in ${worktree}-moved `);
});

test("a new worktree that reuses a removed one's name does not get its answers", async () => {
  await using box = new Sandbox();
  const { repo, worktree, item } = await postedInWorktree(box);
  git(repo, "worktree", "remove", "--force", worktree);
  const namesake = join(box.root, "other-task/feature");
  git(repo, "worktree", "add", "-q", "-b", "other-task", namesake);
  // File times come from a coarser clock than an item's, so the two must be clearly apart.
  const later = new Date(Date.parse(item.postedAt) + 1000);
  utimesSync(join(repo, ".git/worktrees/feature/commondir"), later, later);
  const { inbox, messages } = await inboxInProcess(box, namesake);
  expect(await inbox.answer(item, "Delete it")).toStartWith("Run /inbox send");
  await inbox.router.collectUnclaimedAnswers();
  expect([messages, inbox.router.outbox.take()]).toEqual([[], undefined]);
});

test("An answer for a removed worktree says that no agent will get it", async () => {
  await using box = new Sandbox();
  const { repo, worktree, item } = await postedInWorktree(box);
  rmSync(worktree, { recursive: true });
  const { inbox, messages } = await inboxInProcess(box, repo);
  expect(await inbox.answer(item, "yes")).toMatch(new RegExp(`^Run /inbox send ${item.id} .* is gone`));
  expect([messages, listText(inbox.store)]).toEqual([[], expect.stringContaining(item.id)]);
  inbox.sendHere(item.id);
  expect(messages).toHaveLength(1);
});
