/** The linker's entry point. Updating a file only stores its facts; all linking waits for a question. */

import { rulesFor } from "../languages/index.ts";
import { failedToParse } from "../read/facts.ts";
import { callees, callers, unlinked } from "./callers.ts";
import { definitionsOf, SourceFile } from "./file.ts";
import { bases, overridden, overrides, subtypes } from "./hierarchy.ts";
import { resolveImport } from "./infer/names.ts";
import type { Graph } from "./model.ts";
import { paced } from "./pace.ts";
import { Workspace } from "./workspace.ts";

export { isManifest } from "../languages/index.ts";

/** `root` is read only for the manifests that are reported, and for the configuration files that those extend. */
export function createGraph(root: string): Graph {
  const workspace = new Workspace(root);
  const { files } = workspace;

  function imports(path: string): string[] {
    const file = files.get(path);
    if (!file) return [];
    const modules = file.facts.imports.map((specifier) => resolveImport(workspace, file, specifier));
    const paths = modules.flatMap((module) => (typeof module === "object" ? module.paths : []));
    return [...new Set(paths)].filter((other) => other !== path);
  }

  return {
    set: (path, facts) =>
      workspace.set(path, failedToParse(facts) ? undefined : new SourceFile(path, facts, rulesFor(facts))),
    delete: (path) => workspace.set(path, undefined),
    setManifest: (path, present) => workspace.setManifest(path, present),

    named: (name) => [...workspace.named(name)],
    names: () => workspace.names(),
    inFile: (path) => [...(files.get(path)?.definitions ?? [])],
    at: (path, line) => files.get(path)?.definitionAt(line),
    outline: (path, facts) => (failedToParse(facts) ? [] : definitionsOf(path, facts)),

    callers: (definition) => callers(workspace, definition),
    callees: (definition) => callees(workspace, definition),
    unlinked: (name) => unlinked(workspace, name),

    bases: (type) => bases(workspace, type),
    subtypes: (type) => subtypes(workspace, type),
    overridden: async (method) => overridden(workspace, method),
    overrides: (method) => overrides(workspace, method),

    imports,
    async importers(path) {
      const byImported = await workspace.inferred.get("importers", "", async () => {
        const edges = await paced(files.keys(), (from) => imports(from).map((to) => ({ from, to })));
        return Map.groupBy(edges, ({ to }) => to);
      });
      return (byImported.get(path) ?? []).map(({ from }) => from).sort();
    },
  };
}
