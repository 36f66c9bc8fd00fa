import { describe, expect, test } from "bun:test";
import { askDatabase } from "../../scripts/soak/growth/database.ts";
import { growthSoak } from "../../scripts/soak/growth/run.ts";
import { BridgeProcess, Workspace } from "../bridge/driver.ts";
import { available, BACKENDS, useBackend } from "../support/backends.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";

describe.each(["kuzudb", "ladybugdb"])("%s", (backend) => {
  test("Many syncs leave the other repository as it was", async () => {
    await using box = new Sandbox();
    const plan = { backend, syncs: 12, libraryMegabytes: 2, poolMegabytes: 128, seed: "1" };
    const { faults, rewrites } = await growthSoak(box, plan);
    // Setting strings in place would double the file several times over in these few.
    expect({ faults, rewrites }).toEqual({ faults: [], rewrites: 0 });
  });
});

const CLASSES = ["Left", "Right"].map((name) => `class ${name}:\n    def run(self):\n        pass\n`).join("");

describe.each(available("moved symbols", ...BACKENDS))("%s", (backend) => {
  test("A symbol that moves keeps its edges", async () => {
    await using box = new Sandbox();
    const installation = await useBackend(box, backend);
    const bridge = new BridgeProcess(box, installation);
    const user = "from core import Left, Right\n\ndef use():\n    Right.run()\n";
    const ours = new Workspace(box, box.folder("app", { "core.py": CLASSES, "user.py": user }), bridge);
    await new Workspace(box, box.folder("other", { "other.py": "def other():\n    pass\n" }), bridge).sync();
    await ours.sync();
    const ends = "(a:Function {name: 'other'}), (b:Function {name: 'run', class_context: 'Left'})";
    await askDatabase(
      box,
      installation,
      "write",
      `MATCH ${ends} CREATE (a)-[:CALLS {args: ['x']}]->(b) RETURN count(*)`,
    );

    writeFiles(ours.root, { "core.py": `\n\n\n${CLASSES}` });
    await ours.sync();
    const edge = "MATCH (:Function {name: 'other'})-[r:CALLS]->(b) RETURN b.class_context, b.line_number, r.args";
    expect((await ours.query(edge)).rows).toEqual([["Left", 5, ["x"]]]);
    expect(await ours.compare()).toEqual({ differing: [], equal: true });
  });
});
