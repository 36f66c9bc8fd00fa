/** The invariants of docs/architecture.md that can be read off the source. */
import { expect, test } from "bun:test";
import { globSync, readFileSync } from "node:fs";
import { dirname, join, normalize, relative } from "node:path";
import { DIALECTS, LANGUAGES } from "../../extensions/code/languages/index.ts";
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
  ["completion.ts"],
  ["feature.ts"],
  ["session.ts"],
  ["sync", "ui.ts"],
  ["cgc"],
  ["code"],
  ["workspace", "config"],
  ["process"],
  ["lazy.ts"],
  ["text.ts", "waiting.ts", "wrap.ts", "pi-version.ts"],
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

test("code/ knows nothing of Pi or cgc", () => {
  const found = pathsWith(/@earendil-works|"typebox"|\bcgc\b|codegraphcontext/i);
  expect(found).toContain("index.ts");
  expect(found.filter((path) => partOf(path) === "code")).toEqual([]);
});

/** The words of single languages in some code, taken from what their folders declare. */
function languageWordsIn(code) {
  const anyOf = (words) => words.map((word) => word.replace(/[^\w]/g, "\\$&")).join("|");
  // The facts and the libraries have a vocabulary of their own, in which `constructor` is a kind of definition.
  const formats = files.filter(({ path }) => ["code/read/facts.ts", "code/link/library.ts"].includes(path));
  const isShared = (word) => formats.some((format) => format.code.includes(`"${word}"`));
  const protocols = LANGUAGES.flatMap(({ rules }) => Object.values(rules.protocol).flat());
  const names = [...protocols, ...DIALECTS.map(({ language }) => language)].filter((word) => !isShared(word));
  const patterns = [
    `["'\`](?:${anyOf(names)})["'\`]`,
    `(?:${anyOf(DIALECTS.flatMap(({ extensions }) => extensions))})(?:["'\`]|\\$/)`,
    anyOf(["go.mod", "pom.xml", "build.gradle", "manage.py", "pyproject.toml", "Cargo.toml", "package.json"]),
    String.raw`__\S+__|prototype|conftest|pytest|\b(?:def|fn|func|pub)\|`,
  ];
  const withoutImports = code.replace(/(?:from |import\()"[^"]+"/g, "");
  return withoutImports.match(new RegExp(patterns.join("|"), "g")) ?? [];
}

test("no language's words are in shared inference or in the tools", () => {
  const wordsUnder = (folder) =>
    files
      .filter(({ path }) => path.startsWith(folder))
      .flatMap(({ path, code }) => languageWordsIn(code).map((word) => `${path}: ${word}`));
  expect([...wordsUnder("code/link/"), ...wordsUnder("code/testing/"), ...wordsUnder("graph/")]).toEqual([]);
  expect(wordsUnder("code/languages/")).toEqual(
    expect.arrayContaining([
      'code/languages/python/rules.ts: "__call__"',
      'code/languages/typescript/rules.ts: "prototype"',
      "code/languages/go/tests.ts: .go$/",
      "code/languages/rust/tests.ts: Cargo.toml",
    ]),
  );
});

test("a language's folder is known only to the list of languages", () => {
  // jvm/ is no language: it holds what those that run on the JVM share.
  const folderOf = (path) => /^code\/languages\/(?!other\/|jvm\/)([^/]+)\//.exec(path)?.[1];
  const outsiders = files.filter(({ path, imports }) =>
    imports.some((to) => folderOf(to) && folderOf(to) !== folderOf(path)),
  );
  expect(outsiders.map(({ path }) => path)).toEqual(["code/languages/index.ts"]);
});

test("only patches.py patches cgc", () => {
  const modules = globSync("cgc/bridge/**/*.py", { cwd: SOURCE });
  const patching = modules.filter((path) =>
    /^\s*(from|import) .*\bpatching\b/m.test(readFileSync(join(SOURCE, path), "utf8")),
  );
  expect(patching).toEqual(["cgc/bridge/cgc_bridge/patches.py"]);
});

test("only process/ spawns", () => {
  const elsewhere = pathsWith(/child_process|\bpi\.exec\(|\bBun\.spawn/).filter((path) => partOf(path) !== "process");
  // It runs inside a traced server, and only adds the preload to what that spawns.
  expect(elsewhere).toEqual(["trace/child/descendants.cjs"]);
});

test("the workspace never comes from the process's own folder", () => {
  expect(pathsWith(/process\.cwd\(/)).toEqual([]);
});

/** The modules that these lead to, by all `imports`, or by those that are `eager`. */
function reachedFrom(starts, by) {
  const reached = new Set(starts);
  for (const path of reached) for (const to of files.find((file) => file.path === path)?.[by] ?? []) reached.add(to);
  return [...reached];
}

const THREAD_ENTRIES = ["code/read/thread/start.mjs", ...DIALECTS.map(({ reader }) => relative(SOURCE, reader))];

test("every dynamic import in Pi's thread goes through the queue", () => {
  const inThreads = ["code/read/syntax/read.ts", "code/read/thread/start.mjs"];
  expect(pathsWith(/(?<!lazy\(\(\) => |typeof )\bimport\(/).sort()).toEqual(inThreads);
});

test("Pi's start loads no zod, and nothing that reads code or talks to cgc", () => {
  const loaded = reachedFrom(["index.ts"], "eager");
  expect(loaded).toContain("session.ts");
  expect(loaded.filter((path) => ["cgc", "code", "sync"].includes(partOf(path)))).toEqual([]);
  expect(pathsWith(/^import (?!type ).*"zod"/m).filter((path) => loaded.includes(path))).toEqual([]);
});

test("Pi's thread loads no parser, and a worker thread loads only readers", () => {
  expect(pathsWith(/"web-tree-sitter"/)).toEqual(["code/read/syntax/grammar.ts"]);
  expect(reachedFrom(["index.ts"], "imports").filter((path) => path.startsWith("code/read/syntax/"))).toEqual([]);
  const inThreads = reachedFrom(["code/read/thread/serve.ts", ...THREAD_ENTRIES], "eager");
  const shared = inThreads.filter((path) => !/^code\/(read|languages)\//.test(path));
  expect(shared.sort()).toEqual(["text.ts", "workspace/content.ts", "workspace/state.ts"]);
});

test("every module is reached from the entry point or from a worker thread's", () => {
  const reached = reachedFrom(["index.ts", ...THREAD_ENTRIES], "imports");
  expect(files.map(({ path }) => path).filter((path) => path.endsWith(".ts") && !reached.includes(path))).toEqual([]);
});
