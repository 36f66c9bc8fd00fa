/** Parse results on disk, by path, content hash and the cgc that made them. A branch seen before needs no parsing. */
import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import type { Cgc } from "../cgc/cgc.ts";
import { bridgeVersion, type Description } from "../cgc/description.ts";
import { Pace } from "../workspace/pace.ts";
import { isSource } from "../workspace/rules.ts";
import { type Hashes, whyUnparsed } from "../workspace/scanner.ts";
import { digest, makeFolder, readState, writeState } from "../workspace/state.ts";
import { type ParseJob, type ParseOptions, parseAll, type Unparsed, type UnparsedFile } from "./parse-workers.ts";

/** Entries for other contents than today's are kept for other branches: this many, or as many as there are files. */
const MIN_SPARE = 2000;
const DAY_MS = 24 * 60 * 60 * 1000;
const SPARE_DAYS = 30;

const refusalSchema = z.object({ version: z.literal(1), why: z.string() });

/** Holds a cache for each version of cgc and of our own Python. */
export function parseCachesFolder(workspaceFolder: string): string {
  return join(workspaceFolder, "parse");
}

export class ParseCache {
  readonly #folder: string;
  readonly #languages: Description["languages"];
  readonly #cgc: Cgc;

  constructor(parent: string, description: Description, cgc: Cgc) {
    const { version, sourceStamp, python, grammarVersion, parseSettings, languages } = description;
    const cacheKey = [version, sourceStamp, python, grammarVersion, parseSettings, bridgeVersion()];
    this.#folder = join(parent, digest(cacheKey.join()).slice(0, 12));
    this.#languages = languages;
    this.#cgc = cgc;
  }

  /** Whether such a file gets an entry. */
  parses(path: string, hash: string): boolean {
    return !whyUnparsed(hash) && isSource({ languages: this.#languages }, path);
  }

  entry(path: string, hash: string): string {
    return `${this.#folder}/${nameOf(path, hash)}.result`;
  }

  /** Parses those of `files` that have no entry yet. */
  async ensure(files: Hashes, options: ParseOptions = {}): Promise<Unparsed> {
    makeFolder(this.#folder);
    const pace = new Pace(options.signal);
    const jobs: ParseJob[] = [];
    const passedOverBefore: UnparsedFile[] = [];
    for (const [path, hash] of files) {
      if (pace.due()) await pace.rest();
      if (!this.parses(path, hash) || existsSync(this.entry(path, hash))) continue;
      const refusal = await readRefusal(this.#refusal(path, hash));
      if (refusal) {
        passedOverBefore.push({ path, why: refusal.why });
        continue;
      }
      jobs.push({ path, hash, result: this.entry(path, hash) });
    }
    const unparsed = await parseAll(this.#cgc, jobs, options);
    for (const { path, why } of unparsed.passedOver) {
      await writeState(this.#refusal(path, files.get(path) ?? ""), { version: 1, why });
    }
    return { ...unparsed, passedOver: [...passedOverBefore, ...unparsed.passedOver] };
  }

  /** The entry that records why a file is past a limit, so that the file is looked at only once. */
  #refusal(path: string, hash: string): string {
    return `${this.#folder}/${nameOf(path, hash)}.refusal`;
  }

  /** Drops old entries that `files` does not use, and the caches of other cgc versions that have lain idle for a day. */
  async prune(files: Hashes): Promise<void> {
    const used = new Set([...files].map(([path, hash]) => nameOf(path, hash)));
    const spare = await newestFirst(this.#folder, (name) => !used.has(name.split(".")[0] ?? ""));
    const keep = Math.max(MIN_SPARE, 2 * files.size);
    const others = await newestFirst(dirname(this.#folder), (name) => !this.#folder.endsWith(name));
    const obsolete = [
      ...spare.filter(({ ageMs }, rank) => rank >= keep || ageMs > SPARE_DAYS * DAY_MS),
      ...others.filter(({ ageMs }) => ageMs > DAY_MS),
    ];
    for (const { path } of obsolete) await rm(path, { recursive: true, force: true });
  }
}

async function readRefusal(file: string): Promise<{ why: string } | undefined> {
  // Nearly every new file has none, and a read that fails costs far more than this look.
  return existsSync(file) ? readState(file, refusalSchema) : undefined;
}

function nameOf(path: string, hash: string): string {
  return digest(`${hash} ${path}`);
}

/** Another session may be pruning too, so what has vanished is passed over. */
export async function newestFirst(
  folder: string,
  wanted: (name: string) => boolean,
): Promise<{ path: string; ageMs: number }[]> {
  const found = [];
  for (const name of (await readdir(folder).catch(() => [])).filter(wanted)) {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats) found.push({ path, ageMs: Date.now() - stats.mtimeMs });
  }
  return found.sort((a, b) => a.ageMs - b.ageMs);
}
