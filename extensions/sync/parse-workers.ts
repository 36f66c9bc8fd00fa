/** Bridge processes that parse for the sync, at low priority: one for each core while there is work. */
import { availableParallelism } from "node:os";
import { z } from "zod";
import { type Bridge, BridgeError } from "../cgc/bridge-client.ts";
import type { Cgc } from "../cgc/cgc.ts";

const MAX_WORKERS = 8;
const MAX_BATCH = 16;
/** Starting a worker costs about as much as parsing this many files. */
const FILES_PER_WORKER = 12;
const BATCH_BUDGET_MS = 120_000;

export interface ParseJob {
  path: string;
  hash: string;
  /** The cache entry to write. */
  result: string;
}

export interface ParseOptions {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

const reasonSchema = z.object({ path: z.string(), why: z.string() });
export type UnparsedFile = z.infer<typeof reasonSchema>;

/** The files that got no entry. */
export interface Unparsed {
  /** Changed or gone since they were hashed. */
  stale: string[];
  /** These crash or hang the parser. */
  broken: string[];
  /** Their grammar does not load, which says nothing about the files and may pass. */
  unloaded: UnparsedFile[];
  /** Past a limit on what goes into the database. */
  passedOver: UnparsedFile[];
}

const answerSchema = z.object({
  stale: z.array(z.string()),
  unloaded: z.array(reasonSchema),
  passedOver: z.array(reasonSchema),
});
type ParseReply = z.infer<typeof answerSchema>;

export async function parseAll(cgc: Cgc, jobs: ParseJob[], { signal, onProgress }: ParseOptions): Promise<Unparsed> {
  const unparsed: Unparsed = { stale: [], broken: [], unloaded: [], passedOver: [] };
  if (jobs.length === 0) return unparsed;
  const count = Math.min(availableParallelism(), MAX_WORKERS, Math.ceil(jobs.length / FILES_PER_WORKER));
  const size = Math.min(MAX_BATCH, Math.ceil(jobs.length / (count * 8)));
  const batches = Array.from({ length: Math.ceil(jobs.length / size) }, (_, at) =>
    jobs.slice(at * size, (at + 1) * size),
  );
  let done = 0;

  const work = async (): Promise<void> => {
    let bridge = cgc.startBridge();
    try {
      for (let files = batches.shift(); files; files = batches.shift()) {
        if (!bridge.alive) bridge = cgc.startBridge();
        const answer = await send(bridge, cgc.root, files, signal);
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
      await bridge.close();
    }
  };

  const ends = await Promise.allSettled(Array.from({ length: count }, work));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  return unparsed;
}

/** Undefined if the worker crashed or hung. */
async function send(
  bridge: Bridge,
  root: string,
  files: ParseJob[],
  signal?: AbortSignal,
): Promise<ParseReply | undefined> {
  const late = AbortSignal.timeout(BATCH_BUDGET_MS);
  try {
    const stop = { signal: signal ? AbortSignal.any([signal, late]) : late };
    return await bridge.request("parse", { root, files, background: true }, answerSchema, stop);
  } catch (error) {
    if (late.aborted || (error instanceof BridgeError && error.died)) return undefined;
    throw error;
  }
}
