/** What `graph_impact` says of a diff besides its broken lines, and of a past commit. */
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readCommand } from "../../extensions/graph/commands.ts";
import { CALL, HEAT, ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { commit, git } from "../support/sandbox.ts";

test("Changed signatures and untested functions follow what is broken", async () => {
  await using box = ownSandbox();
  const oven = (more) =>
    `def heat(${more}): ...\ndef vent(): return ${more}\ndef bake(): return vent\ndef cool(): ${more}\n`;
  const repo = box.repo("kiln", { "oven.py": oven(""), "use.py": CALL, "test_a.py": "from oven import bake\nbake()" });
  const { call, write } = toolsIn(box, repo);
  write({ "oven.py": oven("to") });
  const { text, details } = await call("impact");
  expect(text.split("\nChanged since")[0].split("\n")).toEqual([
    "Broken (1):",
    "  heat has a new signature:",
    "    use.py:2 | heat()",
    "Changed signatures (1):",
    "  oven.py:1 heat | def heat(to)",
    "Changed, and no test reaches them in the graph (2):",
    "  oven.py:1 heat",
    "  oven.py:4 cool",
  ]);
  expect(details.broken).toEqual([{ path: "use.py", line: 2, name: "heat" }]);
});

test("Nothing is called unbroken that was not checked", async () => {
  await using box = ownSandbox();
  const files = { "oven.py": `${HEAT["oven.py"]}class Kiln:\n    def fire(self): ...\n`, "glaze.zig": "fn a() {}" };
  const repo = box.repo("kiln", files);
  const { text, write } = toolsIn(box, repo);
  const withoutHeat = { "oven.py": files["oven.py"].replace(HEAT["oven.py"], "") };
  write(withoutHeat);
  expect(await text("impact")).toStartWith("No removal, move or new signature breaks a line in the 1 parsed file.");
  const gaps = [
    [{ "oven.py": "def heat(:\n" }, "Not checked, as it has a syntax error at line 1: oven.py"],
    [{ ...files, "glaze.zig": "", "new.py": "a = 1" }, "Not checked, as it is not parsed: glaze.zig"],
    [{ ...withoutHeat, "page.html": "{{ heat() }}" }, "page.html:1"],
    [{ ...withoutHeat, "wide.py": Buffer.from(`\uFEFF${CALL}`, "utf16le") }, "Not read"],
    [{ "oven.py": `${HEAT["oven.py"]}class Kiln: ...`, "b.py": "def f(x): x.fire()" }, "May be broken (1):"],
  ];
  for (const [edit, named] of gaps) {
    git(repo, "reset", "-q", "--hard");
    git(repo, "clean", "-qfd");
    write(edit);
    const answer = await text("impact");
    expect(answer).toStartWith("No line is known to be broken, but not all could be checked.");
    expect(answer).toContain(named);
  }
});

test("A past commit is reviewed without checking it out", async () => {
  await using box = ownSandbox();
  const alias = (folder) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`./${folder}/*`] } } });
  const use = '// é\nimport { heat } from "@/oven";\nheat();\n';
  const repo = box.repo("kiln", {
    "tsconfig.json": alias("src"),
    "src/oven.ts": "export function heat() {}",
    "use.ts": use,
  });
  const { call, text, write } = toolsIn(box, repo);
  write({ "src/oven.ts": "export function warm() {}" });
  const breaking = commit(repo);
  rmSync(join(repo, "src"), { recursive: true });
  write({ "tsconfig.json": alias("lib"), "lib/oven.ts": "export function heat() {}", "use.ts": `\n\n${use}` });
  commit(repo);
  write({ "untracked.ts": 'import { heat } from "./src/oven";' });
  const status = git(repo, "status", "--porcelain", "--branch");

  const past = await call("impact", readCommand("impact", `--head ${breaking}`));
  expect(past.details.broken).toEqual([2, 3].map((line) => ({ path: "use.ts", line, name: "heat" })));
  expect(past.text).toContain("use.ts:3 | heat();");
  expect((await call("impact", { head: "HEAD", base: "HEAD~2" })).details.broken).toEqual([]);
  expect(await text("impact", { head: "HEAD~2" })).toContain("since an empty repository");
  expect(await text("impact", { head: "HEAD~2", targets: ["heat"] })).toContain("src/oven.ts:1 heat");
  await expect(text("impact", { head: "--all" })).rejects.toThrow("git knows no commit called --all.");
  expect(await text("symbol", { names: ["heat"] })).toStartWith("lib/oven.ts:1 heat");
  expect(git(repo, "status", "--porcelain", "--branch")).toBe(status);
});
