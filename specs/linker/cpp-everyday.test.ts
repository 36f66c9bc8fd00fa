/** Everyday C and C++ whose calls are easily lost, or linked on a guess. */
import { expect, test } from "bun:test";
import { expectBroken } from "../cgc-broken/cases.ts";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { checkLinks } from "./cases.ts";

checkLinks({
  "a variable that is initialised in brackets": {
    "a.cc": `struct Stats { void show(); };
struct Tor { Stats stats(); int id(); Stats* find(); };
int mask(int);
void f(Tor tor, int flags) {
  bool const done(tor.id()); // => Tor.id
  unsigned int count(tor.id()); // => Tor.id
  Stats const& total(tor.stats()); // => Tor.stats
  Stats* found(tor.find()); // => Tor.find
  total.show(); // => Stats.show
  for (; flags & mask(1);) {} // => mask
  auto copy = decltype(tor){};
  copy.id(); // => Tor.id
}`,
  },
  "a variable of unknown type that is named like a type": {
    "a.cc": `struct node { void visit(); };
struct leaf { void visit(); };
void f() {
  auto const& map = lib();
  map.visit(); // => ?
  auto node = lib();
  node.visit(); // => ?
}`,
  },
  "templates that extend templates": {
    "a.cc": `struct Item { void use(); };
struct Other { void use(); };
template <class T> struct Common { T& front(); };
template <class T> struct Base : Common<T> {};
template <class T> struct Impl : Base<T> {};
template <class T, int N> struct Storage {};
template <class T, int N> struct Small : Impl<T>, Storage<T, N> {};
void f(Small<Item, 4> items) {
  items.front().use(); // => Common.front Item.use
}`,
  },
  "a macro among the bases": {
    "a.cc": `struct Base { void draw(); };
class Button : public IF_GTK4(Gtk::Button, Gtk::Chooser), public Base { public: void press(); };
void f(Button b) {
  b.press(); // => Button.press
  b.draw(); // => Base.draw
}`,
  },
});

test("only a virtual method is overridden", async () => {
  await using box = ownSandbox();
  const { symbol } = toolsIn(
    box,
    box.repo("shapes", {
      "a.cc": `struct A { void hide(); virtual void run(); };
struct B : A { void hide(); void run(); };
struct C : B { void run(); };
struct View : QWidget { void paintEvent(); };
struct Chart : View { void paintEvent(); };
void f(B* b, A* a, View* v) { a->hide(); b->run(); v->paintEvent(); }
`,
    }),
  );
  expect(await symbol("B.hide")).not.toContain("Callers through");
  expect(await symbol("C.run")).toContain("Callers through the base method a.cc:2");
  expect(await symbol("Chart.paintEvent")).toContain("Callers through the base method a.cc:4");
});

test("a header of Objective-C gives its C, and admits the rest", async () => {
  await using box = ownSandbox();
  const header = `@class Torrent;
@protocol Listener;
@interface Badger : NSObject <Listener>
@property(nonatomic) BOOL active;
- (void)update:(CGFloat)rate;
@end
int rounded(int n);
`;
  const { symbol } = toolsIn(box, box.repo("mac", { "Badger.h": header }));
  const outline = await symbol("Badger.h");
  expect(outline).toContain("(1 definition; partly failed to parse, syntax error at line 3");
  expect(outline).toContain("7 rounded | int rounded(int n)");
});

test("a body that is `= default` outside of its class is a definition", async () => {
  await using box = ownSandbox();
  const files = {
    "a.h": "struct A { A(); ~A(); };\n",
    "a.cc": '#include "a.h"\nA::A() = default;\nA::~A() = default;\n',
  };
  const { symbol } = toolsIn(box, box.repo("app", files));
  expect(await symbol("a.cc:2")).toContain("a.cc:2 A.A (constructor) | A::A()\nDeclared at a.h:1");
  expect(await symbol("a.cc:3")).toContain("a.cc:3 A.~A (method) | A::~A()\nDeclared at a.h:1");
});

test("a global name follows an include that was added during the session", async () => {
  await using box = ownSandbox();
  const use = "void f() { ::start(); }\n";
  const files = { "a.h": "inline void start() {}\n", "b.h": "inline void start() {}\n" };
  const { callers, write } = toolsIn(box, box.repo("app", { ...files, "u.cc": `#include "a.h"\n${use}` }));
  expect(await callers("a.h:1")).toEqual(["u.cc:2"]);
  write({ "u.cc": `#include "b.h"\n\n${use}` });
  expect([await callers("a.h:1"), await callers("b.h:1")]).toEqual([[], ["u.cc:3"]]);
});

const project = (marks: Record<string, string> = {}) => ({
  "a.h": `struct A {\n  int sum(int a); ${marks.declaration ?? ""}\n};\nint helper(int a);\n`,
  "a.cc": `#include "a.h"\nint A::sum(int a) { return a; } ${marks.body ?? ""}\nint helper(int a) { return a; }\n`,
  "u.cc": `#include "a.h"\nvoid f(A* a) {\n  a->sum(1); ${marks.sum ?? ""}\n  helper(2); ${marks.helper ?? ""}\n}\n`,
});

test.each(
  Object.entries({
    methodBodyRenamed: { files: project({ declaration: "// !", sum: "// !" }), edit: { "a.cc": ["sum", "total"] } },
    methodDeclarationRenamed: { files: project({ body: "// !", sum: "// !" }), edit: { "a.h": ["sum", "total"] } },
    functionBodyRenamed: { files: project({ helper: "// !" }), edit: { "a.cc": ["helper", "aid"] } },
    bodyRemoved: { files: project({ helper: "// ?" }), edit: { "a.cc": ["int helper(int a) { return a; }\n", ""] } },
    bodyMoved: {
      files: project(),
      edit: { "a.cc": ["int helper(int a) { return a; }\n", ""], "b.cc": "int helper(int a) { return a; }\n" },
    },
    oneOfTwoBodies: {
      files: { ...project(), "win.cc": '#include "a.h"\nint helper(int a) { return 0; }\n' },
      edit: { "win.cc": ["helper", "aid"] },
    },
    bodyBelowItsPrototype: {
      files: { "a.c": "static int g(void);\nint f() { return g(); } // !\nstatic int g(void) { return 1; }\n" },
      edit: { "a.c": ["g(void) {", "h(void) {"] },
    },
    bodyLeavesItsClass: {
      files: { "a.h": "struct A { int g() { return 1; } };\nint f(A a) { return a.g(); }\n" },
      edit: { "a.h": ["g() { return 1; }", "g();"], "a.cc": '#include "a.h"\nint A::g() { return 1; }\n' },
    },
    spareDeclaration: {
      files: { "a.h": "int ext(int);\n", "b.h": "int ext(int);\n", "u.c": '#include "a.h"\nint f() { ext(1); }\n' },
      edit: { "b.h": ["ext", "other"] },
    },
    hiddenMethodRenamed: {
      files: { "a.h": "struct A { void go(); };\nstruct B : A { void go(); };\n" },
      edit: { "a.h": ["go", "walk"] },
    },
  }),
)("Broken: %s", async (name, each) => {
  await expectBroken({ [name]: each });
});
