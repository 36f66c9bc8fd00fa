import { afterAll, expect, test } from "bun:test";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Dice } from "../../scripts/soak/dice.ts";
import { type Files, Sandbox, writeFiles } from "../support/sandbox.ts";
import { Program } from "./programs.ts";
import { startScript } from "./scripts.ts";

const EDITS = Number(process.env.SYNC_EDITS ?? 30);
const SEED = process.env.SYNC_SEED ?? "1";
const EXACT = { extra: [], missing: [] };

const box = new Sandbox();
const sync = startScript(box, "in_memory.py");
afterAll(() => box.close());

const OTHER_LANGUAGES = {
  "other/Shapes.cs": "class Shape : View { void Draw() { render(); } }\n",
  "other/tool.rb": "module Core\n  def self.run\n    fetch(1)\n  end\nend\n",
  "other/draw.cpp": "void Widget::draw() { merge(); }\n",
};

test.each([
  ["py", {}],
  ["ts js tsx vue svelte", {}],
  ["go", {}],
  ["java", {}],
  ["rs", {}],
  ["py js go java", OTHER_LANGUAGES],
])("after random edits to %s, building a part gives the full build", async (extensions, others) => {
  const root = box.folder(`${extensions}/project`, others);
  const program = new Program(root, new Dice(`${SEED} ${extensions}`), extensions.split(" "));
  await sync(root);
  let parts = 0;
  for (let step = 1; step <= EDITS; step++) {
    const edit = program.edit();
    const { extra, missing, linked } = await sync(root);
    expect({ extra, missing }, `edit ${step}: ${edit}`).toEqual(EXACT);
    if (linked !== undefined) parts++;
  }
  expect(parts).toBeGreaterThan(EDITS * 0.6);
});

const BYSTANDER = { "bystander.py": "def alone():\n    return alone()\n" };
const CALLER = { "lib.py": "def load(x):\n    pass\n", "user.py": "from lib import load\ndef use():\n    load(1)\n" };
const POM = (version: string): string =>
  `<project><groupId>g</groupId><artifactId>a</artifactId><version>${version}</version></project>`;

/** The files before, the edit (null deletes), and how many files it has linked again or why it takes the full build. */
const CASES: Record<string, [Files, Record<string, string | null>, number | RegExp]> = {
  "a body": [CALLER, { "lib.py": "def load(x):\n    return 1\n" }, 1],
  "a shift of lines": [CALLER, { "lib.py": "\n\ndef load(x):\n    pass\n" }, 1],
  "a rename": [CALLER, { "lib.py": "def read(x):\n    pass\n" }, 2],
  "a deleted file": [CALLER, { "lib.py": null }, 1],
  "a file without symbols in a new folder": [CALLER, { "docs/a/b.md": "" }, 1],
  "a module's first importer": [
    { "a.py": "import os\n", "b.py": "from os import path\n", "c.js": "import x from 'os';\n" },
    { "a.py": "" },
    1,
  ],
  "another callback": [
    { "lib.py": "def each(then):\n    then()\n", "user.py": "def a(): pass\ndef b(): pass\neach(a)\n" },
    { "user.py": "def a(): pass\ndef b(): pass\neach(b)\n" },
    2,
  ],
  "the definition of a base that is imported under another name": [
    {
      "child.py": "from base import Base as Parent\nclass Child(Parent):\n    pass\n",
      "parent.py": "class Parent:\n    def run(self):\n        pass\n",
      "user.py": "from child import Child\nclass User(Child):\n    def use(self):\n        super().run()\n",
    },
    { "base.py": "class Base:\n    pass\n" },
    2,
  ],
  "the target of a dynamic import": [{ "a.ts": "function f() { import('./b'); }\n" }, { "b.ts": "" }, 2],
  "one more implementation of a Java interface": [
    {
      "Store.java": "interface Store { void save(); }\n",
      "User.java": "class User { void use() { Store store = null; store.save(); } }\n",
      "Disk.java": "class Disk { public void save() {} }\n",
    },
    { "Disk.java": "class Disk implements Store { public void save() {} }\n" },
    2,
  ],
  "a Python file beside other languages": [{ ...CALLER, ...OTHER_LANGUAGES }, { "lib.py": "def read(): pass\n" }, 2],
  "a file of another language": [OTHER_LANGUAGES, { "other/tool.rb": "" }, /tool\.rb cannot be linked by itself/],
  "a name that another language reads": [OTHER_LANGUAGES, { "view.py": "class View: pass\n" }, /Shapes\.cs cannot/],
  "a class that C++ gives a method": [
    { ...OTHER_LANGUAGES, "w.py": "class Widget: pass\n" },
    { "w.py": "\nclass Widget: pass\n" },
    /draw\.cpp may give edges/,
  ],
  "a Java file beside Kotlin": [
    { "A.java": "class A {}\n", "b.kt": "fun b() {}\n" },
    { "A.java": "" },
    /A\.java cannot/,
  ],
  "a build file": [{ "pom.xml": POM("1"), "A.java": "" }, { "pom.xml": POM("2"), "A.java": "\n" }, /Maven/],
  "thirty files": [
    CALLER,
    Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`m${n}.py`, ""])),
    /reaches 30 files/,
  ],
};

test.each(Object.keys(CASES))("an edit is exact, and costs what it reaches: %s", async (name) => {
  const [before, edit, way] = CASES[name];
  const root = box.folder(`${name}/project`, { ...BYSTANDER, ...before });
  await sync(root);
  for (const [path, text] of Object.entries(edit)) {
    if (text === null) rmSync(join(root, path));
    else writeFiles(root, { [path]: text });
  }
  const taken = typeof way === "number" ? { linked: way } : { fullBuild: expect.stringMatching(way) };
  expect(await sync(root)).toEqual({ ...EXACT, ...taken });
});

test("a symbolic link's target takes the full build, and a file beside it does not", async () => {
  const root = box.folder("links/project", { ...BYSTANDER, ...CALLER });
  symlinkSync("lib.py", join(root, "link.py"));
  await sync(root);
  writeFiles(root, { "new/bystander.py": "def other():\n    pass\n" });
  expect(await sync(root)).toEqual({ ...EXACT, linked: 1 });
  writeFiles(root, { "lib.py": "\ndef load():\n    pass\n" });
  expect(await sync(root)).toEqual({ ...EXACT, fullBuild: expect.stringContaining("cannot be linked by itself") });
});
