import { expect, spyOn, test } from "bun:test";
import { join } from "node:path";
import { Notes } from "../../extensions/graph/check/notes.ts";
import { SHOP } from "../cgc-graph-tools/shop.ts";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { until } from "../support/sandbox.ts";

/** A session that has made no graph call, in a folder that is no repository. */
function editorIn(box, files = {}) {
  const folder = box.folder("shop", { ...SHOP, ...files });
  const { session, service, write } = toolsIn(box, folder);
  const notes = new Notes(session, service);
  const edit = (path, content) => {
    notes.beforeEdit("edit", join(folder, path));
    write({ [path]: content });
    return notes.afterTool("edit", true);
  };
  const next = () => notes.afterTool("other", true);
  /** On shared cores any note may be late. */
  const noteOf = async (path, content) => {
    const [note] = await edit(path, content);
    return (note ?? (await until("a note", async () => (await next())[0]))).split("\n");
  };
  return { service, write, edit, next, noteOf };
}

const prices = (from, to) => ["shop/prices.py", SHOP["shop/prices.py"].replace(from, to)];
const WITH_RATE = prices("def tax(amount)", "def tax(amount, rate)");

test("An edit that changes a signature names the callers", async () => {
  await using box = ownSandbox();
  const { noteOf } = editorIn(box, { "done.py": "from shop.prices import tax\ntax(1, 2)" });
  expect(await noteOf(...WITH_RATE)).toEqual([
    "Graph: tax has a new signature. 2 callers not yet updated:",
    "  shop/prices.py:7 in total | return amount + tax(amount)",
    "  tests/test_prices.py:5 in test_tax | assert tax(10) == 2",
  ]);
});

test("A write that removes a definition names its uses in five lines", async () => {
  await using box = ownSandbox();
  const many = `import { formatPrice } from "./format";\n${"formatPrice(1);\n".repeat(20)}`;
  const note = await editorIn(box, { "web/many.ts": many }).noteOf("web/format.ts", "export {};\n");
  expect(note).toHaveLength(5);
  expect(note[0]).toBe("Graph: formatPrice is gone. 23 uses not yet updated:");
  expect(note[4]).toContain("and 15 more");
});

test("A note that is too slow comes with a later result", async () => {
  await using box = ownSandbox();
  const { service, edit, next } = editorIn(box);
  const { promise: released, resolve: release } = Promise.withResolvers();
  const readWhole = service.readWhole.bind(service);
  spyOn(service, "readWhole").mockImplementation((answer) => released.then(() => readWhole(answer)));
  expect([await edit(...WITH_RATE), await next()]).toEqual([[], []]);
  release();
  expect(await until("the note", async () => (await next())[0])).toStartWith("Graph: tax has a new signature.");
  expect(await next()).toEqual([]);
});

test("An edit that mends a syntax error gets the note that was owed", async () => {
  await using box = ownSandbox();
  const { edit, noteOf } = editorIn(box);
  expect(await edit(...prices("def tax(amount)", "def levy(amount"))).toEqual([]);
  expect((await noteOf(...prices("def tax(", "def levy(")))[0]).toStartWith("Graph: tax is now levy.");
});

test("Any other edit gets no note", async () => {
  await using box = ownSandbox();
  const { write, edit, noteOf } = editorIn(box);
  const others = [
    prices("0.2", "0.3"),
    prices("def tax(amount)", "def tax(amount, rate=1)"),
    prices("def unused()", "def spare(why)"),
    prices("def tax(amount):", "def tax(amount"),
  ];
  for (const [path, content] of others) {
    expect(await edit(path, content)).toEqual([]);
    write({ [path]: SHOP[path] });
  }
  expect((await noteOf("web/format.ts", ""))[0]).toStartWith("Graph: formatPrice is gone.");
});
