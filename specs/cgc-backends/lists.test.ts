import { describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { BridgeProcess, Workspace } from "../bridge/driver.ts";
import { useBackend } from "../support/backends.ts";
import { databaseOf } from "../support/cgc.ts";
import { PYTHON, Sandbox, writeFiles } from "../support/sandbox.ts";
import { fuseIn, setUp } from "./support.ts";

/** Leaves a table the spare room with which Kuzu saves it in place. */
const CHAIN = 5000;

/** Each function calls the next with an argument of its own. */
const chain = (name: string, count: number): string =>
  Array.from({ length: count }, (_, n) => `def ${name}${n}(x):\n    ${name}${n + 1}("${name}${n}")\n`).join("");

/** For each end that an edge is stored with: how many calls there are, and how many have another call's arguments. */
async function callsIn(workspace: Workspace): Promise<number[][]> {
  const ask = async (hint: string): Promise<number[]> => {
    const cypher = `MATCH (a:Function)-[r:CALLS]->(b:Function) HINT ${hint} RETURN a.name, r.args`;
    const { rows } = await workspace.query(cypher, { maxRows: 10_000 });
    return [rows.length, rows.filter(([name, args]) => `${args}` !== `"${name}"`).length];
  };
  return [await ask("(a JOIN r) JOIN b"), await ask("a JOIN (b JOIN r)")];
}

describe.each(["kuzudb", "ladybugdb"])("%s", (backend) => {
  test("Lists survive a sync that touches distant parts of a table", async () => {
    await using box = new Sandbox();
    await useBackend(box, backend);
    const bridge = new BridgeProcess(box);
    // The engine keeps edges in regions of 1,024 nodes. The other repository gets a share of both that ours is in.
    const ours = new Workspace(
      box,
      box.folder("app", { "a.py": chain("a", 3), "b.py": chain("b", 3), "c.py": chain("c", 3) }),
      bridge,
    );
    // It takes 2,048 rows at a time, and a style sheet's rules are functions with no list of arguments.
    const files = { "a.css": ".rule {}\n".repeat(99), "k.py": chain("k", CHAIN) };
    const other = new Workspace(box, box.folder("library", files), bridge);
    await ours.sync();
    await other.sync();
    expect(await other.compare()).toEqual({ differing: [], equal: true });

    for (const name of ["a", "b", "c"]) {
      writeFiles(ours.root, { [`${name}.py`]: `\n${chain(name, 3)}` });
      await ours.sync();
    }
    expect(await callsIn(ours)).toEqual(Array(2).fill([CHAIN - 1 + 3 * 2, 0]));
  });
});

test("Lists that another program has scrambled are found and mended", async () => {
  await using box = new Sandbox();
  const workspace = new Workspace(box, box.folder("library", { "k.py": chain("k", CHAIN) }));
  await workspace.sync();
  execFileSync(PYTHON, [join(import.meta.dirname, "python/scramble.py"), databaseOf(box)]);
  const [forwards, backwards] = await callsIn(workspace);
  expect([forwards[1], backwards[1] > 0]).toEqual([0, true]);

  expect((await workspace.compare()).equal).toBe(false);
  await workspace.sync({ held: null });
  expect(await callsIn(workspace)).toEqual(Array(2).fill([CHAIN - 1, 0]));
  expect((await workspace.compare()).equal).toBe(true);
});

/** Two small repositories and a large one, in one Kuzu file whose table of calls has been filled again once. */
async function crowdedDatabase(box: Sandbox) {
  const on = await setUp(box, "kuzudb");
  const small = ["app", "tool"].map((name) => box.folder(name, { "a.py": chain("a", 4), "b.py": chain("b", 4) }));
  const library = box.folder("library", { "k.py": chain("k", CHAIN) });
  for (const root of [...small, library]) await on.index(root);
  writeFiles(small[0], { "b.py": `\n${chain("b", 4)}` });
  await on.sync(small[0]);
  const wrongCalls = async () => (await callsIn(new Workspace(box, library))).map(([, wrong]) => wrong);
  return { on, small, library, wrongCalls };
}

test("Lists survive syncs that are cancelled", async () => {
  await using box = new Sandbox();
  const fuse = fuseIn(box);
  const { on, small, wrongCalls } = await crowdedDatabase(box);
  for (const count of [3, 2]) {
    writeFiles(small[0], { "a.py": chain("a", count), "b.py": `\n${chain("b", count)}` });
    fuse.set({ at: "`CALLS`.* DELETE r", interrupts: true });
    expect((await on.sync(small[0])).kind).not.toBe("written");
    expect(fuse.reached()).toBe(true);
  }
  expect(await wrongCalls()).toEqual([0, 0]);
});

test("Lists that a rebuild of another repository has scrambled are found and mended", async () => {
  await using box = new Sandbox();
  const { on, small, library, wrongCalls } = await crowdedDatabase(box);
  for (const root of small) await on.rebuild(root);
  expect(await wrongCalls()).not.toEqual([0, 0]);
  for (const root of [library, small[0]]) {
    expect((await on.check(root)).state).toBe("drift");
    await on.sync(root);
  }
  expect(await wrongCalls()).toEqual([0, 0]);
});
