/** The linker's entry point. Updating a file only stores its facts; all linking waits for a question. */

import { rulesFor } from "../languages/index.ts";
import { failedToParse } from "../read/facts.ts";
import { clientsOf, clientsOfFormer, requestsIn } from "../routes/requests.ts";
import { routesAround, routesServedBy } from "../routes/served.ts";
import { routeList } from "../routes/table.ts";
import { callees, calleesIn, callers, callsIn } from "./callers.ts";
import { dependencies } from "./dependencies.ts";
import { definitionsOf, SourceFile } from "./file.ts";
import { bases, foreignBases, overridden, overrides, subtypes } from "./hierarchy.ts";
import { hasStarImport, importers, imports, loads, targetsOfImport } from "./imports.ts";
import { LinkMeter } from "./meter.ts";
import { mismatchedCalls, mismatchedCallsWithout } from "./mismatched-calls.ts";
import type { Graph } from "./model.ts";
import { checkpoint, type LinkJob } from "./pace.ts";
import { otherUsesIn, references, unresolved, uses, usesIn } from "./references.ts";
import { interfaceLacking, unimplemented } from "./requirements.ts";
import { Workspace } from "./workspace.ts";

export { isManifest } from "../languages/index.ts";

/**
 * `root` is read only for the manifests that are reported, and for the configuration files that those extend.
 * `substitutes` take the place of such files.
 */
export function createGraph(root: string, substitutes?: ReadonlyMap<string, Uint8Array>): Graph {
  return graphFor({ workspace: new Workspace(root, substitutes), signal: undefined });
}

function graphFor(job: LinkJob): Graph {
  const { workspace } = job;
  const { files, unpacked } = workspace;

  /** Puts a checkpoint before a question, so that many short ones neither stall Pi nor outlast an abort. */
  function withCheckpoint<Args extends unknown[], Answer>(question: (job: LinkJob, ...args: Args) => Promise<Answer>) {
    return async (...args: Args): Promise<Answer> => {
      await checkpoint(job);
      return question(job, ...args);
    };
  }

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
    counterparts: (definition) => files.get(definition.path)?.rules.counterpartsOf?.(definition, workspace) ?? [],
    isDeclaration: (definition) => files.get(definition.path)?.rules.isDeclaration?.(definition, workspace) ?? false,
    outline: (path, facts) => (failedToParse(facts) ? [] : definitionsOf(path, facts)),

    callers: withCheckpoint(callers),
    callees: withCheckpoint(callees),
    calls: withCheckpoint(callsIn),
    mismatchedCalls: withCheckpoint(mismatchedCalls),
    mismatchedCallsWithout: withCheckpoint(mismatchedCallsWithout),

    references: withCheckpoint(references),
    uses: withCheckpoint(uses),
    usesIn: withCheckpoint(usesIn),
    otherUsesIn: withCheckpoint(otherUsesIn),
    unresolved: withCheckpoint(unresolved),

    bases: withCheckpoint(bases),
    foreignBases: (type) => foreignBases(workspace, type),
    subtypes: withCheckpoint(subtypes),
    overridden: withCheckpoint(async (_job, method) => overridden(workspace, method)),
    overrides: withCheckpoint(overrides),
    unimplemented: (type, name) => unimplemented(workspace, type, name),
    interfaceLacking: (method) => interfaceLacking(workspace, method),

    imports: (path) => imports(workspace, path),
    resolve: (path, specifier) => targetsOfImport(workspace, path, specifier),
    hasStarImport: (path) => hasStarImport(workspace, path),
    countUsers: (name) => new Set([...workspace.using.filesWith(name), ...workspace.calling.filesWith(name)]).size,
    loads: withCheckpoint(loads),
    dependencies: withCheckpoint(dependencies),
    importers: withCheckpoint(importers),

    routes: withCheckpoint(routeList),
    routesServedBy: withCheckpoint(routesServedBy),
    routesAround: withCheckpoint(routesAround),
    clientsOf: withCheckpoint(clientsOf),
    clientsOfFormer: withCheckpoint(clientsOfFormer),
    requestsIn: withCheckpoint(requestsIn),
    calleesIn: withCheckpoint(calleesIn),
  };
}
