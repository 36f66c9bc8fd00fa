import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { answerSchema, itemSchema } from "../../extensions/inbox/wire.ts";
import { commit, git, writeFiles } from "../support/sandbox.ts";
import { Desk, numberedLines, sharedDesk, storedFiles, withoutCgc } from "./support.ts";

const desk = sharedDesk();
const golden = (name) => JSON.parse(readFileSync(join(import.meta.dirname, "goldens", `${name}.schema.json`), "utf8"));

async function refusals(code, ...posts) {
  const before = storedFiles(desk.box);
  const results = await desk.attempt(...posts);
  expect(results.map(({ isError, text }) => [isError, text.split(":")[0]])).toEqual(posts.map(() => [true, code]));
  expect(storedFiles(desk.box)).toEqual(before);
  return results.map(({ text }) => text);
}

test("A post returns its id and stores only the reference", async () => {
  const { repo, code } = await desk.shop();
  const blocks = [
    { type: "markdown", text: "Why?" },
    { type: "link", url: "https://example.com/x", label: "Spec" },
  ];
  const [{ id, text }] = await desk.attempt({
    blocks: [...blocks, code({ lines: "const line10", url: null })],
    response: null,
  });
  expect(text).toContain(id);
  expect(JSON.parse(readFileSync(desk.fileOf(id), "utf8"))).toEqual({
    version: 2,
    origin: { session: expect.any(String), worktree: repo, worktreeId: "", branch: "main" },
    postedAt: expect.any(String),
    title: "A question",
    blocks: [...blocks, code({ snapshot: expect.any(String) })],
  });
});

test("Any remote names the repository", async () => {
  const { repo, code } = await desk.shop();
  git(repo, "remote", "add", "fork", "git@github.com:Me/Shop.git");
  git(repo, "remote", "add", "mirror", "ssh://git@example.com:2222/team/store/");
  const results = await desk.attempt(
    ...["ACME/shop", "me/shop", "team/store"].map((name) => ({ blocks: [code({ repo: name })] })),
  );
  expect(results.map(({ isError }) => isError)).toEqual([false, false, false]);
});

test("Another repository is refused", async () => {
  const { repo, code } = await desk.shop();
  const names = ["acme/other", "shop", "", `acme/${"x".repeat(136)}`, `local/${repo.split("/").at(-1)}`];
  for (const text of await refusals("CODE_REPOSITORY", ...names.map((name) => ({ blocks: [code({ repo: name })] })))) {
    expect(text).toContain('"acme/shop"');
  }
});

test("A bad path or range is refused", async () => {
  const { code } = await desk.shop();
  const paths = ["", "../a.ts", "src/../../a.ts", "/etc/hosts", "C:\\a.ts", "..\\a.ts", "a\0b", "x".repeat(1025)];
  const ranges = [{ startLine: 0 }, { startLine: -1 }, { endLine: 9 }, { endLine: 70 }];
  await refusals(
    "CODE_LINES",
    ...[...paths.map((path) => ({ path })), ...ranges].map((each) => ({ blocks: [code(each)] })),
  );
  await desk.post({ blocks: [code({ endLine: 69 }), code({ endLine: 10 }), code({ path: "x".repeat(1024) })] });
});

test("A refused commit is answered with HEAD", async () => {
  const { sha, short, code } = await desk.shop();
  const posts = ["main", short, "A".repeat(40), `${sha}\n`, 7, "", "a".repeat(64)].map((each) => ({
    blocks: [code(), code({ sha: each })],
  }));
  for (const text of await refusals("UNREADABLE_POST", ...posts)) {
    expect(text).toContain("block 2");
    expect(text).toContain("Leave sha out");
    expect(text).toContain(`HEAD is ${sha}`);
  }
});

test("Any other schema failure is unreadable", async () => {
  const { code } = await desk.shop();
  const cases = [
    [{ title: undefined }, "title"],
    [{ blocks: "text" }, "{title, blocks[], response?}"],
    [{ blocks: [null] }, "block 1"],
    [{ blocks: [{ type: "image" }] }, '{type: "markdown", text} or'],
    [{ blocks: [{ type: "link", url: "javascript:alert(1)" }] }, "http or https"],
    [{ blocks: [code({ startLine: 1.5 })] }, "startLine"],
    [{ response: { type: "choice", options: [] } }, '{type: "choice", options[]}'],
    [{ response: { type: "poll" } }, "response"],
  ];
  const texts = await refusals("UNREADABLE_POST", ...cases.map(([post]) => post));
  expect(texts).toEqual(cases.map(([, expected]) => expect.stringContaining(expected)));
});

test("Input past a limit is refused", async () => {
  await desk.shop();
  const long = "x".repeat(201);
  await refusals(
    "UNREADABLE_POST",
    { title: long },
    { blocks: Array(21).fill({ type: "markdown", text: "" }) },
    { blocks: [{ type: "markdown", text: "x".repeat(20_001) }] },
    { blocks: [{ type: "link", url: `https://example.com/${"x".repeat(2048)}` }] },
    { blocks: [{ type: "link", url: "https://example.com", label: long }] },
    { response: { type: "choice", options: [long] } },
    { response: { type: "choice", options: Array(21).fill("x") } },
  );
  expect(await desk.inbox(`answer ${await desk.post({})} ${"x".repeat(20_001)}`)).toContain(
    "at most 20,000 characters",
  );
});

test("The slips that Pi mends for other tools are accepted", async () => {
  const { code } = await desk.shop();
  const blocks = [code({ startLine: "1", endLine: "2", sha: null })];
  for (const sent of [blocks, JSON.stringify(blocks)]) {
    const id = await desk.post({
      title: 5,
      blocks: sent,
      response: { type: "choice", options: [3, true] },
      withdraw: "",
    });
    expect(await desk.inbox(`show ${id}`)).toMatch(/a.ts:1-2 at[\s\S]*1\. 3\n2\. true$/);
  }
});

test("A batch keeps its order", async () => {
  const { code } = await desk.shop();
  const posts = Array.from({ length: 12 }, (_, index) => ({ blocks: index % 3 === 0 ? [code()] : [] }));
  const ids = (await desk.attempt(...posts)).map(({ id }) => id);
  expect((await desk.inbox("list")).match(/^\w{8}/gm)).toEqual(ids);
});

test("Blocks are checked before the response", async () => {
  const { code } = await desk.shop();
  await refusals("CODE_REPOSITORY", { blocks: [code({ repo: "a/b" })], response: { type: "poll" } });
});

test("A doubtful post stands and says why", async () => {
  const { repo, sha, code } = await desk.shop();
  git(repo, "update-ref", "refs/remotes/origin/main", sha);
  const unpushed = commit(repo);
  writeFiles(repo, { "a.ts": numberedLines(100).replace("line50 ", "renamed ") });
  const fields = [{}, { sha: "f".repeat(40) }, { sha: unpushed }, { startLine: 50, endLine: 50 }];
  const results = await desk.attempt(...fields.map((each) => ({ blocks: [code(each)] })));
  expect(results.map(({ text }) => text.split("\n"))).toEqual(
    [[], ["fffffff is not here"], ["not on any remote branch"], ["differ in the working tree"]].map((notes) =>
      ["Posted", ...notes].map((part) => expect.stringContaining(part)),
    ),
  );
});

test("A post makes no network call", async () => {
  const { repo, code } = await desk.shop();
  git(repo, "config", "uploadpack.allowFilter", "true");
  git(desk.box.root, "clone", "-q", "--filter=blob:none", "--no-checkout", `file://${repo}`, "partial");
  const [partial, contacted] = [join(desk.box.root, "partial"), join(desk.box.root, "contacted")];
  git(partial, "config", "remote.origin.uploadpack", `touch ${contacted}; git-upload-pack`);
  await desk.enter(partial);
  const own = { repo: "local/partial" };
  const [{ text }] = await desk.attempt({ blocks: [code(own), code({ ...own, sha: "f".repeat(40) })] });
  expect(text).toMatch(/partial clone has not fetched the file[\s\S]*fffffff is not here/);
  expect(existsSync(contacted)).toBe(false);
  git(partial, "cat-file", "-p", "HEAD:a.ts");
  expect(existsSync(contacted)).toBe(true);
});

test("The schemas match their goldens and the tool is small", async () => {
  await desk.pi.prompt("hello");
  const { system, tools } = desk.pi.model.requests.at(-1);
  const tool = tools.find(({ name }) => name === "post_to_inbox");
  expect(tool.parameters).toEqual(golden("tool"));
  expect(z.toJSONSchema(itemSchema, { io: "input" })).toEqual(golden("item"));
  expect(z.toJSONSchema(answerSchema, { io: "input" })).toEqual(golden("answer"));
  // Tokenizers give this JSON about four characters a token; 3.5 leaves a margin.
  expect(JSON.stringify(tool).length / 3.5).toBeLessThanOrEqual(350);
  expect(system).not.toContain("post_to_inbox");
});

test("Disabling the inbox removes the tool", async () => {
  const { repo } = await desk.shop();
  const id = await desk.post({});
  const off = await new Desk(desk.box).start(repo, withoutCgc(desk.box, { CGC_INBOX_ENABLED: "false" }));
  expect([await off.inbox("list"), off.pi.statuses("cgc-inbox")]).toEqual([expect.stringContaining(id), []]);
  await off.pi.prompt("hello");
  const names = off.pi.model.requests[0].tools.map(({ name }) => name);
  expect(names).toContain("read");
  expect(names).not.toContain("post_to_inbox");
});
