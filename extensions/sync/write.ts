/** Brings the database up to date with the workspace, and records what it then holds. Call it in our turn. */
import { BridgeError } from "../cgc/bridge-client.ts";
import { type SyncRequest, syncDatabase } from "../cgc/database.ts";
import type { Description } from "../cgc/description.ts";
import type { Fault } from "../cgc/faults.ts";
import type { Cancelled } from "../cgc/output.ts";
import type { Project } from "../parse/project.ts";
import { readBaseline, saveBaseline } from "../workspace/baseline.ts";
import { changesBetween, countOf } from "../workspace/changes.ts";
import { chooseMethod, type Intent } from "./method.ts";
import { type Written, writePlainly } from "./plain.ts";
import { passedOver, type WorkOptions, withWantedGraph } from "./wanted.ts";

export interface WriteRequest {
  intent: Intent;
  /** What the probe saw. Only a write without the bridge needs it. */
  probed?: { backend: string | undefined; empty: boolean };
}

export type WriteResult =
  | Written
  /** `cgc index .` found an index with enough files and did nothing, which is not a sync. */
  | { kind: "skipped" }
  | { kind: "needs-rebuild"; why: string }
  /** The index has been deleted since the probe, and a sync has no consent to create one. */
  | { kind: "not-found" }
  | Fault
  | Cancelled;

export async function write(project: Project, request: WriteRequest, options: WorkOptions): Promise<WriteResult> {
  const { intent, probed } = request;
  const { description, problem } = await project.cgc.abilities();
  const writer = description?.canWrite ? description : undefined;
  const database = await project.cgc.identity();
  const before = await readBaseline(project.folder, database);
  const held = before?.kind === "held" ? before : undefined;
  const changes = held && changesBetween(held.files, options.files ?? (await project.scan(options.signal)).files);
  // Another session did the work while this one waited for its turn.
  if (held && changes && countOf(changes) === 0 && intent !== "rebuild") return { ...held, kind: "written" };

  const method = chooseMethod({
    intent,
    bridgeWrites: writer !== undefined,
    accelerate: project.host.config.cgc.accelerate,
    backend: description?.backend ?? probed?.backend,
    empty: !held && probed?.empty === true,
    changes,
  });
  if (method === "none") return { kind: "needs-rebuild", why: description?.writeProblem ?? problem ?? "" };

  const create = intent !== "sync" || (before?.kind === "unfinished" && before.creating);
  // A sync that is stopped before it opens the database has touched nothing. A first index, though, is to be resumed from there.
  const begin = (): Promise<void> => saveBaseline(project.folder, { kind: "unfinished", database, creating: create });
  if (create) project.cgc.prepareDatabase();
  if (create || method !== "bridge") await begin();

  const bridged = (using: Description, known?: SyncRequest["held"]): Promise<WriteResult> =>
    writeThroughBridge(project, using, { held: known, create }, begin, options);
  let result =
    writer && method === "bridge"
      ? await bridged(writer, held?.verified ? held : undefined)
      : await writePlainly(project, method === "force", options.signal);
  // What plain cgc writes to FalkorDB Lite can lack its links, and the bridge completes it.
  if (method !== "bridge" && result.kind === "written" && writer?.backend === "falkordb")
    result = await bridged(writer);

  if (result.kind === "written") {
    const verified = result.verified && (method !== "plain" || (held?.verified ?? true));
    result = { ...result, verified };
    await saveBaseline(project.folder, {
      kind: "held",
      database,
      counts: result.counts,
      files: result.files,
      verified,
    });
    await project.scanner.save();
    if (writer) await project.parseCache(writer).prune(result.files);
  }
  if (result.kind === "locked" || result.kind === "skipped") await saveBaseline(project.folder, before); // Untouched.
  if (result.kind === "not-found") await saveBaseline(project.folder, undefined);
  return result;
}

async function writeThroughBridge(
  project: Project,
  description: Description,
  request: Pick<SyncRequest, "held" | "create">,
  begin: () => Promise<void>,
  options: WorkOptions,
): Promise<WriteResult> {
  try {
    return await withWantedGraph(project, description, options, async (parsed) => {
      const counts = await syncDatabase(
        project.cgc,
        { ...parsed.wanted, ...request },
        { ...options, beforeWrite: begin },
      );
      const verified = parsed.broken.length === 0;
      return { kind: "written", counts, files: parsed.hashes, passedOver: passedOver(parsed, description), verified };
    });
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
    return error.code === "unindexed" ? { kind: "not-found" } : error.reading;
  }
}
