/** The linker's entry point. Updating a file only stores its facts; all linking waits for a question. */

import { rulesFor } from "../languages/index.ts";
import { failedToParse } from "../read/facts.ts";
import { clientsOf, clientsOfFormer, requestsIn } from "../routes/requests.ts";
import { routesAround, routesServedBy } from "../routes/served.ts";
import { routeList } from "../routes/table.ts";
import { callees, calleesIn, callers, callsIn, unlinked } from "./callers.ts";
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

  /** A long row of short questions must not add up to a stall, nor outlast an abort. */
  function asking<Args extends unknown[], Answer>(question: (job: LinkJob, ...args: Args) => Promise<Answer>) {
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

    callers: asking(callers),
    callees: asking(callees),
    calls: asking(callsIn),
    unlinked: asking(unlinked),
    mismatchedCalls: asking(mismatchedCalls),
    mismatchedCallsWithout: asking(mismatchedCallsWithout),

    references: asking(references),
    uses: asking(uses),
    usesIn: asking(usesIn),
    otherUsesIn: asking(otherUsesIn),
    unresolved: asking(unresolved),

    bases: asking(bases),
    foreignBases: (type) => foreignBases(workspace, type),
    subtypes: asking(subtypes),
    overridden: asking(async (_job, method) => overridden(workspace, method)),
    overrides: asking(overrides),
    unimplemented: (type, name) => unimplemented(workspace, type, name),
    strayFrom: (method) => interfaceLacking(workspace, method),

    imports: (path) => imports(workspace, path),
    resolve: (path, specifier) => targetsOfImport(workspace, path, specifier),
    hasStarImport: (path) => hasStarImport(workspace, path),
    countUsers: (name) => new Set([...workspace.using.filesWith(name), ...workspace.calling.filesWith(name)]).size,
    loads: asking(loads),
    dependencies: asking(dependencies),
    importers: asking(importers),

    routes: asking(routeList),
    routesServedBy: asking(routesServedBy),
    routesAround: asking(routesAround),
    clientsOf: asking(clientsOf),
    clientsOfFormer: asking(clientsOfFormer),
    requestsIn: asking(requestsIn),
    calleesIn: asking(calleesIn),
  };
}
