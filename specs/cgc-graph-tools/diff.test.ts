/** What `graph_impact` makes of all that git can call a change. */
import { expect, test } from "bun:test";
import { chmodSync, existsSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { commit, git, writeFiles } from "../support/sandbox.ts";
import { CALL, HEAT, ownSandbox, toolsIn } from "./tools.ts";

const EDITED = { "oven.py": "def heat():\n    return 1\n" };
const addSubmodule = (repo, source) =>
  git(repo, "-c", "protocol.file.allow=always", "submodule", "add", "-q", source, "lib");

test("Whatever git status shows is in the diff", async () => {
  await using box = ownSandbox();
  const attributes = "oven.py -diff\nlf.py text\n";
  const files = { ".gitattributes": attributes, "logo.png": "\0a", "empty.py": "", "lf.py": "a = 1\n", "a b.txt": "a" };
  const repo = box.repo("kiln", { ...HEAT, ...files });
  const { text, write } = toolsIn(box, repo);
  const stagedThenUndone = () => {
    write(EDITED);
    git(repo, "add", ".");
    write(HEAT);
  };
  const changes = [
    [() => write(EDITED), "  oven.py:1 heat"],
    [() => rmSync(join(repo, "oven.py")), "Removed, with no call left: heat"],
    [() => write({ "logo.png": "\0b" }), "as a file that git takes for binary: logo.png"],
    [() => chmodSync(join(repo, "a b.txt"), 0o755), "as a file of which only the mode changed: a b.txt"],
    [() => rmSync(join(repo, "empty.py")), "as an empty file: empty.py"],
    [() => rmSync(join(repo, "a b.txt")), "as a deleted file that was not in the graph: a b.txt"],
    [() => symlinkSync("oven.py", join(repo, "link.py")), "as a link that is not followed: link.py"],
    [stagedThenUndone, "only in git's index or in line endings: oven.py"],
    [() => write({ "lf.py": "a = 1\r\n" }), "only in git's index or in line endings: lf.py"],
    [() => write({ "new/deep/a.py": "def fresh(): pass" }), "  new/deep/a.py:1 fresh"],
    [() => write({ "node_modules/a/b.js": "" }), "as a new folder with no file that is read: node_modules"],
    [() => box.repo("kiln/clone", HEAT), "as a repository of its own: clone"],
  ];
  for (const [change, expected] of changes) {
    git(repo, "reset", "-q", "--hard");
    git(repo, "clean", "-qffd");
    change();
    expect(git(repo, "status", "--porcelain")).not.toBe("");
    const answer = await text("impact");
    expect([answer, answer.includes("Nothing differs")]).toEqual([expect.stringContaining(expected), false]);
  }
});

test("A change inside a submodule is followed", async () => {
  await using box = ownSandbox();
  const repo = box.repo("kiln", { "use.py": CALL.replace("oven", "lib.oven") });
  addSubmodule(repo, box.repo("lib", HEAT));
  commit(repo);
  git(repo, "config", "submodule.lib.ignore", "all");
  const { text } = toolsIn(box, repo);
  expect(await text("impact")).toStartWith("Nothing differs");
  commit(join(repo, "lib"));
  expect(await text("impact")).toBe("Changed but not followed, as a submodule: lib");
  const followed = /\nChanged since HEAD, in 1 file \(1\):\n {2}lib\/oven.py:1 heat\nDirect.*\n {2}use.py:2/;
  writeFiles(join(repo, "lib"), EDITED);
  expect(await text("impact")).toMatch(followed);
  commit(join(repo, "lib"));
  expect(await text("impact")).toMatch(followed);
});

test("A shallow clone with no merge base says so", async () => {
  await using box = ownSandbox();
  const origin = box.repo("origin", HEAT);
  git(origin, "checkout", "-qb", "topic");
  writeFiles(origin, EDITED);
  commit(origin);
  git(box.root, "clone", "-q", "--depth=1", "--no-single-branch", `file://${origin}`, "clone");
  const { text } = toolsIn(box, join(box.root, "clone"));
  expect(await text("impact", { base: "origin/main" })).toMatch(
    /oven.py:1 heat\nThere is no merge base.*shallow clone/,
  );
  await expect(text("impact", { base: "HEAD~1" })).rejects.toThrow(/no commit called HEAD~1.*shallow clone/);
});

test.each(["blob:none", "tree:0"])(
  "a partial clone (%s) names the command that fetches an old base",
  async (filter) => {
    await using box = ownSandbox();
    const origin = box.repo("origin", HEAT);
    git(origin, "config", "uploadpack.allowFilter", "true");
    writeFiles(origin, EDITED);
    commit(origin);
    git(box.root, "clone", "-q", `--filter=${filter}`, `file://${origin}`, "clone");
    const clone = join(box.root, "clone");
    const impact = () => toolsIn(box, clone).text("impact", { base: "HEAD~1" });
    const refusal = await impact().catch(({ message }) => message);
    expect(refusal).toMatch(/^Run `git diff --shortstat \w+`, then ask again\..*partial clone/);
    git(clone, ...refusal.split("`")[1].split(" ").slice(1));
    expect(await impact()).toContain("oven.py:1 heat");
  },
);

test("A repository's own git settings run no program", async () => {
  await using box = ownSandbox();
  const files = { ...HEAT, ".gitattributes": "oven.py filter=a.b diff=own\nsame.py filter=long\n", "same.py": "" };
  const repo = box.repo("kiln", files);
  addSubmodule(repo, box.repo("lib", files));
  commit(repo);
  const [mark, program] = [join(box.root, "ran"), join(box.root, "hooks/post-index-change")];
  writeFiles(box.root, { "hooks/post-index-change": `#!/bin/sh\ntouch ${mark}\n` });
  chmodSync(program, 0o755);
  const keys = "core.fsmonitor diff.external diff.own.command diff.own.textconv filter.a.b.clean filter.long.process";
  for (const each of [repo, join(repo, "lib")]) {
    for (const key of keys.split(" ")) git(each, "config", key, program);
    git(each, "config", "filter.a.b.required", "true");
    git(each, "config", "core.hooksPath", join(box.root, "hooks"));
    writeFiles(each, EDITED);
    utimesSync(join(each, "same.py"), 1, 1);
  }
  expect(await toolsIn(box, repo).text("impact")).toMatch(/\n {2}oven.py:1 heat\n {2}lib\/oven.py:1 heat\n/);
  expect(existsSync(mark)).toBe(false);
});
