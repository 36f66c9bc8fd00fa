/** Keeps our state folder from growing without end. The inbox is the user's data, and is never touched. */
import { existsSync, realpathSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { standInFolder } from "../cgc/environment.ts";
import { privateVenv, venvsFolder } from "../cgc/install.ts";
import { registered } from "../workspace/registry.ts";

/** An unlinked environment younger than this may be a setup under way in another session. */
const ABANDONED_MS = 24 * 60 * 60_000;

export async function prune(stateDir: string): Promise<void> {
  const gone = (await registered(stateDir)).filter(({ root }) => !existsSync(root));
  const doomed = [
    ...gone.flatMap(({ root, folder }) => [standInFolder(stateDir, root), folder]),
    ...(await abandonedVenvs(stateDir)),
  ];
  for (const path of doomed) await rm(path, { recursive: true, force: true });
}

async function abandonedVenvs(stateDir: string): Promise<string[]> {
  if (!existsSync(venvsFolder(stateDir))) return [];
  const folder = realpathSync(venvsFolder(stateDir));
  const inUse = existsSync(privateVenv(stateDir)) && realpathSync(privateVenv(stateDir));
  const abandoned = [];
  for (const path of (await readdir(folder)).map((name) => join(folder, name))) {
    if (path !== inUse && Date.now() - (await lstat(path)).mtimeMs > ABANDONED_MS) abandoned.push(path);
  }
  return abandoned;
}

/** Links are not followed, and what vanishes meanwhile counts for nothing. */
export async function bytesUnder(path: string): Promise<number> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  const names = await readdir(path).catch(() => []);
  const sizes = await Promise.all(names.map((name) => bytesUnder(join(path, name))));
  return sizes.reduce((sum, size) => sum + size, 0);
}
