/** Edits that break a line without removing the definition that it names, and removals that break none. */
import { expect, test } from "bun:test";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { expectBroken } from "./cases.ts";

const CRATE = { "Cargo.toml": '[package]\nname = "kiln"\n' };
const OVEN = "def heat(): ...\ndef cool(): ...\n";
const TOOLS = "export function cut() {}\nexport function glue() {}\n";
const LOMBOK = {
  "Bill.java": "package bills;\nimport lombok.Data;\n@Data class Bill {\n  int total;\n}",
  "Till.java": "package bills;\nclass Till { int sum(Bill bill) { return bill.getTotal(); } } // !",
};

test("A file that takes another's place must have its names", async () => {
  await expectBroken({
    package: {
      files: { "oven.py": OVEN, "use.py": "from oven import cool\nfrom oven import heat # !\nheat() # !" },
      edit: { "oven.py": null, "oven/core.py": OVEN, "oven/__init__.py": "from .core import cool" },
    },
    namespace: {
      files: { "kiln.py": "def fire(): ...", "use.py": "from kiln import fire # !" },
      edit: { "kiln.py": null, "kiln/core.py": "def fire(): ...", "new.py": "from kiln import core" },
    },
    folder: {
      files: { "tools.ts": TOOLS, "use.ts": 'import { cut } from "./tools";\nimport { glue } from "./tools"; // !' },
      edit: {
        "tools.ts": null,
        "tools/index.ts": 'export * from "./cut";',
        "tools/cut.ts": "export function cut() {}",
        "tools/glue.ts": "export function glue() {}",
      },
    },
    rust: {
      files: {
        ...CRATE,
        "src/lib.rs": "mod clay;\nfn go() { clay::knead() } // !",
        "src/clay.rs": "pub fn knead() {}",
      },
      edit: { "src/clay.rs": null, "src/clay/mod.rs": "pub mod wet;", "src/clay/wet.rs": "pub fn knead() {}" },
    },
    extensions: {
      files: {
        "one.js": "export const one = 1;",
        "two.js": "exports.two = 2;",
        "use.js": `import "./one.js"; // !
require("./one"); // ?
require("./two"); // !
jest.mock("./two"); // !`,
      },
      edit: { "one.js": null, "one.mjs": "export const one = 1;", "two.js": null, "two.cjs": "exports.two = 2;" },
    },
  });
});

test("A key that an object or an inline type has lost is broken", async () => {
  await expectBroken({
    hook: {
      files: {
        "auth.ts": "export function useAuth() {\n  const login = 1, logout = 2;\n  return { login, logout };\n}",
        "index.ts": 'export { useAuth } from "./auth";',
        "use.ts": 'import { useAuth } from "./index";\nconst { logout } = useAuth(); // !\nuseAuth().login;',
      },
      edit: { "auth.ts": ["login, logout }", "login }"] },
    },
    factory: {
      files: {
        "store.js": "export const makeStore = () => ({ loadAll() {} });",
        "use.js": 'import { makeStore } from "./store.js";\nmakeStore().loadAll(); // !',
      },
      edit: { "store.js": ["loadAll", "fetchAll"] },
    },
    props: {
      files: {
        "card.tsx": "export function Card(props: { title: string }) {}",
        "use.tsx": 'import { Card } from "./card";\n<Card title="a" />; // !',
      },
      edit: { "card.tsx": ["title", "heading"] },
    },
    spread: {
      files: {
        "form.ts": 'import { rest } from "lib";\nexport function useForm() { return { reset: 1 }; }',
        "use.ts": 'import { useForm } from "./form";\nuseForm().reset; // ?',
      },
      edit: { "form.ts": ["reset: 1", "...rest"] },
    },
    schema: {
      files: {
        "user.ts": `import { z } from "zod";
const schema = z.object({ email: z.string() });
export type User = z.infer<typeof schema>;`,
        "use.ts": 'import type { User } from "./user";\nexport const to = (user: User) => user.email; // ?',
      },
      edit: { "user.ts": ["email", "mail"] },
    },
  });
});

test("What relied on a removed import, constructor, override or field is broken", async () => {
  await expectBroken({
    imports: {
      files: {
        ...CRATE,
        "src/lib.rs": "use std::collections::HashMap;\nfn go() { HashMap::new(); } // !",
        "Rack.java": "import java.util.List;\nclass Rack { List<String> pots; } // !",
        "Shelf.java": "import java.util.List;\nimport java.util.*;\nclass Shelf { List<String> pots; }",
        "hints.py": "from typing import Optional\nsize: Optional[int] # !",
      },
      edit: {
        "src/lib.rs": ["use std::collections::HashMap;", ""],
        "Rack.java": ["import java.util.List;", ""],
        "Shelf.java": ["import java.util.List;", ""],
        "hints.py": ["from typing import Optional", ""],
      },
    },
    constructors: {
      files: {
        "pot.ts": "class Pot { constructor(size?: number) {} }\nnew Pot();\nnew Pot(1); // !",
        "Jug.java": "class Jug { Jug(int size) {} }\nclass Use { Object jug = new Jug(1); } // !",
        "cup.py": "class Cup:\n    def __init__(self, size): ...\nCup(1) # !",
        "crack.py": "class Crack(Exception):\n    def __init__(self, why): ...\nCrack(1)",
      },
      edit: {
        "pot.ts": ["constructor(size?: number) {}", ""],
        "Jug.java": ["Jug(int size) {}", ""],
        "cup.py": ["def __init__(self, size): ", ""],
        "crack.py": ["def __init__(self, why): ", ""],
      },
    },
    override: {
      files: {
        "kilns.py": `class Kiln:
    def fire(self): ...
class Gas(Kiln):
    def fire(self, hours=1): ...
Gas().fire()
Gas().fire(2) # !`,
      },
      edit: { "kilns.py": ["def fire(self, hours=1): ", ""] },
    },
    results: {
      files: {
        "a.go": `package kiln
func Mix(a int) {}
func one() int { return 1 }
func two() (int, int) { return 1, 2 }
func use() {
  Mix(one()) // !
  Mix(len("a")) // !
  Mix(other.Count()) // ?
}`,
      },
      edit: { "a.go": ["Mix(a int) {}", "Mix(a, b int) {}\nfunc fits() { Mix(two()) }"] },
    },
    trait: {
      files: {
        ...CRATE,
        "src/lib.rs": `trait Store { fn save(&self); }
struct Disk;
impl Store for Disk {
    fn save(&self) {} // !
}
impl Disk { fn save(&self) {} }`,
      },
      edit: { "src/lib.rs": ["fn save(&self);", "fn keep(&self);"] },
    },
    lombok: { files: LOMBOK, edit: { "Bill.java": ["total", "gross"] } },
    whole: {
      files: {
        "run.js": "function run() {}\nmodule.exports = run;",
        "use.js": 'const go = require("./run");\ngo(); // !',
      },
      edit: { "run.js": ["= run", "= { run }"] },
    },
    twin: {
      files: {
        "user.ts": "export const User = {};\nexport type User = {};",
        "use.ts": 'import { User } from "./user";\nlet user: User;\nconsole.log(User); // !',
      },
      edit: { "user.ts": ["export const User = {};", ""] },
    },
  });
  await using box = ownSandbox();
  expect(await toolsIn(box, box.folder("bills", LOMBOK)).symbol("Bill.total")).toContain("Till.java:2");
});

test("A use that a restriction may break is listed apart", async () => {
  const text = await expectBroken({
    modifiers: {
      files: {
        ...CRATE,
        "door.ts": "export class Door {\n  open() {}\n  static make() {}\n}",
        "use.ts": 'import { Door } from "./door";\nnew Door().open(); // ?\nDoor.make(); // ?',
        "src/lib.rs": "mod clay;\nfn go() { clay::knead() } // ?",
        "src/clay.rs": "pub fn knead() {}",
      },
      edit: { "door.ts": ["open() {}\n  static", "private open() {}\n"], "src/clay.rs": ["pub ", ""] },
    },
    allowed: {
      files: {
        ...CRATE,
        "Box.java": "class Box {\n  static class Lid { public int size; }\n  int of(Lid lid) { return lid.size; }\n}",
        "src/lib.rs": "mod sand;\nfn go() { sand::sift() }",
        "src/sand.rs": "pub fn sift() {}",
      },
      edit: { "Box.java": ["public", "private"], "src/sand.rs": ["pub", "pub(crate)"] },
    },
    listed: {
      files: { "oven.py": `__all__ = ["heat", "cool"]\n${OVEN}`, "use.py": "from oven import *\nheat() # ?" },
      edit: { "oven.py": ['"heat", ', ""] },
    },
    implicit: {
      files: { "a.go": "package a\ntype Saver interface { Save() } // ?\ntype Disk struct{}\nfunc (Disk) Save() {}" },
      edit: { "a.go": ["(Disk) Save", "(Disk) Keep"] },
    },
    package: {
      files: { "Mug.java": "package mugs;\nclass Mug {}", "Tray.java": "package mugs;\nclass Tray { Mug mug; } // !" },
      edit: { "Mug.java": ["mugs", "cups"] },
    },
  });
  expect(text).toContain("May be broken (5):");
  expect(text).toContain("Not checked, as imports of its former package are not followed: package/Mug.java");
});

test("A name that is supplied unseen is not broken", async () => {
  const model = (body: string) => `from django.db import models\nclass Pot(models.Model):\n    ${body}\n`;
  const schema = (body: string) => `from pydantic import BaseModel, Field\nclass Form(BaseModel):\n    ${body}\n`;
  const used = (name: string, before: string, after: string) => ({
    files: { "a.js": before, "use.js": `require("./a").${name}();` },
    edit: { "a.js": after },
  });
  await expectBroken({
    django: {
      files: {
        "pots.py": model(
          "id = models.AutoField()\n    objects = models.Manager()\n    kiln_id = models.IntegerField()",
        ),
        "use.py": "from pots import Pot\nPot.objects\nPot().id\nPot().kiln_id",
      },
      edit: { "pots.py": model('kiln = models.ForeignKey("Kiln")') },
    },
    pydantic: {
      files: {
        "forms.py": schema("id: int\n    userName: str"),
        "use.py": 'from forms import Form\nform = Form(userName="a")\nform.userName # !\nform.id # !',
      },
      edit: { "forms.py": schema('user_name: str = Field(alias="userName")') },
    },
    java: {
      files: {
        "Pot.java": 'class Pot { public String toString() { return ""; } }',
        "Pots.java": "import org.data.JpaRepository;\ninterface Pots extends JpaRepository { Object findAll(); }",
        "Use.java": "class Use { void go(Pot pot, Pots pots) { pot.toString(); pots.findAll(); } }",
      },
      edit: { "Pot.java": "class Pot {}", "Pots.java": ["Object findAll();", ""] },
    },
    assigned: used("cut", "exports.cut = () => {};", "Object.assign(module.exports, { cut() {} });"),
    defined: used("dry", "exports.dry = () => {};", 'Object.defineProperty(exports, "dry", { get });'),
    looped: used("wet", "exports.wet = () => {};", "for (const name of names) exports[name] = () => {};"),
    mixin: {
      files: { "a.js": "class Jar { seal() {} }\nnew Jar().seal();" },
      edit: { "a.js": ["seal() {} }", "}\nObject.assign(Jar.prototype, lid);"] },
    },
    augmented: {
      files: {
        "a.ts": "export interface Order { buyer: string }",
        "use.ts": 'import type { Order } from "./a";\nexport const of = (order: Order) => order.buyer;',
      },
      edit: { "a.ts": ["buyer: string", ""], "b.ts": 'declare module "./a" { interface Order { buyer: string } }' },
    },
    python: {
      files: {
        "link.py": "line = None\ndef dial():\n    global line\n    line = 1\ndef talk():\n    return line",
        "fast.py": "def speed(): ...\ndef other(): ...",
        "use.py": "try:\n    from fast import speed\nexcept ImportError:\n    speed = None",
        "strict.py": "try:\n    from fast import speed # !\nexcept KeyError:\n    pass",
      },
      edit: { "link.py": ["line = None", ""], "fast.py": ["def speed(): ...", ""] },
    },
  });
});
