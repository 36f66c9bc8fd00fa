/** The files in an inbox's folder, as an editor or a crash may leave them. No Pi runs here. */
import { expect, test } from "bun:test";
import { globSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Drafts } from "../../extensions/inbox/drafts.ts";
import { listText } from "../../extensions/inbox/plain-text.ts";
import { post } from "../../extensions/inbox/post.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";
import { inboxInProcess } from "./support.ts";

async function posted(box) {
  const repo = box.repo("shop");
  const { inbox } = await inboxInProcess(box, repo);
  const { id } = await post(inbox, { title: "Why?", blocks: [] });
  return { repo, inbox, id, folder: inbox.store.folder };
}

function saveAsOnWindows(file) {
  writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
}

test("An answer that cannot be read is reported", async () => {
  await using box = new Sandbox();
  const { inbox, id, folder } = await posted(box);
  writeFiles(folder, { [`${id}.answer`]: "{" });
  expect(listText(inbox.store)).toContain(`${id}.answer is damaged`);
});

test("the owner and session files are read with a BOM and CRLF", async () => {
  await using box = new Sandbox();
  const { repo, id, folder } = await posted(box);
  for (const name of ["owner", ...globSync("*.session", { cwd: folder })]) saveAsOnWindows(join(folder, name));
  renameSync(repo, `${repo}-moved`);
  const { inbox } = await inboxInProcess(box, `${repo}-moved`);
  expect(await inbox.router.recipientOf(inbox.store.get(id))).toEqual({ kind: "other-session" });
});

test("a draft keeps the last of many quick edits, and one from a newer pi-cgc is reported", async () => {
  await using box = new Sandbox();
  const drafts = new Drafts(box.root);
  await Promise.all(["a", "ab", "", "two\n  lines"].map((text) => drafts.save("1", text)));
  expect(new Drafts(box.root).read("1")).toBe("two\n  lines");
  writeFiles(box.root, { "drafts/1.draft": '{"version": 3}' });
  expect(() => drafts.read("1")).toThrow(/^Update pi-cgc: .*1.draft has version 3/);
});
