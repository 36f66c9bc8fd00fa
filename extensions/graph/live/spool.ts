/** Texts by their hash, kept out of memory in a file that has no name, and so goes with the session or the process. */
import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../../workspace/state.ts";

const MAX_BYTES = 512 * 2 ** 20;

export class Spool {
  readonly #folder: string;
  readonly #closed: AbortSignal;
  readonly #places = new Map<string, { position: number; length: number }>();
  #descriptor: number | undefined;
  #size = 0;

  constructor(folder: string, closed: AbortSignal) {
    this.#folder = folder;
    this.#closed = closed;
  }

  has(hash: string): boolean {
    return this.#places.has(hash);
  }

  /** Does nothing if there is no room. */
  keep(hash: string, content: Buffer): void {
    if (this.#closed.aborted || this.#size + content.length > MAX_BYTES) return;
    try {
      this.#descriptor ??= this.#open();
      if (writeSync(this.#descriptor, content, 0, content.length, this.#size) < content.length) return;
    } catch {
      return; // Whoever needs the text says that it was not kept.
    }
    this.#places.set(hash, { position: this.#size, length: content.length });
    this.#size += content.length;
  }

  read(hash: string): Buffer | undefined {
    const place = this.#places.get(hash);
    if (!place || this.#descriptor === undefined || this.#closed.aborted) return undefined;
    const content = Buffer.alloc(place.length);
    readSync(this.#descriptor, content, place);
    return content;
  }

  #open(): number {
    makeFolder(this.#folder);
    const file = join(this.#folder, `${randomUUID()}.tmp`);
    const descriptor = openSync(file, "wx+", 0o600);
    this.#closed.addEventListener("abort", () => closeSync(descriptor), { once: true });
    rmSync(file);
    return descriptor;
  }
}
