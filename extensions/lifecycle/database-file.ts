/**
 * Gives the database's file an id, by which the gate notices that somebody else has replaced it. Our own writes replace
 * the file too, so they pass the id on to the new one.
 */
import { isAbsolute, join } from "node:path";
import { z } from "zod";
import { type Description, isSingleFile } from "../cgc/description.ts";
import type { Project } from "../sync/project.ts";
import { statOf } from "../workspace/stamp.ts";
import { databaseFolder, readState, writeState } from "../workspace/state.ts";

/** The file that our last write left, and in `mark` the id of the one that it replaced. */
const schema = z.object({ version: z.literal(1), file: z.string(), mark: z.string() });

/** An id that lasts as long as the database does. Undefined for a server, or if there is no file. */
export async function databaseIdOf(project: Project): Promise<string | undefined> {
  const { description } = await project.cgc.capabilities();
  const file = description && fileAt(description);
  if (!description || !file) return undefined;
  const written = await readState(recordFileOf(project, description), schema);
  return written?.file === file ? written.mark : file;
}

/** Passes the id on to the file that `write` leaves. Call it with the database's lock held. */
export async function preservingDatabaseId<T>(project: Project, write: () => Promise<T>): Promise<T> {
  const { description } = await project.cgc.capabilities();
  const mark = await databaseIdOf(project);
  const result = await write();
  const file = description && fileAt(description);
  if (description && file && mark) {
    // Without it, another session merely asks cgc once more.
    await writeState(recordFileOf(project, description), { version: 1, file, mark }).catch(() => {});
  }
  return result;
}

function fileAt({ location, backend }: Description): string | undefined {
  const stats = isAbsolute(location) ? statOf(location) : undefined;
  if (!stats) return undefined;
  // FalkorDB Lite replaces its file at every save, so there only its absence means anything.
  return isSingleFile(backend) ? `${stats.ino} ${stats.birthtimeMs}` : "present";
}

function recordFileOf(project: Project, { location }: Description): string {
  return join(databaseFolder(project.host.stateDir, location), "file.json");
}
