import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 12;

/** One clock for all loops. With one each, a row of short loops would add up to a long stall and none would notice. */
let restedAt = performance.now();

/**
 * Synchronous file calls are several times faster than asynchronous ones, but would stall Pi on a large tree.
 * A loop does `if (pace.due()) await pace.rest()`, which is also where it notices an abort.
 */
export class Pace {
  readonly #signal: AbortSignal | undefined;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  due(): boolean {
    return performance.now() - restedAt > SLICE_MS;
  }

  async rest(): Promise<void> {
    await nextTurn();
    this.#signal?.throwIfAborted();
    restedAt = performance.now();
  }

  async filter<T>(items: Iterable<T>, isWanted: (item: T) => boolean): Promise<T[]> {
    const wanted: T[] = [];
    for (const item of items) {
      if (this.due()) await this.rest();
      if (isWanted(item)) wanted.push(item);
    }
    return wanted;
  }
}
