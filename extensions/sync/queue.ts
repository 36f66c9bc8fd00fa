/** One job runs at a time. Of each kind at most one waits, since it will see all that happened before it starts. */
export class Queue<Job extends { key: string; run(signal: AbortSignal): Promise<void> }> {
  readonly #waiting = new Map<string, Job>();
  readonly #closed: AbortSignal;
  readonly #onChange: () => void;
  #running: { job: Job; controller: AbortController } | undefined;
  #drained: Promise<void> = Promise.resolve();

  /** Jobs must not reject. `onChange` is called whenever `current` changes. */
  constructor(closed: AbortSignal, onChange: () => void) {
    this.#closed = closed;
    this.#onChange = onChange;
  }

  /** Undefined only when nothing is running or about to. */
  get current(): Job | undefined {
    return this.#running?.job;
  }

  request(job: Job): void {
    this.#waiting.set(job.key, job);
    if (!this.#running) this.#drained = this.#drain();
  }

  /** Settles when no job is left, those that jobs requested included. */
  idle(): Promise<void> {
    return this.#drained;
  }

  cancel(): void {
    this.#waiting.clear();
    this.#running?.controller.abort();
  }

  async #drain(): Promise<void> {
    for (const [key, job] of this.#waiting) {
      if (this.#closed.aborted) break;
      this.#waiting.delete(key);
      const controller = new AbortController();
      this.#running = { job, controller };
      this.#onChange();
      await job.run(AbortSignal.any([this.#closed, controller.signal]));
    }
    this.#running = undefined;
    this.#onChange();
  }
}
