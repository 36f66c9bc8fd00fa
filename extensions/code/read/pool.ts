/** Shares jobs among workers: one for each core while there is work, and at most one kept afterwards. */
import { availableParallelism } from "node:os";
import { messageOf } from "../../text.ts";
import type { FileKind } from "./dialect.ts";
import { failure, type ReadJob, type ReadOutcome } from "./job.ts";

/** Jobs that a worker holds at once, so that it never waits for Pi's thread. */
const IN_FLIGHT = 8;
/** Starting a worker, and running its code cold, costs about as much as reading this many files. */
const JOBS_PER_WORKER = 100;
/** The steps in which a budget is counted. */
const TICKS = 20;

export interface Worker<Kind extends FileKind> {
  /** Rejects if the worker cannot start. */
  ready: Promise<unknown>;
  alive: boolean;
  /** Whether it holds much memory that only its end would free. */
  isBloated?: boolean;
  /** Jobs are done in the order given. Rejects if the worker dies first. */
  run(job: ReadJob<Kind>): Promise<ReadOutcome>;
  stop(): Promise<unknown>;
}

export interface PoolOptions<Kind extends FileKind> {
  /** What a message calls the workers, such as "the parser". */
  name: string;
  start(): Worker<Kind>;
  maxWorkers: number;
  /** How long a worker may take to start, or to read one file. */
  budgetMs: number;
  /** How long the last worker waits for more jobs. */
  idleMs: number;
}

/** The jobs of one `run`. */
interface Batch<Kind extends FileKind> {
  /** Taken from the end. */
  waiting: ReadJob<Kind>[];
  settle(job: ReadJob<Kind>, outcome: ReadOutcome): void;
  signal: AbortSignal;
}

class Overdue extends Error {}

export class Pool<Kind extends FileKind> {
  readonly #options: PoolOptions<Kind>;
  #idle: { worker: Worker<Kind>; timer: NodeJS.Timeout | undefined } | undefined;

  constructor(options: PoolOptions<Kind>) {
    this.#options = options;
  }

  /** Settles every job, unless `signal` aborts. A file that crashes or hangs a worker gets failed facts that say so. */
  async run(jobs: ReadJob<Kind>[], settle: Batch<Kind>["settle"], signal: AbortSignal): Promise<void> {
    const batch: Batch<Kind> = { waiting: jobs.toReversed(), settle, signal };
    const count = Math.min(availableParallelism(), this.#options.maxWorkers, Math.ceil(jobs.length / JOBS_PER_WORKER));
    const ends = await Promise.allSettled(Array.from({ length: count }, () => this.#work(batch)));
    // What kept every worker from starting would keep the next one too.
    const unstarted = ends.find((end) => end.status === "rejected");
    if (!unstarted) return;
    const why = `${this.#options.name} does not start: ${messageOf(unstarted.reason)}`;
    for (const job of batch.waiting) settle(job, failure(job, why));
  }

  /** Has a worker ready for the next job. */
  standBy(): void {
    this.#keep(this.#takeIdle() ?? this.#start());
  }

  /** Ends the worker that waits, if one does. */
  async dismiss(): Promise<void> {
    await this.#takeIdle()?.stop();
  }

  /** Keeps one worker busy until no job is left, and replaces it when it fails. Rejects if one does not start. */
  async #work(batch: Batch<Kind>): Promise<void> {
    const { waiting, signal } = batch;
    while (waiting.length > 0 && !signal.aborted) {
      const worker = this.#takeIdle() ?? this.#start();
      // No answer waits for a worker to end.
      const stop = (): void => void worker.stop();
      let isHealthy = false;
      signal.addEventListener("abort", stop);
      try {
        await this.#inTime(worker.ready);
        isHealthy = await this.#feed(worker, batch);
      } finally {
        signal.removeEventListener("abort", stop);
        const isWanted = this.#options.idleMs > 0 && !this.#idle && !signal.aborted;
        const isKept = isWanted && isHealthy && !worker.isBloated;
        if (isKept) this.#keep(worker);
        else stop();
        if (isWanted && worker.isBloated) this.standBy();
      }
    }
  }

  /** False if the worker failed. It did so on the oldest job that it held, and the others wait again. */
  async #feed(worker: Worker<Kind>, { waiting, settle }: Batch<Kind>): Promise<boolean> {
    const held: { job: ReadJob<Kind>; outcome: Promise<ReadOutcome> }[] = [];
    for (;;) {
      while (held.length < IN_FLIGHT) {
        const job = waiting.pop();
        if (!job) break;
        held.push({ job, outcome: handled(worker.run(job)) });
      }
      const oldest = held.shift();
      if (!oldest) return true;
      try {
        settle(oldest.job, await this.#inTime(oldest.outcome));
      } catch (error) {
        const verb = error instanceof Overdue ? "hangs" : "crashes";
        settle(oldest.job, failure(oldest.job, `it ${verb} ${this.#options.name}: ${messageOf(error)}`));
        waiting.push(...held.map(({ job }) => job));
        return false;
      }
    }
  }

  /** Counts ticks, since one long timer would also run out while the machine sleeps or Pi is suspended. */
  async #inTime<T>(work: Promise<T>): Promise<T> {
    const { budgetMs } = this.#options;
    const { promise: overdue, reject } = Promise.withResolvers<never>();
    let ticks = 0;
    const clock = setInterval(() => {
      if (++ticks >= TICKS) reject(new Overdue(`no answer within ${budgetMs / 1000} s`));
    }, budgetMs / TICKS);
    try {
      return await Promise.race([work, overdue]);
    } finally {
      clearInterval(clock);
    }
  }

  #start(): Worker<Kind> {
    const worker = this.#options.start();
    handled(worker.ready);
    return worker;
  }

  #keep(worker: Worker<Kind>): void {
    const { idleMs } = this.#options;
    const timer = Number.isFinite(idleMs) ? setTimeout(() => this.dismiss(), idleMs).unref() : undefined;
    this.#idle = { worker, timer };
  }

  #takeIdle(): Worker<Kind> | undefined {
    const idle = this.#idle;
    this.#idle = undefined;
    clearTimeout(idle?.timer);
    return idle?.worker.alive ? idle.worker : undefined;
  }
}

/** Silences a promise that is awaited later or never, since an unhandled rejection kills Pi. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
