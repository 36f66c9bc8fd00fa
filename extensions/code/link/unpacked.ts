import type { SourceFile } from "./file.ts";

/** Of the facts' text. As objects it takes about ten times that. */
const MAX_SIZE = 6 * 2 ** 20;

/** The files whose code is held as objects. One question can link most of a repository, so their size is bounded. */
export class Unpacked {
  readonly #files = new Set<SourceFile>();
  #size = 0;

  get isFull(): boolean {
    return this.#size > MAX_SIZE;
  }

  add(file: SourceFile): void {
    this.#files.add(file);
    this.#size += file.size;
  }

  delete(file: SourceFile): void {
    if (this.#files.delete(file)) this.#size -= file.size;
  }

  release(): void {
    for (const file of this.#files) file.pack();
    this.#files.clear();
    this.#size = 0;
  }
}
