/** The lock by which our own processes share one database, so that none of them mistakes another for a foreign process. */
import { utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lazy } from "../lazy.ts";
import { codeOf } from "../text.ts";
import { statOf } from "../workspace/stamp.ts";
import { digest, makeFolder } from "../workspace/state.ts";
import type { Project } from "./project.ts";

/** A killed session's lock frees itself after this long, by when its children have been reaped. */
const STALE_MS = 8000;
const REFRESH_MS = 1000;
const POLL_MS = 100;
const ATTEMPTS = 3;

export interface LockOptions {
  signal: AbortSignal;
  /** Called with true if another process has the lock, and then with false once it is ours. */
  onWaiting?(waiting: boolean): void;
}

export interface Lock {
  /** The caller's signal, which also aborts if the lock is lost. */
  signal: AbortSignal;
  /** Aborted once another process has taken the lock, as happens to a Pi that is suspended. */
  lost: AbortSignal;
  /** Another process had the lock since it was asked for, so what was known before may be out of date. */
  contended: boolean;
}

/**
 * Waits for as long as it takes: the budgets of `work` start only once it runs. Work that loses the lock is stopped,
 * and is run again from its start once the lock is ours again. Not re-entrant.
 */
export async function withLock<T>(
  project: Project,
  options: LockOptions,
  work: (lock: Lock) => Promise<T>,
): Promise<T> {
  const { description } = await project.cgc.capabilities();
  const name = join(project.host.stateDir, "locks", digest(description?.location ?? project.cgc.context ?? ""));

  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const { lost, waited, release } = await acquire(name, options);
    const signal = AbortSignal.any([options.signal, lost]);
    try {
      const result = await work({ signal, lost, contended: waited || attempt > 1 });
      if (!lost.aborted) return result;
    } catch (error) {
      if (!lost.aborted) throw error;
    } finally {
      await release().catch(() => {}); // It was lost, or frees itself.
    }
  }
  throw new Error(`the lock on the database was lost to another process ${ATTEMPTS} times in a row`);
}

interface Acquired {
  lost: AbortSignal;
  waited: boolean;
  release(): Promise<void>;
}

async function acquire(name: string, { signal, onWaiting }: LockOptions): Promise<Acquired> {
  const { lock } = await lazy(() => import("proper-lockfile"));
  const lost = new AbortController();
  const options = { realpath: false, stale: STALE_MS, update: REFRESH_MS, onCompromised: () => lost.abort() };
  const expireIfAbandoned = watchHolder(`${name}.lock`);

  for (let waited = false; ; waited = true) {
    signal.throwIfAborted();
    makeFolder(dirname(name));
    const release = await lock(name, options).catch((error) => {
      if (codeOf(error) !== "ELOCKED") throw error;
    });
    if (release) {
      if (waited) onWaiting?.(false);
      return { lost: lost.signal, waited, release };
    }
    if (!waited) onWaiting?.(true);
    expireIfAbandoned();
    await sleep(POLL_MS, undefined, { signal });
  }
}

/**
 * A lock is stale by its date, which fails for one dated in the future, as after the clock was set back. But whatever
 * its clock says, a live holder keeps changing that date. One that stands still for `STALE_MS` is therefore backdated.
 */
function watchHolder(path: string): () => void {
  let seen: { dateMs: number | undefined; sinceMs: number } | undefined;
  return () => {
    const dateMs = statOf(path)?.mtimeMs;
    if (!seen || seen.dateMs !== dateMs) seen = { dateMs, sinceMs: performance.now() };
    const isAbandoned = dateMs !== undefined && performance.now() - seen.sinceMs > STALE_MS;
    if (!isAbandoned) return;
    try {
      utimesSync(path, 0, 0);
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error; // Otherwise another waiter has just removed it.
    }
  };
}
