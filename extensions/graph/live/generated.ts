/** The files that nobody here wrote by hand. They are read like any other, and come last in every list. */
import { join, posix } from "node:path";
import type { HashedContent } from "../../workspace/hasher.ts";
import { readIgnoreLines } from "../../workspace/visible/ignore-files.ts";
import { Patterns } from "../../workspace/visible/patterns.ts";

const GENERATED_PATH =
  /(?:^|\/)dist\/|[.-]min\.[cm]?(?:js|css)$|[._]pb2?(?:_grpc)?\.\w+$|\.(?:map|lock)$|-lock\.(?:json|yaml)$|(?:^|\/)go\.sum$/;
const VENDORED_PATH = /(?:^|\/)(?:node_modules|bower_components|site-packages|_?vendor|third[_-]party)\//;
const ATTRIBUTE = /^(?<sign>[-!]?)linguist-(?<name>generated|vendored)(?:=(?<value>.*))?$/;

interface Rule {
  pattern: Patterns;
  name: string;
  isSet: boolean;
}

/** Both parts keep their order. A file's items usually stand together, and it is then judged once for them all. */
export function putLast<T extends { path: string }>(items: readonly T[], isLate: (path: string) => boolean): T[] {
  const early: T[] = [];
  const late: T[] = [];
  let path: string | undefined;
  let part = early;
  for (const item of items) {
    if (item.path !== path) part = isLate(item.path) ? late : early;
    path = item.path;
    part.push(item);
  }
  return early.concat(late);
}

export class Generated {
  readonly #root: string;
  readonly #contents: ReadonlyMap<string, HashedContent>;
  readonly #verdicts = new Map<string, boolean>();
  #rules: Rule[] | undefined;

  constructor(root: string, contents: ReadonlyMap<string, HashedContent>) {
    this.#root = root;
    this.#contents = contents;
  }

  has(path: string): boolean {
    const verdict = this.#verdicts.get(path) ?? this.#judge(path);
    this.#verdicts.set(path, verdict);
    return verdict;
  }

  /** The others first, and each in their own order. */
  last<T extends { path: string }>(items: readonly T[]): T[] {
    return putLast(items, (path) => this.has(path));
  }

  /** `.gitattributes` has the last word, either way. */
  #judge(path: string): boolean {
    const form = this.#contents.get(path)?.form;
    const looksGenerated = form === "generated" || form === "minified" || GENERATED_PATH.test(path);
    const isGenerated = this.#attribute("generated", path) ?? looksGenerated;
    return isGenerated || (this.#attribute("vendored", path) ?? VENDORED_PATH.test(path));
  }

  /** The walk lists outer folders first, so the last rule that matches is the one that git would take. */
  #attribute(name: string, path: string): boolean | undefined {
    this.#rules ??= [...this.#contents.keys()]
      .filter((file) => posix.basename(file) === ".gitattributes")
      .flatMap((file) => rulesIn(this.#root, file));
    return this.#rules.findLast((rule) => rule.name === name && rule.pattern.match(path))?.isSet;
  }
}

function rulesIn(root: string, file: string): Rule[] {
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  return readIgnoreLines(join(root, file)).flatMap((line) => {
    const [glob = "", ...attributes] = line.match(/"[^"]*"|\S+/g) ?? [];
    return attributes.flatMap((attribute) => {
      const { sign, name, value } = ATTRIBUTE.exec(attribute)?.groups ?? {};
      if (!name) return [];
      const pattern = new Patterns().with(folder, [glob.replaceAll('"', "")]);
      return [{ pattern, name, isSet: sign === "" && value !== "false" }];
    });
  });
}
