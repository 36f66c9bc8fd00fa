/** The facts that one parser makes: from the cache, or else from its workers. */
import { existsSync } from "node:fs";
import { SerialQueue } from "../../waiting.ts";
import { Pace } from "../../workspace/pace.ts";
import { digest } from "../../workspace/state.ts";
import { entryFor, readEntry } from "./cache.ts";
import type { FileKind } from "./dialect.ts";
import type { FileFacts } from "./facts.ts";
import type { ReadJob, ReadOutcome } from "./job.ts";
import type { Pool } from "./pool.ts";

const SAMPLE = Buffer.from("a = b(c);\n");

export type ReadRequest<Kind extends FileKind> = Omit<ReadJob<Kind>, "entry">;

export interface StoreOptions<Kind extends FileKind> {
  /** The cache. */
  folder: string;
  /** Changes with the parser. */
  version: string;
  pool: Pool<Kind>;
  /** Ends the current work, and the workers. */
  closed: AbortSignal;
}

export class FactStore<Kind extends FileKind> {
  readonly #options: StoreOptions<Kind>;
  readonly #queue = new SerialQueue();
  /** The facts that have no place on disk, by entry. */
  readonly #uncached = new Map<string, FileFacts>();
  readonly #preloaded = new Set<Kind>();

  constructor(options: StoreOptions<Kind>) {
    this.#options = options;
    options.closed.addEventListener("abort", () => options.pool.dismiss(), { once: true });
  }

  entryOf(kind: Kind, hash: string): string {
    return entryFor(this.#options.folder, `${this.#options.version} ${kind.language}`, hash);
  }

  /** Undefined until this content has been read. */
  known(kind: Kind, hash: string): FileFacts | undefined {
    const entry = this.entryOf(kind, hash);
    return this.#uncached.get(entry) ?? readEntry(entry);
  }

  /** Far cheaper than `known`, which may still find the entry damaged. */
  isCached(kind: Kind, hash: string): boolean {
    return existsSync(this.entryOf(kind, hash));
  }

  /** Afterwards each source is `known`, unless its file has changed. Calls run one at a time, so none is read twice. */
  async read(sources: ReadRequest<Kind>[], onRead?: () => void): Promise<void> {
    if (sources.length === 0) return;
    const { pool, closed } = this.#options;
    const recordOutcome = ({ entry }: ReadJob<Kind>, outcome: ReadOutcome): void => {
      if (entry && outcome.status === "uncached" && !closed.aborted) this.#uncached.set(entry, outcome.facts);
      onRead?.();
    };
    await this.#queue.add(async () => pool.run(await this.#jobsFor(sources), recordOutcome, closed));
  }

  /** Has a worker load the parser for this kind, once, so that the first save of such a file need not wait for that. */
  async preload(kind: Kind): Promise<void> {
    if (this.#preloaded.has(kind)) return;
    this.#preloaded.add(kind);
    const { pool, closed } = this.#options;
    const job = { kind, content: SAMPLE, hash: digest(SAMPLE), entry: undefined };
    await this.#queue.add(() => pool.run([job], () => {}, closed));
  }

  /** Ends the waiting worker. The next `preload` starts a fresh one. */
  async renewWorker(): Promise<void> {
    this.#preloaded.clear();
    await this.#options.pool.dismiss();
  }

  /** Frees the memory of all other entries. */
  keepOnly(entries: ReadonlySet<string>): void {
    for (const entry of this.#uncached.keys()) if (!entries.has(entry)) this.#uncached.delete(entry);
  }

  async #jobsFor(sources: ReadRequest<Kind>[]): Promise<ReadJob<Kind>[]> {
    const pace = new Pace();
    const jobs: ReadJob<Kind>[] = [];
    for (const source of sources) {
      if (pace.due()) await pace.rest();
      const entry = this.entryOf(source.kind, source.hash);
      if (!this.#uncached.has(entry)) jobs.push({ ...source, entry });
    }
    return jobs;
  }
}
