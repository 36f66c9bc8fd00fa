/** The files that the graph reads: what git sees, with the hash of each and the reason for any that is left unread. */
import { posix } from "node:path";
import { MAX_FILE_BYTES, NOT_UTF8, TOO_LARGE, UNREADABLE_KINDS } from "../../code/read/job.ts";
import type { Session } from "../../session.ts";
import { SerialQueue } from "../../waiting.ts";
import { startsAsBinary } from "../../workspace/content.ts";
import { type HashedContent, Hasher, UNREADABLE } from "../../workspace/hasher.ts";
import { TooManyFiles } from "../../workspace/listing.ts";
import { Pace } from "../../workspace/pace.ts";
import { pathWithin } from "../../workspace/paths.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import { statOf } from "../../workspace/stamp.ts";
import { type Visible, Walk } from "../../workspace/visible/walk.ts";
import { isListed, isSecretSource, MAY_HOLD_SECRETS } from "./file-types.ts";
import { Generated } from "./generated.ts";
import { detached, type GraphScope, narrowed, ScopeChange } from "./scope.ts";

/** Paths count from the scope's root. */
export interface FileSet {
  /** The text files. The very same map as last time if none has changed. */
  files: Hashes;
  /** Of every file that was opened, text or not. */
  contents: ReadonlyMap<string, HashedContent>;
  generated: Generated;
  /** What git sees and is not among `files`, with the cause. A folder's path ends with `/`. */
  unread: ReadonlyMap<string, string>;
  /** Whether a `.cgcignore` matches this path, which need not exist. */
  isHidden(path: string): boolean;
}

export class Files {
  readonly #session: Session;
  readonly #scope: GraphScope;
  /** Where the walk starts. */
  readonly #top: string;
  /** The root as the walk names it. */
  readonly #prefix: string;
  readonly #walk: Walk;
  readonly #hasher: Hasher;
  readonly #scans = new SerialQueue();
  #last: FileSet | undefined;

  constructor(session: Session, scope: GraphScope) {
    this.#session = session;
    this.#scope = scope;
    this.#top = scope.ignoredBy ?? scope.top;
    this.#prefix = folderWithin(this.#top, scope.root);
    const isSpared = scope.ignoredBy !== undefined;
    this.#walk = new Walk(session.runner, this.#top, { folder: this.#prefix, wants: isListed, isSpared });
    this.#hasher = Hasher.of(session);
  }

  /** Throws `ScopeChange` if only a narrower folder can be read. */
  scan(signal: AbortSignal): Promise<FileSet> {
    return this.#scans.add(() => this.#scan(signal));
  }

  async #scan(signal: AbortSignal): Promise<FileSet> {
    const { root } = this.#scope;
    const visible = await this.#list(signal);
    await this.#hasher.load(root);
    const files = new Map<string, string>();
    const contents = new Map<string, HashedContent>();
    const unread = this.#missingFrom(visible);
    const pace = new Pace(signal);
    let same = true;
    for (const listed of visible.files) {
      if (pace.due()) await pace.rest();
      const path = listed.slice(this.#prefix.length);
      const file = `${root}/${path}`;
      const stats = statOf(file);
      if (!stats?.isFile()) {
        if (path.includes("\uFFFD")) unread.set(path, "its name is not UTF-8");
      } else if (isSecretSource(posix.basename(path))) {
        unread.set(path, MAY_HOLD_SECRETS);
      } else if (stats.size > MAX_FILE_BYTES) {
        unread.set(path, startsAsBinary(file) ? NOT_UTF8 : TOO_LARGE);
      } else {
        const content = this.#hasher.known(file, stats) ?? (await this.#hasher.read(file, stats));
        const problem = problemWith(content);
        contents.set(path, content);
        if (problem) unread.set(path, problem);
        else files.set(path, content.hash);
        same &&= this.#last?.files.get(path) === files.get(path);
      }
    }
    const kept = same && this.#last?.files.size === files.size ? this.#last : undefined;
    this.#last = {
      files: kept?.files ?? files,
      generated: kept?.generated ?? new Generated(root, contents),
      contents,
      unread,
      isHidden: (path) => visible.isHidden(this.#prefix + path),
    };
    return this.#last;
  }

  /** As of the last scan. */
  shebangAt(path: string): string | undefined {
    return this.#last?.contents.get(path)?.shebang;
  }

  /** Keeps the stamps for the next session. Where that fails it costs only time, and the gate has said why. */
  save(): Promise<void> {
    return this.#hasher.save(this.#scope.root).catch(() => {});
  }

  async #list(signal: AbortSignal): Promise<Visible> {
    const { cwd, config } = this.#session;
    const visible = await this.#walk.list(config.lifecycle.maxFiles, signal).catch((error) => {
      throw error instanceof TooManyFiles ? new ScopeChange(narrowed(this.#scope, cwd, error.message)) : error;
    });
    const isIgnored = !visible.hasFolder(folderWithin(this.#top, cwd)) && statOf(cwd) !== undefined;
    if (isIgnored) throw new ScopeChange(detached(this.#scope, cwd));
    return visible;
  }

  #missingFrom({ missing, isHidden }: Visible): Map<string, string> {
    const inScope = [...missing].filter(([path]) => path.startsWith(this.#prefix) && !isHidden(path));
    return new Map(inScope.map(([path, why]) => [path.slice(this.#prefix.length), why]));
  }
}

export function problemWith({ hash, form }: HashedContent): string | undefined {
  if (hash === UNREADABLE) return "it cannot be read";
  return UNREADABLE_KINDS[form];
}

/** "" for `top` itself, and else with a final `/`. */
function folderWithin(top: string, folder: string): string {
  const path = pathWithin(top, folder);
  return path ? `${path}/` : "";
}

/**
 * A minified file is only searched for words: its definitions' names would match everything. A notebook may be one
 * line.
 */
export function isMinified({ contents }: FileSet, path: string): boolean {
  return contents.get(path)?.form === "minified" && !path.endsWith(".ipynb");
}
