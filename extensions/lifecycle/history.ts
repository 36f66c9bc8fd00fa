/** What the gate remembers of a workspace between sessions, other than its baseline. */
import { join } from "node:path";
import { z } from "zod";
import { readState, writeState } from "../workspace/state.ts";

const FIRST_WAIT_MS = 5 * 60_000;
const LONGEST_WAIT_MS = 24 * 60 * 60_000;

const schema = z.object({
  version: z.literal(1),
  /** The cause in the last `unindexed` or `unavailable` notice that a person has seen. */
  told: z.string().optional(),
  toldOfMcp: z.boolean().optional(),
  /** A digest of the files that the last notice named as stored without their symbols. */
  toldOfPassedOver: z.string().optional(),
  /** The rest time that past syncs have run up. See `machine/pacing.ts`. */
  debt: z.object({ atMs: z.number(), restMs: z.number(), pid: z.int() }).optional(),
  /** Writes that failed in a row. */
  failure: z.object({ count: z.int().positive(), atMs: z.number(), detail: z.string() }).optional(),
});

export type History = z.infer<typeof schema>;

export async function readHistory(folder: string): Promise<History> {
  return (await readState(join(folder, "history.json"), schema)) ?? { version: 1 };
}

export async function amendHistory(folder: string, change: Partial<History>): Promise<void> {
  const before = await readHistory(folder);
  const after = { ...before, ...change };
  if (JSON.stringify(after) !== JSON.stringify(before)) await writeState(join(folder, "history.json"), after);
}

/** A write that was killed from outside is retried at once, but only once, since it may be running out of memory. */
export async function recordFailure(folder: string, detail: string, killed: boolean): Promise<void> {
  const count = ((await readHistory(folder)).failure?.count ?? 0) + 1;
  const retriesAtOnce = killed && count === 1;
  await amendHistory(folder, { failure: { count, atMs: retriesAtOnce ? 0 : Date.now(), detail } });
}

/** Whether an automatic write has to wait: five minutes after one failure, four times longer after each further one. */
export function isBackingOff({ count, atMs }: NonNullable<History["failure"]>, nowMs: number): boolean {
  return Math.abs(nowMs - atMs) < Math.min(FIRST_WAIT_MS * 4 ** (count - 1), LONGEST_WAIT_MS);
}
