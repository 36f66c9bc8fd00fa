/** An edit that adds a syntax error cannot be checked, so the one that fixes it is compared with what came before both. */
import { type FileFacts, isParsed } from "../../code/read/facts.ts";
import type { Edit, Edits } from "../broken/comparison.ts";

export class LastValidVersions {
  /** By path, the last version that had no syntax error. */
  readonly #byPath = new Map<string, FileFacts>();

  /** Asking again about the same edits gives the same answer. */
  applyTo(edits: Edits): Edits {
    return new Map([...edits].map(([path, edit]) => [path, this.#editOf(path, edit)]));
  }

  #editOf(path: string, { before, after }: Edit): Edit {
    if (isMalformed(before)) return { before: isMalformed(after) ? before : (this.#byPath.get(path) ?? before), after };
    if (before && isMalformed(after)) this.#byPath.set(path, before);
    else this.#byPath.delete(path);
    return { before, after };
  }
}

function isMalformed(facts: FileFacts | undefined): boolean {
  return isParsed(facts) && facts.syntaxErrorLine !== undefined;
}
