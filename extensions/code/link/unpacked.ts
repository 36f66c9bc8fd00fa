import type { SourceFile } from "./file.ts";

/** In bytes of facts. As objects they take about ten times that. */
export const MAX_UNPACKED = 8 * 2 ** 20;

/** The files whose code is held as objects. One question can link most of a repository, so their size is bounded. */
export class Unpacked {
  readonly #files = new Map<SourceFile, number>();
  #size = 0;

  get isFull(): boolean {
    return this.#size > MAX_UNPACKED;
  }

  /** Counts a part of the file's facts that was unpacked. */
  add(file: SourceFile, size: number): void {
    this.#files.set(file, (this.#files.get(file) ?? 0) + size);
    this.#size += size;
  }

  release(file: SourceFile): void {
    this.#size -= this.#files.get(file) ?? 0;
    this.#files.delete(file);
    file.pack();
  }

  releaseAll(): void {
    for (const file of this.#files.keys()) this.release(file);
  }

  forgetInferred(): void {
    for (const file of this.#files.keys()) file.inferred.clear();
  }

  /**
   * Gives each file in turn. If they are too many to keep, each is released as soon as it has been used, unless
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

export function unpackedSize(files: readonly SourceFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

export function isTooWideToKeep(files: readonly SourceFile[]): boolean {
  return unpackedSize(files) > MAX_UNPACKED / 2;
}
