import { expect, test } from "bun:test";
import { expectBroken } from "./cases.ts";

test("Every use of a removed or renamed name is broken", async () => {
  const text = await expectBroken({
    kinds: {
      files: {
        "lib.ts": `export interface User { email: string; age: number }
export const LIMIT = 3;
export enum Tone { Loud, Soft }
export class Till { open() {} }`,
        "index.ts": 'export { LIMIT as MOST } from "./lib"; // !\nexport * from "./lib";',
        "use.ts": `import { MOST } from "./index"; // !
import { Till, Tone, type User } from "./index";
import * as lib from "./lib";
const user: User = {
  email: "", // !
  age: MOST, // !
};
user.email.trim(); // !
const { email } = user; // !
user.age;
Tone.Loud; // !
lib.LIMIT; // !
new Till().open(); // !
const other = { email: "" };
other.email;`,
      },
      edit: {
        "lib.ts": `export interface User { mail: string; age: number }
export const CEILING = 3;
export enum Tone { Soft }
export class Till {}`,
      },
    },
    python: {
      files: {
        "billing.py":
          "RATE = 1\nclass Order:\n    def __init__(self):\n        self.net = 0\ndef tax():\n    return RATE # !",
        "use.py": `import billing
from billing import Order, RATE as R # !
print(R) # !
billing.RATE # !
def f(order: Order):
    return order.net # !
def g(RATE):
    return RATE`,
      },
      edit: {
        "billing.py":
          "VAT = 1\nclass Order:\n    def __init__(self):\n        self.sum = 0\ndef tax():\n    return RATE # !",
      },
    },
    exports: {
      files: {
        "a.ts": "export function hid() {}\nhid();\nexport default function main() {}",
        "b.ts": "export const viaStar = 1;",
        "all.ts": 'export * from "./b";\nexport const own = 1;',
        "c.js": "function one() {}\nfunction two() {}\nmodule.exports = { one, two };",
        "use.ts": `import { hid } from "./a"; // !
import start from "./a"; // !
import { viaStar } from "./all"; // !
import { own } from "./all";
start(); // !`,
        "use.js": 'const c = require("./c");\nc.one();\nc.two(); // !',
      },
      edit: {
        "a.ts": "function hid() {}\nhid();\nexport function main() {}",
        "all.ts": "export const own = 1;",
        "c.js": ["{ one, two }", "{ one }"],
      },
    },
    imports: {
      files: { "a.py": "import os\nimport sys\nos.getcwd() # !\nsys.exit()" },
      edit: { "a.py": ["import os\n", ""] },
    },
    written: {
      files: { "a.ts": "export function early() {}" },
      edit: { "a.ts": "export function late() {}", "new.ts": 'import { early } from "./a"; // !' },
    },
    overrides: {
      files: {
        "kinds.py": `class Shape:
    def area(self): ...
class Square(Shape):
    def area(self): ... # !`,
      },
      edit: { "kinds.py": ["def area", "def size"] },
    },
    required: {
      files: {
        "a.ts": `interface Door { shut(): void; bell?(): void; lock(): void }
class Front implements Door { // !
  shut() {} bell() {} lock() {}
}
class Back implements Door {
  shut() {} bell() {} lock() {} knock() {}
}
abstract class Side implements Door { lock() {} }`,
        "Tap.java": "interface Tap { void run(); }\nclass Hot implements Tap { // !\n  public void run() {}\n}",
      },
      edit: {
        "a.ts": `interface Door { shut(): void; bell?(): void; lock(): void }
class Front implements Door { // !
  bell() {} lock() {}
}
class Back implements Door {
  shut() {} lock() {}
}
abstract class Side implements Door {}`,
        "Tap.java": ["public void run", "public void flow"],
      },
    },
    likeGlobal: {
      files: { "a.ts": "export class Notification {}\nnew Notification(); // !" },
      edit: { "a.ts": ["Notification", "Notice"] },
    },
    nested: {
      files: { "nest.py": "def outer():\n    def inner(): ...\n    inner() # !\ndef other(inner):\n    inner()" },
      edit: { "nest.py": ["def inner", "def deep"] },
    },
    untyped: {
      files: {
        "cart.py": "class Cart:\n    def add_item(self): ...",
        "fill.py": "def fill(cart):\n    cart.add_item() # !",
      },
      edit: { "cart.py": ["add_item", "put"] },
    },
    go: {
      files: {
        "go.mod": "module example.invalid/till\n",
        "a.go": "package till\ntype Till struct{}\nfunc (t Till) Open() {}\nfunc sum() {}\n",
        "b.go": "package till\nfunc use(t Till) {\n\tt.Open() // !\n\tsum() // !\n}\n",
      },
      edit: { "a.go": "package till\ntype Till struct{}\n" },
    },
    java: {
      files: {
        "Safe.java": "package shop;\nclass Safe { void lock() {} }",
        "Bank.java": "package shop;\nimport java.util.*;\nclass Bank { void f(Safe safe) {\n safe.lock(); // !\n} }",
      },
      edit: { "Safe.java": ["lock", "seal"] },
    },
    rust: {
      files: {
        "Cargo.toml": '[package]\nname = "till"\n',
        "src/lib.rs": "mod coin;\nfn f() {\n    coin::halve(); // !\n}\n",
        "src/coin.rs": "pub fn halve() {}\n",
      },
      edit: { "src/coin.rs": ["halve", "split"] },
    },
  });
  expect(text).toMatch(/^Broken \(/);
  expect(text).toContain("\n  User.email is now mail");
});

test("A name that something else supplies is not broken", async () => {
  await expectBroken({
    passedOn: {
      files: { "a.ts": "export function kept() {}", "use.ts": 'import { kept } from "./a";\nkept();' },
      edit: { "a.ts": 'export { kept } from "./b";', "b.ts": "export function kept() {}" },
    },
    fromLibrary: {
      files: { "a.ts": "export function pad() {}", "use.ts": 'import { pad } from "./a";\npad();' },
      edit: { "a.ts": 'export * from "strings";' },
    },
    pulledUp: {
      files: { "up.py": "class A: ...\nclass B(A):\n    def run(self): ...\nB().run()" },
      edit: { "up.py": "class A:\n    def run(self): ...\nclass B(A): ...\nB().run()" },
    },
    overrode: {
      files: {
        "row.py":
          "import orm\nclass Row(orm.Model):\n    def full_clean(self): super().full_clean()\nRow().full_clean()",
      },
      edit: { "row.py": ["def full_clean(self): super().full_clean()", "pass"] },
    },
    crate: {
      files: {
        "Cargo.toml": '[dependencies]\nwalk-dir = "1"',
        "src/main.rs": "use walk_dir;\nfn f() { walk_dir::go(); }",
      },
      edit: { "src/main.rs": ["use walk_dir;", ""] },
    },
    stillRequired: {
      files: { "a.js": 'var flat = require("flat");\nexports.flat = wrap(flat);' },
      edit: { "a.js": ["exports.flat = wrap(flat);", ""] },
    },
    generated: {
      files: {
        "Pet.java":
          "class Pet { int age; int getAge() { return age; } }\nclass Vet { int f(Pet p) { return p.getAge(); } }",
        "src/lib.rs": "struct Cup;\nimpl Default for Cup { fn default() -> Cup { Cup } }\nfn f() { Cup::default(); }",
      },
      edit: {
        "Pet.java": [
          "class Pet { int age; int getAge() { return age; }",
          "import lombok.Data;\n@Data class Pet { int age;",
        ],
        "src/lib.rs": "#[derive(Default)]\nstruct Cup;\nfn f() { Cup::default(); }",
      },
    },
    pushedDown: {
      files: { "down.py": "class A:\n    size = 0\n    def f(self): return self.size\nclass B(A):\n    size = 1" },
      edit: { "down.py": ["    size = 0\n", ""] },
    },
    local: {
      files: { "days.py": "from datetime import date\ndef f(days):\n    return [date for date in days]" },
      edit: { "days.py": ["from datetime import date\n", ""] },
    },
    lazy: {
      files: { "old.py": "def legacy(): ...", "user.py": "from old import legacy" },
      edit: { "old.py": "def __getattr__(name): ..." },
    },
    global: {
      files: { "a.ts": 'import { performance } from "node:perf_hooks";\nperformance.now();' },
      edit: { "a.ts": "export {};\nperformance.now();" },
    },
    autoImport: {
      files: { "package.json": '{ "dependencies": { "nuxt": "4" } }', "a.ts": 'import { ref } from "vue";\nref(1);' },
      edit: { "a.ts": "ref(1);" },
    },
    brokenBefore: {
      files: { "a.ts": "export const was = 1;", "use.ts": 'import { never } from "./a";\nimport "./nowhere";' },
      edit: { "a.ts": "export const is = 1;" },
    },
    namesake: {
      files: { "one.py": "def twin(): ...", "two.py": "def twin(): ...", "three.py": "from two import twin\ntwin()" },
      edit: { "one.py": "" },
    },
    derived: {
      files: { "a.ts": "export interface Row { cell: 1 }\nexport const f = (row: Row) => row.cell;" },
      edit: { "a.ts": ["interface Row { cell: 1 }", "type Row = z.infer<typeof schema>;"] },
    },
  });
});

test("Imports of a moved or deleted file are broken", async () => {
  const text = await expectBroken({
    moved: {
      files: {
        "money.ts": 'import { unit } from "./unit";\nexport function format() { return unit; }',
        "unit.ts": "export const unit = 1;",
        "index.ts": 'export * from "./money"; // !',
        "use.ts": 'import {\n  format,\n} from "./money"; // !\nformat();\nawait import("./money"); // !',
      },
      edit: {
        "money.ts": null,
        "lib/money.ts": 'import { unit } from "./unit"; // !\nexport function format() { return unit; }',
      },
    },
    deleted: {
      files: {
        "clock.ts": "export function tick() {}",
        "look.css": "a {}",
        "use.ts": 'import { tick } from "./clock"; // !\nimport "./look.css"; // !\ntick(); // !',
      },
      edit: { "clock.ts": null, "look.css": null },
    },
    python: {
      files: {
        "pkg/__init__.py": "",
        "pkg/dates.py": "def today(): ...",
        "pkg/flag.py": "",
        "solo.py": "def sing(): ...",
        "hear.py": "import solo # !\nfrom solo import sing # !\nsing() # !",
        "use.py": "from pkg import dates # !\nimport pkg.dates # !\nfrom pkg import flag\ndates.today()",
      },
      edit: {
        "solo.py": null,
        "pkg/dates.py": null,
        "pkg/days.py": "def today(): ...",
        "pkg/flag.py": null,
        "pkg/__init__.py": "flag = 1",
      },
    },
    module: {
      files: {
        "app/__init__.py": "",
        "app/tool.py": "def run(): ...",
        "go.py": "from app import tool # !\ntool.run() # !",
      },
      edit: { "app/tool.py": null },
    },
    java: {
      files: {
        "a/Key.java": "package a;\npublic class Key { public static void cut() {} }",
        "a/Other.java": "package a;\nclass Other {}",
        "b/Door.java": "package b;\nimport a.Key; // !\nclass Door {\n  Object key = new Key(); // !\n}",
      },
      edit: { "a/Key.java": null },
    },
    intoFolder: {
      files: {
        "card.ts": 'import "./card.css";\nexport function draw() {}',
        "card.css": "b {}",
        "use.ts": 'import { draw } from "./card";\ndraw();',
      },
      edit: {
        "card.ts": null,
        "card.css": null,
        "card/index.ts": 'import "./card.css";\nexport function draw() {}',
        "card/card.css": "b {}",
      },
    },
  });
  expect(text).toContain("\n  moved/money.ts has moved to moved/lib/money.ts:\n");
  expect(text).toContain("\n  deleted/clock.ts is deleted:\n");
  expect(text).not.toContain("moved/use.ts:4");
});
