import { describe, expect, test } from "bun:test";
import { SAME } from "../bridge/oracle.ts";
import { available } from "../support/backends.ts";
import { Sandbox } from "../support/sandbox.ts";
import { killAndRecover } from "./kills.ts";
import { BEFORE, fuseIn, setUp } from "./support.ts";

describe.each(available("killed writes", "kuzudb", "ladybugdb"))("%s", (backend) => {
  test("A first index is killed", () => killAndRecover(backend, "index"));
  test("A sync is killed", () => killAndRecover(backend, "sync"));

  test("A first index is killed while cgc creates the tables", async () => {
    await using box = new Sandbox();
    const fuse = fuseIn(box);
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    await on.parse(root);

    fuse.set({ at: "CLOSE", early: true, victims: ["group"] });
    expect(await on.index(root)).toMatchObject({ detail: expect.stringContaining("SIGKILL") });
    expect(fuse.statements().join()).toContain("CREATE NODE TABLE");

    expect(await on.cgc(root, "stats")).toContain("No data indexed yet");
    expect(await on.check(root)).toMatchObject({ state: "drift" });
    expect(await on.sync(root)).toMatchObject({ kind: "written" });
    expect(await on.differenceFrom(BEFORE, root)).toEqual(SAME);
  });
});
