import { expect, test } from "bun:test";
import { sharedShop } from "./shop.ts";

const shop = sharedShop();

test("A symbol comes with its signature, callers and callees", async () => {
  const { text, details } = await shop.call("symbol", { names: ["total"] });
  expect(text.split("\n")).toEqual([
    "shop/prices.py:6 total (function, lines 6-7) | def total(amount)",
    "Callers (1):",
    "  shop/payments.py:14 in Card.settle | return total(amount)",
    "Other uses (1):",
    "  shop/checkout.py:10 in preview | return list(map(total, amounts))",
    "Callees (1):",
    "  shop/prices.py:1 tax (called at line 7)",
    "Other mentions of total, by word search (1):",
    '  pyproject.toml:2 | receipt = "shop.prices:total"',
  ]);
  const callers = [{ path: "shop/payments.py", line: 14, certainty: "linked" }];
  expect(details).toMatchObject({ symbols: [{ name: "total", path: "shop/prices.py", line: 6, callers }] });
});

test("Source and subtypes are shown when asked for", async () => {
  const text = await shop.text("symbol", { names: ["Payment", "formatPrice"], show: ["source", "subtypes"] });
  expect(text).toContain("Subtypes (1):\n  shop/payments.py:12 Card");
  expect(text).toContain("  2 |   return String(cents / 100);");
  expect(text).not.toContain("Callers");
});

test("A file path gives its outline", async () => {
  expect(await shop.symbol("shop/prices.py")).toBe(
    "shop/prices.py (3 definitions)\n  1 tax | def tax(amount)\n  6 total | def total(amount)\n  10 unused | def unused()",
  );
});

test("An ambiguous name is answered for each definition, with guesses apart", async () => {
  const { text, details } = await shop.call("symbol", { names: ["redeem"] });
  const guess = { path: "shop/checkout.py", line: 18, certainty: "name" };
  expect(details.symbols.map(({ name, callers }) => [name, callers])).toEqual([
    ["Voucher.redeem", [{ path: "shop/checkout.py", line: 14, certainty: "linked" }, guess]],
    ["Coupon.redeem", [guess]],
  ]);
  expect(text).toMatch(/Callers \(1\):\n.*:14 in spend .*\nCalls by name only.*\n.*:18 in spend_any /);
});

test("A miss is answered with near matches", async () => {
  for (const name of ["format_price", "FORMATPRICE", "fromatPrice", "Cart.formatPrice", "shop/prices.py:formatPrice"]) {
    expect(await shop.symbol(name)).toMatch(
      /^No definition of .*\nNear matches \(1\):\n {2}web\/format.ts:1 formatPrice/,
    );
  }
});

test("Callers of a base method are marked and kept out of the details", async () => {
  const { text, details } = await shop.call("symbol", { names: ["Card.settle"] });
  expect(text).toContain(
    "Callers through the base method shop/payments.py:5 Payment.settle (1):\n  shop/checkout.py:6",
  );
  expect(details.symbols[0].callers).toEqual([]);
});

test("Every form of a name finds the same definition", async () => {
  const forms = ["Payment.describe", "describe", "shop/payments.py:describe", "payments.py:Payment.describe"];
  const places = ["shop/payments.py:8", "./shop/payments.py:9", `${shop.repo}/shop/payments.py:9:4`];
  const habits = ["`describe()`", "Payment::describe", "shop.payments.Payment.describe", "Card.describe"];
  for (const name of [...forms, ...places, ...habits]) {
    const { symbols } = (await shop.call("symbol", { names: [name] })).details;
    expect([name, symbols]).toMatchObject([
      name,
      [{ name: "Payment.describe", path: "shop/payments.py", line: 8, callers: [] }],
    ]);
  }
});

test("Every printed name is valid input", async () => {
  shop.write({
    "web/odd name.ts": `export class Box {
  #open() {}
  "a.b"() {}
  [Symbol.iterator]() {}
  static größe = () => { function inner() {} };
}`,
  });
  const { symbols } = (await shop.call("symbol", { names: ["web/odd name.ts", "shop/payments.py"] })).details;
  expect(symbols.length).toBeGreaterThan(12);
  const forms = [({ name }) => name, ({ path, name }) => `${path}:${name}`, ({ path, line }) => `${path}:${line}`];
  const place = ({ path, line, name }) => `${path}:${line} ${name}`;
  for (const form of [...forms, place]) {
    const { details } = await shop.call("symbol", { names: symbols.map(form) });
    expect(details.symbols.map(place)).toEqual(expect.arrayContaining(symbols.map(place)));
  }
});

test("A cut list gives its true total, and the details are cut only by the limit", async () => {
  const calls = Array.from({ length: 600 }, (_, at) => `tax(${at})  # ${"long ".repeat(40)}\n`);
  shop.write({ "shop/many.py": `from shop.prices import tax\n${calls.join("")}` });
  const few = await shop.call("symbol", { names: ["tax"], limit: 2 });
  expect([few.text.match(/^Callers.*/m)?.[0], few.details.symbols[0].callers.length]).toEqual([
    "Callers (2 of 602):",
    2,
  ]);
  const many = await shop.call("symbol", { names: ["tax", "formatPrice"], limit: 500 });
  expect(many.details.symbols[0].callers).toHaveLength(500);
  expect(many.text.length).toBeLessThanOrEqual(24_000);
  expect(many.text).toMatch(/Callers \(\d+ of 602\).*web\/cart.ts:4 in renderCart/s);
});

test("Input past a limit is refused", async () => {
  const refused = [
    ["symbol", { names: ["tax"], limit: 501 }],
    ["symbol", { names: Array(51).fill("tax") }],
    ["symbol", { names: ["x".repeat(1001)] }],
    ["symbol", { names: [] }],
    ["impact", { depth: 11 }],
    ["explore", { query: "tax", budget: 6001 }],
  ];
  for (const [tool, args] of refused) {
    expect(await shop.call(tool, args)).toMatchObject({
      isError: true,
      text: expect.stringContaining("Validation failed"),
    });
  }
});

test("A file with a BOM and CRLF reads as a clean one, and control characters stay text", async () => {
  shop.write({ "shop/saved.py": "\uFEFFfrom shop.prices import unused\r\n\r\nunused()  # é\x1b[2J\r\n" });
  const text = await shop.symbol("unused");
  expect(text).toEndWith("  shop/saved.py:3 | unused()  # é\\x1b[2J");
});

test("A chain passes through an override", async () => {
  expect((await shop.text("path", { from: "checkout", to: "tax" })).split("\n")).toEqual([
    "checkout reaches tax in 3 calls:",
    "shop/checkout.py:5 checkout",
    "  calls at shop/checkout.py:6 | return payment.settle(amount)",
    "shop/payments.py:5 Payment.settle",
    "  is overridden by",
    "shop/payments.py:13 Card.settle",
    "  calls at shop/payments.py:14 | return total(amount)",
    "shop/prices.py:6 total",
    "  calls at shop/prices.py:7 | return amount + tax(amount)",
    "shop/prices.py:1 tax",
  ]);
});

test("A chain passes through an interface, by the fewest calls", async () => {
  shop.write({
    "web/view.ts": `import { formatPrice } from "./format";
import { renderCart } from "./cart";
interface View { draw(): string }
class Long implements View { draw() { return renderCart(1); } }
class Short implements View { draw() { return formatPrice(1); } }
export function show(view: View) { return view.draw(); }
`,
  });
  expect(await shop.text("path", { from: "show", to: "formatPrice" })).toMatch(/in 2 calls:.*View\.draw.*Short\.draw/s);
});

test("Without a chain the answer says where it breaks", async () => {
  expect(await shop.text("path", { from: "spend_any", to: "Coupon.redeem" })).toMatch(
    /^No linked call chain.*may call at shop\/checkout.py:18/s,
  );
  shop.write({
    "shop/far.py":
      "def far(thing):\n    thing.near()\n\n\nclass A:\n    def near(self, it):\n        it.redeem()\n\n\nclass B:\n    def near(self):\n        pass\n",
  });
  expect(await shop.text("path", { from: "far", to: "Coupon.redeem" })).not.toContain("may call");
  expect(await shop.text("path", { from: "tax", to: "total" })).toContain("There is one the other way:");
  shop.write({
    "shop/hooks.py": "def start():\n    pass\n\n\ndef hook():\n    end()\n\n\ndef end():\n    pass\n\n\nprint(hook)\n",
  });
  expect(await shop.text("path", { from: "start", to: "end" })).toMatch(
    /starts at these.*\n {2}shop\/hooks.py:5 hook\n.*\n {2}shop\/hooks.py:13 \| print\(hook\)/,
  );
});

test("Exploring ranks symbols, connects them and keeps to the budget", async () => {
  const text = await shop.text("explore", { query: "which taxes are due on amounts?" });
  expect(text).toMatch(/^Best matches .*\n {2}shop\/prices.py:1 tax /);
  expect(text).toContain("total calls tax at shop/prices.py:7");
  expect(text).toContain("  3 |     return amount * 0.2");
  const small = await shop.text("explore", { query: "amount payment price cart", budget: 200 });
  expect(small.length).toBeLessThanOrEqual(800);
  expect(small).toMatch(/^Best matches \(\d of \d+\)/);
  expect(await shop.text("explore", { query: "zeppelin (" })).toStartWith(
    "No definition in the 11 parsed files matches",
  );
});

test("People get the model's answers from /cgc", async () => {
  const say = async (line) => (await shop.pi.prompt(`/cgc ${line}`)).notices;
  expect(await say("symbol total 'shop/prices.py'")).toEqual([await shop.symbol("total", "shop/prices.py")]);
  expect(await say("impact tax --depth 2")).toEqual([await shop.text("impact", { targets: ["tax"], depth: 2 })]);
  expect(await say("path checkout tax")).toEqual([await shop.text("path", { from: "checkout", to: "tax" })]);
  for (const line of ["symbol", "symbol tax --limit 501", "impact --deep", "path tax"]) {
    expect((await say(line))[0]).toContain(`Usage: /cgc ${line.split(" ")[0]} `);
  }
});

test("The tools never change", async () => {
  await shop.symbol("tax");
  const sent = shop.pi.model.requests.map(({ system, tools }) => {
    const guidance = system.split("\n").filter((line) => line.includes("graph_"));
    return JSON.stringify(tools.filter(({ name }) => name.startsWith("graph_"))) + guidance.join("\n");
  });
  expect(new Set(sent).size).toBe(1);
  expect(sent[0].match(/"name":"graph_/g)).toHaveLength(6);
});
