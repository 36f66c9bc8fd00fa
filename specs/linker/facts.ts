/** Facts from the real parser, and a graph made of them. The accuracy benchmark uses both too. */
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { createGraph, isManifest } from "../../extensions/code/link/graph.ts";
import type { Graph } from "../../extensions/code/link/model.ts";
import type { FileFacts } from "../../extensions/code/read/facts.ts";
import { parserIn } from "../support/parser.ts";
import type { Sandbox } from "../support/sandbox.ts";

export function filesUnder(root: string): string[] {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .sort();
}

export function factsOf(box: Sandbox, root: string, paths: string[]): Promise<Map<string, FileFacts>> {
  return parserIn(box, root).factsOf(new Map(paths.map((path) => [path, readFileSync(join(root, path))])));
}

export function graphOf(root: string, facts: Iterable<[string, FileFacts]>): Graph {
  const graph = createGraph(root);
  for (const [path, each] of facts) graph.set(path, each);
  for (const path of filesUnder(root).filter(isManifest)) graph.setManifest(path, true);
  return graph;
}
