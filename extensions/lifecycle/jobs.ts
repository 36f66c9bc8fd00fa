/** The gate's queue of work, and what it shows of the job that is running. */
import type { Progress } from "../cgc/bridge-client.ts";
import type { Session } from "../session.ts";
import { Queue } from "../sync/queue.ts";
import type { Activity, WorkKind } from "./status.ts";

const REDRAW_MS = 250;

/** What a running job reports through. It is also the options of `withLock` and of the work done there. */
export interface JobControl {
  signal: AbortSignal;
  /** The job moves on to another kind of work. */
  onPhase(working: WorkKind): void;
  onWaiting(waiting: boolean): void;
  onProgress(progress: Progress): void;
}

interface GateJob {
  key: string;
  working: WorkKind;
  run(signal: AbortSignal): Promise<void>;
}

export class Jobs {
  readonly #queue: Queue<GateJob>;
  readonly #redraw: () => void;
  readonly #onError: (error: unknown) => void;
  #activity: Activity | undefined;
  #isWaiting = false;
  #ticker: NodeJS.Timeout | undefined;

  /** Whatever a job throws goes to `onError`, unless the job was cancelled. */
  constructor(session: Pick<Session, "signal" | "onClose">, redraw: () => void, onError: (error: unknown) => void) {
    this.#redraw = redraw;
    this.#onError = onError;
    this.#queue = new Queue(session.signal, () => this.#show(this.#queue.current?.working));
    session.onClose(() => this.idle()); // So that our lock on the database is given back.
  }

  /** Undefined only when no job is running or queued. */
  get activity(): Activity | undefined {
    return this.#activity && this.#isWaiting ? { ...this.#activity, working: "waiting" } : this.#activity;
  }

  /** Queues a job. It replaces any job with the same `key` that is still waiting. */
  request(key: string, working: WorkKind, work: (control: JobControl) => Promise<void>): void {
    const run = async (signal: AbortSignal): Promise<void> => {
      try {
        await work(this.#controlFor(signal));
      } catch (error) {
        if (!signal.aborted) this.#onError(error);
      }
    };
    this.#queue.request({ key, working, run });
  }

  idle(): Promise<void> {
    return this.#queue.idle();
  }

  cancel(): void {
    this.#queue.cancel();
  }

  #controlFor(signal: AbortSignal): JobControl {
    return {
      signal,
      onPhase: (working) => {
        if (working !== this.#activity?.working) this.#show(working);
      },
      onWaiting: (waiting) => {
        this.#isWaiting = waiting;
      },
      onProgress: (progress) => {
        if (this.#activity) this.#activity.progress = progress;
      },
    };
  }

  #show(working: WorkKind | undefined): void {
    this.#activity = working && { working, sinceMs: Date.now() };
    this.#isWaiting = false;
    clearInterval(this.#ticker);
    if (working) this.#ticker = setInterval(this.#redraw, REDRAW_MS).unref();
    this.#redraw();
  }
}
