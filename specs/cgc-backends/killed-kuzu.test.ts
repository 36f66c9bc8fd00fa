import { describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SAME } from "../bridge/oracle.ts";
import { available } from "../support/backends.ts";
import { Sandbox } from "../support/sandbox.ts";
import { killAndRecover } from "./kills.ts";
import { BEFORE, databasesIn, fuseIn, setUp } from "./support.ts";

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

    expect(await on.check(root)).toMatchObject({ state: "drift" });
    expect(await on.cgc(root, "stats")).toContain("No data indexed yet");
    expect(await on.sync(root)).toMatchObject({ kind: "written" });
    expect(await on.differenceFrom(BEFORE, root)).toEqual(SAME);
  });
});

test("A probe does not create Ladybug's file", async () => {
  await using box = new Sandbox();
  const on = await setUp(box, "ladybugdb");

  expect(await on.check(box.folder("shop", BEFORE))).toMatchObject({ state: "unindexed" });
  expect(existsSync(join(databasesIn(box), "ladybugdb"))).toBe(false);
});

test("Ladybug's log without its file is not taken for a new database", async () => {
  await using box = new Sandbox();
  const on = await setUp(box, "ladybugdb");
  const root = box.folder("shop", BEFORE);
  const file = join(databasesIn(box), "ladybugdb");
  await on.index(root);
  const writeAndDie = `import ladybug, os, sys
database = ladybug.Database(sys.argv[1])
ladybug.Connection(database).execute("CREATE (:Module {name: 'json5'})")
os._exit(0)`;
  execFileSync(on.python, ["-c", writeAndDie, file], { env: box.env });
  rmSync(file);

  expect(await on.check(root)).toMatchObject({ state: "corrupt", cause: "unopenable" });
});
