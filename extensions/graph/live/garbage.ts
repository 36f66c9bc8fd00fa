/**
 * V8 collects its old generation only when that has grown to four times what is in use. With a large graph in memory,
 * a row of wide answers would leave half a gigabyte of garbage before then.
 */
import { getHeapStatistics } from "node:v8";
import { measureMemory } from "node:vm";

const MAX_GARBAGE_BYTES = 64 * 2 ** 20;

/** The least that the heap has held since the last collection. */
let baseline = Number.POSITIVE_INFINITY;

/** Starts a collection if the heap has grown much. It runs in small steps, and so does not stall Pi. */
export async function collectGarbage(): Promise<void> {
  if (process.versions.bun) return;
  const used = getHeapStatistics().used_heap_size;
  baseline = Math.min(baseline, used);
  if (used - baseline < MAX_GARBAGE_BYTES) return;
  baseline = used;
  // Node has no other way to ask for one without a flag on the command line.
  await measureMemory({ execution: "eager" });
  baseline = getHeapStatistics().used_heap_size;
}
