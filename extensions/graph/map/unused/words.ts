/** Which files hold each of many words. One pass over all text is far cheaper than a search for each. */
import { Pace } from "../../../workspace/pace.ts";
import type { View } from "../../live/view.ts";

/** Other letters count as gaps, so that no text needs decoding. After a backslash, the first may belong to an escape. */
const RUN = /\\?\w+/g;

export class WordIndex {
  readonly #view: View;
  readonly #holders = new Map<string, string[]>();

  private constructor(view: View) {
    this.#view = view;
  }

  static async of(view: View, words: Iterable<string>): Promise<WordIndex> {
    const index = new WordIndex(view);
    const pace = new Pace(view.signal);
    for (const word of words) {
      if (pace.due()) await pace.rest();
      index.#holders.set(keyOf(word), []);
    }
    for (const path of view.files.keys()) {
      if (pace.due()) await pace.rest();
      for (const run of view.texts.bytes(path).match(RUN) ?? []) index.#note(run, path);
    }
    return index;
  }

  /** The files that may hold one of the words that were indexed. */
  mayHold(word: string): readonly string[] {
    const key = keyOf(word);
    return key === "" ? [...this.#view.files.keys()] : (this.#holders.get(key) ?? []);
  }

  #note(run: string, path: string): void {
    if (run.startsWith("\\")) {
      this.#note(run.slice(1), path);
      this.#note(run.slice(2), path);
      return;
    }
    const holders = this.#holders.get(run);
    if (holders && holders.at(-1) !== path) holders.push(path);
  }
}

/** A word's longest run of letters, which is likely to be its rarest. */
function keyOf(word: string): string {
  return (word.match(/\w+/g) ?? []).reduce((longest, run) => (run.length > longest.length ? run : longest), "");
}
