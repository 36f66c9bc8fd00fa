import { setTimeout as sleep } from "node:timers/promises";

const LONGEST_WAIT_MS = 10;

/** Asks `check` until it holds, with waits that grow from 1 ms. Returns false if `giveUp` holds first. */
export async function poll(check: () => Promise<boolean | undefined>, giveUp: () => boolean): Promise<boolean> {
  let waitMs = 1;
  while (!(await check())) {
    if (giveUp()) return false;
    await sleep(waitMs);
    waitMs = Math.min(waitMs + 1, LONGEST_WAIT_MS);
  }
  return true;
}
