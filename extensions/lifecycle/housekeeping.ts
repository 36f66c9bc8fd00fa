/** Keeps our state folder from growing without end. The inbox is the user's data, and is never touched. */

import { existsSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { substituteFolder } from "../cgc/environment.ts";
import { privateVenv, venvsFolder } from "../cgc/install.ts";
import { newestFirst, parseCachesFolder } from "../sync/parse-cache.ts";
import { hasBaseline } from "../workspace/baseline.ts";
import { realPathOf } from "../workspace/paths.ts";
import { registered } from "../workspace/registry.ts";
import { workspacesFolder } from "../workspace/state.ts";

const DAY_MS = 24 * 60 * 60_000;
/** An unlinked environment younger than this may be a setup under way in another session. */
const UNLINKED_VENV_MS = DAY_MS;
/** A folder whose record we cannot read may be a newer pi-cgc's, so it is removed only once it is this old. */
const UNKNOWN_WORKSPACE_MS = 30 * DAY_MS;
/** What earlier releases kept in a workspace's folder, and nothing reads now. */
const RETIRED_FILES = ["graph-files.json"];
/** Files measured at once. A private cgc alone has thousands, and Pi's own file calls share the queue. */
const BATCH = 64;

export async function pruneStateFolder(stateDir: string): Promise<void> {
  const workspaces = await registered(stateDir);
  const gone = workspaces.filter(({ root }) => !existsSync(root));
  const obsolete = [
    ...gone.flatMap(({ root, folder }) => [substituteFolder(stateDir, root), folder]),
    ...(await unusedEntries(
      workspacesFolder(stateDir),
      workspaces.map(({ folder }) => folder),
      UNKNOWN_WORKSPACE_MS,
    )),
    ...(await unusedEntries(venvsFolder(stateDir), [privateVenv(stateDir)], UNLINKED_VENV_MS)),
  ];
  for (const { folder } of workspaces) obsolete.push(...(await outdatedCachesIn(folder)));
  // What cannot be removed costs only space, and the gate has said so already if our folder is read-only.
  await Promise.allSettled(obsolete.map((path) => rm(path, { recursive: true, force: true })));
}

/**
 * A sync prunes the parse caches of other versions, but a workspace may never be synced again, and earlier releases
 * filled one without an index. An index's newest cache stays, since its next sync may use it.
 */
async function outdatedCachesIn(folder: string): Promise<string[]> {
  const caches = await newestFirst(parseCachesFolder(folder), () => true);
  const spare = caches.slice(hasBaseline(folder) ? 1 : 0).filter(({ ageMs }) => ageMs > DAY_MS);
  return [...spare.map(({ path }) => path), ...RETIRED_FILES.map((name) => join(folder, name))];
}

/** What in `parent` is none of `inUse` and has not changed for `idleMs`. Another session may be pruning too. */
async function unusedEntries(parent: string, inUse: string[], idleMs: number): Promise<string[]> {
  const kept = new Set(inUse.map(realPathOf));
  const found = [];
  for (const name of await readdir(parent).catch(() => [])) {
    const path = join(parent, name);
    const stats = await lstat(path).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > idleMs && !kept.has(realPathOf(path))) found.push(path);
  }
  return found;
}

/**
 * A folder's size as `du` counts it: whole blocks, since the parse cache is many small files, and no link below
 * `folder` followed.
 */
export async function bytesUnder(folder: string): Promise<number> {
  let bytes = 0;
  for (const waiting = [realPathOf(folder)]; waiting.length > 0; ) {
    await Promise.all(
      waiting.splice(-BATCH).map(async (path) => {
        const stats = await lstat(path).catch(() => undefined);
        bytes += (stats?.blocks ?? 0) * 512;
        if (stats?.isDirectory())
          for (const name of await readdir(path).catch(() => [])) waiting.push(join(path, name));
      }),
    );
  }
  return bytes;
}
