/** Ignore patterns as git stacks them: a file's patterns count from its own folder, and beat those from above. */
import ignore from "ignore";

export class Patterns {
  /** Each counts from the top. */
  readonly #globs: readonly string[];
  readonly #ignoresCase: boolean;
  readonly #extensions = new Map<string, { key: string; patterns: Patterns }>();
  #sparing: Patterns | undefined;
  #matcher: ignore.Ignore | undefined;

  constructor(ignoresCase = false, globs: readonly string[] = []) {
    this.#ignoresCase = ignoresCase;
    this.#globs = globs;
  }

  /** These, then the lines of a file in `folder`. The very same object as last time for the same lines. */
  with(folder: string, lines: readonly string[]): Patterns {
    if (lines.length === 0) return this;
    const key = lines.join("\n");
    const known = this.#extensions.get(folder);
    if (known?.key === key) return known.patterns;
    const added = lines.flatMap((line) => fromTop(folder, line) ?? []);
    const patterns = new Patterns(this.#ignoresCase, [...this.#globs, ...added]);
    this.#extensions.set(folder, { key, patterns });
    return patterns;
  }

  /** Without those that match this folder. The very same object as last time. */
  sparing(folder: string): Patterns {
    const spares = (glob: string): boolean => !new Patterns(this.#ignoresCase, [glob]).match(folder);
    this.#sparing ??= new Patterns(this.#ignoresCase, this.#globs.filter(spares));
    return this.#sparing;
  }

  /** A folder's path ends with `/`. What is inside a folder that matches, matches too. */
  match(path: string): boolean {
    if (this.#globs.length === 0) return false;
    this.#matcher ??= ignore({ ignorecase: this.#ignoresCase, allowRelativePaths: true }).add(this.#globs);
    return this.#matcher.ignores(path);
  }
}

/** Undefined for a comment or a blank line. `folder` is "" or ends with `/`. */
function fromTop(folder: string, line: string): string | undefined {
  if (line.startsWith("#") || /^!?\/? *$/.test(line)) return undefined;
  if (folder === "") return line;
  const sign = line.startsWith("!") ? "!" : "";
  const glob = line.slice(sign.length);
  const isAnchored = /\/ *[^ ]/.test(glob);
  const literalFolder = folder.replace(/[\\*?[\]]/g, "\\$&");
  return `${sign}/${literalFolder}${isAnchored ? glob.replace(/^\//, "") : `**/${glob}`}`;
}
