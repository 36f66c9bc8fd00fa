import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pruneCache } from "../../extensions/code/read/cache.ts";
import { CALL, HEAT, ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { git, Sandbox, writeFiles } from "../support/sandbox.ts";

const KITCHEN = { ...HEAT, "cook.py": CALL };
const DAY = 24 * 60 * 60;

const folderOf = (box: Sandbox) => join(box.agentDir, "cgc/facts");
const entriesOf = (box: Sandbox) => readdirSync(folderOf(box)).map((name) => join(folderOf(box), name));

test("A second worktree or clone parses nothing", async () => {
  await using box = ownSandbox();
  const repo = box.repo("first", KITCHEN);
  await toolsIn(box, repo).symbol("heat");
  const written = () => entriesOf(box).map((entry) => [entry, statSync(entry).ino]);
  const before = written();
  expect(before).toHaveLength(2);

  git(repo, "worktree", "add", "-q", "--detach", "../second");
  git(box.root, "clone", "-q", "first", "third");
  git(join(box.root, "third"), "mv", "cook.py", "bake.py");
  expect(await toolsIn(box, join(box.root, "second")).callers("heat")).toEqual(["cook.py:2"]);
  expect(await toolsIn(box, join(box.root, "third")).callers("heat")).toEqual(["bake.py:2"]);
  expect(written()).toEqual(before);
});

test("the same text in two languages has facts for each", async () => {
  await using box = ownSandbox();
  const text = "class Oven {}\n";
  const { call } = toolsIn(box, box.folder("kitchen", { "a.py": text, "a.java": text, "b.java": text }));
  const { symbols } = (await call("symbol", { names: ["a.java:Oven", "b.java:Oven"] })).details;
  expect([symbols.map(({ path }) => path), entriesOf(box).length]).toEqual([["a.java", "b.java"], 2]);
});

test("Sessions that fill the cache at once all get the right answer", async () => {
  await using box = ownSandbox();
  const cooks = Array.from({ length: 60 }, (_, at) => [`cook${at}.py`, `${CALL}# ${at}\n`]);
  const folders = ["a", "b", "c"].map((name) => box.folder(name, { ...HEAT, ...Object.fromEntries(cooks) }));
  const answers = await Promise.all(folders.map((folder) => toolsIn(box, folder).symbol("heat")));
  for (const answer of answers) expect(answer).toMatch(/^Callers\b.*\b60\b/m);
  expect(entriesOf(box)).toHaveLength(61);
});

test("A damaged or unwritable cache costs only time", async () => {
  await using box = ownSandbox();
  const folder = box.folder("kitchen", KITCHEN);
  const damages = [
    (entry) => writeFileSync(entry, ""),
    (entry) => writeFileSync(entry, readFileSync(entry).subarray(0, -1)),
    (entry) => writeFileSync(entry, readFileSync(entry, "latin1").replace("heat", "heap"), "latin1"),
    (entry) => [rmSync(entry), mkdirSync(entry)],
  ];
  await toolsIn(box, folder).symbol("heat");
  for (const damage of damages) {
    entriesOf(box).forEach(damage);
    expect(await toolsIn(box, folder).callers("heat")).toEqual(["cook.py:2"]);
    expect(entriesOf(box)).toHaveLength(2);
  }

  rmSync(folderOf(box), { recursive: true });
  writeFileSync(folderOf(box), "in the way");
  const tools = toolsIn(box, folder);
  expect(await tools.callers("heat")).toEqual(["cook.py:2"]);
  tools.write({ "cook.py": `\n${CALL}` });
  expect(await tools.callers("heat")).toEqual(["cook.py:3"]);
});

test("Pruning keeps what is in use, and the newest of the rest", async () => {
  await using box = new Sandbox();
  const folder = box.folder("facts");
  const fill = (daysByName: Record<string, number>) => {
    for (const [name, days] of Object.entries(daysByName)) {
      writeFiles(folder, { [name]: "ten bytes." });
      utimesSync(join(folder, name), 0, Date.now() / 1000 - days * DAY);
    }
  };
  const { signal } = new AbortController();
  fill({ used: 40, new: 1, older: 2, oldest: 29, expired: 31 });
  await pruneCache(folder, new Set([join(folder, "used")]), signal);
  expect(readdirSync(folder).sort()).toEqual(["new", "older", "oldest", "used"]);
  // To another workspace, what the first one uses is now the newest.
  await pruneCache(folder, new Set(), signal, 25);
  expect(readdirSync(folder).sort()).toEqual(["new", "used"]);
});
