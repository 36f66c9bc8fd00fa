import { expect, test } from "bun:test";
import { join } from "node:path";
import { BridgeProcess, Workspace } from "../bridge/driver.ts";
import { command, open, SHOP } from "../cgc-index-lifecycle/support.ts";
import { runCgc } from "../support/cgc.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";

const times = (count: number, text: (index: number) => string): string[] =>
  Array.from({ length: count }, (_, index) => text(index));

/** Each `run` calls a `run`. On one line, cgc gives each of the calls `count` squared edges. */
const namesakes = (count: number): string[] => times(count, (i) => `(function(){function run(){run(${i})}})();`);
const calls = (count: number): string[] => times(count, (i) => `f(${i});`);

test("Only minified code that would multiply edges is passed over", async () => {
  await using box = new Sandbox();
  const root = box.folder("project", {
    "small.min.js": namesakes(60).join(""),
    "huge.min.js": calls(10_001).join(""),
    "long-calls.min.js": `${namesakes(20).join("")}function run(){run("${"x".repeat(200_000)}")}`,
    "methods.min.js": times(400, (i) => `class C${i}{constructor(){}}`).join(""),
    "harmless.min.js": namesakes(10).join(""),
    "formatted.js": [...namesakes(60), ...calls(10_001)].join("\n"),
    "data.js": `const data = "${"f(x) ".repeat(200_000)}";\n`,
    "styles.min.css": times(3000, (i) => `.app .c${i}{top:0}`).join(""),
  });
  const { files } = await new Workspace(box, root).parsed();
  const bare = files.filter(({ result }) => !result).map(({ path }) => path);
  expect(bare.sort()).toEqual(["huge.min.js", "long-calls.min.js", "methods.min.js", "small.min.js"]);
});

test("A minified file is stored without symbols, and named in a notice", async () => {
  await using box = new Sandbox();
  const bundle = namesakes(300).join("");
  const repo = box.repo("shop", { ...SHOP, "static/first.js": bundle });
  const { pi, status } = await open(box, repo, { env: { CGC_LIFECYCLE_AUTO_CREATE: "1" } });
  expect(status).toMatchObject({ state: "clean", verified: true });
  await pi.waitForNotice(/\.cgcignore.*static\/first\.js \(it is minified.*\n\/static\/first\.js$/);

  // This write knows of the first file from the cache.
  writeFiles(repo, { "static/second.js": bundle });
  expect((await command(pi, "/cgc sync")).state).toBe("clean");
  await pi.waitForNotice(/\.cgcignore.*\n\/static\/first\.js\n\/static\/second\.js$/);

  const cypher = "MATCH (f:File {name: 'first.js'}) OPTIONAL MATCH (f)-[:CONTAINS]->(s) RETURN f.name, count(s)";
  expect((await new Workspace(box, repo).query(cypher)).rows).toEqual([["first.js", 0]]);
});

test("An index made by hand differs only in the minified file", async () => {
  await using box = new Sandbox();
  const root = box.folder("project", { ...SHOP, "bundle.js": `function main(){}${calls(10_001).join("")}` });
  await runCgc(box, root, "index", ".");
  const workspace = new Workspace(box, root);
  expect(await workspace.compare()).toMatchObject({ differing: ["bundle.js"], equal: false });
});

test("A query that needs too much memory gets an error", async () => {
  await using box = new Sandbox();
  const root = box.folder("project", SHOP);
  for (const backend of ["kuzudb", "ladybugdb"]) {
    const env = { DEFAULT_DATABASE: backend, CGC_RUNTIME_DB_PATH: join(box.root, backend) };
    const workspace = new Workspace(box, root, new BridgeProcess(box, { env }));
    await workspace.sync();
    for (const cypher of [
      "UNWIND range(1, 50000000) AS i RETURN count(i), $root",
      "RETURN size(repeat('x', 2000000000))",
    ]) {
      const { code, message } = await workspace.query(cypher).catch((error) => error);
      expect([code, message]).toEqual(["query", expect.stringContaining("more memory than the limit of 1024 MB")]);
    }
    expect((await workspace.query("UNWIND range(1, 100000) AS i RETURN count(i)")).rows).toEqual([[100_000]]);
  }
});
