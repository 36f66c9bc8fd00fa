import { describe, expect, test } from "bun:test";
import { statSync } from "node:fs";
import { join } from "node:path";
import { SAME } from "../bridge/oracle.ts";
import { Sandbox } from "../support/sandbox.ts";
import { AFTER, BEFORE, databasesIn, edit, fuseIn, setUp } from "./support.ts";

// Replaying a DETACH DELETE, Kuzu can delete the first edge of a table, whichever repository that belongs to.
describe.each(["kuzudb", "ladybugdb"])("%s", (backend) => {
  test("A sync is killed between its commit and its checkpoint", async () => {
    await using box = new Sandbox();
    const fuse = fuseIn(box);
    const on = await setUp(box, backend);
    const neighbour = box.folder("other/shop", BEFORE);
    const root = box.folder("shop", BEFORE);
    await on.index(neighbour);
    await on.index(root);
    edit(root);

    fuse.set({ at: "^COMMIT", delayMs: 2, whenLogged: join(databasesIn(box), `${backend}.wal`), victims: ["group"] });
    expect(await on.sync(root)).toMatchObject({ detail: expect.stringContaining("SIGKILL") });
    expect(statSync(join(databasesIn(box), `${backend}.wal`)).size).toBeGreaterThan(0);

    expect(await on.check(root)).toMatchObject({ state: "drift" });
    expect(await on.sync(root)).toMatchObject({ kind: "written" });
    expect(await on.differencesFrom([AFTER, root], [BEFORE, neighbour])).toEqual([SAME, SAME]);
  });
});
