/** Results that are all dropped together. */
export class Memo {
  readonly #tables = new Map<unknown, Map<unknown, unknown>>();

  table<K, V>(topic: unknown): Map<K, V> {
    let table = this.#tables.get(topic);
    if (!table) {
      table = new Map();
      this.#tables.set(topic, table);
    }
    return table as Map<K, V>;
  }

  get<V>(topic: string, key: unknown, compute: () => V): V {
    const table = this.table<unknown, V>(topic);
    if (!table.has(key)) table.set(key, compute());
    return table.get(key) as V;
  }

  /** Keeps the result only once it is whole, so work that is aborted or fails leaves nothing behind. */
  async getAsync<V>(topic: string, key: unknown, compute: () => Promise<V>): Promise<V> {
    const table = this.table<unknown, V>(topic);
    if (!table.has(key)) table.set(key, await compute());
    return table.get(key) as V;
  }

  clear(): void {
    this.#tables.clear();
  }
}
