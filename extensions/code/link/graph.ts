/** The linker's entry point. Updating a file only stores its facts; all linking waits for a question. */

import { rulesFor } from "../languages/index.ts";
import { failedToParse } from "../read/facts.ts";
import { callees, callers, callsIn, unlinked } from "./callers.ts";
import { definitionsOf, SourceFile } from "./file.ts";
import { bases, overridden, overrides, subtypes } from "./hierarchy.ts";
import { importers, imports } from "./imports.ts";
import { LinkMeter } from "./meter.ts";
import type { Graph } from "./model.ts";
import type { Job } from "./pace.ts";
import { Workspace } from "./workspace.ts";

export { isManifest } from "../languages/index.ts";

/** `root` is read only for the manifests that are reported, and for the configuration files that those extend. */
export function createGraph(root: string): Graph {
  return graphFor({ workspace: new Workspace(root), signal: undefined });
}

function graphFor(job: Job): Graph {
  const { workspace } = job;
  const { files, unpacked } = workspace;
  return {
    until: (signal) => graphFor({ workspace, signal }),
    meter: () => new LinkMeter(workspace),

    set: (path, facts) =>
      workspace.set(path, failedToParse(facts) ? undefined : new SourceFile(path, facts, rulesFor(facts), unpacked)),
    delete: (path) => workspace.set(path, undefined),
    setManifest: (path, present) => workspace.setManifest(path, present),

    named: (name) => [...workspace.named(name)],
    names: () => workspace.defining.names(),
    inFile: (path) => [...(files.get(path)?.definitions ?? [])],
    at: (path, line) => files.get(path)?.definitionAt(line),
    outline: (path, facts) => (failedToParse(facts) ? [] : definitionsOf(path, facts)),

    callers: (definition) => callers(job, definition),
    callees: (definition) => callees(job, definition),
    calls: (path, name) => callsIn(job, path, name),
    unlinked: (name) => unlinked(job, name),

    bases: (type) => bases(job, type),
    subtypes: (type) => subtypes(job, type),
    overridden: async (method) => overridden(workspace, method),
    overrides: (method) => overrides(job, method),

    imports: (path) => imports(workspace, path),
    importers: (path) => importers(job, path),
  };
}
