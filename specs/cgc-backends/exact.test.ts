import { describe, expect, test } from "bun:test";
import { SAME } from "../bridge/oracle.ts";
import { available, BACKENDS, MODES } from "../support/backends.ts";
import { Sandbox } from "../support/sandbox.ts";
import { AFTER, BEFORE, edit, setUp } from "./support.ts";

/** cgc does not leave its own per-repo folder out of an index. */
const WITH_OWN_FOLDER = { ...AFTER, ".codegraphcontext/.gitignore": "*\n" };

const cases = available("the exact sync", ...BACKENDS).flatMap((backend) => MODES.map((mode) => [backend, mode]));

describe.each(cases)("%s in %s mode", (backend, mode) => {
  test("A sync is exact on every backend in every mode", async () => {
    await using box = new Sandbox();
    const on = await setUp(box, backend, mode);
    const root = box.folder("shop", BEFORE);

    expect(await on.index(root)).toMatchObject({ kind: "written" });
    edit(root);
    expect(await on.sync(root)).toMatchObject({ kind: "written" });

    expect(await on.differenceFrom(mode === "per-repo" ? WITH_OWN_FOLDER : AFTER, root)).toEqual(SAME);
    // cgc's own command line finds that same database, with the counts that we recorded.
    expect(await on.check(root)).toEqual({ state: "clean", verified: true });
  });
});
