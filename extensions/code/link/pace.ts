import { Pace } from "../../workspace/pace.ts";

/** `flatMap` that lets the event loop run every few milliseconds. */
export async function paced<T, R>(items: Iterable<T>, each: (item: T) => readonly R[]): Promise<R[]> {
  const results: R[] = [];
  const pace = new Pace();
  for (const item of items) {
    for (const result of each(item)) results.push(result);
    if (pace.due()) await pace.rest();
  }
  return results;
}
