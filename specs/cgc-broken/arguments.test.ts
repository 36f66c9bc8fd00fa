import { test } from "bun:test";
import { expectBroken } from "./cases.ts";

test("A call whose arguments no longer fit is broken", async () => {
  await expectBroken({
    python: {
      files: {
        "tax.py": `def tax(amount, rate=1, *, cap=0): ...
tax(1) # !
tax(1, 2)
tax(1, percent=2)
tax(1, rate=2) # !
tax(1, 2, cap=3) # !
tax(*args)
tax(**options)`,
      },
      edit: { "tax.py": ["rate=1, *, cap=0", "percent"] },
    },
    methods: {
      files: {
        "cart.py": `class Cart:
    def __init__(self): ...
    def add(self, item): ...
class Basket(Cart):
    def fill(self):
        super().__init__() # !
        self.add(1) # !
Cart() # !
Basket() # !
Cart(1).add(1, 2)
Cart.add(cart, 1) # !
Cart.add(cart, 1, 2)`,
      },
      edit: {
        "cart.py": ["(self): ...\n    def add(self, item)", "(self, owner): ...\n    def add(self, item, count)"],
      },
    },
    fields: {
      files: { "point.py": "@dataclass\nclass Point:\n    x: int\nPoint(1) # !\nPoint(1, y=2)" },
      edit: { "point.py": ["x: int", "x: int\n    y: int\n    z: int = 0"] },
    },
    halfUpdated: {
      files: { "span.py": "def span(a): ...", "use.py": "from span import span\nspan(1)\nspan()" },
      edit: { "span.py": "def span(a, b, c): ...", "use.py": ["span(1)", "span(1, 2) # !"] },
    },
    typescript: {
      files: {
        "a.ts": `export const cut = (text: string, at: number) => text;
export class Box { put(item: string) {} }`,
        "use.ts": `import { Box, cut as slice } from "./a";
slice("", 1); // !
new Box(); // !
new Box(1).put(""); // !
slice(...both);`,
        "use.js": 'import { cut } from "./a";\ncut("", 1);',
      },
      edit: {
        "a.ts": `export const cut = (text: string) => text;
export class Box { constructor(size: number) {} put(item: string, count: number) {} }`,
      },
    },
    javascript: {
      files: { "a.js": "export function scale(size) { return size * 2 }\nscale(1); // !" },
      edit: { "a.js": ["(size) { return size * 2", "(size, by) { return size * by"] },
    },
    go: {
      files: { "a.go": "package a\nfunc sum(a int) {}\nfunc f() {\n\tsum(1) // !\n\tsum(pair())\n}\n" },
      edit: { "a.go": ["a int", "a, b int, more ...int"] },
    },
    java: {
      files: {
        "Pen.java": `class Pen { Pen() {} void draw(int x) {} void draw() {}
  void f() {
    new Pen(); // !
    draw(1); // !
    draw();
  } }`,
      },
      edit: { "Pen.java": ["Pen() {} void draw(int x)", "Pen(int ink) {} void draw(int x, int y)"] },
    },
    rust: {
      files: {
        "src/lib.rs": `struct Jar;
impl Jar { fn fill(&self) {} }
fn f(jar: Jar) {
    jar.fill(); // !
    Jar::fill(&jar); // !
    assert!(jar.fill()); // !
    Jar::fill(&jar, 1);
}`,
      },
      edit: { "src/lib.rs": ["&self", "&self, level: u8"] },
    },
  });
});

test("A compatible signature breaks nothing", async () => {
  await expectBroken({
    python: {
      files: { "a.py": "def f(a, b): ...\nf(1, 2)\nf(1, b=2)" },
      edit: { "a.py": ["a, b", "first, b, c=3, *rest, d=4, **more"] },
    },
    injected: {
      files: { "b.py": "def g(a): ...\ng(1)" },
      edit: { "b.py": ["def g(a)", "@with_session\ndef g(session, a)"] },
    },
    madeStatic: {
      files: { "c.py": "class C:\n    def m(self, a): ...\nC().m(1)" },
      edit: { "c.py": ["def m(self, a)", "@staticmethod\n    def m(a)"] },
    },
    wrongBefore: { files: { "d.py": "def h(a): ...\nh()" }, edit: { "d.py": ["h(a)", "h(a, b)"] } },
    typescript: {
      files: { "a.ts": "export function f(a: string) {}\nf('');" },
      edit: { "a.ts": ["a: string", "this: Window, a: string, b?: 1, c = 2, d: void, ...e: 3[]"] },
    },
    leftOut: {
      files: { "a.js": "function f(a, how) { if (how) how.x(); }\nf(1);" },
      edit: { "a.js": ["if (how) how.x();", "arguments.length > 1 && how.x();"] },
    },
    overloads: {
      files: { "a.ts": "export function f(a: 1) {}\nf(1);" },
      edit: {
        "a.ts": [
          "export function f(a: 1) {}",
          "function f(a: 1): void;\nfunction f(a: 1, b: 2): void;\nfunction f(a, b) {}",
        ],
      },
    },
    javascript: {
      files: { "a.js": "export function f(a, b) {}\nexport function g(a) {}\nf(1, 2);\ng(1);" },
      edit: {
        "a.js": ["f(a, b) {}\nexport function g(a) {}", "f(a) {}\nexport function g(a, to) { if (to) to.x(); }"],
      },
    },
  });
});
