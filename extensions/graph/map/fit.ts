/** Finds how much of something fits. */
import type { Pace } from "../../workspace/pace.ts";

/** The greatest count from `least` to `most` that fits, or else `least`. It doubles first, since `most` may be huge. */
export async function mostThatFit(
  least: number,
  most: number,
  fits: (count: number) => boolean,
  pace: Pace,
): Promise<number> {
  let [low, high] = [least, most];
  for (let step = 1; low < high; step *= 2) {
    if (pace.due()) await pace.rest();
    const count = Math.min(low + step, Math.ceil((low + high) / 2));
    if (fits(count)) low = count;
    else high = count - 1;
  }
  return low;
}
