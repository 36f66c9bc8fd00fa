/** Brings the database up to date with the workspace, and records what it then holds. Call it with the lock held. */
import { isSameDatabase } from "../cgc/cgc.ts";
import { type Description, isSingleFile } from "../cgc/description.ts";
import { type Baseline, distrustBaselines, readBaseline, saveBaseline } from "../workspace/baseline.ts";
import { changesBetween, countOf } from "../workspace/changes.ts";
import { writeThroughBridge } from "./bridged.ts";
import { writeThroughCli } from "./cli.ts";
import { chooseMethod, type Intent } from "./method.ts";
import type { Project } from "./project.ts";
import type { WriteResult, Written } from "./result.ts";
import type { WorkOptions } from "./wanted-graph.ts";

export type { WriteResult } from "./result.ts";

export interface WriteRequest {
  intent: Intent;
  /** What the probe saw. Only a write without the bridge needs it. */
  probed?: { backend: string | undefined; empty: boolean };
}

export async function write(project: Project, request: WriteRequest, given: WorkOptions): Promise<WriteResult> {
  const { intent, probed } = request;
  const { description, problem } = await project.provenCapabilities();
  const writer = description?.canWrite ? description : undefined;
  const backend = description?.backend ?? probed?.backend;
  const database = await project.cgc.identity();
  const before = await readBaseline(project.folder, database);
  const held = before?.kind === "held" ? before : undefined;
  const files = given.files ?? (await project.scan(given.signal)).files;
  const options = { ...given, files };
  const changes = held && changesBetween(held.files, files);

  // Another session did the work while this one waited for the lock.
  const isUpToDate = changes && countOf(changes) === 0 && (held.verified || !writer);
  if (isUpToDate && intent !== "rebuild") return { ...held, kind: "written" };

  const { accelerate } = project.host.config.cgc;
  const empty = !held && probed?.empty === true;
  const method = chooseMethod({ intent, bridgeWrites: writer !== undefined, accelerate, backend, empty, changes });
  if (method === "none") return { kind: "needs-rebuild", why: description?.writeProblem ?? problem ?? "" };

  const create = intent !== "sync" || (before?.kind === "unfinished" && before.creating);
  const unfinished: Baseline = { kind: "unfinished", database, creating: create };
  let touchedDatabase = false;
  const beforeWrite = (): Promise<void> => {
    touchedDatabase = true;
    return saveBaseline(project.folder, unfinished);
  };
  const distrustOthers = (): Promise<void> =>
    distrustBaselines(project.host.stateDir, (other) => isSameDatabase(database, other));
  if (create) {
    project.cgc.prepareDatabase();
    // A first index is resumed from wherever it is stopped. A sync keeps its baseline until it opens the database.
    await saveBaseline(project.folder, unfinished);
  }

  let result: WriteResult;
  if (writer && method === "bridge") {
    result = await writeThroughBridge(project, writer, { held, create }, { ...options, beforeWrite });
  } else {
    await beforeWrite();
    if (mayScrambleLists(backend)) await distrustOthers();
    result = await writeThroughCli(project, method === "force", options);
    if (result.kind === "written" && writer && mayNeedRepair(result, writer)) {
      result = await writeThroughBridge(project, writer, { held: undefined, create }, { ...given, files: undefined });
    } else if (result.kind === "written" && method === "plain" && held?.verified === false) {
      result = { ...result, verified: false };
    }
  }

  switch (result.kind) {
    case "written":
      // Whoever has taken the lock over may have written since, so this write stays on record as unfinished.
      return given.signal.aborted ? { kind: "cancelled" } : record(project, database, result, writer);
    case "locked":
    case "skipped":
      await saveBaseline(project.folder, before);
      return result;
    case "not-found":
      await saveBaseline(project.folder, undefined);
      return result;
    case "cancelled":
      return result;
    default:
      // These engines keep one column for all repositories, so a write that broke off may have harmed any of them.
      if (touchedDatabase && isSingleFile(backend)) await distrustOthers();
      return result;
  }
}

/** When plain cgc writes to Kuzu, edges of any repository can get each other's lists. */
function mayScrambleLists(backend: string | undefined): boolean {
  return backend === "kuzudb";
}

/** Plain cgc also leaves out the links on FalkorDB Lite, and everywhere a file whose grammar does not load. */
function mayNeedRepair({ counts, files }: Written, { backend }: Description): boolean {
  return mayScrambleLists(backend) || backend === "falkordb" || counts.files < files.size;
}

async function record(
  project: Project,
  database: string,
  written: Written,
  writer: Description | undefined,
): Promise<WriteResult> {
  const { counts, files, verified, unloaded } = written;
  await saveBaseline(project.folder, { kind: "held", database, counts, files, verified });
  await project.scanner.save();
  if (writer) await project.parseCache(writer).prune(files);
  return unloaded ? { kind: "unavailable", cause: "grammars", detail: unloaded } : written;
}
