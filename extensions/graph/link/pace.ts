import { setImmediate } from "node:timers/promises";

const SLICE_MS = 15;

/** `flatMap` that lets the event loop run every few milliseconds. */
export async function paced<T, R>(items: Iterable<T>, each: (item: T) => readonly R[]): Promise<R[]> {
  const results: R[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    for (const result of each(item)) results.push(result);
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return results;
}
