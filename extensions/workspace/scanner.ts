/** The content hash of every file that cgc indexes. */
import { SerialQueue } from "../waiting.ts";
import { type Hasher, UNREADABLE } from "./hasher.ts";
import { Lister } from "./listing.ts";
import { Pace } from "./pace.ts";
import type { FileRules } from "./rules.ts";
import { statOf } from "./stamp.ts";

/** cgc's own stated limit, which it does not apply. Parsing a larger file takes minutes and gigabytes. */
const MAX_SOURCE_MB = 10;
const OVERSIZED = "oversized:";

/** Why the file with this hash is watched for changes and never parsed, if that is so. cgc stores it with no symbols. */
export function whyUnparsed(hash: string): string | undefined {
  if (hash === UNREADABLE) return "it cannot be read";
  return hash.startsWith(OVERSIZED) ? `it is over the limit of ${MAX_SOURCE_MB} MB` : undefined;
}

/** Content hash by path, relative to the root. */
export type Hashes = ReadonlyMap<string, string>;

export interface ScanResult {
  /** The very same map as last time if nothing has changed. */
  files: Hashes;
}

export class Scanner {
  readonly #root: string;
  readonly #hasher: Hasher;
  readonly #lister: Lister;
  #files: Hashes = new Map();
  readonly #scans = new SerialQueue();

  constructor(root: string, hasher: Hasher) {
    this.#root = root;
    this.#hasher = hasher;
    this.#lister = new Lister(root);
  }

  /** How many files there are, without reading any. Throws `TooManyFiles` past `limit`. */
  async count(rules: FileRules, limit: number, signal?: AbortSignal): Promise<number> {
    return (await this.#lister.list(rules, limit, new Pace(signal))).length;
  }

  /** Each call gets a scan of its own, in order, since one that is under way may already have passed a file that the caller just edited. */
  scan(rules: FileRules, limit: number, signal?: AbortSignal): Promise<ScanResult> {
    return this.#scans.add(() => this.#scan(rules, limit, new Pace(signal)));
  }

  /** Keeps the stamps for the next session. */
  save(): Promise<void> {
    return this.#hasher.save(this.#root);
  }

  async #scan(rules: FileRules, limit: number, pace: Pace): Promise<ScanResult> {
    const paths = await this.#lister.list(rules, limit, pace);
    await this.#hasher.load(this.#root);
    const files = new Map<string, string>();
    let same = true;
    for (const path of paths) {
      if (pace.due()) await pace.rest();
      const file = `${this.#root}/${path}`;
      const stats = statOf(file);
      if (!stats?.isFile()) continue;
      const { hash } = this.#hasher.known(file, stats) ?? (await this.#hasher.read(file, stats));
      const isOversized = hash !== UNREADABLE && stats.size > MAX_SOURCE_MB * 1024 * 1024;
      files.set(path, isOversized ? OVERSIZED + hash : hash);
      same &&= this.#files.get(path) === files.get(path);
    }
    if (!same || files.size !== this.#files.size) this.#files = files;
    return { files: this.#files };
  }
}
