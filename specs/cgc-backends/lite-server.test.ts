/** Whose FalkorDB Lite server is stopped, and when. */
import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SAME } from "../bridge/oracle.ts";
import { available } from "../support/backends.ts";
import { Sandbox, until } from "../support/sandbox.ts";
import { AFTER, BEFORE, databasesIn, edit, fuseIn, serversIn, setUp } from "./support.ts";

describe.each(available("the server's lifetime", "falkordb"))("%s", (backend) => {
  const endings = {
    "a cancel": (pi) => pi.prompt("/cgc cancel"),
    "Pi's exit": (pi) => pi.stop(),
    "SIGTERM to Pi": (pi) => pi.stop("SIGTERM"),
    "SIGKILL to Pi": (pi) => pi.stop("SIGKILL"),
  };

  describe.each(Object.entries(endings))("after %s", (_name, end) => {
    test("A server that our child started does not outlive our work", async () => {
      await using box = new Sandbox();
      const fuse = fuseIn(box);
      const on = await setUp(box, backend);
      // With its worker gone and the bridge stuck, nothing of cgc is left to stop the server.
      fuse.set({ at: 0, victims: ["worker"] });
      const pi = await on.pi(box.folder("shop", BEFORE), { CGC_LIFECYCLE_AUTO_CREATE: "1" });
      await until("the write", fuse.reached, 240_000);
      expect(serversIn(box)).toHaveLength(1);

      await end(pi);
      await until("the server to end", () => serversIn(box).length === 0, 10_000);
    });
  });

  test("A kill as the server starts leaves the user's own cgc working", async () => {
    await using box = new Sandbox();
    const fuse = fuseIn(box);
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    const settings = join(databasesIn(box), "falkordb.settings");
    fuse.set({ at: 0, victims: ["worker"] });
    const pi = await on.pi(root, { CGC_LIFECYCLE_AUTO_CREATE: "1" });
    await until("the write", fuse.reached, 240_000);
    // The worker has the file in this state for under a millisecond, which no kill can be aimed at.
    writeFileSync(settings, "");

    await pi.stop("SIGKILL");
    await until("the empty file to go", () => !existsSync(settings), 10_000);
    await on.cgc(root, "stats");
    // Had it failed to start the server, it would have made a Kuzu database instead.
    expect(readdirSync(databasesIn(box)).filter((name) => !name.startsWith("falkordb"))).toEqual([]);
  });

  test("A write that runs out of time leaves its server stopped and saved", async () => {
    await using box = new Sandbox();
    const fuse = fuseIn(box);
    const on = await setUp(box, backend);
    const root = box.folder("shop", AFTER);
    fuse.set({ at: "SAVE", victims: ["worker"] });

    await on.parse(root);
    // On a busy machine the budget may run out before the write has come that far.
    for (let maintenanceSeconds = 6; !fuse.reached(); maintenanceSeconds *= 2) {
      box.configure({ budgets: { maintenanceSeconds } });
      expect(await on.index(root)).toMatchObject({ detail: expect.stringContaining("ran out of time") });
    }
    expect(serversIn(box)).toEqual([]);
    expect(await on.differenceFrom(AFTER, root)).toEqual(SAME);
  });

  test("A plain cgc command is killed after it started a server", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    box.env.CGC_EXECUTABLE = join(box.folder("bin"), "cgc");
    const dies = `import os, sys, codegraphcontext.cli.cli_helpers as helpers, codegraphcontext.cli.main as main
helpers.CodeFinder = lambda _: print("serving", flush=True) or os.killpg(0, 9)
main.app()`;
    writeFileSync(box.env.CGC_EXECUTABLE, `#!${on.python}\n${dies}\n`, { mode: 0o755 });

    expect(await on.check(root)).toMatchObject({ cause: "inconclusive" });
    expect(await Bun.file(join(box.home, ".codegraphcontext/global/db/falkordb.settings")).exists()).toBe(true);
    expect(serversIn(box)).toEqual([]);
  });

  test("A server that we did not start is never stopped", async () => {
    await using box = new Sandbox();
    const fuse = fuseIn(box);
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    const watcher = await on.watch(box.folder("elsewhere", { "main.py": "def main():\n    pass\n" }));
    // Without its cgc, it looks just like one that a killed child of ours left behind.
    process.kill(-watcher.pid, "SIGKILL");
    const [theirs] = serversIn(box);
    box.defer(() => serversIn(box).map((pid) => process.kill(pid, "SIGKILL")));

    expect(await on.index(root)).toMatchObject({ kind: "written" });
    edit(root);
    fuse.set({ at: 0, victims: ["group"] });
    expect(await on.sync(root)).toMatchObject({ detail: expect.stringContaining("SIGKILL") });
    const pi = await on.pi(root);
    expect(await pi.settled()).toMatchObject({ verdict: "drift", state: "clean" });
    await pi.stop("SIGTERM");
    expect(serversIn(box)).toEqual([theirs]);

    // Nobody else would save it, so we have.
    process.kill(theirs, "SIGKILL");
    await until("the server to end", () => serversIn(box).length === 0);
    expect(await on.differenceFrom(AFTER, root)).toEqual(SAME);
  });
});
