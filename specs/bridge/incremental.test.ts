import { expect, test } from "bun:test";
import { Dice } from "../../scripts/soak/dice.ts";
import { type Backend, useBackend } from "../support/backends.ts";
import { Sandbox } from "../support/sandbox.ts";
import { BridgeProcess, Workspace } from "./driver.ts";
import { fullBuildOracle } from "./full-build.ts";
import { Program } from "./programs.ts";

const EDITS = Number(process.env.SYNC_EDITS ?? 8);
const SEED = process.env.SYNC_SEED ?? "1";
const BACKEND = (process.env.SYNC_BACKEND ?? "kuzudb") as Backend;

test.each([["py"], ["ts js tsx"], ["go"], ["java"], ["rs"], ["py js go java"]])(
  "after random edits to %s, a part is built and the database equals the full build",
  async (extensions) => {
    await using box = new Sandbox();
    const installation = await useBackend(box, BACKEND);
    const workspace = new Workspace(box, box.folder("project"), new BridgeProcess(box, installation));
    const oracle = fullBuildOracle(box, installation);
    const program = new Program(workspace.root, new Dice(`${SEED} ${extensions}`), extensions.split(" "));
    await workspace.sync();

    const fullBuilds = [];
    for (let step = 1; step <= EDITS; step++) {
      const edit = program.edit();
      const counts = await workspace.sync();
      expect(await oracle(workspace), `edit ${step}: ${edit}`).toEqual({ differences: [], counts });
      if (workspace.synced.fullBuild) fullBuilds.push(workspace.synced.fullBuild);
    }
    expect(fullBuilds.filter((reason) => !/order of the files' extensions|edit reaches/.test(reason))).toEqual([]);
    expect(fullBuilds.length).toBeLessThan(EDITS / 2);
  },
);
