/** Bridge processes that parse: one for each core while there is work, and at most one kept warm afterwards. */
import { availableParallelism } from "node:os";
import { z } from "zod";
import { type Bridge, BridgeError } from "../cgc/bridge-client.ts";
import type { Cgc } from "../cgc/cgc.ts";

const MAX_WORKERS = 8;
const MAX_BATCH = 16;
/** Starting a worker costs about as much as parsing this many files. */
const FILES_PER_WORKER = 12;
const BATCH_BUDGET_MS = 120_000;

/** `result` and `facts` are the cache entries to write. */
export interface Job {
  path: string;
  hash: string;
  /** Spares the worker loading cgc's indexer just to look it up. */
  language: string | undefined;
  result: string;
  facts?: string;
}

export interface ParseOptions {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  /** How long one worker waits for more work. Default: not at all. */
  keepWarmMs?: number;
  /** Nobody waits for it: use new workers, at low priority. */
  background?: boolean;
  /** Where the files lie. Default: the workspace. */
  root?: string;
}

const reasonSchema = z.object({ path: z.string(), why: z.string() });
export type Reason = z.infer<typeof reasonSchema>;

/** The files that got no entry. */
export interface Unparsed {
  /** Changed or gone since they were hashed. */
  stale: string[];
  /** These crash or hang the parser. */
  broken: string[];
  /** Their grammar does not load, which says nothing about the files and may pass. */
  unloaded: Reason[];
  /** Past a limit on what goes into the database. */
  passedOver: Reason[];
}

const answerSchema = z.object({
  stale: z.array(z.string()),
  unloaded: z.array(reasonSchema),
  passedOver: z.array(reasonSchema),
});
type Answer = z.infer<typeof answerSchema>;

export class Workers {
  readonly #cgc: Cgc;
  #warm: { bridge: Bridge; edition: string; timer: NodeJS.Timeout } | undefined;

  constructor(cgc: Cgc) {
    this.#cgc = cgc;
  }

  /** `edition` names the cgc and the settings to parse with. A worker keeps those that it started with. */
  async parse(jobs: Job[], edition: string, options: ParseOptions): Promise<Unparsed> {
    const { onProgress, keepWarmMs = 0, background } = options;
    const unparsed: Unparsed = { stale: [], broken: [], unloaded: [], passedOver: [] };
    if (jobs.length === 0) return unparsed;
    if (this.#warm && this.#warm.edition !== edition) await this.retire();
    const take = (): Bridge => (background ? undefined : this.#takeWarm()) ?? this.#cgc.startBridge();
    const count = Math.min(availableParallelism(), MAX_WORKERS, Math.ceil(jobs.length / FILES_PER_WORKER));
    const size = Math.min(MAX_BATCH, Math.ceil(jobs.length / (count * 8)));
    const batches = Array.from({ length: Math.ceil(jobs.length / size) }, (_, at) =>
      jobs.slice(at * size, (at + 1) * size),
    );
    let done = 0;

    const work = async (): Promise<void> => {
      let bridge = take();
      try {
        for (let files = batches.shift(); files; files = batches.shift()) {
          if (!bridge.alive) bridge = take();
          const answer = await this.#send(bridge, files, options);
          if (answer) {
            unparsed.stale.push(...answer.stale);
            unparsed.unloaded.push(...answer.unloaded);
            unparsed.passedOver.push(...answer.passedOver);
          } else if (files.length === 1) {
            unparsed.broken.push(...files.map(({ path }) => path));
          } else {
            // One file took the worker down: each of the batch gets a try of its own, to find which.
            batches.push(...files.map((file) => [file]));
            continue;
          }
          done += files.length;
          onProgress?.(done, jobs.length);
        }
      } catch (error) {
        batches.length = 0;
        throw error;
      } finally {
        await this.#release(bridge, edition, keepWarmMs);
      }
    };

    const ends = await Promise.allSettled(Array.from({ length: count }, work));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
    return unparsed;
  }

  /** Gives the warm worker its whole time again. False if there is none. */
  prolong(): boolean {
    this.#warm?.timer.refresh();
    return this.#warm?.bridge.alive ?? false;
  }

  /** Ends the warm worker, if there is one. */
  async retire(): Promise<void> {
    await this.#takeWarm()?.close();
  }

  /** Undefined if the worker crashed or hung. */
  async #send(bridge: Bridge, files: Job[], options: ParseOptions): Promise<Answer | undefined> {
    const { signal, background, root = this.#cgc.root } = options;
    const late = AbortSignal.timeout(BATCH_BUDGET_MS);
    try {
      const stop = { signal: signal ? AbortSignal.any([signal, late]) : late };
      return await bridge.request("parse", { root, files, background }, answerSchema, stop);
    } catch (error) {
      if (late.aborted || (error instanceof BridgeError && error.died)) return undefined;
      throw error;
    }
  }

  #takeWarm(): Bridge | undefined {
    const warm = this.#warm;
    this.#warm = undefined;
    clearTimeout(warm?.timer);
    return warm?.bridge.alive ? warm.bridge : undefined;
  }

  async #release(bridge: Bridge, edition: string, keepWarmMs: number): Promise<void> {
    if (this.#warm || keepWarmMs === 0 || !bridge.alive) return bridge.close();
    this.#warm = { bridge, edition, timer: setTimeout(() => this.retire(), keepWarmMs).unref() };
  }
}
