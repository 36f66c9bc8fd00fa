import { describe, expect, test } from "bun:test";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Dice } from "../../scripts/soak/dice.ts";
import { askDatabase } from "../../scripts/soak/growth/database.ts";
import { BridgeProcess, Workspace } from "../bridge/driver.ts";
import { Program } from "../bridge/programs.ts";
import { startScript } from "../bridge/scripts.ts";
import { available, BACKENDS, useBackend } from "../support/backends.ts";
import { Sandbox, writeFiles } from "../support/sandbox.ts";

const EDITS = Number(process.env.SYNC_EDITS ?? 4);

async function setUp(box: Sandbox, backend) {
  const installation = await useBackend(box, backend);
  const workspace = new Workspace(box, box.folder("project"), new BridgeProcess(box, installation));
  const oracle = startScript(box, "full_build.py", installation);
  /** Also checks the counts, which a sync of a part only adds up. */
  const syncExactly = async (what: string) => {
    const counts = await workspace.sync();
    expect(await oracle(await workspace.parsed()), what).toEqual({ differences: [], counts });
    return workspace.synced;
  };
  return { installation, workspace, syncExactly };
}

describe.each(available("a sync of a part", ...BACKENDS))("%s", (backend) => {
  test("A sync of a part equals the full build", async () => {
    await using box = new Sandbox();
    const { workspace, syncExactly } = await setUp(box, backend);
    const program = new Program(workspace.root, new Dice(backend), ["py"]);
    await workspace.sync();
    for (let step = 1; step <= EDITS; step++) expect((await syncExactly(program.edit())).fullBuild).toBeUndefined();
  });
});

test("A record that is lost, damaged or out of date costs one full build", async () => {
  await using box = new Sandbox();
  const { installation, workspace, syncExactly } = await setUp(box, "kuzudb");
  const library = (blankLines: number) => ({ "lib.py": `${"\n".repeat(blankLines)}def load():\n    pass\n` });
  writeFiles(workspace.root, { ...library(0), "user.py": "from lib import load\ndef use():\n    load()\n" });
  await workspace.sync();
  const { recordFile } = workspace;
  const first = readFileSync(recordFile);
  const firstFolder = box.folder("first");
  cpSync(dirname(recordFile), firstFolder, { recursive: true });
  const mishaps = {
    lost: () => rmSync(recordFile),
    truncated: () => writeFileSync(recordFile, first.subarray(0, 5000)),
    "changed inside a value": () => {
      writeFileSync(recordFile, readFileSync(recordFile, "latin1").replaceAll("user.py", "usex.py"), "latin1");
    },
    "changed inside a key": () => {
      writeFileSync(recordFile, readFileSync(recordFile, "latin1").replaceAll("census", "sensus"), "latin1");
    },
    "from an earlier write": () => cpSync(firstFolder, dirname(recordFile), { recursive: true }),
    "overtaken by another program": () =>
      askDatabase(box, installation, "write", "MATCH (f:Function {name: 'use'}) DETACH DELETE f"),
  };

  let edits = 0;
  for (const [name, mishap] of Object.entries(mishaps)) {
    await mishap();
    writeFiles(workspace.root, library(++edits));
    expect((await syncExactly(name)).fullBuild, name).toBeString();
  }
  writeFiles(workspace.root, library(0));
  expect(await syncExactly("afterwards")).toMatchObject({ linked: 1 });

  // The full build reads back only what its digests call changed, and those are from before that last edit.
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`m${n}.py`, ""]));
  writeFiles(workspace.root, { ...library(edits), ...many });
  expect((await syncExactly("a wide edit that undoes it")).fullBuild).toMatch(/reaches 31 files/);
});
