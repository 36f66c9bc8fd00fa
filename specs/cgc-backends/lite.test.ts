/** FalkorDB Lite's own faults. */
import { describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SAME } from "../bridge/oracle.ts";
import { available } from "../support/backends.ts";
import { Sandbox } from "../support/sandbox.ts";
import { AFTER, BEFORE, databasesIn, edit, serversIn, setUp } from "./support.ts";

describe.each(available("FalkorDB Lite's faults", "falkordb"))("%s", (backend) => {
  test("What is written to a restarted server is complete, also by a rebuild", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    // Each of these starts the server anew, from its file.
    await on.cgc(root, "stats");
    await on.cgc(root, "index", ".");
    expect(await on.cgc(root, "stats", ".")).toMatch(/Functions +│ +0 /);

    // Its files, symbols and calls are all there, and the count of functions is no sign of health.
    expect(await on.check(root)).toMatchObject({ state: "clean" });
    edit(root);
    expect(await on.sync(root)).toMatchObject({ kind: "written" });
    expect(await on.differenceFrom(AFTER, root)).toEqual(SAME);

    expect(await on.rebuild(root)).toMatchObject({ kind: "written" });
    expect(await on.differenceFrom(AFTER, root)).toEqual(SAME);
    expect(await on.check(root)).toEqual({ state: "clean", verified: true });
  });

  test("Damage behind a fallback is told from other failures", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    await on.index(root);
    const file = join(databasesIn(box), backend);
    const good = readFileSync(file);
    const middle = good.length >> 1;

    for (const damaged of [good.subarray(0, middle), Buffer.from(good).fill(0xa5, middle, middle + 200)]) {
      writeFileSync(file, damaged);
      expect(await on.check(root)).toMatchObject({ state: "corrupt", cause: "unopenable" });
      expect([readFileSync(file).equals(damaged), serversIn(box)]).toEqual([true, []]);
    }
    writeFileSync(file, good);
    expect(await on.check(root)).toEqual({ state: "clean", verified: true });
  });

  test("A silent fallback is reported, and not taken for unindexed", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    box.env.CGC_RUNTIME_DB_PATH = join(box.folder("long".repeat(30)), "falkordb");

    const pi = await on.pi(root, { CGC_LIFECYCLE_AUTO_CREATE: "1" });
    expect(await pi.settled()).toMatchObject({ verdict: "unavailable", state: "unavailable" });
    expect(pi.notices).toEqual([expect.stringMatching(/another backend.*too long for a socket/)]);
  });

  test("An empty settings file does not keep the server from starting", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    const emptyTheSettings = () => writeFileSync(join(databasesIn(box), "falkordb.settings"), "");
    await on.index(root);

    emptyTheSettings();
    expect(await on.check(root)).toEqual({ state: "clean", verified: true });
    edit(root);
    emptyTheSettings();
    expect(await on.sync(root)).toMatchObject({ kind: "written" });
    emptyTheSettings();
    expect(await on.rebuild(root)).toMatchObject({ kind: "written" });
    expect(await on.differenceFrom(AFTER, root)).toEqual(SAME);
  });

  test("A start that fails for another reason gives that reason", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const root = box.folder("shop", BEFORE);
    const settings = join(databasesIn(box), "falkordb.settings");
    await on.index(root);
    edit(root);

    writeFileSync(settings, "{");
    const damaged = { cause: "fallback", detail: expect.stringContaining(".settings file beside its database") };
    expect(await on.check(root)).toMatchObject(damaged);
    expect(await on.sync(root)).toMatchObject(damaged);

    rmSync(settings);
    mkdirSync(settings);
    const quoted = { cause: "fallback", detail: expect.stringMatching(/Is a directory: .*falkordb\.settings/) };
    expect(await on.check(root)).toMatchObject(quoted);
    expect(await on.sync(root)).toMatchObject(quoted);
  });

  test("A redislite.py in the repository is not executed", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend);
    const marker = join(box.root, "executed");
    const root = box.folder("shop", { ...BEFORE, "redislite.py": `open(${JSON.stringify(marker)}, "w").close()\n` });

    expect(await on.index(root)).toMatchObject({ kind: "written" });
    expect(await on.check(root)).toMatchObject({ state: "clean" });
    expect(existsSync(marker)).toBe(false);
  });
});
