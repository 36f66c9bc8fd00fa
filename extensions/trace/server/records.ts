/** One file for each live server, so that a later session can end it if every other way of doing so has failed. */
import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { endOrphan, identify, processStatusOf } from "../../process/identity.ts";
import type { Session } from "../../session.ts";
import { readState, writeState } from "../../workspace/state.ts";
import { announcementsFolder } from "./announcements.ts";

type RecordStore = Pick<Session, "runner" | "stateDir">;

const identity = z.object({ pid: z.int().min(1), birth: z.string().nullable() });
const recordSchema = z.object({
  version: z.literal(1),
  // A signal to group 1 would go to every process.
  server: identity.refine(({ pid }) => pid > 1),
  /** The Pi that launched it. */
  owner: identity,
  entry: z.string(),
  port: z.int(),
});

const folderOf = ({ stateDir }: RecordStore): string => join(stateDir, "traces");

/** Returns the function that closes the record. */
export async function openRecord(
  store: RecordStore,
  run: { id: string; pid: number; entry: string; port: number },
): Promise<() => Promise<void>> {
  const file = join(folderOf(store), `${run.id}.json`);
  const [server, owner] = await Promise.all([identify(store.runner, run.pid), identify(store.runner, process.pid)]);
  const record: z.input<typeof recordSchema> = { version: 1, server, owner, entry: run.entry, port: run.port };
  await writeState(file, record);
  return () => rm(file, { force: true });
}

/** Ends the servers that earlier sessions left running. Returns the notices for the user. */
export async function endOrphanedServers(store: RecordStore): Promise<string[]> {
  const names = await readdir(folderOf(store)).catch(() => []);
  const files = names.filter((name) => name.endsWith(".json")).map((name) => join(folderOf(store), name));
  const notices = await Promise.all(files.map((file) => endIfOrphaned(store, file)));
  return notices.filter((notice) => notice !== undefined);
}

async function endIfOrphaned({ runner, stateDir }: RecordStore, file: string): Promise<string | undefined> {
  const record = await readState(file, recordSchema);
  if (!record) {
    // Another session may have removed it meanwhile.
    if (!existsSync(file)) return undefined;
    return `Check that no traced server still runs, then delete ${file}. That record of a trace cannot be read.`;
  }

  const owner = await processStatusOf(runner, record.owner);
  const ownerMayBeRunning = owner === "same" || (owner === "unproven" && record.owner.birth === null);
  if (ownerMayBeRunning) return undefined;
  const server = `${record.entry} (pid ${record.server.pid}, port ${record.port})`;
  const before = await processStatusOf(runner, record.server);
  if (before === "unproven") {
    const why = "An earlier trace ran it, but that id may now be another process's, so it was left alone.";
    return `End ${server} if it still runs, then delete ${file}. ${why}`;
  }
  if ((await endOrphan(runner, record.server)) !== "gone")
    return `End ${server}, then delete ${file}. An earlier trace left it running, and it could not be ended.`;
  await rm(announcementsFolder(stateDir, basename(file, ".json")), { recursive: true, force: true });
  await rm(file, { force: true });
  return before === "same" ? `Ended ${server}, which an earlier trace had left running.` : undefined;
}
