import { compareText } from "../../text.ts";
import type { ParsedFacts } from "../read/facts.ts";
import type { SourceFile } from "./file.ts";

/** From a name to the files whose facts hold it in some role. It follows each edit, so no question scans the files. */
export class NameIndex {
  readonly #namesIn: (facts: ParsedFacts) => Iterable<string>;
  readonly #files = new Map<string, SourceFile[]>();

  constructor(namesIn: (facts: ParsedFacts) => Iterable<string>) {
    this.#namesIn = namesIn;
  }

  add(file: SourceFile): void {
    for (const name of this.#namesIn(file.facts)) {
      const files = this.#files.get(name);
      if (!files) this.#files.set(name, [file]);
      else if (files.at(-1) !== file) files.push(file);
    }
  }

  remove(file: SourceFile): void {
    for (const name of new Set(this.#namesIn(file.facts))) {
      const files = this.#files.get(name) ?? [];
      files.splice(files.lastIndexOf(file), 1);
      if (files.length === 0) this.#files.delete(name);
    }
  }

  names(): Iterable<string> {
    return this.#files.keys();
  }

  filesWith(name: string): readonly SourceFile[] {
    return this.#files.get(name) ?? [];
  }

  /** By path, so that an answer does not depend on the order of past edits. With `family`, only its languages. */
  sorted(name: string, family?: string): SourceFile[] {
    const files = this.filesWith(name).filter(({ rules }) => !family || rules.family === family);
    return files.sort((a, b) => compareText(a.path, b.path));
  }
}
