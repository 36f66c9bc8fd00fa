/** Reads and creates the JSON files in an inbox's folder. */
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { link, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { z } from "zod";
import { codeOf, messageOf } from "../text.ts";
import { makeFolder } from "../workspace/state.ts";
import { parseStored } from "./wire.ts";

/** Snapshots hold uncommitted code, so only the user may read an inbox's folder. */
export const PRIVATE_FOLDER = 0o700;

/** Throws an error that names the file and the cause. */
export function readStored<T>(file: string, schema: z.ZodType<T>): T {
  const parsed = parseStored(schema, readFileSync(file));
  if ("value" in parsed) return parsed.value;
  const advice = parsed.isNewer ? "Update pi-cgc" : "Repair or delete this file";
  throw new Error(`${advice}: ${file} ${parsed.problem}.`);
}

/** For a file that holds nothing of the user's. One that is missing or unreadable gives undefined. */
export function readIfValid<T>(file: string, schema: z.ZodType<T>): T | undefined {
  try {
    return readStored(file, schema);
  } catch {
    return undefined;
  }
}

/**
 * Returns false if the file already exists. It is written under another name and then linked. A link, unlike a rename,
 * refuses a name that is taken, and a reader still sees all of the file or none of it.
 */
export async function createStored(file: string, value: object): Promise<boolean> {
  const folder = dirname(file);
  const temporary = join(folder, `${randomUUID()}.tmp`);
  try {
    makeFolder(folder, PRIVATE_FOLDER);
    try {
      await writeFile(temporary, `${JSON.stringify(value, null, 2)}\n`, { flush: true });
      await link(temporary, file);
      return true;
    } finally {
      await rm(temporary, { force: true });
    }
  } catch (error) {
    if (codeOf(error) === "EEXIST" && existsSync(file)) return false;
    throw writeFailure(folder, error);
  }
}

export function writeFailure(folder: string, cause: unknown): Error {
  return new Error(`Check that ${folder} can be written, then try again. Nothing was saved (${messageOf(cause)}).`);
}
