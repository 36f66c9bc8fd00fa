import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { commit, git } from "../support/sandbox.ts";
import { SHOP, sharedShop } from "./shop.ts";

const shop = sharedShop();
const replace = (path, from, to) => shop.write({ [path]: SHOP[path].replace(from, to) });

test("Impact lists direct dependants, counts deeper ones and ranks the tests", async () => {
  expect((await shop.text("impact", { targets: ["tax"] })).split("\n")).toEqual([
    "Targets (1):",
    "  shop/prices.py:1 tax",
    "Direct dependants (2):",
    "  shop/prices.py:7 in total | return amount + tax(amount)",
    "  tests/test_prices.py:5 in test_tax | assert tax(10) == 2",
    "Deeper dependants, to depth 3, by file (2):",
    "  shop/checkout.py: 2 uses in preview, checkout",
    "  shop/payments.py: 1 use in Card.settle",
    "Tests, likeliest first (2):",
    "  tests/test_prices.py (calls tax)",
    "  tests/test_till.py (calls checkout, 4 steps from the change)",
    "To run them (2):",
    "  $ python -m pytest tests/test_prices.py tests/test_till.py",
    "Tests joined only by imports, not run above: tests/test_loads.py",
  ]);
  expect(await shop.text("impact", { targets: ["tax"], depth: 1 })).not.toContain("Deeper");
});

test("More tests than a command can name are summed up by folder", async () => {
  const files = Array.from({ length: 70 }, (_, at) => [`tests/more/test_${at}.py`, SHOP["tests/test_prices.py"]]);
  shop.write(Object.fromEntries(files));
  const { text, details } = await shop.call("impact", { targets: ["tax"] });
  expect(text).toMatch(/To run them \(60 of 72\):\n.*\n {2}The others are in tests\/more\/ \(11\), tests\/ \(1\)\n/);
  expect(text).toContain("No command above names those");
  expect(details.tests).toHaveLength(73);
});

test("Each language's tests get their own runner", async () => {
  shop.write({
    "go/go.mod": "module example.invalid/till\n",
    "go/sum/sum.go": "package sum\n\nfunc Add() int { return 1 }\n",
    "go/sum/all_test.go": 'package sum\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) { Add() }\n',
    "rust/Cargo.toml": '[package]\nname = "till"\n',
    "rust/src/lib.rs":
      "pub fn halve() {}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n    fn works() { halve(); }\n}\n",
    "java/pom.xml": "<project/>",
    "java/src/main/java/Till.java": "class Till { static void open() {} }\n",
    "java/src/test/java/ShiftTest.java": "class ShiftTest { void opens() { Till.open(); } }\n",
    "site/manage.py": "",
    "site/blog/views.py": "def home():\n    pass\n",
    "site/blog/tests.py": "from .views import home\n\nhome()\n",
  });
  const text = await shop.text("impact", { targets: ["Add", "halve", "Till.open", "home"] });
  expect(text.match(/(?<=^ {2}\$ ).*/gm)?.sort()).toEqual([
    "(cd go && go test ./sum)",
    "(cd java && mvn test -Dtest=ShiftTest)",
    "(cd rust && cargo test)",
    "(cd site && python manage.py test blog.tests)",
  ]);
});

test("The default target is the working diff", async () => {
  expect(await shop.text("impact")).toStartWith("Nothing differs from HEAD.");
  git(shop.repo, "config", "diff.noprefix", "true");
  git(shop.repo, "config", "color.ui", "always");
  replace("web/format.ts", "100", "1000");
  git(shop.repo, "add", "web");
  replace("shop/prices.py", '    """The tax that is due on an amount."""\n', "");
  shop.write({ "web/it's new.test.ts": "export function fresh() {}\n", "notes.md": "" });
  const text = await shop.text("impact");
  expect(text.split("\nChanged since")[1].split("\n").slice(1, 5).sort()).toEqual([
    "  shop/prices.py:1 tax",
    "  web/format.ts:1 formatPrice",
    "  web/it's new.test.ts (top level)",
    "  web/it's new.test.ts:1 fresh",
  ]);
  expect(text).toContain("web/cart.ts:4 in renderCart (calls formatPrice)");
  expect(text).toContain("$ (cd web && npx vitest run 'it'\\''s new.test.ts' cart.test.ts)");
  expect(text).toContain("language without a parser: notes.md");
});

test("Former callers of what was deleted or renamed are named", async () => {
  replace("shop/prices.py", "def total", "def gross");
  rmSync(join(shop.repo, "web/format.ts"));
  const text = await shop.text("impact");
  expect(text).toMatch(/^Broken \(6\):\n {2}total is now gross:\n.* {4}shop\/payments.py:14 in Card.settle/s);
  expect(text).toMatch(/\n {2}web\/format.ts is deleted:\n.* {4}web\/cart.ts:4 in renderCart/s);
  expect(text).toContain("shop/checkout.py:10 in preview | return list(map(total, amounts))");
  expect(text).toContain("tests/test_till.py");
  expect(text).toContain("npx vitest run cart.test.ts");
  expect(await shop.symbol("formatPrice")).toStartWith("No definition of formatPrice");
});

test("A base counts from where the branch left it", async () => {
  git(shop.repo, "checkout", "-qB", "trunk");
  replace("web/format.ts", "100", "1000");
  commit(shop.repo);
  git(shop.repo, "checkout", "-q", "main");
  replace("shop/prices.py", "0.2", "0.3");
  commit(shop.repo);
  expect(await shop.text("impact", { base: "trunk" })).toMatch(/\nChanged since .*\n {2}shop\/prices.py:1 tax\nDirect/);
  for (const base of ["nowhere", "--output=stolen"]) {
    expect(await shop.call("impact", { base })).toMatchObject({
      isError: true,
      text: `git knows no commit called ${base}.`,
    });
  }
});

test("A diff past the limit is refused", async () => {
  shop.write({ "pyproject.toml": `${"# ".repeat(500)}\n`.repeat(17_000) });
  expect(await shop.call("impact")).toMatchObject({ isError: true, text: expect.stringContaining("limit of 16 MiB") });
});
