/** What an answer does when it has taken all the work that it may. */
import { expect, spyOn, test } from "bun:test";
import * as fc from "fast-check";
import { SourceFile } from "../../extensions/code/link/file.ts";
import { hashesOf, WordFilter } from "../../extensions/graph/live/word-filter.ts";
import { finderOf } from "../../extensions/graph/live/word-search.ts";
import { WorkBudget } from "../../extensions/graph/live/work-budget.ts";
import { Pace } from "../../extensions/workspace/pace.ts";
import { ownSandbox, toolsIn } from "./tools.ts";

const OVEN = "def heat():\n    pass\ndef cool():\n    pass\ndef vent():\n    pass\n";
const KILN = {
  "oven.py": OVEN,
  "wide_fire.py": "from oven import heat\nfrom wide_rest import rest\ndef fire():\n    heat()\n    rest()\n",
  "wide_rest.py": "from oven import cool\ndef rest():\n    cool()\n",
  "small.py": "from oven import vent\nvent()\n",
};

/** Each file called `wide…` counts as more code than one answer may link. */
function kiln(box) {
  const real = Object.getOwnPropertyDescriptor(SourceFile.prototype, "size");
  Object.defineProperty(SourceFile.prototype, "size", {
    get() {
      return this.path.startsWith("wide") ? 50 * 2 ** 20 : real.get.call(this);
    },
  });
  box.defer(() => Object.defineProperty(SourceFile.prototype, "size", real));
  return toolsIn(box, box.repo("kiln", KILN));
}

test("One name is answered however wide it is, and a second wide one is refused by name", async () => {
  await using box = ownSandbox();
  const { symbol } = kiln(box);
  const text = await symbol("heat", "cool", "vent");
  expect(text).toContain("Callers (1):\n  wide_fire.py:4");
  expect(text).toContain("\nNot answered: cool. ");
  expect(text).toContain("Callers (1):\n  small.py:2");
  expect(await symbol("cool")).toContain("Callers (1):\n  wide_rest.py:3");
});

test("An impact or a path that meets the limit says so", async () => {
  await using box = ownSandbox();
  const { text, write } = kiln(box);
  expect(await text("impact", { targets: ["heat", "cool"] })).toMatch(
    /\nIncomplete: the change is too wide.*\nToo many to search for other mentions: cool\n/s,
  );
  expect(await text("impact", { targets: ["cool"] })).toContain("dependants past depth 1 are incomplete");
  expect(await text("path", { from: "fire", to: "cool" })).toStartWith(
    "No linked call chain from fire to cool as far as the search went before it met its limit.",
  );
  write({ "oven.py": OVEN.slice(OVEN.indexOf("def vent")) });
  const removal = await text("impact");
  expect(removal).toContain("heat is gone");
  expect(removal).toContain("\nNot checked, as they have too many uses: cool\n");
});

test("Word searches end at their limit, and the answer names what they left", async () => {
  await using box = ownSandbox();
  const { symbol, text } = toolsIn(box, box.repo("kiln", KILN));
  const real = WorkBudget.prototype.countSearched;
  const count = spyOn(WorkBudget.prototype, "countSearched").mockImplementation(function () {
    real.call(this, 2 ** 27);
  });
  box.defer(() => count.mockRestore());
  expect(await symbol("heat", "vent")).toContain("\nNot answered: vent. ");
  expect(await text("impact", { targets: ["heat", "vent"] })).toContain("search for other mentions: ");
});

test("An aborted call stops linking, and the next answer is whole", async () => {
  await using box = ownSandbox();
  const { service, callers, write } = toolsIn(box, box.repo("kiln", { "oven.py": OVEN }));
  const paths = Array.from({ length: 10 }, (_, at) => `use${at}.py`);
  write(Object.fromEntries(paths.map((path) => [path, "from oven import heat\nheat()\n"])));
  await callers("cool");

  const controller = new AbortController();
  const due = spyOn(Pace.prototype, "due").mockReturnValue(true);
  const real = SourceFile.prototype.definitionAt;
  const linked = spyOn(SourceFile.prototype, "definitionAt").mockImplementation(function (line) {
    if (this.path === "use2.py") controller.abort(new Error("stopped"));
    return real.call(this, line);
  });
  box.defer(() => [due, linked].map((spy) => spy.mockRestore()));
  await expect(service.answer("symbol", { names: ["heat"] }, controller)).rejects.toThrow("stopped");
  await callers("cool");
  expect(linked.mock.contexts.map(({ path }) => path).filter((path) => path !== "oven.py")).toEqual(paths.slice(0, 3));
  expect(await callers("heat")).toEqual(paths.map((path) => `${path}:2`));
});

test("the word filter passes every text that holds a word, and few others", () => {
  const pieces = fc.array(fc.constantFrom("a", "B", "_", "$", "7", "é", "名", "?", ".", "-", " ", "\n"), {
    maxLength: 8,
  });
  const property = fc.property(pieces, pieces, pieces, (before, middle, after) => {
    const word = middle.join("").trim();
    const text = Buffer.from([...before, ...middle, ...after].join(""));
    const isThere = word !== "" && finderOf(word)("", text).length > 0;
    return !isThere || new WordFilter(text).mayHold(hashesOf(word));
  });
  fc.assert(property, { seed: 13, numRuns: 1000 });

  const filter = new WordFilter(Buffer.from(Object.values(KILN).join("")));
  const strangers = Array.from({ length: 1000 }, (_, at) => `name${at}`);
  expect(strangers.filter((word) => filter.mayHold(hashesOf(word))).length).toBeLessThan(100);
});
