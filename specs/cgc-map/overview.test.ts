import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readCommand } from "../../extensions/graph/commands.ts";
import { filesOf, range, repositories } from "./support.ts";

const repository = repositories();
const methods = (count) =>
  range(count)
    .map((at) => `    def m${at}(self):\n        return ${at}\n`)
    .join("");

const SHOP = {
  "pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nserve = "api.app:run"\n',
  "api/app.py": "from core.models import Order\nfrom util.log import log\ndef run():\n    log(Order())\n",
  "api/views.py": "from core import models\nfrom util.log import log\ndef show():\n    log(models.Order)\n",
  "core/models.py": `from util.log import log\nclass Order:\n${methods(20)}`,
  "core/admin.py": 'from util.log import log\nif __name__ == "__main__":\n    log(1)\n',
  "util/log.py": "def log(text):\n    print(text)\n",
  "util/spare.py": "",
  "tests/test_log.py": "from util.log import log\n",
  "dist/bundle.js": "function built() {}\n",
  "docs/index.md": "# Shop\n",
};

const MONOREPO = filesOf(60, (at) => ({
  [`packages/pkg-${at}/package.json`]: JSON.stringify({ name: `@acme/pkg-${at}`, main: "dist/index.js" }),
  [`packages/pkg-${at}/src/index.ts`]: `import { make59 } from "@acme/pkg-59";\nexport function make${at}() {}\n`,
}));
const FLAT = filesOf(300, (at) => ({
  [`src/unit_${at}.py`]: at === 299 ? `class Last:\n${methods(9)}` : "from unit_299 import Last\n",
}));

test("The map gives parts, dependencies, entry points and central definitions", async () => {
  const { map, overview } = repository(SHOP);
  expect(await map({ budget: 2000 })).toBe(
    [
      "./ package shop, 6 files, 55 lines, python",
      "A number in brackets counts files: those in a folder, or those that use something. A path zooms in.",
      "core/ 2 files, 45 lines; uses util/ (2)",
      "  core/models.py:2 Order (2) | class Order",
      "util/ 2 files, 2 lines",
      "  util/log.py:1 log (4) | def log(text)",
      "api/ 2 files, 8 lines; uses core/ (2), util/ (2)",
      "Entry points:",
      "  binaries (1): api/app.py:run (serve)",
      "  main (1): core/admin.py",
      "Tests, 1 file: tests/ (1)",
      "Generated, 1 file: dist/ (1)",
      "Without parsed source: docs/ (1)",
    ].join("\n"),
  );
  const { parts, definitions, tests } = await overview();
  expect(parts[0]).toMatchObject({
    path: "core",
    files: 2,
    languages: { python: 2 },
    uses: [{ path: "util", files: 2 }],
  });
  expect(definitions.map(({ name, users }) => `${name} ${users}`)).toEqual(["Order 2", "log 4"]);
  expect(tests).toBe(1);
});

test("Routes are counted among the entry points", async () => {
  const { map } = repository({
    "app.js": 'const app = require("express")();\napp.get("/a", a);\napp.post("/a", b);\n',
  });
  expect(await map()).toContain('Entry points:\n  routes (2): show "routes" lists them');
});

test("A path zooms in, and shows what is used and what uses it", async () => {
  const { map } = repository(SHOP);
  expect(await map({ path: "core" })).toStartWith(
    "core/ 2 files, 45 lines, python\nUses: util/ (2)\nUsed by: api/ (2)\n",
  );
  expect(await map({ path: "models.py" })).toContain("Used by: api/ (2)\ncore/models.py (21 definitions)\n  2 Order |");
  expect(await map({ path: "tests/" })).toStartWith("tests/ 1 file, 1 line, python\nUses: util/ (1)\n");
  expect(await map({ path: "nowhere" })).toStartWith("There is no folder or file nowhere");
  expect(await map({ path: "docs" })).toStartWith("docs holds no parsed file");
  expect(await repository({ "docs/a.md": "", "a.lua": "" }).map()).toBe(
    "./ holds no parsed file.\nWithout parsed source: docs/ (1)\nNot parsed: 1 .lua",
  );
  expect(readCommand("map", "'my app' --cycles --budget 300")).toEqual({
    path: "my app",
    show: ["cycles"],
    budget: 300,
  });
});

test("Every top-level part is named, and no budget is exceeded", async () => {
  const chain = filesOf(12, (at) => ({
    [`src/main/java/com/acme/part${at}/A.java`]: `package part${at};\nclass A {}\n`,
  }));
  const cases = [
    [MONOREPO, range(60).map((at) => `pkg-${at}/`), 200],
    [FLAT, range(300).map((at) => `unit_${at}.py`), 2000],
    [chain, range(12).map((at) => `part${at}/`), 200],
  ];
  for (const [files, names, enough] of cases) {
    const { map } = repository(files);
    for (const budget of [200, 2000]) {
      const text = await map({ budget });
      expect(text.length).toBeLessThanOrEqual(budget * 4);
      if (budget >= enough) expect(names.filter((name) => !text.includes(name))).toEqual([]);
      else expect(text).toMatch(/unit_299\.py .* \d+ more files/);
    }
  }
  const long = repository(
    filesOf(3, (at) => ({ [`${"\x01".repeat(80)}${at}/${"y".repeat(200)}/a.py`]: "import b\n" })),
  );
  expect((await long.map({ budget: 200 })).length).toBeLessThanOrEqual(800);
});

test("Dependencies and definitions are found in every language", async () => {
  const projects = {
    c: {
      "lib/k.h": "int core(void);\n",
      "lib/k.c": "int core(void) { return 1; }\n",
      "app/m.c": '#include "k.h"\nint main(void) { return core(); }\n',
    },
    cpp: {
      "lib/k.hpp": "namespace n { class Core {}; }\n",
      "app/m.cpp": '#include "../lib/k.hpp"\nint main() { n::Core c; }\n',
    },
    cs: {
      "lib/K.cs": "namespace L;\npublic class Core {}\n",
      "app/M.cs": "using L;\nclass M { static void Main() { new Core(); } }\n",
    },
    go: {
      "go.mod": "module m\n",
      "lib/k.go": "package lib\nfunc Core() {}\n",
      "app/m.go": 'package main\nimport "m/lib"\nfunc main() { lib.Core() }\n',
    },
    java: {
      "lib/Core.java": "package l;\npublic class Core {}\n",
      "app/M.java": "package a;\nimport l.*;\nclass M { public static void main(String[] a) { new Core(); } }\n",
    },
    js: {
      "lib/k.js": "function core() {}\nmodule.exports = { core };\n",
      "app/m.js": 'const { core } = require("../lib/k");\nif (require.main === module) core();\n',
    },
    kt: { "lib/K.kt": "package k\nclass Core\n", "app/M.kt": "package m\nimport k.Core\nfun main() { Core() }\n" },
    php: {
      "lib/Core.php": "<?php\nnamespace L;\nclass Core {}\n",
      "app/m.php": "#!/usr/bin/env php\n<?php\nuse L\\Core;\nnew Core();\n",
    },
    py: { "lib/k.py": "class Core: pass\n", "app/__main__.py": "from lib import k\nk.Core()\n" },
    rb: { "lib/k.rb": "module L\n  class Core\n  end\nend\n", "app/m.rb": "if __FILE__ == $0\n  L::Core.new\nend\n" },
    rs: {
      "lib/Cargo.toml": '[package]\nname = "k"\n',
      "lib/src/lib.rs": "pub struct Core;\n",
      "app/main.rs": "fn main() { k::Core; }\n",
    },
    ts: {
      "lib/k.ts": "export default class Core {}\n",
      "app/m.ts": 'import C from "../lib/k";\nif (import.meta.main) new C();\n',
    },
  };
  for (const [language, files] of Object.entries(projects)) {
    const { parts, definitions, entryPoints } = await repository(files).overview();
    expect({
      language,
      uses: parts.flatMap(({ path, uses }) => uses.map((used) => `${path} ${used.path}`)),
      first: definitions[0]?.name.toLowerCase().split(".").at(-1),
      mains: entryPoints.filter(({ kind }) => kind === "main").map(({ path }) => path.split("/")[0]),
    }).toEqual({ language, uses: ["app lib"], first: "core", mains: ["app"] });
  }
});

test("Each manifest gives its package's name and entry points", async () => {
  const files = {
    "js/package.json":
      '{"name":"j","bin":{"jb":"dist/cli.js"},"exports":{".":"./dist/index.js"},"scripts":{"go":"tsx src/run","lint":"x"}}',
    ...{ "js/src/cli.ts": "", "js/src/index.ts": "", "js/src/run.ts": "" },
    "py/pyproject.toml": '[tool.poetry]\nname = "p-y" # ours\n[tool.poetry.scripts]\npb = "p_y.cli:main"\n',
    ...{ "py/src/p_y/__init__.py": "", "py/src/p_y/cli.py": "" },
    "old/setup.py":
      'from setuptools import setup\nsetup(name="old", entry_points={"console_scripts": ["ob=old:main"]})\n',
    "old/old.py": "",
    "cfg/setup.cfg": "[metadata]\nname = cfg\n[options.entry_points]\nconsole_scripts =\n    cb = tool:main\n",
    "cfg/tool.py": "",
    "rs/Cargo.toml": '[package]\nname = "r"\n[[bin]]\nname = "rb"\npath = "src/run.rs"\n',
    ...{ "rs/src/run.rs": "", "rs/src/lib.rs": "", "rs/src/bin/more.rs": "" },
    ...{ "php/composer.json": '{"name":"a/p","bin":["bin/tool.php"]}', "php/bin/tool.php": "<?php\n" },
    ...{ "rb/g.gemspec": 'Gem::Specification.new { |s| s.name = "gem" }\n', "rb/lib/gem.rb": "" },
    ...{ "go/go.mod": "module example.org/g\n", "go/a.go": "package g\n" },
    ...{
      "mvn/pom.xml": "<project><parent><artifactId>up</artifactId></parent><artifactId>m</artifactId></project>",
      "mvn/A.java": "",
    },
    ...{ "kt/build.gradle.kts": "", "kt/settings.gradle.kts": 'rootProject.name = "k"\n', "kt/A.kt": "" },
    ...{ "cs/Shop.Web.csproj": "<Project/>", "cs/Program.cs": "App.Run();\n" },
    ...{ "c/CMakeLists.txt": "# project(no)\nPROJECT(see C)\n", "c/a.c": "" },
    ...{ "bad/package.json": "{ not json", "bad/a.js": "" },
  };
  const asSaved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  for (const each of [files, Object.fromEntries(asSaved)]) {
    const { parts, entryPoints } = await repository(each).overview();
    expect(
      parts
        .flatMap((part) => part.package ?? [])
        .sort()
        .join(" "),
    ).toBe("Shop.Web a/p cfg example.org/g gem j k m old p-y r see");
    expect(entryPoints.map(({ kind, name, path }) => `${kind} ${name} ${path}`).sort()).toEqual([
      "binary cb cfg/tool.py",
      "binary jb js/src/cli.ts",
      "binary more rs/src/bin/more.rs",
      "binary ob old/old.py",
      "binary pb py/src/p_y/cli.py",
      "binary rb rs/src/run.rs",
      "binary tool.php php/bin/tool.php",
      "export . js/src/index.ts",
      "export gem rb/lib/gem.rb",
      "export old old/old.py",
      "export p_y py/src/p_y/__init__.py",
      "export r rs/src/lib.rs",
      "main  cs/Program.cs",
      "script go js/src/run.ts",
    ]);
  }
});

test("A large folder and a huge outline roll up in graph_symbol", async () => {
  const { symbol, text, map } = repository({
    ...FLAT,
    "small/a.py": "def f(): pass\n",
    "small/b.py": "from huge import Zebra\nZebra()\n",
    "huge.py": `${range(400)
      .map((at) => `def f${at}(): pass\n`)
      .join("")}class Zebra:\n${methods(30)}`,
  });
  expect(await symbol("./")).toBe(await map({ budget: 1995 }));
  expect(await symbol("small/")).toBe("Files (2):\n  small/a.py (1 definition)\n  small/b.py (0 definitions)");
  expect(await text("symbol", { names: ["src/"], limit: 50 })).toStartWith("Files (300):");

  const outline = await symbol("huge.py");
  expect(outline).toMatch(/^huge\.py \(\d+ of 431 definitions\)/);
  expect(outline).toContain("\n  401 Zebra (30 more inside) | class Zebra\n");
  expect(range(400).filter((at) => !new RegExp(`\\bf${at}\\b`).test(outline))).toEqual([]);
  expect(outline.length).toBeLessThanOrEqual(8000);
});

test("The map includes the last edit", async () => {
  const { folder, write, map, again } = repository(SHOP);
  const edits = [
    () => write({ "util/log.py": "from api.app import run\n\ndef log(text): pass\n" }),
    () =>
      write({ "core/models.py": "class Cart: pass\nOrder = Cart\n", "jobs/a.py": "from core.models import Cart\n" }),
    () => write({ "pyproject.toml": '[project]\nname = "store"\n' }),
    () => rmSync(join(folder, "api/app.py")),
  ];
  const both = async (ask) => [await ask({}), await ask({ show: ["cycles"] })];
  let before = await both(map);
  for (const edit of edits) {
    edit();
    const [fresh, after] = [again(), await both(map)];
    expect(after).not.toEqual(before);
    expect(after).toEqual(await both((request) => fresh.text("map", request)));
    before = after;
  }
});

test("a C project's headers are not taken for C++", async () => {
  const { overview } = repository({ "a.c": '#include "a.h"\n', "b.c": "int b;\n", "a.h": "int a(void);\n" });
  expect((await overview()).languages).toEqual({ c: 2, headers: 1 });
});
