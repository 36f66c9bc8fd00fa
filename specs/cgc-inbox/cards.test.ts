import { expect, test } from "bun:test";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commit, git, writeFiles } from "../support/sandbox.ts";
import { numberedLines, sharedDesk } from "./support.ts";

const desk = sharedDesk();
const rowsOf = (text) => text.split("\n").filter((row) => /^[> ] +\d+ \|/.test(row));

/** Opens the only item in the dialogs, and returns the dialog of its actions. */
async function openOnlyItem() {
  const closed = desk.pi.prompt("/inbox");
  const list = await desk.pi.nextDialog();
  desk.pi.answer(list, list.options[0]);
  return { closed, dialog: await desk.pi.nextDialog() };
}

function choose(dialog, start) {
  desk.pi.answer(
    dialog,
    dialog.options.find((option) => option.startsWith(start)),
  );
  return desk.pi.nextDialog();
}

test("A card shows the commit's lines with context", async () => {
  const { repo, short, code } = await desk.shop({ "a.ts": numberedLines(20).trimEnd() });
  writeFiles(repo, { "a.ts": "rewritten\n" });
  commit(repo);
  const text = await desk.show(code({ endLine: 11 }));
  expect(text).toContain(`a.ts:10-11 at ${short}\n`);
  expect(rowsOf(text)).toEqual([
    "   7 | const line7 = 7;",
    "   8 | const line8 = 8;",
    "   9 | const line9 = 9;",
    "> 10 | const line10 = 10;",
    "> 11 | const line11 = 11;",
    "  12 | const line12 = 12;",
    "  13 | const line13 = 13;",
    "  14 | const line14 = 14;",
  ]);
  const ends = await desk.show(
    code({ startLine: 1, endLine: 1 }),
    code({ path: "./a.ts", startLine: 20, endLine: 20 }),
  );
  expect(rowsOf(ends).map((row) => Number(/\d+/.exec(row)))).toEqual([1, 2, 3, 4, 17, 18, 19, 20]);
});

test("A file is read from git once for each commit", async () => {
  const { repo, code } = await desk.shop();
  const id = await desk.post({ blocks: [code()] });
  const blob = git(repo, "rev-parse", "HEAD:a.ts");
  rmSync(join(dirname(desk.fileOf(id)), "snapshots.git"), { recursive: true });
  rmSync(join(repo, ".git/objects", blob.slice(0, 2), blob.slice(2)));
  expect(await desk.inbox(`show ${id}`)).toContain("> 10 | const line10 = 10;");
});

test("A card says why it has no lines", async () => {
  const limit = 5 * 1024 * 1024;
  const files = { "a.ts": numberedLines(11), "logo.png": "\x89PNG\0\0", "src/b.ts": "", "most.txt": "x".repeat(limit) };
  const { short, code } = await desk.shop({
    ...files,
    "big.txt": "x".repeat(limit + 1),
    "huge.txt": "x".repeat(4 * limit),
  });
  const cases = [
    [{ path: "missing.ts" }, `The file is not at commit ${short}.`],
    [{ path: "src" }, `The file is not at commit ${short}.`],
    [{ path: "src/" }, `The file is not at commit ${short}.`],
    [{ sha: "f".repeat(40) }, "The commit fffffff is not here. Perhaps it was never pushed or fetched."],
    [{}, `The file ends inside this range: it has 11 lines at commit ${short}.`],
    [{ path: "most.txt" }, "The file ends before this range: it has 1 line"],
    [{ path: "logo.png" }, "The file is binary"],
    [{ path: "big.txt" }, "The file is over 5 MB"],
    [{ path: "huge.txt" }, "The file is over 5 MB"],
  ];
  const text = await desk.show(...cases.map(([fields]) => code(fields)));
  expect(text.split("\n\n").slice(1)).toEqual(cases.map(([, notice]) => expect.stringContaining(notice)));
  expect(rowsOf(text)).toEqual([]);
});

test("A missing commit can be fetched", async () => {
  const { repo, code } = await desk.shop();
  const upstream = join(desk.box.root, "upstream");
  git(repo, "clone", "-q", ".", upstream);
  git(repo, "config", `url.${upstream}.insteadOf`, "https://github.com/acme/shop.git");
  git(upstream, "checkout", "-q", "--detach");
  writeFiles(upstream, { "a.ts": numberedLines(20).replaceAll("line", "pull") });
  const sha = commit(upstream);
  git(upstream, "update-ref", "refs/pull/1/head", sha);
  await desk.post({ blocks: [code({ sha: "f".repeat(40) }), code({ sha })] });
  const { closed, dialog } = await openOnlyItem();
  const failed = await choose(dialog, "Fetch: a.ts:10-12 at fffffff");
  expect(desk.pi.notices.at(-1)).toBe("Push that commit from where it was made. No remote has it.");
  const fetched = await choose(failed, `Fetch: a.ts:10-12 at ${sha.slice(0, 7)}`);
  expect(fetched.title).toContain("> 10 | const pull10");
  desk.pi.answer(fetched, null);
  await closed;
});

test("A failed read can be retried", async () => {
  const { repo, code } = await desk.shop();
  const blob = git(repo, "rev-parse", "HEAD:a.ts");
  const object = join(repo, ".git/objects", blob.slice(0, 2), blob.slice(2));
  renameSync(object, `${repo}.object`);
  await desk.post({ blocks: [code()] });
  const { closed, dialog } = await openOnlyItem();
  expect(dialog.title).toMatch(/Reading commit \w{7} failed/);
  renameSync(`${repo}.object`, object);
  const retried = await choose(dialog, "Retry");
  expect(retried.title).toContain("> 10 | const line10");
  desk.pi.answer(await choose(await choose(retried, "Whole file"), "Permalink"), null);
  const [file, link] = (await closed).notices;
  expect(rowsOf(file)).toHaveLength(100);
  expect(link.split("\n")).toEqual([
    expect.stringMatching(/^Push commit .* is on no remote branch/),
    `https://github.com/acme/shop/blob/${code().sha}/a.ts#L10-L12`,
  ]);
});

test("A repository that has gone reads and opens nothing", async () => {
  const { repo, code } = await desk.shop();
  await desk.post({ blocks: [code()] });
  git(repo, "remote", "set-url", "origin", "https://github.com/acme/other.git");
  const { closed, dialog } = await openOnlyItem();
  expect(dialog.title).toContain("no longer has the repository acme/shop");
  expect([rowsOf(dialog.title), dialog.options]).toEqual([[], ["Reply", "Dismiss"]]);
  desk.pi.answer(dialog, null);
  await closed;
});

test("A card says whether its lines have moved or changed", async () => {
  const original = numberedLines(100);
  const pinned = original
    .split(/(?<=\n)/)
    .slice(9, 12)
    .join("");
  const cases = {
    "same.ts": [original.replace("line13 ", "other "), "are the same in the working tree"],
    "crlf.ts": [`\uFEFF${original.replaceAll("\n", "\r\n")}`, "are the same in the working tree"],
    "shifted.ts": [`// one\n\n${original}`, "have since moved to shifted.ts:12-14"],
    "cut.ts": [original.replace(pinned, "") + pinned, "have since moved to cut.ts:98-100"],
    "copied.ts": [pinned + original, "have since moved to copied.ts:13-15"],
    "edited.ts": [original.replace("line11 ", "other "), "have since changed"],
    "split.ts": [original.replace("const line11 ", "// new\n$&"), "have since changed"],
    "twin.ts": [original.replace("line11 ", "other ") + pinned, "have since changed"],
    "old name.ts": [`// moved\n${original}`, "have since moved to new 名.ts:11-13"],
    "deleted.ts": ["", "have since changed: the file is gone"],
  };
  const files = Object.fromEntries(Object.keys(cases).map((path) => [path, original]));
  const { repo, code } = await desk.shop({ ...files, "twin.ts": original + pinned, "deleted.ts": "x\n".repeat(20) });
  writeFiles(repo, Object.fromEntries(Object.entries(cases).map(([path, [content]]) => [path, content])));
  git(repo, "mv", "old name.ts", "new 名.ts");
  rmSync(join(repo, "deleted.ts"));
  git(repo, "config", "diff.suppressBlankEmpty", "true");
  git(repo, "config", "color.ui", "always");
  const text = await desk.show(...Object.keys(cases).map((path) => code({ path })));
  expect(text.match(/^These lines .*/gm)).toEqual(Object.values(cases).map(([, note]) => `These lines ${note}.`));
});

test("Odd file names and encodings are read", async () => {
  const names = ["a b.ts", "[id].ts", `it's "q".ts`, "文件.ts", "-rf.ts", ":(top)*.ts", "a\nb.ts", "x^{tree}", "a@{1}"];
  const files = Object.fromEntries(names.map((name, index) => [name, `file${index}\n`]));
  const { code } = await desk.shop({ ...files, latin: Buffer.from("caf\xe9\n", "latin1"), bom: "\uFEFFtop\r\n" });
  const text = await desk.show(...[...names, "latin", "bom"].map((path) => code({ path, startLine: 1, endLine: 1 })));
  expect(rowsOf(text)).toEqual([...names.map((_, index) => `> 1 | file${index}`), "> 1 | caf\uFFFD", "> 1 | top"]);
  expect(text.match(/are the same/g)).toHaveLength(names.length + 2);
});

test("Escape sequences are shown as text", async () => {
  const red = "\x1b[31m";
  const { code } = await desk.shop({ [`${red}.ts`]: `a${red}\x9b\rb\n` });
  const blocks = [
    { type: "markdown", text: `text${red}` },
    { type: "link", url: "https://example.com", label: `label${red}` },
    code({ path: `${red}.ts`, startLine: 1, endLine: 1 }),
  ];
  const text = await desk.inbox(`show ${await desk.post({ title: `title${red}\nnext`, blocks })}`);
  expect(text).not.toMatch(/(?!\n)\p{Cc}/u);
  for (const part of [
    "title\\x1b[31m\\x0anext",
    "text\\x1b[31m",
    "label\\x1b[31m",
    "\\x1b[31m.ts:1-1",
    "a\\x1b[31m\\x9b\\x0db",
  ]) {
    expect(text).toContain(part);
  }
});

test("A block of an unknown type survives an answer", async () => {
  await desk.shop();
  const id = await desk.post({ response: { type: "text" } });
  const item = JSON.parse(readFileSync(desk.fileOf(id), "utf8"));
  const newer = JSON.stringify({ ...item, extra: 1, blocks: [{ type: "diagram", nodes: [1, { a: null }] }] });
  writeFileSync(desk.fileOf(id), newer);
  expect(await desk.inbox(`show ${id}`)).toContain("Open this in a newer pi-cgc");
  await desk.answer(id, "fine");
  expect(readFileSync(desk.fileOf(id), "utf8")).toBe(newer);
  expect(desk.heard).toEqual([expect.stringContaining('{"type":"diagram","nodes":[1,{"a":null}]}')]);
});
