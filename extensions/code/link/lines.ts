/** Lines in the workspace's files, and sets of them. */
import { compareText } from "../../text.ts";

export interface Line {
  path: string;
  line: number;
}

/** A set of lines. A common name has a hundred thousand of them, so it makes no key for each. */
export class Lines {
  readonly #byPath = new Map<string, Set<number>>();

  constructor(lines: Iterable<Line> = []) {
    for (const line of lines) this.add(line);
  }

  has({ path, line }: Line): boolean {
    return this.#byPath.get(path)?.has(line) ?? false;
  }

  /** Whether it was new. */
  add({ path, line }: Line): boolean {
    const lines = this.#byPath.get(path);
    if (lines?.has(line)) return false;
    if (lines) lines.add(line);
    else this.#byPath.set(path, new Set([line]));
    return true;
  }
}

export function byPlace(a: Line, b: Line): number {
  return compareText(a.path, b.path) || a.line - b.line;
}
