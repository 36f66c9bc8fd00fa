import { expect, test } from "bun:test";
import { functionsIn } from "../../extensions/trace/evidence/functions.ts";

const textsIn = (code: string) => functionsIn(code, false).map(({ start, end }) => code.slice(start, end));

test("A bundle's dependencies are left out of the search for functions", () => {
  const bundle = "\n// node_modules/a/index.js\nfunction theirs() {}\n\n// src/app.js\nfunction ours() {}\n";
  expect(textsIn(bundle)).toEqual(["function ours() {}"]);

  const lookalike = "function ours() {\n// node_modules/a/index.js\n}";
  expect(textsIn(lookalike)).toEqual([lookalike]);
});
