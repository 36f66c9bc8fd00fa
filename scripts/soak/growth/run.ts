/** Many syncs of one repository beside another, and then the checks of what they did to the database. */
import { isDeepStrictEqual } from "node:util";
import { median, time } from "../../../bench/suite.ts";
import { BridgeProcess, Workspace } from "../../../specs/bridge/driver.ts";
import { difference, graphOf, plainGraph } from "../../../specs/bridge/oracle.ts";
import { type Backend, useBackend } from "../../../specs/support/backends.ts";
import type { Sandbox } from "../../../specs/support/sandbox.ts";
import { Dice } from "../dice.ts";
import { askDatabase } from "./database.ts";
import { Application, library } from "./projects.ts";

const MAX_GROWTH = 2;
/** As cgc's passes that match by name across the whole database would make it. */
const LINK =
  "MATCH (a:Function {name: 'lib_0_1'}), (b:Function {name: 'anchor', class_context: 'Right'}) " +
  "CREATE (a)-[:CALLS {line_number: 7, full_call_name: 'app.anchor', args: ['x', 'y']}]->(b) RETURN count(*)";
const LINKS =
  "MATCH (a:Function {name: 'lib_0_1'})-[r:CALLS]->(b:Function {name: 'anchor'}) " +
  "RETURN b.class_context, r.line_number, r.full_call_name, r.args";
const LINKED = [["Right", 7, "app.anchor", ["x", "y"]]];

export interface Plan {
  backend: Backend;
  syncs: number;
  libraryMegabytes: number;
  poolMegabytes: number;
  seed: string;
}

export interface Outcome {
  faults: string[];
  megabytes: { fresh: number; largest: number; last: number };
  /** Medians of the syncs around the tenth, and of as many at the end. */
  syncMs: { early: number; late: number };
  rewrites: number;
}

export async function growthSoak(box: Sandbox, plan: Plan, log?: (line: string) => void): Promise<Outcome> {
  const { python, offline } = await useBackend(box, plan.backend);
  box.env.CGC_EMBEDDED_BUFFER_POOL_MB = String(plan.poolMegabytes);
  const ask = (...args: string[]): Promise<number> => askDatabase(box, { python, offline }, ...args);
  const bridge = new BridgeProcess(box, { python, offline });
  const other = new Workspace(box, box.folder("library", library(plan.libraryMegabytes)), bridge);
  const ours = new Workspace(box, box.folder("app"), bridge);
  const application = new Application(ours.root, new Dice(plan.seed));
  const libraryGraph = async (): Promise<string[]> =>
    (await graphOf(other.root, box.env, { python, offline })).filter((line) => !line.includes(ours.root));

  await other.sync();
  await ours.sync();
  const sizes = [await ask("size")];
  await ask("write", LINK);
  const before = await libraryGraph();

  const faults: string[] = [];
  const times: number[] = [];
  let rewrites = 0;
  for (let count = 1; count <= plan.syncs; count++) {
    application.edit();
    const phases = new Set<string>();
    times.push(await time(() => ours.sync({}, (phase) => phases.add(phase))));
    if (phases.has("compacting the database")) rewrites++;
    if (ours.synced.compactionProblem) faults.push(`sync ${count}: no rewrite: ${ours.synced.compactionProblem}`);
    if (count % 10 === 0 || count === plan.syncs) sizes.push(await ask("size"));
    if (count % 50 === 0) log?.(`${plan.backend}: ${count} of ${plan.syncs} syncs, ${megabytesOf(sizes.at(-1))} MB`);
  }

  const changes = (what: string, actual: string[], expected: string[]): string[] =>
    Object.entries(difference(actual, expected)).flatMap(([side, lines]) =>
      lines.slice(0, 5).map((line) => `${side} in ${what}: ${line.slice(0, 300)}`),
    );
  faults.push(...changes("the library", await libraryGraph(), before));
  const synced = await graphOf(ours.root, box.env, { python, offline });
  faults.push(...changes("the application", synced, await plainGraph(ours.root)));
  const { rows } = await ours.query(LINKS);
  if (!isDeepStrictEqual(rows, LINKED)) faults.push(`the library's edge is now ${JSON.stringify(rows)}`);

  const [fresh, largest, last] = [sizes[0], Math.max(...sizes), sizes.at(-1)].map(megabytesOf) as [
    number,
    number,
    number,
  ];
  if (largest > fresh * MAX_GROWTH) faults.push(`the database grew from ${fresh} to ${largest} MB`);
  const [early, late] = [times.slice(0, 19), times.slice(-19)].map((some) => Math.round(median(some))) as [
    number,
    number,
  ];
  return { faults, megabytes: { fresh, largest, last }, syncMs: { early, late }, rewrites };
}

function megabytesOf(bytes = 0): number {
  return Math.round(bytes / 1e4) / 100;
}
