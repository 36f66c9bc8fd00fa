/** The invariants of docs/architecture.md that can be read off the source. */
import { expect, test } from "bun:test";
import { globSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { PROJECT } from "../support/sandbox.ts";

const SOURCE = join(PROJECT, "extensions");
const files = globSync("**/*.{ts,cjs,mjs}", { cwd: SOURCE }).map((path) => {
  const code = readFileSync(join(SOURCE, path), "utf8").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, "");
  const local = (pattern) => [...code.matchAll(pattern)].map(([, to]) => normalize(join(dirname(path), to)));
  return {
    path,
    code,
    imports: local(/(?:from |import\()"(\.[^"]+)"/g),
    eager: local(/^import (?!type )[^;]*?from "(\.[^"]+)"/gm),
  };
});

/** A part may import itself and the rows below its own, so no feature can import another. */
const LAYERS = [
  ["index.ts"],
  ["command.ts", "lifecycle", "graph", "inbox", "trace"],
  ["feature.ts"],
  ["session.ts"],
  ["sync", "ui.ts"],
  ["parse"],
  ["cgc"],
  ["code"],
  ["workspace", "config"],
  ["process"],
  ["lazy.ts"],
  ["text.ts", "waiting.ts"],
];
const partOf = (path) => path.split("/")[0];
const depthOf = (path) => LAYERS.findIndex((layer) => layer.includes(partOf(path)));
const pathsWith = (pattern) => files.filter(({ code }) => pattern.test(code)).map(({ path }) => path);

test("imports point one way", () => {
  expect(files.filter(({ path }) => depthOf(path) < 0).map(({ path }) => path)).toEqual([]);
  const upwards = files.flatMap(({ path, imports }) =>
    imports.filter((to) => partOf(to) !== partOf(path) && depthOf(to) <= depthOf(path)).map((to) => `${path} -> ${to}`),
  );
  expect(upwards).toEqual([]);
});

test("only patches.py patches cgc", () => {
  const modules = globSync("cgc/bridge/**/*.py", { cwd: SOURCE });
  const patching = modules.filter((path) =>
    /^\s*(from|import) .*\bpatching\b/m.test(readFileSync(join(SOURCE, path), "utf8")),
  );
  expect(patching).toEqual(["cgc/bridge/cgc_bridge/patches.py"]);
});

test("only process/ spawns", () => {
  expect(new Set(pathsWith(/child_process|\bpi\.exec\(|\bBun\.spawn/).map(partOf))).toEqual(new Set(["process"]));
});

test("the workspace never comes from the process's own folder", () => {
  expect(pathsWith(/process\.cwd\(/)).toEqual([]);
});

test("every dynamic import goes through the queue", () => {
  expect(pathsWith(/(?<!lazy\(\(\) => |typeof )\bimport\(/)).toEqual([]);
});

test("Pi's start loads nothing that talks to cgc", () => {
  const loaded = new Set(["index.ts"]);
  for (const path of loaded) for (const to of files.find((file) => file.path === path).eager) loaded.add(to);
  expect(loaded).toContain("session.ts");
  expect([...loaded].filter((path) => ["cgc", "parse", "sync"].includes(partOf(path)))).toEqual([]);
});

test("every module is reached from the entry point", () => {
  const reached = new Set(["index.ts"]);
  for (const path of reached) for (const to of files.find((file) => file.path === path)?.imports ?? []) reached.add(to);
  expect(files.map(({ path }) => path).filter((path) => path.endsWith(".ts") && !reached.has(path))).toEqual([]);
});
