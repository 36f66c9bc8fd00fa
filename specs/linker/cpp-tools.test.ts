/** What the tools make of headers and their bodies. */
import { expect, test } from "bun:test";
import { expectBroken } from "../cgc-broken/cases.ts";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";

const SHOP = {
  "cart.h": `namespace shop {
class Cart {
 public:
  /// Adds it all up.
  virtual int Total(int tax);
};
int Round(int n);
}
`,
  "cart.cc": `#include "cart.h"
namespace shop {
int Cart::Total(int tax) { return Round(tax); }
int Round(int n) { return n; }
}
`,
  "gift.cc": `#include "cart.h"
struct Gift : shop::Cart { int Total(int tax) override; };
int Gift::Total(int tax) { return 0; }
`,
  "till.cc": `#include "cart.h"
int pay(shop::Cart& cart) { return cart.Total(1); }
`,
};

test("a name gives one card, and either place the same callers", async () => {
  await using box = ownSandbox();
  const { call, text } = toolsIn(box, box.repo("shop", SHOP));
  const callers = [{ path: "till.cc", line: 2, certainty: "linked" }];
  for (const name of ["Cart.Total", "shop::Cart::Total", "cart.cc:3"]) {
    const { text, details } = await call("symbol", { names: [name] });
    expect(details.symbols).toMatchObject([{ name: "shop.Cart.Total", path: "cart.cc", line: 3, callers }]);
    expect(text).toContain("  Adds it all up.\nDeclared at cart.h:5\n");
    expect(text).toContain("Callees (1):\n  cart.cc:4 shop.Round");
  }
  const header = await call("symbol", { names: ["cart.h:5"] });
  expect(header.details.symbols).toMatchObject([{ path: "cart.h", line: 5, callers }]);
  expect(header.text).toContain("Defined at cart.cc:3");
  expect(await text("symbol", { names: ["Cart.Total"], show: ["subtypes"] })).toContain(
    "Overrides (1):\n  gift.cc:3 Gift.Total",
  );
  expect(await text("symbol", { names: ["Gift.Total"] })).toContain("Callers through the base method cart.h:5");
});

test("a call that names the base arrives at no override", async () => {
  await using box = ownSandbox();
  const files = { ...SHOP, "till.cc": SHOP["till.cc"].replace("cart.Total", "cart.shop::Cart::Total") };
  const { symbol } = toolsIn(box, box.repo("shop", files));
  expect(await symbol("Cart.Total")).toContain("Callers (1):\n  till.cc:2");
  expect(await symbol("Gift.Total")).not.toContain("Callers through");
});

test("a changed declaration reaches the callers, and they stay those of its body", async () => {
  await using box = ownSandbox();
  const { text, write } = toolsIn(box, box.repo("shop", SHOP));
  write({ "cart.h": SHOP["cart.h"].replace("Total(int tax)", "Total(long tax)") });
  expect(await text("impact")).toContain("till.cc:2");
  expect(await text("symbol", { names: ["cart.cc:3"] })).toContain("Callers (1):\n  till.cc:2");
});

const marked = (path: string, code: string) => ({
  ...SHOP,
  [path]: SHOP[path].replace(new RegExp(`${code}.*`), "$& // !"),
});
const C = {
  "a.h": "struct point { int x; };\n#define MOST 3\nenum color { RED };\nint add(int a);\n",
  "a.c": '#include "a.h"\nint add(int a) { return a; }\n',
};
const usingC = (code: string) => ({ ...C, "b.c": `#include "a.h"\nint f(struct point *p) {\n  return ${code}\n}\n` });

test.each(
  Object.entries({
    method: {
      files: { ...marked("till.cc", "cart.Total"), "gift.cc": "" },
      edit: { "cart.h": ["Total", "Sum"], "cart.cc": ["Total", "Sum"] },
    },
    inNamespace: {
      files: { ...SHOP, "u.cc": '#include "cart.h"\nint f() { return shop::Round(1); } // !\n' },
      edit: { "cart.h": ["Round", "Trim"], "cart.cc": SHOP["cart.cc"].replaceAll("Round", "Trim") },
    },
    parameters: {
      files: { ...marked("till.cc", "cart.Total"), "gift.cc": "" },
      edit: { "cart.h": ["int tax", "int tax, int tip"], "cart.cc": ["int tax", "int tax, int tip"] },
    },
    function: { files: usingC("add(1); // !"), edit: { "a.h": ["add", "sum"], "a.c": ["add", "sum"] } },
    count: { files: usingC("add(1); // !"), edit: { "a.h": ["int a", "void"], "a.c": ["int a", "void"] } },
    field: { files: usingC("p->x; // !"), edit: { "a.h": ["int x", "int y"] } },
    constant: { files: usingC("MOST; // !"), edit: { "a.h": ["MOST", "LIMIT"] } },
    enumerator: { files: usingC("RED; // !"), edit: { "a.h": ["RED", "BLUE"] } },
    staticNamesake: {
      files: {
        "a.c": "static int clamp(int n) { return n; }\n",
        "b.c": "#include <lib.h>\nint f(void) { return clamp(1); }\n",
      },
      edit: { "a.c": "int a;\n" },
    },
    override: {
      files: marked("gift.cc", "struct Gift"),
      edit: { "cart.h": ["Total", "Sum"], "cart.cc": ["Total", "Sum"], "till.cc": ["Total", "Sum"] },
    },
    constructorParameters: {
      files: { "t.h": "struct T { T(int a); };\n", "u.cc": '#include "t.h"\nvoid f() {\n  T t(1); // !\n}\n' },
      edit: { "t.h": ["int a", "int a, int b"] },
    },
    lostOverload: {
      files: {
        "o.h": "void put(int a);\nvoid put(int a, int b);\n",
        "u.cc": '#include "o.h"\nvoid f() {\n  put(1);\n  put(1, 2); // !\n}\n',
      },
      edit: { "o.h": ["void put(int a, int b);\n", ""] },
    },
    defaulted: {
      files: SHOP,
      edit: { "cart.h": ["int n", "int n, int digits = 2"], "cart.cc": ["int n", "int n, int digits"] },
    },
    inlined: {
      files: SHOP,
      edit: {
        "cart.h": ["Total(int tax);", "Total(int tax) { return 1; }"],
        "cart.cc": ["int Cart::Total(int tax) { return Round(tax); }\n", ""],
      },
    },
    movedHeader: {
      files: usingC("add(MOST);"),
      edit: { "a.h": ["int add(int a);", '#include "add.h"'], "add.h": "int add(int a);\n" },
    },
    needlessInclude: {
      files: { ...usingC("add(1);"), "c.c": '#include "a.h"\nint g;\n' },
      edit: { "c.c": "int g;\n" },
    },
  }),
)("Broken: %s", async (name, each) => {
  await expectBroken({ [name]: each });
});
