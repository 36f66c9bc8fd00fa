/** A program that reads `name()` for each argument, prints how each ended, and never ends its pool. */
import { join } from "node:path";
import { python } from "../../extensions/code/languages/python/index.ts";
import { threadPool } from "../../extensions/code/read/threads.ts";
import { digest } from "../../extensions/workspace/state.ts";

const troubled = { ...python.dialects[0], reader: join(import.meta.dirname, "troubled-reader.ts") };
const ungrammatical = { ...troubled, language: "lost", grammar: "@vscode/tree-sitter-wasm/wasm/absent.wasm" };

const jobs = process.argv.slice(2).map((name) => {
  const content = Buffer.from(`${name}()`);
  return { kind: name === "lost" ? ungrammatical : troubled, content, hash: digest(content), entry: undefined };
});
const ends = new Map();
const settle = (job, { facts }) => ends.set(job, facts.error ?? facts.called.trim());
await threadPool(5000).run(jobs, settle, new AbortController().signal);
console.log(JSON.stringify(jobs.map((job) => ends.get(job))));
