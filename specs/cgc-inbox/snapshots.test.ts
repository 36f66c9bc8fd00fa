/** Posts and cards with real git and no Pi. */
import { afterAll, expect, test } from "bun:test";
import { existsSync, globSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { itemText } from "../../extensions/inbox/plain-text.ts";
import { post } from "../../extensions/inbox/post.ts";
import { commit, git, Sandbox, writeFiles } from "../support/sandbox.ts";
import { inboxInProcess, numberedLines, shop } from "./support.ts";

const box = new Sandbox();
afterAll(() => box.close());

async function postLines(cwd, fields = {}) {
  const { inbox } = await inboxInProcess(box, cwd);
  const blocks = [{ type: "code", path: "a.ts", startLine: 1, endLine: 1, ...fields }];
  return (await post(inbox, { title: "Why?", blocks })).id;
}

/** In a new session, so that nothing comes from memory. */
async function show(cwd, id) {
  const { inbox } = await inboxInProcess(box, cwd);
  return (await itemText(await inbox.repository(), inbox.store.get(id))).text;
}

function collectGarbage(repo) {
  git(repo, "reflog", "expire", "--expire=now", "--all");
  git(repo, "gc", "-q", "--prune=now");
}

test("Without a commit the file is pinned as it is now", async () => {
  const { repo, short } = shop(box);
  expect(await show(repo, await postLines(repo))).toContain(`a.ts:1-1 at ${short}\n> 1 | const line1`);
  for (const path of ["a.ts", "new/[名] file.ts"]) {
    writeFiles(repo, { [path]: `\uFEFFfresh é\r\n${numberedLines(9)}` });
    const id = await postLines(repo, { path });
    const card = `${path}:1-1, uncommitted at the time\n> 1 | fresh é\n`;
    expect(await show(repo, id)).toContain(card);
    expect(await show(repo, id)).toContain("are the same");
    writeFiles(repo, { [path]: "above\nfresh é\n" });
    expect(await show(repo, id)).toContain(`moved to ${path}:2-2`);
    rmSync(join(repo, path));
    collectGarbage(repo);
    expect(await show(repo, id)).toContain(card);
  }
});

test("A card outlives a commit that was amended away", async () => {
  const { repo, sha } = shop(box);
  const ids = [await postLines(repo), await postLines(repo, { repo: "acme/shop", sha })];
  writeFiles(repo, { "a.ts": "amended\n" });
  git(repo, "commit", "-qa", "--amend", "-m", "other");
  collectGarbage(repo);
  expect(() => git(repo, "cat-file", "-e", sha)).toThrow();
  for (const id of ids) expect(await show(repo, id)).toMatch(/> 1 \| const line1[\s\S]*have since changed/);
});

test("The user's repository is not written, and none of its programs runs", async () => {
  const { repo, sha } = shop(box, { "a.ts": numberedLines(30), ".gitattributes": "* filter=own diff=own\n" });
  git(repo, "mv", "a.ts", "b.ts");
  writeFiles(repo, { "b.ts": `first\n${numberedLines(30)}` });
  const ran = `${repo}.ran`;
  for (const key of ["filter.own.clean", "diff.own.textconv", "diff.own.command", "diff.external", "core.fsmonitor"]) {
    git(repo, "config", key, `touch ${ran}; cat`);
  }
  const gitFiles = () =>
    globSync(join(repo, ".git/**"))
      .filter((file) => statSync(file).isFile())
      .map((file) => [file, readFileSync(file, "hex")]);
  const before = gitFiles();
  expect(before.length).toBeGreaterThan(5);
  expect(await show(repo, await postLines(repo, { sha }))).toContain("moved to b.ts:2-2");
  expect(await show(repo, await postLines(repo, { path: "b.ts" }))).toContain("> 1 | first");
  expect([gitFiles(), existsSync(ran)]).toEqual([before, false]);
});

test("An ignored or unfit file is refused", async () => {
  const { repo } = shop(box, { "a.ts": "one\n", ".gitignore": ".env\n" });
  writeFiles(repo, { ".env": "KEY=1\n", "logo.png": "\0", "src/b.ts": "b\n", "../outside.ts": "x\n" });
  symlinkSync(".env", join(repo, "to-env"));
  symlinkSync("../outside.ts", join(repo, "to-outside"));
  const reasons = {
    ".env": "is ignored",
    "to-env": "is ignored",
    ".git/config": "is ignored",
    "to-outside": "is a link that leaves",
    "logo.png": "is binary",
    src: "is not a file",
    "missing.ts": "does not exist",
  };
  for (const [path, reason] of Object.entries(reasons)) {
    await expect(postLines(repo, { path })).rejects.toThrow(`CODE_FILE: block 1 (blocks[0]): ${path} ${reason}`);
  }
  await expect(postLines(repo, { endLine: 2 })).rejects.toThrow(/^CODE_LINES.*has 1 line/);
  expect(existsSync((await inboxInProcess(box, repo)).inbox.store.folder)).toBe(false);
});

test("a folder without git or without a commit has snapshots too", async () => {
  const folder = box.folder("plain", { "a.ts": "one\n", ".env": "KEY=1\n", ".gitignore": ".env\n" });
  const card = "uncommitted at the time\n> 1 | one\nThese lines are the same";
  expect(await show(folder, await postLines(folder))).toContain(card);
  await expect(postLines(folder, { path: ".env" })).rejects.toThrow("is ignored");
  git(folder, "init", "-q");
  expect(await show(folder, await postLines(folder))).toContain(card);
});

test("deleted snapshots leave committed cards whole, and the others say so", async () => {
  const { repo } = shop(box);
  const committed = await postLines(repo);
  writeFiles(repo, { "a.ts": "edited\n" });
  const uncommitted = await postLines(repo);
  rmSync((await (await inboxInProcess(box, repo)).inbox.repository()).snapshots, { recursive: true });
  expect(await show(repo, committed)).toContain("> 1 | const line1");
  expect(await show(repo, uncommitted)).toContain("The snapshot of this file was deleted");
});

test("a stray CR is no change, and a sparse checkout is no deletion", async () => {
  const { repo } = shop(box, { "a.ts": "one\r", "far/b.ts": "two\n" });
  const [stray, far] = [await postLines(repo), await postLines(repo, { path: "far/b.ts" })];
  git(repo, "sparse-checkout", "set", "--cone", "near");
  expect(await show(repo, stray)).toContain("are the same");
  expect(await show(repo, far)).toContain("the sparse checkout leaves the file out");
});

test("A SHA-256 repository takes 64 digits", async () => {
  const repo = box.folder("sha256", { "a.ts": "one\n" });
  git(repo, "init", "-q", "--object-format=sha256");
  const sha = commit(repo);
  for (const fields of [{ sha }, {}]) {
    expect(await show(repo, await postLines(repo, fields))).toContain(`at ${sha.slice(0, 7)}\n> 1 | one`);
  }
});
