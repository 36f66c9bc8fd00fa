import { expect, test } from "bun:test";
import { completions } from "../../extensions/completion.ts";
import { completeName } from "../../extensions/graph/names/complete.ts";

const DEFINITIONS = ["Cart", "Cart.total", "Order.total", "Order.tally", "cartOf", "carts", "can be empty"].map(
  (qualifiedName) => ({ qualifiedName, name: qualifiedName.split(".").at(-1), path: "shop.py" }),
);
const view = {
  root: "/shop",
  session: { cwd: "/shop" },
  graph: {
    names: () => new Set(DEFINITIONS.map(({ name }) => name)),
    named: (wanted) => DEFINITIONS.filter(({ name }) => name === wanted),
  },
};
const symbol = {
  flags: ["--callers", "--callees"],
  valueFlags: ["--limit"],
  completeName: async (typed) => completeName(view, typed),
};
const subcommands = new Map(Object.entries({ symbol, sync: {} }));

test.each([
  ["sy", ["symbol", "sync"]],
  ["sync", []],
  ["sync ca", []],
  ["symbol ca", ["symbol carts", "symbol cartOf", "symbol Cart"]],
  ["symbol Cart", []],
  ["symbol Cart ", []],
  ["symbol Cart Order.t", ["symbol Cart Order.tally", "symbol Cart Order.total"]],
  ["symbol Cart.t", ["symbol Cart.total"]],
  ["symbol ", []],
  ["symbol -", ["symbol --callers", "symbol --callees", "symbol --limit"]],
  ["symbol Cart --callers --c", ["symbol Cart --callers --callees"]],
  ["symbol Cart --limit c", []],
])("/cgc %s completes to %j", async (line, values) => {
  expect((await completions(subcommands, line, view.session)).map(({ value }) => value)).toEqual(values);
});

test("a name is offered with its file, or with the number of its definitions", () => {
  expect(completeName(view, "t")).toEqual([
    { label: "tally", description: "shop.py" },
    { label: "total", description: "2 definitions" },
  ]);
});
