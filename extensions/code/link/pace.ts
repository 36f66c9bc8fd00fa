/** Keeps a long question from stalling Pi, outlasting an abort or filling the memory. */
import { Pace } from "../../workspace/pace.ts";
import type { Workspace } from "./workspace.ts";

/** The linking for one question, which its caller may abort. */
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

/** `flatMap`, with a `checkpoint` between any two items. No scope or binding may therefore be held across it. */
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
