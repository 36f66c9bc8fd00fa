/** The arithmetic of BM25. A list of numbers has one for each of the query's terms. */

export interface Saturation {
  /** The higher, the longer that repeats of a term keep counting. */
  k: number;
  /** From 0 to 1: how much a long text's counts are discounted. */
  b: number;
}

/** The inverse document frequency: the fewer files hold a term, the more it tells. */
export function rarity(holders: number, files: number): number {
  return Math.log(1 + (files - holders + 0.5) / (holders + 0.5));
}

/** A count as if its text had the usual length. */
export function normalised(count: number, relativeLength: number, { b }: Saturation): number {
  return count / (1 - b + b * relativeLength);
}

/** 1 for one occurrence, and never more than `k + 1`. */
export function saturated(count: number, { k }: Saturation): number {
  return (count * (k + 1)) / (count + k);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function weighted(values: readonly number[], weights: readonly number[]): number {
  return sum(values.map((value, at) => value * (weights[at] ?? 0)));
}

/** The weight of the terms in a name, times the share of the name's words that they are. */
export function nameScore(presence: readonly number[], words: number, weights: readonly number[]): number {
  return weighted(presence, weights) * Math.min(1, sum(presence) / Math.max(1, words));
}
