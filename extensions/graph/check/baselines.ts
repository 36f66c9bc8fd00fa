/** An edit that adds a syntax error cannot be checked, so the one that mends it is compared with what came before both. */
import { type FileFacts, failedToParse } from "../../code/read/facts.ts";
import type { Edit, Edits } from "../broken/comparison.ts";

export class Baselines {
  /** By path, the last version that had no syntax error. */
  readonly #sound = new Map<string, FileFacts>();

  /** Asking again about the same edits gives the same answer. */
  applyTo(edits: Edits): Edits {
    return new Map([...edits].map(([path, edit]) => [path, this.#editOf(path, edit)]));
  }

  #editOf(path: string, { before, after }: Edit): Edit {
    if (isMalformed(before)) return { before: isMalformed(after) ? before : (this.#sound.get(path) ?? before), after };
    if (before && isMalformed(after)) this.#sound.set(path, before);
    else this.#sound.delete(path);
    return { before, after };
  }
}

function isMalformed(facts: FileFacts | undefined): boolean {
  return facts !== undefined && !failedToParse(facts) && facts.syntaxErrorLine !== undefined;
}
