const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 10 * 60_000;

/** What one session may try again. Nothing here runs on a timer: a retry is only ever allowed, never scheduled. */
export class Retries {
  #evaluations = 1;
  readonly #offered = new Set<string>();
  #busyTries = 0;
  #notBeforeMs = 0;

  /** An evaluation that throws is retried exactly once in a session. */
  takeEvaluation(): boolean {
    return this.#evaluations-- > 0;
  }

  /** A rebuild is offered unasked once for each kind of damage. */
  takeOffer(cause: string): boolean {
    return !this.#offered.has(cause) && !!this.#offered.add(cause);
  }

  /** A held database is tried again at once, and after that with a wait that doubles. */
  takeBusy(nowMs = Date.now()): boolean {
    if (nowMs < this.#notBeforeMs) return false;
    this.#notBeforeMs = nowMs + Math.min(FIRST_WAIT_MS * 2 ** this.#busyTries++, LONGEST_WAIT_MS);
    return true;
  }

  databaseWasFree(): void {
    this.#busyTries = 0;
    this.#notBeforeMs = 0;
  }
}
