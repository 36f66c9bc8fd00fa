/** Uses that are not calls, as the tools show and follow them. */
import { expect, test } from "bun:test";
import { ownSandbox, toolsIn } from "./tools.ts";

const STORE = {
  "model.ts": "export interface Item {\n  price: number;\n}\nexport const RATE = 2;\n",
  "cart.ts": `import { type Item, RATE } from "./model";
export function cost(item: Item) {
  item.price = 1;
  return item.price * RATE;
}
`,
  "cart.test.ts": 'import { cost } from "./cart";\ncost({ price: 1 });\n',
};

const API = {
  "auth.py": "def current_user():\n    return load()\n\n\ndef load():\n    pass\n",
  "routes.py":
    "from auth import current_user\nfrom web import Depends\n\n\ndef me(user=Depends(current_user)):\n    pass\n",
  "idle.py": "from auth import current_user\n",
  "test_routes.py": "from routes import me\n\n\ndef test_me():\n    me()\n",
};

test("What is not callable is answered with its references", async () => {
  await using box = ownSandbox();
  const { call, symbol } = toolsIn(box, box.repo("store", STORE));
  const { text, details } = await call("symbol", { names: ["Item.price"] });
  expect(details.symbols[0].references).toEqual([
    { path: "cart.ts", line: 3, certainty: "linked", kind: "write" },
    { path: "cart.ts", line: 4, certainty: "linked", kind: "read" },
    { path: "cart.test.ts", line: 2, certainty: "linked", kind: "key" },
  ]);
  expect(text).toContain("\nReferences (3):\n  cart.ts:3 in cost (write) | item.price = 1;\n");
  expect(await symbol("model.ts:2")).toBe(text);
  expect(await symbol("RATE")).toEndWith("cart.ts:4 in cost | return item.price * RATE;\nImported at (1): cart.ts:1");
});

test("a field does not make a function's name ambiguous as a place to stop", async () => {
  await using box = ownSandbox();
  const { service, session } = toolsIn(box, box.repo("store", { ...STORE, "tag.ts": "\nfunction price() {}\n" }));
  expect(await service.locate("price", session)).toMatchObject([{ line: 2, path: expect.stringMatching(/tag.ts$/) }]);
});

test("No references is said only when nothing else may hold one", async () => {
  await using box = ownSandbox();
  const { symbol, write } = toolsIn(box, box.repo("store", { "a.py": "RATE = 2\n" }));
  expect(await symbol("RATE")).toEndWith("\nNo references in the 1 parsed file.");
  write({ "b.py": "def f(it):\n    return getattr(it, 'RATE')\n" });
  expect(await symbol("RATE")).toContain("\nNo linked references.\n");
  write({ "page.liquid": "{{ RATE }}\n" });
  expect(await symbol("RATE")).toContain("\nReferences are unknown");
});

test("A function's answer lists its other uses, and only the imports that they do not explain", async () => {
  await using box = ownSandbox();
  const { text } = toolsIn(box, box.repo("api", API));
  expect((await text("symbol", { names: ["current_user"], show: ["callers"] })).split("\n").slice(1)).toEqual([
    "No linked callers.",
    "Other uses (1):",
    "  routes.py:5 in me | def me(user=Depends(current_user)):",
    "Imported at (1): idle.py:1",
  ]);
  expect(await text("symbol", { names: ["current_user"], show: ["references"] })).toEndWith(": idle.py:1, routes.py:1");
});

test("Impact and the ranking of tests follow references", async () => {
  await using box = ownSandbox();
  const { text } = toolsIn(box, box.repo("both", { ...API, ...STORE }));
  const ofFunction = await text("impact", { targets: ["current_user"] });
  expect(ofFunction).toContain("\n  routes.py:5 in me (uses current_user) | ");
  expect(ofFunction).toContain("\n  test_routes.py (calls me, 2 steps from the change)");
  const ofConstant = await text("impact", { targets: ["RATE"] });
  expect(ofConstant).toContain("Direct dependants (1):\n  cart.ts:4 in cost (uses RATE) | ");
  expect(ofConstant).toContain("\n  cart.test.ts (calls cost, 2 steps from the change)");
});

test("A path may cross a reference, and says so", async () => {
  await using box = ownSandbox();
  const { text } = toolsIn(box, box.repo("both", { ...API, ...STORE }));
  expect(await text("path", { from: "test_me", to: "load" })).toMatch(
    /^test_me reaches load in 2 calls and 1 reference \(a name that is used, not called\):.*\n {2}uses the name at routes.py:5 /s,
  );
  expect(await text("path", { from: "cost", to: "Item.price" })).toStartWith(
    "cost reaches Item.price in 1 reference (",
  );
});

test("Calls in tests are rolled up by file, unless a limit asks for rows", async () => {
  await using box = ownSandbox();
  const uses = (count) =>
    `from billing.prices import total\n${"assert total(order, currency='EUR') == 120\n".repeat(count)}`;
  const files = {
    "billing/prices.py": "def total(order, currency):\n    pass\n",
    "billing/views.py": uses(3),
    "notes.md": "total\n".repeat(9),
    ...Object.fromEntries([1, 2, 3].map((n) => [`tests/test_part${n}.py`, uses(11)])),
  };
  const { call, text } = toolsIn(box, box.repo("shop", files));
  const usual = await call("symbol", { names: ["total"] });
  expect(usual.text).toContain("\nCallers (36):\n");
  expect(usual.text).toContain("\n  In tests (33), by file:\n    tests/test_part1.py:2, 3, 4, 5, 6 and 6 more\n");
  expect(usual.text).toContain("by word search (5 of 9)");
  expect(usual.text.length / 4).toBeLessThan(350);
  expect(usual.details.symbols[0].callers).toHaveLength(30);
  const whole = await text("symbol", { names: ["total"], limit: 40 });
  expect([whole.match(/assert total/g).length, whole.match(/notes\.md/g).length]).toEqual([36, 9]);
});
