/** How long each step of a run may take, and the clock that it is measured on. */

import { aborted } from "node:util";
import { finishesWithin } from "../waiting.ts";

export const BUDGETS = {
  /** These three count only the time in which the server runs. */
  listenMs: 30_000,
  acceptMs: 2000,
  responseMs: 30_000,
  /** How long a server may listen on another port alone: if it waits for nothing else, and if it does. */
  idleElsewhereMs: 250,
  busyElsewhereMs: 4000,
  /** One pause of a held run at a declared stop. */
  holdMs: 5 * 60_000,
  runMs: 30 * 60_000,
};

export type Budgets = typeof BUDGETS;

/** Stands still while the debugger holds the server, so that a pause never causes a timeout. */
export class ServerClock {
  readonly runEnded: AbortSignal;
  /** One for each process of the server that is paused. */
  readonly #holders = new Set<object>();
  #held = 0;
  #heldSince: number | undefined;

  constructor(runEnded: AbortSignal) {
    this.runEnded = runEnded;
  }

  get isHeld(): boolean {
    return this.#heldSince !== undefined;
  }

  get heldMs(): number {
    return this.#held + (this.#heldSince === undefined ? 0 : performance.now() - this.#heldSince);
  }

  get now(): number {
    return performance.now() - this.heldMs;
  }

  hold(holder: object): void {
    this.#holders.add(holder);
    this.#heldSince ??= performance.now();
  }

  /** With no holder, releases it from all of them. */
  release(holder?: object): void {
    if (holder) this.#holders.delete(holder);
    else this.#holders.clear();
    if (this.#holders.size > 0) return;
    this.#held = this.heldMs;
    this.#heldSince = undefined;
  }

  /** What `work` gives, or undefined if the server runs for `ms` first. Throws once the run has ended. */
  async within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
    const either = Promise.race([work, aborted(this.runEnded, this)]);
    let done = false;
    for (const due = this.now + ms; !done && this.now < due; )
      done = await finishesWithin(Math.max(due - this.now, 20), either);
    this.runEnded.throwIfAborted();
    return done ? work : undefined;
  }
}

export const seconds = (ms: number): string => `${ms / 1000} s`;
