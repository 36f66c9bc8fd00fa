/**
 * Facts on disk, by content alone, so that every worktree, clone and branch shares them. Any number of processes may
 * use the folder at once. An entry that is lost, damaged or unwritable costs a parse and nothing else.
 */
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readdir, rm, stat, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import { digest } from "../../workspace/state.ts";
import { type FileFacts, failedToParse } from "./facts.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const SPARE_DAYS = 30;
/** The room for entries that the current workspace does not use. */
const SPARE_BYTES = 1024 ** 3;

let version: string | undefined;

/** Changes with the code that makes facts, and with the pinned grammars. */
export function readersVersion(): string {
  if (version) return version;
  const code = dirname(import.meta.dirname);
  const sources = readdirSync(code, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
  const files = [...sources.sort(), "../text.ts", "../../package.json"];
  version = digest(files.map((path) => readFileSync(join(code, path), "utf8")).join("\0"));
  return version;
}

/** `parser` names all that the facts depend on besides the content, whose `digest` is `hash`. */
export function entryFor(folder: string, parser: string, hash: string): string {
  return `${folder}/${digest(`${parser} ${hash}`)}.facts`;
}

/** An entry is a line with a checksum, a line with the facts as JSON, and their packed code. */
export function readEntry(entry: string): FileFacts | undefined {
  try {
    const bytes = readFileSync(entry);
    const jsonStart = bytes.indexOf("\n") + 1;
    if (bytes.toString("latin1", 0, jsonStart - 1) !== digest(bytes.subarray(jsonStart))) return undefined;
    const codeStart = bytes.indexOf("\n", jsonStart) + 1;
    const facts: FileFacts = JSON.parse(bytes.toString("utf8", jsonStart, codeStart));
    // A copy, since a part of the buffer would keep all of it in memory.
    if (!failedToParse(facts)) facts.code = new Uint8Array(bytes.subarray(codeStart));
    return facts;
  } catch {
    return undefined;
  }
}

/** False if it cannot be written. */
export function writeEntry(entry: string, facts: FileFacts): boolean {
  const json = Buffer.from(`${JSON.stringify({ ...facts, code: undefined })}\n`);
  const body = failedToParse(facts) ? json : Buffer.concat([json, facts.code]);
  const draft = `${entry}.${randomUUID()}.tmp`;
  try {
    mkdirSync(dirname(entry), { recursive: true });
    try {
      writeFileSync(draft, Buffer.concat([Buffer.from(`${digest(body)}\n`), body]));
      renameSync(draft, entry);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * Drops the entries that were used longest ago, which in time takes those of other versions too. An entry's time of
 * modification says when it was last in use, to a day.
 */
export async function pruneCache(
  folder: string,
  inUse: ReadonlySet<string>,
  signal: AbortSignal,
  spareBytes = SPARE_BYTES,
): Promise<void> {
  const now = new Date();
  const spare: { entry: string; ageMs: number; bytes: number }[] = [];
  // Another process may be pruning too, and the folder may be read-only.
  const ignore = (): undefined => undefined;
  for (const name of (await readdir(folder).catch(ignore)) ?? []) {
    if (signal.aborted) return;
    const entry = `${folder}/${name}`;
    const stats = await stat(entry).catch(ignore);
    if (!stats) continue;
    const ageMs = now.getTime() - stats.mtimeMs;
    if (!inUse.has(entry)) spare.push({ entry, ageMs, bytes: stats.size });
    else if (ageMs > DAY_MS) await utimes(entry, now, now).catch(ignore);
  }
  let room = spareBytes;
  for (const { entry, ageMs, bytes } of spare.sort((a, b) => a.ageMs - b.ageMs)) {
    if (signal.aborted) return;
    room -= bytes;
    if (room < 0 || ageMs > SPARE_DAYS * DAY_MS) await rm(entry, { force: true }).catch(ignore);
  }
}
