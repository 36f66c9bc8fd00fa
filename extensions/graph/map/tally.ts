/** Counts things by what they have in common. */

export class Tally<Key> {
  readonly #counts = new Map<Key, number>();

  static of<Key>(keys: Iterable<Key>): Tally<Key> {
    const tally = new Tally<Key>();
    for (const key of keys) tally.add(key);
    return tally;
  }

  add(key: Key, count = 1): void {
    this.#counts.set(key, this.get(key) + count);
  }

  get(key: Key): number {
    return this.#counts.get(key) ?? 0;
  }

  /** The commonest first, and equals in the order in which they came. */
  ranked(): [key: Key, count: number][] {
    return [...this.#counts].sort(([, a], [, b]) => b - a);
  }
}
