import { expect, test } from "bun:test";
import { basename, join } from "node:path";
import { loadOrder } from "../../extensions/lazy.ts";
import { PROJECT, Sandbox } from "../support/sandbox.ts";

async function orderOf(files: Record<string, string>): Promise<string[]> {
  await using box = new Sandbox();
  return loadOrder(join(box.folder("part", files), "main.ts")).map((path) => basename(path, ".ts"));
}

const importing = (...names: string[]): string => names.map((name) => `import { x } from "./${name}.ts";\n`).join("");

test("a module loads after what it imports, and types and packages are passed over", async () => {
  const main = `import { z } from "zod";\nimport type { T } from "./types.ts";\nimport {\n  a,\n} from "./a.ts";\n`;
  const files = { "main.ts": main + importing("b"), "a.ts": 'export * from "./b.ts";', "b.ts": "" };
  expect(await orderOf(files)).toEqual(["b", "a", "main"]);
});

test("modules that import each other load from the first of them, after all else that they import", async () => {
  const cycle = { "a.ts": importing("b", "c"), "b.ts": importing("a"), "c.ts": importing("b", "leaf") };
  expect(await orderOf({ "main.ts": importing("a", "c"), ...cycle, "leaf.ts": "" })).toEqual(["leaf", "a", "main"]);
});

test("the graph's languages load one module at a time", () => {
  const order = loadOrder(join(PROJECT, "extensions/graph/service.ts"));
  const placeOf = (path: string): number => order.indexOf(join(PROJECT, "extensions/code/languages", path));
  expect(placeOf("go/rules.ts")).toBeWithin(0, placeOf("go/index.ts"));
  expect(placeOf("go/index.ts")).toBeLessThan(placeOf("index.ts"));
});
