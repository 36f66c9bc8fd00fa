/** The gate's queue of work, and what it shows of the job that is running. */
import type { Progress } from "../cgc/bridge-client.ts";
import type { Session } from "../session.ts";
import { Queue } from "../sync/queue.ts";
import type { Activity, Working } from "./status.ts";

const REDRAW_MS = 250;

/** What a running job reports through. It is also the options of `withLock` and of the work done there. */
export interface Control {
  signal: AbortSignal;
  onWaiting(waiting: boolean): void;
  onProgress(progress: Progress): void;
}

interface Job {
  key: string;
  activity: Activity;
  run(signal: AbortSignal): Promise<void>;
}

export class Jobs {
  readonly #queue: Queue<Job>;
  readonly #onError: (error: unknown) => void;
  #ticker: NodeJS.Timeout | undefined;

  /** This is the gate's one boundary: whatever a job throws goes to `onError`, unless the job was cancelled. */
  constructor(session: Pick<Session, "signal" | "onClose">, redraw: () => void, onError: (error: unknown) => void) {
    this.#onError = onError;
    this.#queue = new Queue(session.signal, () => {
      clearInterval(this.#ticker);
      if (this.activity) {
        this.activity.sinceMs = Date.now();
        this.#ticker = setInterval(redraw, REDRAW_MS).unref();
      }
      redraw();
    });
    session.onClose(() => this.idle()); // So that our turn at the database is given back.
  }

  get activity(): Activity | undefined {
    return this.#queue.current?.activity;
  }

  request(key: string, working: Working, work: (control: Control) => Promise<void>): void {
    const activity: Activity = { working, sinceMs: Date.now() };
    const run = (signal: AbortSignal): Promise<void> =>
      work({
        signal,
        onWaiting: (waiting) => void Object.assign(activity, { working: waiting ? "waiting" : working }),
        onProgress: (progress) => void Object.assign(activity, { progress }),
      }).catch((error) => (signal.aborted ? undefined : this.#onError(error)));
    this.#queue.request({ key, activity, run });
  }

  idle(): Promise<void> {
    return this.#queue.idle();
  }

  cancel(): void {
    this.#queue.cancel();
  }
}
