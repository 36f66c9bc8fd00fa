import { expect, test } from "bun:test";
import { writeUnused } from "../../extensions/graph/map/unused/unused.ts";
import { filesOf, range } from "../cgc-map/support.ts";
import { unusedIn } from "./support.ts";

const { open } = unusedIn();

const SHOP = {
  "main.py": "from shop.prices import total\ntotal()\n",
  "shop/prices.py": "def total():\n    pass\n\ndef old_tax():\n    rate = 1\n    return rate\n\nOLD_RATE = 2\n",
  "shop/legacy.py": "def old_import():\n    pass\n",
};

test("The answer is grouped by file, largest first, with the total", async () => {
  const shop = open(SHOP);
  expect((await shop.unused()).split("\n").slice(0, 4)).toEqual([
    "Unused: 1 file and 2 definitions, 6 lines. By file, most first.",
    "  shop/prices.py:4 old_tax (function, 3 lines)",
    "  shop/prices.py:8 OLD_RATE (variable, 1 line)",
    "  shop/legacy.py:1 (whole file, 2 lines)",
  ]);
  expect((await shop.details()).items[0]).toEqual({
    kind: "function",
    name: "old_tax",
    path: "shop/prices.py",
    line: 4,
    startLine: 4,
    endLine: 6,
    evidence: "unnamed",
    parts: [],
  });
});

test("A list that does not fit keeps the largest and counts the rest by folder", async () => {
  const modules = filesOf(40, (at) => ({
    [`part${at % 2}/m${at}.py`]: `def dead_${at}():\n${"    pass\n".repeat(at + 1)}`,
  }));
  const app = open({
    ...modules,
    "main.py": range(40)
      .map((at) => `import part${at % 2}.m${at}\n`)
      .join(""),
  });
  const text = await app.unused({ budget: 200 });
  expect(text.length).toBeLessThanOrEqual(800);
  expect(text).toStartWith("Unused: 40 definitions, 860 lines. By file, most first.\n  part1/m39.py:1 dead_39");
  const rest = 40 - text.match(/ dead_/g).length;
  expect(text).toMatch(new RegExp(`… ${rest} more: part\\d/ \\d+, part\\d/ \\d+\\.`));
  expect(await app.names({ budget: 200 })).toHaveLength(40);
});

test("A path narrows the list, and uses are still searched everywhere", async () => {
  expect(await open(SHOP).names({ path: "shop/prices.py" })).toEqual(["old_tax", "OLD_RATE"]);
});

test("The list follows the last edit", async () => {
  const shop = open(SHOP);
  expect(await shop.names()).not.toContain("total");
  shop.write({ "main.py": "from shop.prices import old_tax\nold_tax()\n" });
  expect((await shop.names()).sort()).toEqual(["OLD_RATE", "shop/legacy.py", "total"]);
});

test("A BOM and CRLF change nothing", async () => {
  const saved = Object.entries(SHOP).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  expect(await open(Object.fromEntries(saved)).details()).toEqual(await open(SHOP).details());
});

test("Code that was not read makes the list a guess", async () => {
  const shop = open({ ...SHOP, "wide.py": Buffer.from("\uFEFFold_tax()\n", "utf16le") });
  const text = await shop.unused();
  expect(text).toStartWith("Possibly unused, since code that was not read may use them:");
  expect(text).toContain("wide.py");
  expect((await shop.details()).isComplete).toBe(false);
});

test("A partly parsed file is named, and its words still count as uses", async () => {
  const shop = open({ ...SHOP, "shop/half.py": "def broken(:\n    old_tax(\n" });
  expect((await shop.names()).sort()).toEqual(["OLD_RATE", "shop/legacy.py"]);
  expect(await shop.unused()).toContain("Not fully parsed, so not fully judged: shop/half.py.");
});

test("Nothing is called unused while files are still being parsed", async () => {
  const { lines, details } = await open(SHOP).service.readWhole((view) =>
    writeUnused({ ...view, pending: new Map([["late.py", ""]]) }, { path: ".", files: [...view.facts.keys()] }, 8000),
  );
  expect(lines).toEqual([expect.stringContaining("not judged while the graph is still parsing (3 of 4)")]);
  expect([details.items, details.isComplete]).toEqual([[], false]);
});

test("A folder or a type that is nearly all unnamed is set apart", async () => {
  const app = open({
    ...filesOf(6, (at) => ({ [`rules/r${at}.py`]: `def check_${at}():\n    pass\n` })),
    "main.py": "import lib\nclass Codec:\n    def pack_it(self): pass\n    def unpack_it(self): pass\nlib.use(Codec)\n",
  });
  const text = await app.unused();
  expect(text).toStartWith("No unused code found, in the 7 files judged.");
  expect(text).toContain("6 files in rules/, 2 methods of Codec in main.py.");
  expect(await app.details({ path: "rules/r1.py" })).toMatchObject({ items: [], setApart: [{ path: "rules" }] });
});

test("What was not searched for uses is named", async () => {
  const shop = open({ ...SHOP, ".cgcignore": "tests/\n", "flows.json": JSON.stringify("old_tax ".repeat(300_000)) });
  expect(await shop.unused()).toContain("Not searched for uses: what .cgcignore hides, flows.json (too large).");
  expect(await open(SHOP).unused()).not.toContain("Not searched");
});

test("An empty list says what could not be judged", async () => {
  const text = await open({ "App.swift": "func old() {}\n", "tests/test_app.py": "def old(): pass\n" }).unused();
  expect(text).toStartWith("Nothing was judged: it has no parsed code besides tests, examples and generated files.");
  expect(text).toContain("Not judged, since they have no parser: *.swift (1).");
});

test("With little room, an empty list still names the library", async () => {
  const library = open({ "pyproject.toml": '[project]\nname = "lib"', "lib/__init__.py": "def wrap_text(): pass" });
  const { lines } = await library.service.readWhole((view) =>
    writeUnused(view, { path: ".", files: [...view.facts.keys()] }, 120),
  );
  expect(lines).toEqual([
    "No unused code found, in the 1 file judged.",
    "Taken for a library, so its public names are left out: lib.",
  ]);
});
