/** Facts from the real bridge, and a graph made of them. The accuracy benchmark uses both too. */
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { BRIDGE_FOLDER } from "../../extensions/cgc/bridge-client.ts";
import { createGraph, isManifest } from "../../extensions/code/link/graph.ts";
import type { Graph } from "../../extensions/code/link/model.ts";
import type { FileFacts } from "../../extensions/code/read/facts.ts";
import { PYTHON, type Sandbox } from "../support/sandbox.ts";

export function filesUnder(root: string): string[] {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .sort();
}

export function factsOf(box: Sandbox, root: string, paths: string[]): Map<string, FileFacts> {
  const cache = box.folder("cache");
  const files = paths.map((path) => {
    const entry = join(cache, hash("sha1", join(root, path)));
    return { path, hash: hash("sha1", readFileSync(join(root, path))), result: entry, facts: `${entry}.facts` };
  });
  const input = `${JSON.stringify({ id: 1, op: "parse", root, files })}\n`;
  const answer = execFileSync(PYTHON, [BRIDGE_FOLDER], { cwd: box.home, env: box.env, input, encoding: "utf8" });
  if (!answer.includes('"result"')) throw new Error(answer);
  return new Map(files.map(({ path, facts }) => [path, JSON.parse(readFileSync(facts, "utf8"))]));
}

export function graphOf(root: string, facts: Iterable<[string, FileFacts]>): Graph {
  const graph = createGraph(root);
  for (const [path, each] of facts) graph.set(path, each);
  for (const path of filesUnder(root).filter(isManifest)) graph.setManifest(path, true);
  return graph;
}
