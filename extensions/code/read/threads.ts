/** The worker threads that run our readers, as Pi's thread sees them. */
import { join } from "node:path";
import { Worker as Thread } from "node:worker_threads";
import { readersVersion } from "./cache.ts";
import type { Dialect } from "./dialect.ts";
import type { ReadJob, ReadOutcome } from "./job.ts";
import { Pool, type Worker } from "./pool.ts";

/** A thread says once that it is ready, and then answers each job in turn. */
export type ThreadMessage = "ready" | { outcome: ReadOutcome; isBloated: boolean };

const ENTRY = join(import.meta.dirname, "thread/start.mjs");
/** Past these a thread ends with an error, where the whole process would otherwise grow. */
const LIMITS = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 32 };

declare global {
  var piCgcReaderPools: Map<string, Pool<Dialect>> | undefined;
}

/**
 * One for the whole process, although each session may have its own copy of this module. A program can drop any number
 * of sessions without a shutdown, and only one idle thread then stays.
 */
export function sharedThreads(): Pool<Dialect> {
  globalThis.piCgcReaderPools ??= new Map();
  const pool = globalThis.piCgcReaderPools.get(readersVersion()) ?? threadPool();
  globalThis.piCgcReaderPools.set(readersVersion(), pool);
  return pool;
}

/** Starts a thread ahead of its first job. */
export function startThread(closed: AbortSignal): void {
  if (closed.aborted) return;
  const pool = sharedThreads();
  pool.standBy();
  closed.addEventListener("abort", () => pool.dismiss(), { once: true });
}

/** The largest source takes a few seconds. The last idle thread is kept, so that no save has to start one. */
export function threadPool(budgetMs = 20_000): Pool<Dialect> {
  const start = (): Worker<Dialect> => new ReaderThread();
  return new Pool({ name: "the parser", start, maxWorkers: 4, budgetMs, idleMs: Number.POSITIVE_INFINITY });
}

class ReaderThread implements Worker<Dialect> {
  readonly #started = Promise.withResolvers<void>();
  readonly #unanswered: PromiseWithResolvers<ReadOutcome>[] = [];
  // Pi's own flags are not for it, and a warning would be printed over Pi's screen.
  readonly #thread = new Thread(ENTRY, { execArgv: ["--no-warnings"], resourceLimits: LIMITS });
  readonly ready = this.#started.promise;
  isBloated = false;
  #death: unknown;

  constructor() {
    this.#thread.on("message", (message: ThreadMessage) => {
      if (message === "ready") return this.#started.resolve();
      this.isBloated = message.isBloated;
      this.#unanswered.shift()?.resolve(message.outcome);
    });
    // The last answers may arrive after the error, but not after the exit.
    let cause: unknown;
    this.#thread.on("error", (error) => {
      cause = error;
    });
    this.#thread.on("exit", () => this.#die(cause ?? new Error("its thread ended")));
    // While there is work, the pool's clock keeps the program running.
    this.#thread.unref();
  }

  get alive(): boolean {
    return this.#death === undefined;
  }

  run(job: ReadJob<Dialect>): Promise<ReadOutcome> {
    if (!this.alive) return Promise.reject(this.#death);
    const answer = Promise.withResolvers<ReadOutcome>();
    this.#unanswered.push(answer);
    this.#thread.postMessage(job);
    return answer.promise;
  }

  async stop(): Promise<void> {
    this.#die(new Error("its thread was stopped"));
    await this.#thread.terminate();
  }

  #die(cause: unknown): void {
    this.#death ??= cause;
    for (const waiter of [this.#started, ...this.#unanswered.splice(0)]) waiter.reject(this.#death);
  }
}
