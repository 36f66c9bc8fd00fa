/** What can happen in one step. None waits for the background work that it sets off. */
import { isDeepStrictEqual } from "node:util";
import { startWatcher } from "../../specs/support/cgc.ts";
import type { Sandbox } from "../../specs/support/sandbox.ts";
import type { Dice } from "./dice.ts";
import { TARGETS } from "./repository.ts";
import type { Seat } from "./seat.ts";

export interface World {
  box: Sandbox;
  dice: Dice;
  /** The first is never signalled, so that a leak has the whole run in which to show. */
  seats: [Seat, ...Seat[]];
  rival: { stop(): Promise<unknown> } | undefined;
  faults: string[];
  answers: { right: number; saidSo: number };
}

interface Step {
  perThousand: number;
  take(seat: Seat, world: World): unknown;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"] as const;
const FUNCTIONS = "MATCH (f:Function) WHERE f.path STARTS WITH $root AND f.name <> '<module>' RETURN f.name";
const CAVEAT = /Index state: |Ask again later|database is busy/;

function judge(world: World, given: string[], truth: string[], text: string): void {
  if (isDeepStrictEqual(given.toSorted(), truth)) world.answers.right++;
  else if (CAVEAT.test(text)) world.answers.saidSo++;
  else world.faults.push(`stale answer: expected ${truth.join(" ")} in\n${text}`);
}

async function askForCallers({ pi, repository }: Seat, world: World): Promise<void> {
  const target = world.dice.pick(TARGETS);
  const { details, text } = await pi.callTool("graph_symbol", { names: [target] });
  const callers: { path: string; line: number }[] = details?.symbols?.[0]?.callers ?? [];
  judge(
    world,
    callers.map(({ path, line }) => `${path}:${line}`),
    repository.callersOf(target),
    text,
  );
}

async function queryDatabase({ pi, repository }: Seat, world: World): Promise<void> {
  const { text } = await pi.callTool("graph_query", { cypher: FUNCTIONS });
  const names = text.match(new RegExp(`\\b(fn_\\d+|${TARGETS.join("|")})\\b`, "g")) ?? [];
  judge(world, names, repository.functions(), text);
}

async function post({ pi, repository }: Seat, { faults }: World): Promise<void> {
  const { details, isError, text } = await pi.callTool("post_to_inbox", { title: "Keep this?", blocks: [] });
  if (isError) faults.push(`refused post: ${text}`);
  else repository.posted.push(details.id);
}

async function signal(_seat: Seat, { dice, seats, faults }: World): Promise<void> {
  const victim = dice.pick(seats.slice(1));
  faults.push(...(await victim.end(dice.pick(SIGNALS))));
  await victim.start();
}

/** The run stops it some steps later. It gives up if our own writes keep the database for too long, as it would for a user. */
async function startRival({ repository }: Seat, world: World): Promise<void> {
  world.rival ??= await startWatcher(world.box, repository.root).catch((error) => {
    if (!/Could not set lock/.test(error.message)) throw error;
    return undefined;
  });
}

export const STEPS = {
  edit: { perThousand: 469, take: ({ repository }) => repository.edit() },
  switch: { perThousand: 80, take: ({ repository }) => repository.switchBranch() },
  graph_symbol: { perThousand: 310, take: askForCallers },
  graph_query: { perThousand: 12, take: queryDatabase },
  post: { perThousand: 80, take: post },
  new: { perThousand: 20, take: ({ pi }) => pi.send({ type: "new_session" }) },
  reload: { perThousand: 12, take: ({ pi }) => pi.reload() },
  signal: { perThousand: 12, take: signal },
  watch: { perThousand: 5, take: startRival },
} satisfies Record<string, Step>;

export type Kind = keyof typeof STEPS;

/** Each kind in its share and at least once, so that a short run still meets all of them. */
export function deal(dice: Dice, count: number): Kind[] {
  const others = (Object.keys(STEPS) as Kind[])
    .filter((kind) => kind !== "edit")
    .flatMap((kind) => Array<Kind>(Math.ceil((count * STEPS[kind].perThousand) / 1000)).fill(kind));
  return dice.shuffle([...others, ...Array<Kind>(Math.max(0, count - others.length)).fill("edit")]).slice(0, count);
}
