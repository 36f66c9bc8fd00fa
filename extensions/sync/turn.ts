/** Our own processes take turns at one database, so that none of them mistakes another for a rival or for damage. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lazy } from "../lazy.ts";
import type { Project } from "../parse/project.ts";
import { codeOf } from "../text.ts";
import { digest, makeFolder } from "../workspace/state.ts";

/** A killed session's lock frees itself after this long, by when its children have been reaped. */
const STALE_MS = 8000;
const REFRESH_MS = 1000;
const POLL_MS = 100;

export interface TurnOptions {
  signal: AbortSignal;
  /** Called with true if another process has the turn, and then with false once it is ours. */
  onWaiting?(waiting: boolean): void;
}

/** Waits for as long as it takes: the budgets of `work` start only once it runs. Not re-entrant. */
export async function inTurn<T>(
  project: Project,
  { signal, onWaiting }: TurnOptions,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { lock } = await lazy(() => import("proper-lockfile"));
  const { description } = await project.cgc.abilities();
  const folder = join(project.host.stateDir, "locks");
  makeFolder(folder);
  const name = join(folder, digest(description?.location ?? project.cgc.context ?? ""));
  // A Pi that was suspended can find its turn taken. Its work must then stop, and stay on record as unfinished.
  const lost = new AbortController();
  const options = { realpath: false, stale: STALE_MS, update: REFRESH_MS, onCompromised: () => lost.abort() };

  for (let waited = false; ; waited = true) {
    signal.throwIfAborted();
    const release = await lock(name, options).catch((error) => {
      if (codeOf(error) !== "ELOCKED") throw error;
    });
    if (release) {
      try {
        if (waited) onWaiting?.(false);
        return await work(AbortSignal.any([signal, lost.signal]));
      } finally {
        await release().catch(() => {}); // It was lost, or frees itself.
      }
    }
    if (!waited) onWaiting?.(true);
    await sleep(POLL_MS, undefined, { signal });
  }
}
