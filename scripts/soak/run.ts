/** One soak: the steps, and then the checks of what they left. */

import { messageOf } from "../../extensions/text.ts";
import { difference, graphOf, plainGraph } from "../../specs/bridge/oracle.ts";
import type { Sandbox } from "../../specs/support/sandbox.ts";
import { Dice } from "./dice.ts";
import { Repository } from "./repository.ts";
import { Seat } from "./seat.ts";
import { deal, type Kind, STEPS, type World } from "./steps.ts";
import type { Vitals } from "./vitals.ts";

/** How many steps a rival `cgc watch` holds the database for. */
const RIVAL_STEPS = 30;
const HEAP_SLACK_MB = 10;

export interface Outcome {
  faults: string[];
  taken: Partial<Record<Kind, number>>;
  answers: World["answers"];
  /** Of the first Pi, once it has loaded every feature, and at the end. */
  vitals: { early: Vitals; late: Vitals };
  seconds: number;
}

export async function soak(box: Sandbox, steps: number, seed: string, log?: (line: string) => void): Promise<Outcome> {
  const dice = new Dice(seed);
  const began = Date.now();
  const seconds = (): number => Math.round((Date.now() - began) / 1000);
  const [north, south] = [new Repository(box, "north", dice), new Repository(box, "south", dice)];
  const seats: World["seats"] = [new Seat(box, north), new Seat(box, north), new Seat(box, south)];
  const world: World = { box, dice, seats, rival: undefined, faults: [], answers: { right: 0, saidSo: 0 } };
  const { faults, answers } = world;
  for (const seat of seats) await seat.start();
  for (const { pi } of seats) await pi.settled();
  for (const kind of ["graph_symbol", "post"] as const) await STEPS[kind].take(seats[0], world);
  const early = await seats[0].vitals();

  const taken: Outcome["taken"] = {};
  let rivalSince = 0;
  for (const [index, kind] of deal(dice, steps).entries()) {
    const seat = dice.pick(seats);
    const known = faults.length;
    if (!world.rival) rivalSince = index;
    else if (index - rivalSince > RIVAL_STEPS) await stopRival(world);
    await Promise.resolve(STEPS[kind].take(seat, world)).catch((error) => {
      throw new Error(`Step ${index + 1} (${kind}) failed: ${messageOf(error)}\n${faults.join("\n")}`);
    });
    seat.pi.model.requests.length = 0;
    taken[kind] = (taken[kind] ?? 0) + 1;
    for (const fault of faults.slice(known)) log?.(`step ${index + 1} (${kind}): ${fault}`);
    if ((index + 1) % 50 === 0) log?.(`${index + 1} of ${steps} steps, ${seconds()} s`);
  }

  await stopRival(world);
  for (const seat of seats) faults.push(...(await lastSync(seat)), ...(await lostItems(seat)));
  const late = await seats[0].vitals();
  faults.push(...growth(early, late));
  for (const seat of seats) faults.push(...(await seat.end()));
  for (const { root } of [north, south]) {
    const [held, fresh] = [await graphOf(root, box.env), await plainGraph(root)];
    const { extra, missing } = difference(held.map(withoutCommit), fresh.map(withoutCommit));
    faults.push(...extra.map((line) => `extra in the database: ${line}`));
    faults.push(...missing.map((line) => `missing from the database: ${line}`));
  }
  return { faults, taken, answers, vitals: { early, late }, seconds: seconds() };
}

/** A commit that changes no file starts no sync, so the repository's node keeps the commit of the last write. */
function withoutCommit(line: string): string {
  return line.replace(/"commit_hash": "\w+"/, "");
}

async function stopRival(world: World): Promise<void> {
  await world.rival?.stop();
  world.rival = undefined;
}

async function lastSync({ pi }: Seat): Promise<string[]> {
  await pi.settled();
  await pi.prompt("/cgc sync");
  const status = await pi.settled();
  return status.state === "clean" && !status.error ? [] : [`not clean after the last sync: ${JSON.stringify(status)}`];
}

async function lostItems({ pi, repository }: Seat): Promise<string[]> {
  const listed = (await pi.prompt("/inbox list")).notices.join("\n");
  return repository.posted.filter((id) => !listed.includes(id)).map((id) => `lost inbox item: ${id}`);
}

function growth(early: Vitals, late: Vitals): string[] {
  const slack: Vitals = { heapMb: HEAP_SLACK_MB, listeners: 0, descriptors: 0 };
  return (Object.keys(slack) as (keyof Vitals)[])
    .filter((key) => late[key] - early[key] > slack[key])
    .map((key) => `leak: ${key} grew from ${early[key]} to ${late[key]}`);
}
