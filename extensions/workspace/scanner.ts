/** The content hash of every file that cgc indexes. A file is read only when its stamp cannot vouch for it. */

import { createHash } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { Serial } from "../waiting.ts";
import { Lister, type Listing } from "./listing.ts";
import { Pace } from "./pace.ts";
import type { FileRules } from "./rules.ts";
import { stampOf, statOf } from "./stamp.ts";
import { digest, readState, writeState } from "./state.ts";

/** Stands for the hash of a file that exists and cannot be read. cgc stores such a file with no symbols. */
const UNREADABLE = "unreadable";
const STREAM_FROM_BYTES = 2 * 1024 * 1024;
/** cgc's own stated limit, which it does not apply. Parsing a larger file takes minutes and gigabytes. */
const MAX_SOURCE_MB = 10;
const OVERSIZED = "oversized:";

/** Why the file with this hash is watched for changes and never parsed, if that is so. */
export function whyUnparsed(hash: string): string | undefined {
  if (hash === UNREADABLE) return "it cannot be read";
  return hash.startsWith(OVERSIZED) ? `it is over the limit of ${MAX_SOURCE_MB} MB` : undefined;
}

/** Content hash by path, relative to the root. */
export type Hashes = ReadonlyMap<string, string>;

export interface Snapshot extends Omit<Listing, "paths"> {
  /** The very same map as last time if nothing has changed. */
  files: Hashes;
}

type Seen = { stamp: string | undefined; hash: string };

const memoSchema = z.object({ version: z.literal(1), files: z.array(z.tuple([z.string(), z.string(), z.string()])) });

export class Scanner {
  readonly #root: string;
  readonly #memoFile: string;
  readonly #lister: Lister;
  #seen: Map<string, Seen> | undefined;
  #files: Hashes = new Map();
  #unsaved = false;
  readonly #scans = new Serial();

  constructor(root: string, memoFile: string) {
    this.#root = root;
    this.#memoFile = memoFile;
    this.#lister = new Lister(root);
  }

  /** How many files there are, without reading any. Throws `TooManyFiles` past `limit`. */
  async count(rules: FileRules, limit: number, signal?: AbortSignal): Promise<number> {
    return (await this.#lister.list(rules, limit, new Pace(signal))).paths.length;
  }

  /** Scans take turns, since one that is under way may already have passed a file that the caller just edited. */
  scan(rules: FileRules, limit: number, signal?: AbortSignal): Promise<Snapshot> {
    return this.#scans.add(() => this.#scan(rules, limit, new Pace(signal)));
  }

  /** Keeps the stamps for the next session. */
  async save(): Promise<void> {
    if (!this.#unsaved) return;
    this.#unsaved = false;
    const files = [...(this.#seen ?? [])].flatMap(([path, { stamp, hash }]) => (stamp ? [[path, stamp, hash]] : []));
    await writeState(this.#memoFile, { version: 1, files });
  }

  async #scan(rules: FileRules, limit: number, pace: Pace): Promise<Snapshot> {
    const { paths, links, nested } = await this.#lister.list(rules, limit, pace);
    this.#seen ??= await this.#load();
    const seen = new Map<string, Seen>();
    let same = true;
    for (const path of paths) {
      if (pace.due()) await pace.rest();
      const file = `${this.#root}/${path}`;
      const stats = statOf(file);
      if (!stats?.isFile()) continue;
      const stamp = stampOf(stats);
      let entry = this.#seen.get(path);
      if (!stamp || entry?.stamp !== stamp) {
        entry = { stamp, hash: await hashOf(file, stats.size).catch(() => UNREADABLE) };
        if (entry.hash === UNREADABLE) entry.stamp = undefined; // The cause may pass with no change to the file.
        this.#unsaved ||= entry.stamp !== undefined;
      }
      seen.set(path, entry);
      same &&= this.#files.get(path) === entry.hash;
    }
    this.#seen = seen;
    if (!same || seen.size !== this.#files.size)
      this.#files = new Map([...seen].map(([path, { hash }]) => [path, hash]));
    return { files: this.#files, links, nested };
  }

  async #load(): Promise<Map<string, Seen>> {
    const memo = await readState(this.#memoFile, memoSchema);
    return new Map(memo?.files.map(([path, stamp, hash]) => [path, { stamp, hash }]));
  }
}

async function hashOf(file: string, size: number): Promise<string> {
  if (size < STREAM_FROM_BYTES) return digest(readFileSync(file));
  const hash = createHash("sha1");
  await pipeline(createReadStream(file), hash);
  return (size > MAX_SOURCE_MB * 1024 * 1024 ? OVERSIZED : "") + hash.digest("hex");
}
