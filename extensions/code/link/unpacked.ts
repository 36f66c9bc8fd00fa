import type { SourceFile } from "./file.ts";

/** In bytes of facts. As objects they take about ten times that. */
export const MAX_UNPACKED = 8 * 2 ** 20;

/** The files whose code is held as objects. One question can link most of a repository, so their size is bounded. */
export class Unpacked {
  readonly #files = new Set<SourceFile>();
  #size = 0;

  get isFull(): boolean {
    return this.#size > MAX_UNPACKED;
  }

  add(file: SourceFile): void {
    this.#files.add(file);
    this.#size += file.size;
  }

  release(file: SourceFile): void {
    if (this.#files.delete(file)) this.#size -= file.size;
    file.pack();
  }

  releaseAll(): void {
    for (const file of this.#files) this.release(file);
  }

  forgetInferred(): void {
    for (const file of this.#files) file.inferred.clear();
  }

  /**
   * Gives each file in turn. If they are too many to keep, each is released as soon as its turn is over, unless
   * another file depends on it. Objects that live so briefly cost the garbage collector next to nothing.
   */
  *scan(files: readonly SourceFile[]): Iterable<SourceFile> {
    const isWide = isTooWideToKeep(files);
    for (const file of files) {
      yield file;
      if (isWide && !file.isShared) this.release(file);
    }
  }
}

export function sizeOf(files: readonly SourceFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

export function isTooWideToKeep(files: readonly SourceFile[]): boolean {
  return sizeOf(files) > MAX_UNPACKED / 2;
}
