/** Inference recurses through code that nobody checked. These bounds make it end, and end soon. */
import type { Memo } from "../memo.ts";

const MAX_DEPTH = 150;
const MAX_STEPS = 5000;

// Inference is synchronous, so one count serves every graph.
let depth = 0;
let steps = 0;
let refusals = 0;

/** Runs one step of inference, or gives `fallback` if this question has gone too deep or on for too long. */
export function bounded<T>(fallback: T, compute: () => T): T {
  if (depth === 0) steps = 0;
  if (depth >= MAX_DEPTH || ++steps > MAX_STEPS) {
    refusals++;
    return fallback;
  }
  depth++;
  try {
    return compute();
  } finally {
    depth--;
  }
}

/** Computes once until the next edit. What needs itself gets `fallback`; what hit a bound or threw is not kept. */
export function remembered<T>(memo: Memo, topic: string, key: unknown, fallback: T, compute: () => T): T {
  const table = memo.table<unknown, T>(topic);
  const known = table.get(key);
  if (known !== undefined) return known;
  const before = refusals;
  table.set(key, fallback);
  let result: T;
  try {
    result = bounded(fallback, compute);
  } finally {
    table.delete(key);
  }
  if (refusals === before) table.set(key, result);
  return result;
}
