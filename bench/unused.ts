/** Unused code: how soon it is listed, how much of it can be deleted, and how much planted dead code is found. */
import { resolve } from "node:path";
import { Sandbox } from "../specs/support/sandbox.ts";
import type { Figure } from "./suite.ts";
import { deletion } from "./unused/deletion.ts";
import { planting } from "./unused/planting.ts";
import { speed } from "./unused/speed.ts";

/**
 * `unused:<path>` measures that clone. Two shell commands may be given: `UNUSED_CHECK` is its type check or its tests,
 * and `UNUSED_PEER` is another finder, which prints `path:line`.
 */
export default async function* unused(clone?: string): AsyncIterable<Figure> {
  const check = process.env.UNUSED_CHECK;
  if (clone === undefined) return yield* inSandbox(speed);
  yield* inSandbox((box) => planting(box, resolve(clone), process.env.UNUSED_PEER));
  if (check) yield* inSandbox((box) => deletion(box, resolve(clone), check));
}

async function* inSandbox(measure: (box: Sandbox) => AsyncIterable<Figure>): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    yield* measure(box);
  } finally {
    await box.close();
  }
}
