import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PI } from "../support/pi.ts";
import { commit, git } from "../support/sandbox.ts";
import { Desk, redate, sharedDesk, shop, storedFiles } from "./support.ts";

// Root ignores file permissions unless it gives that power up.
const desk = sharedDesk({ bin: process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", ...PI] : PI });
const { box } = desk;
const code = (repo, sha, path = "a.ts") => ({ type: "code", repo, path, startLine: 1, endLine: 1, sha });
const refusal = async (block) => (await desk.attempt({ blocks: [block] }))[0].text;

test("Without git the folder has the inbox", async () => {
  const folder = box.folder("my 笔记", { "a.ts": "one\n" });
  await desk.enter(folder);
  expect(await refusal(code("a/b", "f".repeat(40)))).toMatch(/^CODE_REPOSITORY.*"local\/my 笔记"/);
  expect(await refusal(code("local/my 笔记", "HEAD"))).toContain("not a git repository");
  expect(await desk.show(code("local/my 笔记", "f".repeat(40)))).toContain("not a git repository");
  git(folder, "init", "-q");
  await desk.enter(folder);
  expect(await desk.inbox("list")).toStartWith("1 open item");
});

test("A repository with no commits takes posts", async () => {
  const folder = box.folder("fresh");
  git(folder, "init", "-q");
  await desk.enter(folder);
  expect(await refusal(code("local/fresh", "HEAD"))).toContain("no commit yet");
  expect(await desk.show(code("local/fresh", "f".repeat(40)))).toContain("fffffff is not here");
});

test("Worktrees, subfolders and symlinks share one inbox", async () => {
  const repo = box.repo("mono", { "packages/web/a.ts": "web\n" });
  git(repo, "worktree", "add", "-q", "../feature");
  symlinkSync(repo, join(box.root, "alias"));
  await desk.enter(join(box.root, "feature/packages/web"));
  const id = await desk.post({ blocks: [code("local/feature", git(repo, "rev-parse", "HEAD"), "packages/web/a.ts")] });
  for (const folder of [repo, join(box.root, "alias/packages")]) {
    await desk.enter(folder);
    expect(await desk.inbox(`show ${id}`)).toContain("> 1 | web\nThese lines are the same");
  }
});

test("A moved repository finds its items", async () => {
  const repo = box.repo("before", { "a.ts": "moved along\n" });
  await desk.enter(repo);
  const id = await desk.post({ blocks: [code("local/before", git(repo, "rev-parse", "HEAD"))] });
  const [renamed, copied] = [join(box.root, "renamed"), join(box.root, "copied")];
  await desk.enter(box.root);
  renameSync(repo, renamed);
  await desk.enter(renamed);
  expect(await desk.inbox(`show ${id}`)).toContain("> 1 | moved along\nThese lines are the same");

  // A move to another disk is a copy and a removal. Until the removal, the items stay with the original.
  execFileSync("cp", ["-Rp", renamed, copied]);
  await desk.enter(copied);
  expect(await desk.inbox("list")).toBe("No open items in the inbox.");
  const twin = box.repo("twin", { "a.ts": "moved along\n" });
  cpSync(join(renamed, ".git/logs/HEAD"), join(twin, ".git/logs/HEAD"));
  rmSync(renamed, { recursive: true });
  await desk.enter(twin);
  expect(await desk.inbox("list")).toBe("No open items in the inbox.");
  await desk.enter(copied);
  await desk.answer(id, "found");
});

test("Items and answers of wire version 1 open whole", async () => {
  const { repo } = await desk.shop();
  const short = redate(repo).slice(0, 7);
  const folder = dirname(desk.fileOf(await desk.post({})));
  // Written by pi-cgc at commit 203d10d, in a real Pi.
  const released = join(import.meta.dirname, "goldens/released");
  const names = readdirSync(released);
  const read = (from, name) => readFileSync(join(from, name), "utf8");
  const idOf = (title) => names.find((name) => read(released, name).includes(`"title": "${title}"`)).slice(0, 8);
  cpSync(released, folder, { recursive: true });
  await desk.enter(repo);

  const open = await desk.inbox(`show ${idOf("Open")}`);
  const parts = [
    "Is **this** needed? 漢字",
    "Spec: https://example.com/x",
    `a.ts:10-12 at ${short}`,
    "> 10 | const line10",
    "2. Drop it",
  ];
  for (const part of parts) expect(open).toContain(part);
  expect(await desk.inbox(`show ${idOf("Answered")}`)).toContain("Answered: two ↵ lines");
  expect(await desk.inbox(`show ${idOf("Dismissed")}`)).toContain("(Dismissed,");
  await desk.pi.prompt("hello");
  expect(desk.heard).toEqual([expect.stringMatching(/: Undelivered\n\nAnswer: done$/)]);

  await desk.answer(idOf("Open"), "2");
  expect(JSON.parse(read(folder, `${idOf("Open")}.answer`))).toMatchObject({ version: 1, text: "Drop it" });
  for (const name of names) expect(read(folder, name)).toBe(read(released, name));
});

test("A submodule has an inbox of its own", async () => {
  const library = box.repo("library", { "a.ts": "library\n" });
  const outer = box.repo("outer");
  git(outer, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "vendor/library");
  const sha = commit(outer);
  await desk.enter(join(outer, "vendor/library"));
  expect(await desk.show(code("local/library", git(library, "rev-parse", "HEAD")))).toContain("> 1 | library");
  await desk.enter(outer);
  expect(await desk.inbox("list")).toBe("No open items in the inbox.");
  expect(await desk.show(code("local/outer", sha, "vendor/library/a.ts"))).toContain("The file is not at commit");
});

test("A repository that git cannot read says why", async () => {
  const { repo, code } = await desk.shop();
  const id = await desk.post({ blocks: [code()] });
  writeFileSync(join(repo, ".git/config"), "[broken");
  expect(await desk.inbox(`show ${id}`)).toMatch(/Retry.*failed: bad config line/);
  expect(await refusal(code())).toMatch(/^CODE_REPOSITORY.*bad config line/);
  await desk.post({ blocks: [{ type: "markdown", text: "git is broken here" }] });
});

test("A read-only state folder gives one message and loses nothing", async () => {
  await desk.shop();
  const id = await desk.post({});
  const folder = dirname(desk.fileOf(id));
  chmodSync(folder, 0o500);
  const messages = [(await desk.attempt({}))[0].text, await desk.inbox(`answer ${id} yes`)];
  chmodSync(folder, 0o700);
  expect(messages).toEqual(
    Array(2).fill(expect.stringMatching(/^Check that .* can be written.*Nothing was saved.*permission denied/)),
  );
  await desk.answer(id, "yes");
});

test("A full disk gives one message and leaves no partial item", async () => {
  // A limit on file size fails a write part-way, as a full disk does, once its signal is ignored.
  const deaf = join(box.root, "ignore-sigxfsz.ts");
  writeFileSync(deaf, 'export default () => void process.on("SIGXFSZ", () => {});');
  const own = await new Desk(box).start(shop(box).repo, { args: ["--no-session", "-e", deaf] });
  const id = await own.post({});
  const before = storedFiles(box);
  execFileSync("prlimit", ["--pid", String(own.pi.pid), "--fsize=10"]);
  const messages = [(await own.attempt({}))[0].text, await own.inbox(`answer ${id} yes`)];
  expect(messages).toEqual(Array(2).fill(expect.stringMatching(/Nothing was saved.*EFBIG/)));
  expect(storedFiles(box)).toEqual(before);
  expect(await own.inbox("list")).toStartWith(`1 open item:\n${id}`);
});

test("A tool call needs no session_start", async () => {
  const { repo, code } = shop(box);
  const own = await new Desk(box).start(repo, { extensions: [join(import.meta.dirname, "no-session-start.ts")] });
  expect(await own.show(code())).toContain("> 10 | const line10");
});
