/** The lock between our own processes. The other process is played by the test, on the lock's real folder. */
import { expect, test } from "bun:test";
import { once } from "node:events";
import { mkdirSync, rmdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../extensions/sync/lock.ts";
import { digest } from "../../extensions/workspace/state.ts";
import { Sandbox } from "../support/sandbox.ts";

const { signal } = new AbortController();

function database(box: Sandbox, location: string) {
  const project = { host: { stateDir: box.root }, cgc: { capabilities: async () => ({ description: { location } }) } };
  const path = join(box.folder("locks"), `${digest(location)}.lock`);
  const stamp = (aheadMs: number) => utimesSync(path, new Date(), new Date(Date.now() + aheadMs));
  return { project, path, stamp };
}

test("Work that lost the lock is done again", async () => {
  await using box = new Sandbox();
  const { project, path, stamp } = database(box, "db");
  const story = [];
  const onWaiting = (waiting) => {
    story.push(waiting ? "waiting" : "ours again");
    if (waiting) rmdirSync(path);
  };
  const result = await withLock(project, { signal, onWaiting }, async (lock) => {
    if (lock.contended) return "done";
    stamp(-1234); // Another process has taken the lock.
    await once(lock.signal, "abort");
    story.push("stopped");
    return "cancelled";
  });
  expect([...story, result]).toEqual(["stopped", "waiting", "ours again", "done"]);
});

test("a lock that is lost every time ends in an error", async () => {
  await using box = new Sandbox();
  const { project, path } = database(box, "db");
  const loseIt = (lock) => {
    rmdirSync(path);
    return once(lock.lost, "abort");
  };
  expect(await withLock(project, { signal }, loseIt).catch(String)).toMatch(/was lost .* 3 times/);
});

test("A lock dated in the future holds only while its holder lives", async () => {
  await using box = new Sandbox();
  const [live, dead] = [database(box, "live"), database(box, "dead")];
  const DAY_MS = 86_400_000;
  for (const { path, stamp } of [live, dead]) {
    mkdirSync(path);
    stamp(DAY_MS);
  }
  const refresh = setInterval(live.stamp, 500, DAY_MS);
  box.defer(() => clearInterval(refresh));

  const entered = [];
  const waiting = Promise.withResolvers();
  const behindLive = withLock(live.project, { signal, onWaiting: waiting.resolve }, async () => entered.push("live"));
  await waiting.promise;
  await Bun.sleep(500); // So that it has waited for longer than the one behind the dead holder.
  await withLock(dead.project, { signal }, async () => entered.push("dead"));
  expect(entered).toEqual(["dead"]);

  clearInterval(refresh);
  rmdirSync(live.path);
  await behindLive;
  expect(entered).toEqual(["dead", "live"]);
});
