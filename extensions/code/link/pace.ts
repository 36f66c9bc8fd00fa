import { Pace } from "../../workspace/pace.ts";
import type { Workspace } from "./workspace.ts";

/** Linking on behalf of one caller, who may give up. */
export interface LinkJob {
  workspace: Workspace;
  signal: AbortSignal | undefined;
}

/** Lets the event loop run if it is due, stops if the job was aborted, and may release the unpacked code. */
export async function checkpoint({ workspace, signal }: LinkJob): Promise<void> {
  signal?.throwIfAborted();
  const pace = new Pace(signal);
  if (pace.due()) await pace.rest();
  workspace.trim();
}

/** `flatMap` with the same between any two items. So no scope or binding may be held across it. */
export async function paced<T, R>(job: LinkJob, items: Iterable<T>, each: (item: T) => readonly R[]): Promise<R[]> {
  const results: R[] = [];
  const pace = new Pace(job.signal);
  for (const item of items) {
    if (pace.due()) await pace.rest();
    job.workspace.trim();
    for (const result of each(item)) results.push(result);
  }
  return results;
}
