import { expect, spyOn, test } from "bun:test";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { ASSUMED_DISCOVERY } from "../../extensions/cgc/description.ts";
import { changesBetween } from "../../extensions/workspace/changes.ts";
import { Hasher } from "../../extensions/workspace/hasher.ts";
import { readRules } from "../../extensions/workspace/rules.ts";
import { Scanner } from "../../extensions/workspace/scanner.ts";
import { commit, git, PROJECT, PYTHON, Sandbox, writeFiles } from "../support/sandbox.ts";

const FILES = { "a.py": "a = 1\n", "src/b.ts": "b\n", ".gitignore": "generated/\n" };
const NONE = { added: [], edited: [], removed: [] };
const scannerOf = (box, root) => new Scanner(root, Hasher.of({ stateDir: box.agentDir }));
const scan = async (scanner, root, discovery = ASSUMED_DISCOVERY, limit = 1000) =>
  (await scanner.scan(readRules(root, discovery), limit)).files;
/** Long enough for what was just written to get a stamp. */
const age = () => Bun.sleep(120);

const sameSizeAndTime = (root) => {
  const file = join(root, "a.py");
  execFileSync("sh", ["-c", 'cp -p "$0" ../times; echo "a = 2" > "$0"; touch -r ../times "$0"', file], { cwd: root });
};
const switchBranch = (root) => {
  git(root, "switch", "-qc", "other");
  writeFiles(root, { "a.py": "other\n", "c.py": "" });
  commit(root);
};

test.each([
  ["an edit", (root) => writeFiles(root, { "a.py": "a = 22\n" }), { edited: ["a.py"] }],
  ["an edit that keeps size and time", sameSizeAndTime, { edited: ["a.py"] }],
  ["an addition", (root) => writeFiles(root, { "src/new/c.go": "" }), { added: ["src/new/c.go"] }],
  ["a deletion", (root) => fs.rmSync(join(root, "src"), { recursive: true }), { removed: ["src/b.ts"] }],
  ["a rename", (root) => fs.renameSync(join(root, "a.py"), join(root, "z.py")), { added: ["z.py"], removed: ["a.py"] }],
  ["a branch switch", switchBranch, { added: ["c.py"], edited: ["a.py"] }],
  ["a new ignore rule", (root) => writeFiles(root, { ".cgcignore": "src/\n" }), { removed: ["src/b.ts"] }],
  ["a touch", (root) => fs.utimesSync(join(root, "a.py"), 1, 1), {}],
  [
    "a change to ignored files",
    (root) => writeFiles(root, { "generated/x.py": "", "Build/y.py": "", "n.log": "" }),
    {},
  ],
])("what %s changes, within a session and across two", async (_what, change, expected) => {
  await using box = new Sandbox();
  const root = box.repo("r", FILES);
  await age();
  const scanner = scannerOf(box, root);
  const before = await scan(scanner, root);
  await scanner.save();
  change(root);
  for (const each of [scanner, scannerOf(box, root)]) {
    expect(changesBetween(before, await scan(each, root))).toEqual({ ...NONE, ...expected });
  }
});

test("same-size edits within one tick of the clock are all seen, without git", async () => {
  await using box = new Sandbox();
  const root = box.folder("r");
  const scanner = scannerOf(box, root);
  const hashes = new Set();
  for (let value = 100; value < 300; value++) {
    writeFiles(root, { "a.py": `a = ${value}\n` });
    hashes.add((await scan(scanner, root)).get("a.py"));
  }
  expect(hashes.size).toBe(200);
});

test("the next session reads no file of an unchanged tree", async () => {
  await using box = new Sandbox();
  const root = box.folder("r", { "a.py": "", "src/b.py": "" });
  await age();
  const reads = spyOn(fs, "readFileSync");
  box.defer(() => reads.mockRestore());
  const sourcesRead = () => reads.mock.calls.filter(([path]) => String(path).endsWith(".py")).length;
  const first = scannerOf(box, root);
  const before = await scan(first, root);
  await first.save();
  expect(sourcesRead()).toBe(2);
  expect(await scan(scannerOf(box, root), root)).toEqual(before);
  expect(sourcesRead()).toBe(2);
});

test("counting stops at the limit", async () => {
  await using box = new Sandbox();
  const root = box.folder("r", FILES);
  expect((await scan(scannerOf(box, root), root, ASSUMED_DISCOVERY, 3)).size).toBe(3);
  await expect(scan(scannerOf(box, root), root, ASSUMED_DISCOVERY, 2)).rejects.toThrow("more than 2 files");
});

test.each([".gitignore", ".cgcignore"])("%s as people save it", async (name) => {
  await using box = new Sandbox();
  const root = box.folder("r", { "keep.py": "", "drop.py": "", "café/x.py": "" });
  const kept = async (content) => {
    writeFiles(root, { [name]: content });
    return [...(await scan(scannerOf(box, root), root)).keys()].filter((path) => path !== name);
  };
  for (const form of [
    "drop.py\ncafé/\n",
    "\uFEFFdrop.py\r\ncafé/\r\n",
    "drop.py\rcafé/",
    "# note\n\n  drop.py \t\n/café",
  ]) {
    expect(await kept(form)).toEqual(["keep.py"]);
  }
  expect(await kept("DROP.py\ncafé/")).toEqual(["drop.py", "keep.py"]);
  for (const encoding of ["utf16le", "latin1"]) {
    await expect(kept(Buffer.from("\uFEFFcafé/\n", encoding))).rejects.toThrow(`${name} cannot be read as UTF-8`);
  }
  await expect(kept("#".repeat(1024 * 1024 + 1))).rejects.toThrow("over the limit of 1 MiB");
});

const DISCOVER = `
import json, sys
from pathlib import Path
from codegraphcontext.tools.indexing.discovery import discover_files_to_index
roots, context, extensions = json.load(sys.stdin)
found = [discover_files_to_index(Path(root), context, set(extensions))[0] for root in roots]
print(json.dumps([[file.relative_to(root).as_posix() for file in files] for root, files in zip(roots, found)]))`;

test("the file set equals cgc's own discovery, for seeded trees and ignore files", async () => {
  await using box = new Sandbox();
  const python = (args, input) =>
    JSON.parse(execFileSync(PYTHON, args, { cwd: box.home, env: box.env, input, encoding: "utf8" }));
  const described = python(
    [join(PROJECT, "extensions/cgc/bridge")],
    '{"id":1,"op":"describe","context":null}\n',
  ).result;
  const discovery = {
    ...described,
    contextIgnoreFile: join(box.folder("context", { ignore: "*.go\n!gen/keep.py\n" }), "ignore"),
  };

  const folder = fc.constantFrom("src", "Src", "gen", "build", "Build", "obj", ".hidden", "a b", "[id]", "日本");
  const file = fc.constantFrom(
    "a.py",
    "A.PY",
    "keep.py",
    "b.d.ts",
    "c.go",
    "n.md",
    "x.png",
    "Makefile",
    ".env",
    ".py",
    "#h.py",
  );
  const path = fc
    .tuple(fc.array(folder, { maxLength: 3 }), file)
    .map(([folders, name]) => [...folders, name].join("/"));
  const glob = fc.constantFrom(
    ...[
      "src",
      "src/",
      "/src",
      "gen/",
      "gen/*",
      "gen/**",
      "**/gen",
      "src/**/a.py",
      "src/*.py",
      "obj/",
      "build/",
      "*",
      "*/",
    ],
    ...["*.py", "keep.py", "/a.py", "?.py", "[ab].py", "[!a].py", "a b", "\\[id\\]", "\\#h.py", "日本/", ".*"],
  );
  const patterns = fc.option(fc.array(fc.tuple(fc.constantFrom("", "", "!"), glob), { maxLength: 4 }), {
    nil: undefined,
  });
  const tree = fc.record({
    paths: fc.array(path, { minLength: 15, maxLength: 30 }),
    git: patterns,
    cgc: patterns,
    nested: fc.boolean(),
  });

  const roots = (await fc.sample(tree, { seed: 3, numRuns: 150 })).map(
    ({ paths, git: gitignore, cgc: cgcignore, nested }, index) => {
      const top = box.folder(`t${index}`, { ".git": "" });
      for (const [name, lines] of Object.entries({ ".gitignore": gitignore, ".cgcignore": cgcignore })) {
        if (lines) writeFiles(top, { [name]: lines.map((line) => line.join("")).join("\n") });
      }
      const root = nested ? join(top, "package") : top;
      writeFiles(root, {
        ...Object.fromEntries(paths.map((each) => [each, ""])),
        "src/.gitignore": "*\n",
        "real.py": "",
      });
      for (const [name, target] of Object.entries({ "link.py": "real.py", "dead.py": "gone", loop: "." })) {
        fs.symlinkSync(target, join(root, name));
      }
      return root;
    },
  );

  // Ours first, since cgc's discovery writes a `.cgcignore`.
  const ours = [];
  for (const root of roots) ours.push([...(await scan(scannerOf(box, root), root, discovery)).keys()].sort());
  const theirs = python(
    ["-c", DISCOVER],
    JSON.stringify([roots, discovery.contextIgnoreFile, Object.keys(discovery.languages)]),
  );
  expect(ours).toEqual(theirs.map((files) => files.sort()));
  expect(Object.keys(ASSUMED_DISCOVERY.languages)).toEqual(
    Object.keys(described.languages).filter((each) => each !== ".d.ts"),
  );
});
