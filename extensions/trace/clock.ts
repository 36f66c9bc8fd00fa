/** The clock on which a run's time limits are measured. */
import { aborted } from "node:util";
import { finishesWithin } from "../waiting.ts";

const SHORTEST_WAIT_MS = 20;

/** Stands still while the debugger holds the server, so that a pause never causes a timeout. */
export class ServerClock {
  readonly runEnded: AbortSignal;
  /** It has one entry for each process of the server that is paused. */
  readonly #holders = new Set<object>();
  #earlierHoldsMs = 0;
  #heldSince: number | undefined;

  constructor(runEnded: AbortSignal) {
    this.runEnded = runEnded;
  }

  get isHeld(): boolean {
    return this.#heldSince !== undefined;
  }

  get heldMs(): number {
    if (this.#heldSince === undefined) return this.#earlierHoldsMs;
    return this.#earlierHoldsMs + performance.now() - this.#heldSince;
  }

  get now(): number {
    return performance.now() - this.heldMs;
  }

  hold(holder: object): void {
    this.#holders.add(holder);
    this.#heldSince ??= performance.now();
  }

  /** With no holder given, this releases all of them. */
  release(holder?: object): void {
    if (holder) this.#holders.delete(holder);
    else this.#holders.clear();
    if (this.#holders.size > 0) return;
    this.#earlierHoldsMs = this.heldMs;
    this.#heldSince = undefined;
  }

  /** Returns what `work` gives, or undefined if the server runs for `ms` first. Throws once the run has ended. */
  async within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
    const either = Promise.race([work, aborted(this.runEnded, this)]);
    const due = this.now + ms;
    let isDone = false;
    // The clock may stand still during a wait, so it is read again after each one.
    while (!isDone && this.now < due) isDone = await finishesWithin(Math.max(due - this.now, SHORTEST_WAIT_MS), either);
    this.runEnded.throwIfAborted();
    return isDone ? work : undefined;
  }
}

export const seconds = (ms: number): string => `${ms / 1000} s`;
