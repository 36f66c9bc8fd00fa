import { describe, expect, test } from "bun:test";
import { SAME } from "../bridge/oracle.ts";
import { available } from "../support/backends.ts";
import { Sandbox, until } from "../support/sandbox.ts";
import { AFTER, BEFORE, edit, fuseIn, setUp } from "./support.ts";

describe.each(available("a killed Pi", "kuzudb", "falkordb"))("%s", (backend) => {
  test("Pi is killed during a first index, and again during a sync", async () => {
    await using box = new Sandbox();
    const fuse = fuseIn(box);
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    const killThenRecover = async (at: string, env: object, files: object) => {
      fuse.set({ at, victims: ["pi", "group"] });
      const killed = await on.pi(root, env);
      await until("the write", fuse.reached, 240_000);
      expect(await killed.exited).toMatchObject({ signal: "SIGKILL" });

      const next = await on.pi(root);
      expect(await next.settled()).toMatchObject({ verdict: "drift", state: "clean", verified: true });
      expect([next.dialogs, next.notices]).toEqual([[], []]);
      await next.stop();
      expect(await on.differenceFrom(files, root)).toEqual(SAME);
    };

    await killThenRecover("COPY `CALLS`|CREATE \\(a\\)-\\[r:`CALLS`", { CGC_LIFECYCLE_AUTO_CREATE: "1" }, BEFORE);
    edit(root);
    await killThenRecover(" DELETE a", {}, AFTER);
  });
});
