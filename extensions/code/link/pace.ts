import { Pace } from "../../workspace/pace.ts";
import type { Workspace } from "./workspace.ts";

/** Linking on behalf of one caller, who may give up. */
export interface Job {
  workspace: Workspace;
  signal: AbortSignal | undefined;
}

/**
 * `flatMap` for work that may visit many files. Between two items it lets the event loop run, stops if the job was
 * aborted, and may release the unpacked code. So no scope or binding may be held across it.
 */
export async function paced<T, R>(job: Job, items: Iterable<T>, each: (item: T) => readonly R[]): Promise<R[]> {
  const { workspace, signal } = job;
  signal?.throwIfAborted();
  const results: R[] = [];
  const pace = new Pace(signal);
  for (const item of items) {
    if (pace.due()) await pace.rest();
    workspace.trim();
    for (const result of each(item)) results.push(result);
  }
  return results;
}
