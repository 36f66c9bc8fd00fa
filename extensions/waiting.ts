/** Runs work one piece at a time, in the order given. */
export class SerialQueue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work, work);
    this.#last = result;
    return result;
  }
}

/** Waits for `work`, which goes on whatever happens here. Undefined after `ms`; rejects if `signal` aborts first. */
export async function waitFor<T>(work: Promise<T>, ms: number, signal?: AbortSignal): Promise<T | undefined> {
  const { promise: gaveUp, resolve, reject } = Promise.withResolvers<undefined>();
  const timer = Number.isFinite(ms) ? setTimeout(resolve, Math.max(ms, 0), undefined) : undefined;
  const abort = (): void => reject(signal?.reason);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  try {
    return await Promise.race([work, gaveUp]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** Whether `work` was done within `ms`. Its rejection is passed on. */
export async function finishesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const done = work.then(() => true);
  return (await waitFor(done, ms)) ?? false;
}
