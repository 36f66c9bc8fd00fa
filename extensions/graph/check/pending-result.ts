import { waitFor } from "../../waiting.ts";

/** Work that its caller waits for only briefly, and may come back for. A failure counts as no result. */
export class PendingResult<T> {
  readonly #work: Promise<T | undefined>;
  #isDone = false;

  constructor(work: Promise<T>) {
    this.#work = work
      .catch(() => undefined)
      .finally(() => {
        this.#isDone = true;
      });
  }

  get isDone(): boolean {
    return this.#isDone;
  }

  /** Undefined if it takes longer. */
  within(ms: number): Promise<T | undefined> {
    return waitFor(this.#work, ms);
  }
}
