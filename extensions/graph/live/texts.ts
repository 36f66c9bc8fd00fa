/** The text of the workspace's files, for lines to quote and for word search. It needs neither git nor ripgrep. */

import { readFileSync } from "node:fs";
import { MAX_FILE_BYTES } from "../../code/read/job.ts";
import { Pace } from "../../workspace/pace.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import { statOf } from "../../workspace/stamp.ts";
import { hashesOf, WordFilter } from "./word-filter.ts";
import { decodeLine } from "./word-search.ts";

/** What does not fit is read again each time. */
const KEEP_BYTES = 32 * 1024 * 1024;
const NOTHING = Buffer.alloc(0);

export class Texts {
  readonly #root: string;
  readonly #substitutes: ReadonlyMap<string, Buffer> | undefined;
  readonly #kept = new Map<string, { hash: string; content: Buffer }>();
  readonly #filters = new Map<string, { hash: string; filter: WordFilter }>();
  #keptBytes = 0;
  #files: Hashes = new Map();
  #split: { content: Buffer; lines: string[] } | undefined;

  /** `substitutes` take the place of what is on disk. */
  constructor(root: string, substitutes?: ReadonlyMap<string, Buffer>) {
    this.#root = root;
    this.#substitutes = substitutes;
  }

  follow(files: Hashes): void {
    if (files === this.#files) return;
    this.#files = files;
    for (const [path, { hash }] of this.#filters) if (files.get(path) !== hash) this.#filters.delete(path);
    for (const [path, { hash, content }] of this.#kept) {
      if (files.get(path) === hash) continue;
      this.#kept.delete(path);
      this.#keptBytes -= content.length;
    }
  }

  /** One character for each byte, which needs no decoding to be searched. */
  bytes(path: string): string {
    return this.content(path).toString("latin1");
  }

  /** Lines `from` to `to`, counted from 1. */
  lines(path: string, from: number, to = from): string[] {
    const content = this.content(path);
    if (this.#split?.content !== content) this.#split = { content, lines: content.toString("latin1").split("\n") };
    return this.#split.lines.slice(from - 1, to).map(decodeLine);
  }

  /** The files that may hold `word` whole, which costs far less than finding its lines. Default: of all files. */
  async mayHold(word: string, signal: AbortSignal, paths: Iterable<string> = this.#files.keys()): Promise<string[]> {
    const hashes = hashesOf(word);
    const pace = new Pace(signal);
    const found: string[] = [];
    for (const path of paths) {
      if (pace.due()) await pace.rest();
      if (this.#filterOf(path).mayHold(hashes)) found.push(path);
    }
    return found;
  }

  /** The first `most` of these files that hold `word`. */
  async holding(word: string, signal: AbortSignal, paths: Iterable<string>, most: number): Promise<string[]> {
    const pace = new Pace(signal);
    const found: string[] = [];
    for (const path of await this.mayHold(word, signal, paths)) {
      if (found.length === most) break;
      if (pace.due()) await pace.rest();
      if (this.content(path).includes(word)) found.push(path);
    }
    return found;
  }

  #filterOf(path: string): WordFilter {
    const hash = this.#files.get(path);
    const known = this.#filters.get(path);
    if (known) return known.filter;
    // Its text is not kept for this, since most files will never be looked at again.
    const filter = new WordFilter(hash === undefined ? NOTHING : this.#read(path));
    if (hash !== undefined) this.#filters.set(path, { hash, filter });
    return filter;
  }

  /** Kept outside the JavaScript heap, which V8 lets grow to several times what it holds. */
  content(path: string): Buffer {
    const kept = this.#kept.get(path);
    const hash = this.#files.get(path);
    if (kept || hash === undefined) return kept?.content ?? NOTHING;
    const content = this.#read(path);
    if (this.#keptBytes + content.length <= KEEP_BYTES) {
      this.#kept.set(path, { hash, content });
      this.#keptBytes += content.length;
    }
    return content;
  }

  #read(path: string): Buffer {
    return this.#substitutes?.get(path) ?? readContent(`${this.#root}/${path}`);
  }
}

/** Empty for a file that is too large, or that has gone since it was listed. */
export function readContent(file: string): Buffer {
  if ((statOf(file)?.size ?? 0) > MAX_FILE_BYTES) return NOTHING;
  try {
    return readFileSync(file);
  } catch {
    return NOTHING;
  }
}
