/** Our own files, under Pi's agent folder. Each carries a version and is written atomically. */
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { z } from "zod";

export function digest(content: string | Uint8Array): string {
  return createHash("sha1").update(content).digest("hex");
}

/** A folder name that is unique to a path, and that a person can still recognise. */
export function folderNameFor(path: string): string {
  const label = basename(path).replace(/[^\w-]+/g, "_");
  return `${label.slice(0, 32)}-${digest(path).slice(0, 16)}`;
}

export function workspacesFolder(stateDir: string): string {
  return join(stateDir, "workspaces");
}

/** All that we keep about one workspace. `root` is a real path. */
export function workspaceFolder(stateDir: string, root: string): string {
  return join(workspacesFolder(stateDir), folderNameFor(root));
}

/** All that we keep about one database. `location` is a file's path or a server's address. */
export function databaseFolder(stateDir: string, location: string): string {
  return join(stateDir, "databases", folderNameFor(location));
}

/**
 * For state whose loss costs only time: a file that is missing, damaged or from another version reads as undefined,
 * and what it held is worked out again.
 */
export async function readState<T>(file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(file, "utf8")));
  } catch {
    return undefined;
  }
}

/**
 * Makes a folder one level at a time, because a recursive `mkdir` reports a read-only or full disk as "no such file".
 */
export function makeFolder(folder: string, mode?: number): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder), mode);
  try {
    mkdirSync(folder, { mode });
  } catch (error) {
    if (!existsSync(folder)) throw error; // Otherwise another session got there first.
  }
}

/**
 * Writes atomically, and creates the folder if need be. We use no npm package for this, because those install signal
 * handlers that raise the signal again, which makes Pi skip its shutdown.
 */
export async function writeState<T extends { version: number }>(file: string, value: T): Promise<void> {
  makeFolder(dirname(file));
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, `${JSON.stringify(value)}\n`, { flush: true });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
}
