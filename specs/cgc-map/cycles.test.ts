import { expect, test } from "bun:test";
import { filesOf, range, repositories } from "./support.ts";

const repository = repositories();
const CYCLES = { show: ["cycles"] };

/** The kind of cycle that each way of importing `b` closes, where `b` imports back. */
async function kindsOf(ways, extension, back) {
  const files = filesOf(ways.length, (at) => ({
    [`p${at}/a${extension}`]: ways[at][1],
    [`p${at}/b${extension}`]: back,
  }));
  const found = Object.entries(await repository(files).cycles());
  return ways.map(([, code], at) => [found.find(([, all]) => all.some((it) => it.startsWith(`p${at}/`)))?.[0], code]);
}

test("Cycles come shortest first, with the lines that close them", async () => {
  const { map } = repository({
    "a.py": "import os\nimport b\n",
    "b.py": "import c\n",
    "c.py": "from a import (\n    alpha,\n)\n",
    "y.py": "\n\nimport z\n",
    "z.py": "import y\nimport a\n",
  });
  expect(await map(CYCLES)).toBe(
    [
      "Import cycles (2), in 2 tangles of 3, 2 files:",
      "  2 files:",
      "    y.py:3 | import z",
      "    z.py:1 | import y",
      "  3 files:",
      "    a.py:2 | import b",
      "    b.py:1 | import c",
      "    c.py:1 | from a import (",
      "Checked: python between files. Only the shortest cycle through each import counts.",
    ].join("\n"),
  );
  expect(await map({ ...CYCLES, path: "b.py" })).toStartWith("Import cycles (1), in 1 tangle of 3 files:\n  3 files:");
});

test("TypeScript's erased and dynamic imports are set apart", async () => {
  const ways = [
    ["eager", 'import { B } from "./b"; new B();'],
    ["eager", 'import "./b";'],
    ["eager", 'import { B } from "./b";'],
    ["eager", 'import { type I, B } from "./b"; class A extends B implements I {}'],
    ["eager", 'import { B } from "./b"; let b: B; export const all = { B };'],
    ["eager", 'import { B } from "./b"; export { B };'],
    ["eager", 'export { B } from "./b";'],
    ["eager", 'export * from "./b";'],
    ["eager", 'const b = require("./b");'],
    ["eager", '(function () { require("./b"); })();'],
    ["eager", 'import b = require("./b"); new b.B();'],
    ["eager", 'import type { I } from "./b";\nimport { B } from "./b"; new B();'],
    ["eager", 'import { B } from "./b";\n@Injectable()\nexport class A { constructor(private b: B) {} }'],
    ["eager", 'import { B } from "./b"; class A { @Field() b: B; }'],
    ["lazy", 'const b = import("./b");'],
    ["lazy", 'function f() { return require("./b"); }'],
    ["type", 'import type { B } from "./b";'],
    ["type", 'import { type B, type I } from "./b";'],
    ["type", 'import { B } from "./b"; export function f(b: B) { return b as B; }'],
    ["type", 'import { B } from "./b"; class A implements B { constructor(private b: B) {} }'],
    ["type", 'import { B } from "./b"; type T = typeof B; interface J extends B {}'],
    ["type", 'import * as b from "./b"; let x: b.B;'],
    ["type", 'import { I } from "./b"; export { I };'],
    ["type", 'import { I } from "./b"; class A { @Field() i: I; }'],
    ["type", 'export type { B } from "./b";'],
    ["type", 'export { type B } from "./b";'],
    ["type", 'export { I } from "./b";'],
    ["type", 'export type * from "./b";'],
    ["type", 'let x: import("./b").B;'],
  ];
  expect(await kindsOf(ways, ".ts", 'import "./a"; export class B {} export interface I {}')).toEqual(ways);
});

test("Python's guarded and local imports are set apart", async () => {
  const ways = [
    ["eager", "from . import b\n"],
    ["eager", "from .b import *\n"],
    ["eager", "try:\n    from .b import B\nexcept ImportError:\n    pass\n"],
    ["eager", "class A:\n    from .b import B\n"],
    ["eager", "if TYPE_CHECKING:\n    pass\nelse:\n    from .b import B\n"],
    ["eager", "if not TYPE_CHECKING:\n    from .b import B\n"],
    ["eager", "if TYPE_CHECKING or DOCS:\n    from .b import B\n"],
    ["lazy", "def f():\n    from .b import B\n"],
    ["lazy", 'if __name__ == "__main__":\n    from . import b\n'],
    ["type", "if TYPE_CHECKING:\n    from .b import B\n"],
    ["type", "if t.TYPE_CHECKING:\n    if X:\n        from . import b\n"],
    ["type", "if not typing.TYPE_CHECKING:\n    pass\nelse:\n    from .b import B\n"],
  ];
  expect(await kindsOf(ways, ".py", "from . import a\nclass B: pass\n")).toEqual(ways);
});

test("A Python package is in a cycle only where its own file is needed", async () => {
  const { cycles } = repository({
    "calm/__init__.py": "from . import a\nfrom .b import B\n",
    "calm/a.py": "from calm import b\nimport calm.b\n",
    "calm/b.py": "class B: pass\n",
    "needy/__init__.py": "NAME = 1\nfrom .a import A\n",
    "needy/a.py": "from needy import NAME\n",
    "far/__init__.py": "import user\n",
    "far/leaf.py": "",
    "user.py": "from far.leaf import thing\n",
  });
  expect(await cycles()).toEqual({
    eager: ["needy/__init__.py:2 needy/a.py:1"],
    parent: ["far/__init__.py:1 user.py:1"],
  });
});

test("Each language has its cycles between its own units", async () => {
  const { cycles, map } = repository({
    "c/a.h": '#include "b.h"\n',
    "c/b.h": '#pragma once\n#include "a.h"\n',
    "cs/A.cs": "using Shop.Inner;\nnamespace Shop;\nclass A { B b; }\n",
    "cs/B.cs": "namespace Shop.Inner;\n\nclass B { A a; }\n",
    "go/go.mod": "module shop\n",
    "go/a/one.go": 'package a\nimport "shop/b"\n',
    "go/a/two.go": "package a\n",
    "go/b/b.go": 'package b\nimport "shop/a"\nimport "shop/c"\n',
    "go/c/c.go": "package c\n",
    "go/c/c_test.go": 'package c_test\nimport "shop/b"\n',
    "go/c/gen.go": '//go:build ignore\npackage main\nimport "shop/b"\n',
    "jvm/A.java": "package a;\nimport b.B;\nclass A { Same s; }\n",
    "jvm/Same.java": "package a;\nclass Same { A a; }\n",
    "jvm/B.kt": "package b\nimport a.*\nclass B(val a: A)\n",
    "php/A.php": "<?php\nnamespace One;\nuse Two\\B;\nclass A {}\n",
    "php/B.php": "<?php\nnamespace Two;\nclass B extends \\One\\A {}\n",
    "php/x.php": "<?php\nnamespace One;\nrequire __DIR__ . '/y.php';\n",
    "php/y.php": "<?php\nnamespace One;\nfunction f() { require 'x.php'; }\n",
    "rb/a.rb": 'require_relative "b"\ndef f\n  require_relative "c"\nend\n',
    "rb/b.rb": 'require_relative "a"\n',
    "rb/c.rb": 'require_relative "a"\n',
    "rs/src/lib.rs": "mod a;\nmod b;\nmod c;\npub use c::C;\npub struct Top;\n",
    "rs/src/a.rs": "use crate::b::B;\npub struct A;\n#[cfg(test)]\nmod tests {\n    use crate::Top;\n}\n",
    "rs/src/b.rs": "pub struct B(crate::a::A);\n",
    "rs/src/c.rs": "use super::Top;\nuse crate::a::A;\npub struct C;\n",
  });
  const { eager, ...others } = await cycles();
  expect(eager.sort()).toEqual([
    "c/a.h:1 c/b.h:2",
    "cs/A.cs:1 cs/B.cs:3",
    "go/a/one.go:2 go/b/b.go:2",
    "jvm/A.java:2 jvm/B.kt:2",
    "php/A.php:3 php/B.php:3",
    "rb/a.rb:1 rb/b.rb:1",
    "rs/src/a.rs:1 rs/src/b.rs:1",
  ]);
  expect(others).toEqual({
    parent: ["rs/src/c.rs:1 rs/src/lib.rs:4"],
    lazy: ["php/x.php:3 php/y.php:3", "rb/a.rb:3 rb/c.rb:1"],
  });
  expect(await map({ ...CYCLES, path: "go" })).toContain("\n  go/a/ → go/b/ → go/a/:\n");
});

test("A dense tangle and a long ring are counted, not enumerated", async () => {
  const { map } = repository({
    ...filesOf(30, (at) => ({
      [`d${at}.py`]: range(30)
        .map((to) => `import d${to}\n`)
        .join(""),
    })),
    ...filesOf(40, (at) => ({ [`ring/r${at}.py`]: `from . import r${(at + 1) % 40}\n` })),
  });
  const text = await map({ ...CYCLES, budget: 200 });
  expect(text).toMatch(/^Import cycles \(\d+ of 436\), in 2 tangles of 40, 30 files:/);
  expect(text.length).toBeLessThanOrEqual(800);
  expect(await map({ ...CYCLES, path: "ring" })).toContain("\n    … 10 more imports\n");
});

test("No cycle is claimed only for what was checked", async () => {
  const { map, write, cycles } = repository({ "src/a.js": 'import "./b.js";\n', "src/b.js": "", "run.lua": "" });
  expect(await map(CYCLES)).toBe(
    "No import cycle runs through the 2 checked files.\nChecked: javascript between files.\nNot read for imports: 1 .lua",
  );
  write({ "src/b.js": 'import "@/a";\n', "src/c.js": "function (\n" });
  expect(await map(CYCLES)).toContain("\nNot read in full, for a syntax error: src/c.js");
  expect(await cycles()).toEqual({ guessed: ["src/a.js:1 src/b.js:1"] });
});
