import { describe, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SAME } from "../bridge/oracle.ts";
import { Sandbox } from "../support/sandbox.ts";
import { AFTER, BEFORE, databasesIn, edit, fuseIn, setUp } from "./support.ts";

/** Kills a sync as it commits, and checks the next session. Returns whether that session had a log to replay. */
async function killAtCommit(backend): Promise<boolean> {
  await using box = new Sandbox();
  const fuse = fuseIn(box);
  const on = await setUp(box, backend);
  const neighbour = box.folder("other/shop", BEFORE);
  const root = box.folder("shop", BEFORE);
  await on.index(neighbour);
  await on.index(root);
  edit(root);

  const log = join(databasesIn(box), `${backend}.wal`);
  fuse.set({ at: "^COMMIT", delayMs: 1, whenLogged: log, victims: ["group"] });
  expect(await on.sync(root)).toMatchObject({ detail: expect.stringContaining("SIGKILL") });
  const replayed = existsSync(log);

  expect(await on.check(root)).toMatchObject({ state: "drift" });
  expect(await on.sync(root)).toMatchObject({ kind: "written" });
  expect(await on.differencesFrom([AFTER, root], [BEFORE, neighbour])).toEqual([SAME, SAME]);
  return replayed;
}

// Replaying a DETACH DELETE, the engine can delete the first edge of a table, whichever repository that belongs to.
// Kuzu is written in a copy, whose log is never replayed.
describe.each(["ladybugdb"])("%s", (backend) => {
  test("A sync is killed between its commit and its checkpoint", async () => {
    // The gap is a few milliseconds inside the engine, so a kill can come too late for it.
    let replayed = false;
    for (let tries = 0; tries < 12 && !replayed; tries++) replayed = await killAtCommit(backend);
    expect(replayed).toBe(true);
  });
});
