/** SIGKILLs one kind of write at seeded moments, and plays the next session after each. */
import { expect } from "bun:test";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { SAME } from "../bridge/oracle.ts";
import type { Backend } from "../support/backends.ts";
import { Sandbox } from "../support/sandbox.ts";
import { AFTER, BEFORE, databasesIn, edit, fuseIn, serversIn, setUp } from "./support.ts";

const KILLS = Number(process.env.SYNC_KILLS ?? 5);
const SEED = 5;

export const changesData = (statement: string): boolean => /^COPY|\b(CREATE|DELETE|SET) /.test(statement);

/** Every moment lies between the first change and the end of the save, and both of those ends are among them. */
function momentsIn(statements: string[]) {
  const first = statements.findIndex(changesData);
  const decisive = statements.flatMap((each, at) =>
    changesData(each) || /^(COMMIT|CHECKPOINT|CLOSE|SAVE)/.test(each) ? at : [],
  );
  const at = fc.oneof(fc.constantFrom(...decisive), fc.integer({ min: first, max: decisive.at(-1) }));
  const moment = fc.record({ at, delayMs: fc.nat(20), server: fc.boolean() });
  const fixed = [first, ...decisive.slice(-2)].map((each) => ({ at: each, delayMs: 1, server: true }));
  return fc.sample(moment, { seed: SEED, numRuns: KILLS, examples: fixed, unbiased: true });
}

/** The hash of each file that the engine would open. The folder of a draft is none of them. */
function databaseFiles(folder: string) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ name }) => [name, Bun.hash(readFileSync(join(folder, name)))]));
}

export async function killAndRecover(backend: Backend, intent: "index" | "sync"): Promise<void> {
  await using box = new Sandbox();
  const fuse = fuseIn(box);
  const on = await setUp(box, backend);
  const neighbour = box.folder("other/shop", BEFORE);
  const root = box.folder("shop", BEFORE);
  await on.index(neighbour);
  if (intent === "sync") await on.index(root);
  edit(root);
  await on.parse(root);

  const state = [databasesIn(box), join(box.agentDir, "cgc/workspaces")];
  for (const folder of state) cpSync(folder, `${folder}.start`, { recursive: true });
  const restore = (): void => {
    for (const folder of state) rmSync(folder, { recursive: true });
    for (const folder of state) cpSync(`${folder}.start`, folder, { recursive: true });
  };
  fuse.set({});
  expect(await on[intent](root)).toMatchObject({ kind: "written" });
  const statements = fuse.statements();
  const moments = await momentsIn(statements);
  expect(moments).toHaveLength(KILLS);

  for (const { at, delayMs, server } of moments) {
    const isBeforeInstall = backend !== "falkordb" && statements.lastIndexOf("CHECKPOINT") >= at;
    const moment = `${delayMs} ms into statement ${at} (${statements[at]})`;
    restore();
    fuse.set({ at, delayMs, victims: server ? ["server", "group"] : ["group"] });
    expect(await on[intent](root), moment).toMatchObject({ detail: expect.stringContaining("SIGKILL") });
    expect([fuse.reached(), fuse.statements().some(changesData), serversIn(box)], moment).toEqual([true, true, []]);
    if (isBeforeInstall) expect(databaseFiles(state[0]), moment).toEqual(databaseFiles(`${state[0]}.start`));

    expect(await on.check(root), moment).toMatchObject({ state: "drift" });
    expect(await on.sync(root), moment).toMatchObject({ kind: "written" });
    expect(await on.differencesFrom([AFTER, root], [BEFORE, neighbour]), moment).toEqual([SAME, SAME]);
  }
}
