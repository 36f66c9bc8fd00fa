/** A write through the bridge, which makes the database equal to a fresh index. */
import { BridgeError, type RequestOptions } from "../cgc/bridge-client.ts";
import { syncDatabase } from "../cgc/database.ts";
import type { Description } from "../cgc/description.ts";
import type { FinishedBaseline } from "../workspace/baseline.ts";
import { changesBetween } from "../workspace/changes.ts";
import { databaseFolder } from "../workspace/state.ts";
import type { Project } from "./project.ts";
import type { WriteResult } from "./result.ts";
import { type Parsed, skippedFiles, UNSETTLED, type WorkOptions, withWantedGraph } from "./wanted-graph.ts";

interface BridgedWrite {
  held: FinishedBaseline | undefined;
  /** Whether there is consent to create the index. */
  create: boolean;
}

export async function writeThroughBridge(
  project: Project,
  description: Description,
  { held, create }: BridgedWrite,
  options: WorkOptions & Pick<RequestOptions, "beforeWrite">,
): Promise<WriteResult> {
  const databaseDir = databaseFolder(project.host.stateDir, description.location);
  const sync = async (parsed: Parsed): Promise<WriteResult> => {
    const { wanted, hashes, broken, unloaded } = parsed;
    if (unloaded && !isWorthWriting(parsed, held, create)) {
      return { kind: "unavailable", cause: "grammars", detail: unloaded.detail };
    }
    const request = { ...wanted, databaseDir, create, held: held?.verified ? held : undefined };
    return {
      kind: "written",
      ...(await syncDatabase(project.cgc, request, options)),
      files: hashes,
      verified: broken.length === 0,
      passedOver: skippedFiles(parsed, description),
      unloaded: unloaded?.detail,
    };
  };
  try {
    return await withWantedGraph(project, description, options, sync);
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
    return error.code === "unindexed" ? { kind: "not-found" } : error.reading;
  }
}

/** While a grammar does not load: whether some other file needs writing, and no stored symbol would be lost by it. */
function isWorthWriting({ hashes, unloaded }: Parsed, held: FinishedBaseline | undefined, create: boolean): boolean {
  if (!held) return create;
  const hasSymbols = (path: string): boolean => (held.files.get(path) ?? UNSETTLED) !== UNSETTLED;
  const changed = Object.values(changesBetween(held.files, hashes)).flat();
  return changed.length > 0 && !unloaded?.paths.some(hasSymbols);
}
