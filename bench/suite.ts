/** What a benchmark suite is, and the few helpers that all of them share. */

/** One measured figure, with the bound that it is held to. */
export interface Figure {
  name: string;
  value: number;
  /** `x` for a ratio; otherwise `%`, `ms`, `MB` and so on. */
  unit: string;
  atLeast?: number;
  atMost?: number;
  /** What the value was worked out from, such as "4.1 s against 62 s". */
  basis: string;
}

/** Yields each figure as soon as it is measured. A suite that has parts can be told to run only one. */
export type Suite = (part?: string) => AsyncIterable<Figure>;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** How long `work` takes, in milliseconds. */
export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
