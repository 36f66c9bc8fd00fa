import { expect, test } from "bun:test";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "./cases.ts";

const aliased = {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "x": ["./a.ts"] } } }',
  "a.ts": "",
  "b.ts": "",
  "use.ts": 'import "x";',
};

const open = load({
  shapes: {
    "base.ts": `/**
 * Anything with an area.
 */
export interface Shape { area(): number }
export function scale(by: number): void;
export function scale(
  by: number | string, // a factor
): void {}`,
    "square.ts": `import { type Shape, scale as grow } from "./base";
export class Square implements Shape {
  constructor() {}
  area() { grow(2); console.log(); return 1; }
}
export class Tile extends Square { area() { return super.area(); } }
export const dot: Shape = { area: () => 0 };
export function total(shape: Shape) { return shape.area(); }
new Square();`,
    "doc.py": '@wrap\ndef f(a,  # first\n      b=1) -> int:\n    # why\n    """Adds.\n\n    More."""\n',
    "broken.py": "def fine(): ...\n\ndef broken(:\n",
    "deep.py": `x = ${"(".repeat(2000)}1${")".repeat(2000)}`,
  },
  go: {
    "a.go": `package a
type Speaker interface { Speak(word string) }
type Cat struct{}
func (Cat) Speak(word string) {}
type Mute struct{}
func (Mute) Speak() {}`,
  },
  edited: aliased,
  linked: aliased,
});

const names = (definitions) => definitions.map(({ qualifiedName }) => qualifiedName);
const lines = (sites) => sites.map(({ line }) => line);
const find = (graph, name) => graph.named(name.split(".").at(-1)).find((each) => each.qualifiedName === name);

test("a definition has its lines, signature and documentation", () => {
  const { graph } = open("shapes");
  expect(graph.named("scale")).toMatchObject([
    { startLine: 5, line: 6, endLine: 8, signature: "function scale(by: number | string): void" },
  ]);
  expect(graph.named("Shape")).toMatchObject([{ kind: "interface", doc: "Anything with an area." }]);
  expect(graph.inFile("doc.py")).toMatchObject([
    { startLine: 1, line: 2, signature: "def f(a, b=1) -> int", doc: "Adds." },
  ]);
  expect(graph.at("square.ts", 4)).toMatchObject({ qualifiedName: "Square.area", owner: { name: "Square" } });
});

test("a syntax error keeps the rest of the file, and so does nesting past the limit", () => {
  const { graph, facts } = open("shapes");
  expect(facts.get("broken.py")).toMatchObject({ syntaxErrorLine: 3 });
  expect(names(graph.inFile("broken.py"))).toContain("fine");
  expect(names(graph.inFile("deep.py"))).toEqual(["x"]);
});

test("callers of a base method and of the class stand apart", async () => {
  const { graph } = open("shapes");
  const indirect = async (name) =>
    (await graph.callers(find(graph, name))).indirect.map(({ via, sites }) => [via.qualifiedName, lines(sites)]);
  expect(lines((await graph.callers(find(graph, "Square.area"))).linked)).toEqual([6]);
  expect(await indirect("Tile.area")).toEqual([["Shape.area", [8]]]);
  expect(await indirect("Square.constructor")).toEqual([["Square", [9]]]);
});

test("callees, hierarchy and imports", async () => {
  const { graph } = open("shapes");
  const callees = await graph.callees(find(graph, "Square.area"));
  expect(callees.map(({ site, targets }) => [site.name, ...names(targets)])).toEqual([["grow", "scale"], ["log"]]);
  expect(names(await graph.bases(find(graph, "Tile")))).toEqual(["Square"]);
  expect(names(await graph.subtypes(find(graph, "Shape")))).toEqual(["Square"]);
  expect(names(await graph.overridden(find(graph, "Tile.area")))).toEqual(["Square.area", "Shape.area"]);
  expect(names(await graph.overrides(find(graph, "Shape.area")))).toEqual(["Square.area", "Tile.area", "dot.area"]);
  expect(await graph.importers("base.ts")).toEqual(["square.ts"]);
});

test("a Go type implements an interface by having its methods", async () => {
  const { graph } = open("go");
  expect(names(await graph.subtypes(find(graph, "Speaker")))).toEqual(["Cat"]);
  expect(names(await graph.bases(find(graph, "Cat")))).toEqual(["Speaker"]);
  expect(names(await graph.overrides(find(graph, "Speaker.Speak")))).toEqual(["Cat.Speak"]);
});

test("a removal leaves its callers unlinked until the file is back", async () => {
  const { graph, facts } = open("shapes");
  expect(await graph.unresolved("scale")).toEqual([]);
  graph.delete("base.ts");
  expect(graph.named("scale")).toEqual([]);
  const calls = (await graph.unresolved("scale")).map(({ site }) => site).filter(({ kind }) => kind === "call");
  expect(calls).toMatchObject([{ name: "grow", path: "square.ts", line: 4 }]);
  graph.set("base.ts", facts.get("base.ts"));
  expect(await graph.unresolved("scale")).toEqual([]);
});

test("an edited manifest moves the imports that depend on it", () => {
  const { graph, root } = open("edited");
  expect(graph.imports("use.ts")).toEqual(["a.ts"]);
  writeFileSync(join(root, "tsconfig.json"), aliased["tsconfig.json"].replace("a.ts", "b.ts"));
  graph.setManifest("tsconfig.json", true);
  expect(graph.imports("use.ts")).toEqual(["b.ts"]);
});

test("a manifest that links outside the root is not read", () => {
  const { graph, root } = open("linked");
  rmSync(join(root, "tsconfig.json"));
  symlinkSync(join(open("edited").root, "tsconfig.json"), join(root, "tsconfig.json"));
  expect(graph.imports("use.ts")).toEqual([]);
});
