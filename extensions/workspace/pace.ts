import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 20;

/**
 * Synchronous file calls are several times faster than asynchronous ones, but would stall Pi on a large tree.
 * A loop does `if (pace.due()) await pace.rest()`, which is also where it notices an abort.
 */
export class Pace {
  readonly #signal: AbortSignal | undefined;
  #since = performance.now();

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  due(): boolean {
    return performance.now() - this.#since > SLICE_MS;
  }

  async rest(): Promise<void> {
    await nextTurn();
    this.#signal?.throwIfAborted();
    this.#since = performance.now();
  }
}
