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
const schema = z.object({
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
  keeper: RecordStore,
  run: { id: string; pid: number; entry: string; port: number },
): Promise<() => Promise<void>> {
  const file = join(folderOf(keeper), `${run.id}.json`);
  const [server, owner] = await Promise.all([identify(keeper.runner, run.pid), identify(keeper.runner, process.pid)]);
  await writeState(file, { version: 1, server, owner, entry: run.entry, port: run.port } satisfies z.input<
    typeof schema
  >);
  return () => rm(file, { force: true });
}

/** Ends the orphans of earlier sessions. Returns what the user should hear about. */
export async function sweep(keeper: RecordStore): Promise<string[]> {
  const names = await readdir(folderOf(keeper)).catch(() => []);
  const files = names.filter((name) => name.endsWith(".json")).map((name) => join(folderOf(keeper), name));
  return (await Promise.all(files.map((file) => sweepOne(keeper, file)))).filter((notice) => notice !== undefined);
}

async function sweepOne({ runner, stateDir }: RecordStore, file: string): Promise<string | undefined> {
  const kept = `Its record is kept: delete ${file} once you have checked.`;
  const record = await readState(file, schema);
  if (!record)
    return existsSync(file) ? `A trace's record cannot be read, so its server may still run. ${kept}` : undefined;

  const owner = await processStatusOf(runner, record.owner);
  if (owner === "same" || (owner === "unproven" && record.owner.birth === null)) return undefined;
  const server = `${record.entry} (pid ${record.server.pid}, port ${record.port})`;
  const before = await processStatusOf(runner, record.server);
  if (before === "unproven")
    return `An earlier trace ran ${server}. What has that id now cannot be proven ours, and was left alone. ${kept}`;
  if ((await endOrphan(runner, record.server)) !== "gone")
    return `An earlier trace left ${server} running, and it could not be ended. ${kept}`;
  await rm(announcementsFolder(stateDir, basename(file, ".json")), { recursive: true, force: true });
  await rm(file, { force: true });
  return before === "same" ? `Ended ${server}, which an earlier trace had left running.` : undefined;
}
