/** Facts by path and content: from our own readers, or from cgc for the other languages that it parses. */
import { join } from "node:path";
import { Cgc, type CgcHost } from "../../cgc/cgc.ts";
import { OUTLINED_KINDS, outlinerPool, outlinerVersion } from "../../cgc/outliner.ts";
import { DIALECTS } from "../../code/languages/index.ts";
import { pruneCache, readersVersion } from "../../code/read/cache.ts";
import { type Dialect, type FileKind, kindOf } from "../../code/read/dialect.ts";
import type { FileFacts } from "../../code/read/facts.ts";
import { FactStore, type ReadRequest } from "../../code/read/store.ts";
import { sharedThreads } from "../../code/read/threads.ts";
import { waitFor } from "../../waiting.ts";
import { shebangOf } from "../../workspace/content.ts";
import { Pace } from "../../workspace/pace.ts";
import type { Hashes } from "../../workspace/scanner.ts";
import { digest } from "../../workspace/state.ts";
import { type Templates, templatesNamedBy } from "./templates.ts";

/** How long answers wait for cgc once it has work. It goes on after that, and answers say what they lack. */
const CGC_WAIT_MS = 10_000;
/** cgc takes longer to start than an edit's note may wait, so it stays for the next edit. */
const CGC_IDLE_MS = 5 * 60_000;
/** A thread that has read so many holds some 100 MB, which only its end gives back. */
const RENEW_AFTER_FILES = 2000;

export interface ParserHost extends CgcHost {
  /** Aborted when the session ends: parsing goes on when the call that asked for it stops waiting. */
  signal: AbortSignal;
  ui: { hasUI: boolean };
}

export class Parser {
  readonly #host: ParserHost;
  readonly #root: string;
  readonly #shebangAt: (path: string) => string | undefined;
  readonly #folder: string;
  readonly #own: FactStore<Dialect>;
  readonly #cgc: Cgc;
  readonly #cgcVersion: string | undefined;
  /** Undefined where cgc is not installed. */
  readonly #fallback: FactStore<FileKind> | undefined;
  readonly #kinds: FileKind[];
  readonly #cgcBacklog = { reads: 0, patientUntil: 0 };
  #templates: Templates = new Map();

  /** `shebangAt` gives the `#!` line of a file below `root`, if it has one. */
  constructor(host: ParserHost, root: string, shebangAt: (path: string) => string | undefined) {
    this.#shebangAt = shebangAt;
    this.#host = host;
    this.#root = root;
    this.#folder = join(host.stateDir, "facts");
    const cache = { folder: this.#folder, closed: host.signal };
    this.#own = new FactStore({ ...cache, version: readersVersion(), pool: sharedThreads() });

    this.#cgc = new Cgc(host, root);
    this.#cgcVersion = outlinerVersion(this.#cgc);
    if (this.#cgcVersion) {
      // A session that a program runs may be dropped with no shutdown, and a waiting process would keep it alive.
      const pool = outlinerPool(this.#cgc, host.ui.hasUI ? CGC_IDLE_MS : 0);
      this.#fallback = new FactStore({ ...cache, version: `${readersVersion()} ${this.#cgcVersion}`, pool });
    }
    this.#kinds = this.#fallback ? [...DIALECTS, ...OUTLINED_KINDS] : DIALECTS;
  }

  /** Whether cgc has been installed, replaced or removed since, so that a new parser would give other facts. */
  get isOutdated(): boolean {
    return outlinerVersion(this.#cgc) !== this.#cgcVersion;
  }

  /** Undefined for a file that gets no facts. */
  languageOf(path: string): string | undefined {
    return this.#kindOf(path)?.language;
  }

  /** Takes note of the templates that the workspace's sources name. Returns the files whose language that changes. */
  followTemplates(sources: ReadonlyMap<string, FileFacts>): string[] {
    const before = this.#templates;
    const now = templatesNamedBy(sources);
    this.#templates = now;
    return [...before.keys(), ...now.keys()].filter((path) => before.get(path) !== now.get(path));
  }

  isTemplate(path: string): boolean {
    return this.#templates.has(path);
  }

  /** Undefined until this content has been parsed. */
  known(path: string, hash: string): FileFacts | undefined {
    const kind = this.#kindOf(path);
    if (kind && isDialect(kind)) void this.#own.preload(kind);
    return kind && this.#known(kind, hash);
  }

  /** Whether it is a source whose content the cache lacks. */
  isUnparsed(path: string, hash: string): boolean {
    const kind = this.#kindOf(path);
    return kind !== undefined && !this.#storeOf(kind)?.isCached(kind, hash);
  }

  /** Afterwards each file is `known`, unless it has changed meanwhile or cgc is slow with it. */
  async parse(files: Hashes, onProgress?: (done: number, total: number) => void): Promise<void> {
    const sources: ReadRequest<FileKind>[] = [];
    const pace = new Pace();
    for (const [path, hash] of files) {
      if (pace.due()) await pace.rest();
      const kind = this.#kindOf(path);
      if (kind) sources.push({ kind, hash, content: join(this.#root, path) });
    }
    let done = 0;
    await this.#read(sources, () => onProgress?.(++done, sources.length));
    if (sources.length >= RENEW_AFTER_FILES) await this.#own.renewWorker();
  }

  /** The facts of contents that need not be on disk. One that no parser has read is left out. */
  async factsOf(texts: ReadonlyMap<string, Buffer>): Promise<Map<string, FileFacts>> {
    const found = await this.#factsOf(texts, this.#templates);
    const templates = templatesNamedBy(found);
    const named = new Map([...texts].filter(([path]) => templates.has(path) && !this.#templates.has(path)));
    for (const [path, facts] of await this.#factsOf(named, templates)) found.set(path, facts);
    return found;
  }

  async #factsOf(texts: ReadonlyMap<string, Buffer>, templates: Templates): Promise<Map<string, FileFacts>> {
    const found = new Map<string, FileFacts>();
    const absent = new Map<string, ReadRequest<FileKind>>();
    const pace = new Pace();
    for (const [path, content] of texts) {
      if (pace.due()) await pace.rest();
      const kind = templates.get(path) ?? kindOf(this.#kinds, path, shebangOf(content));
      if (!kind) continue;
      const hash = digest(content);
      const facts = this.#known(kind, hash);
      if (facts) found.set(path, facts);
      else absent.set(path, { kind, hash, content });
    }
    await this.#read([...absent.values()]);
    for (const [path, { kind, hash }] of absent) {
      if (pace.due()) await pace.rest();
      const facts = this.#known(kind, hash);
      if (facts) found.set(path, facts);
    }
    return found;
  }

  /** Marks the entries of `files` as in use, and drops old ones. */
  async prune(files: Hashes): Promise<void> {
    const inUse = new Set<string>();
    const pace = new Pace();
    for (const [path, hash] of files) {
      if (pace.due()) await pace.rest();
      const kind = this.#kindOf(path);
      const entry = kind && this.#storeOf(kind)?.entryOf(kind, hash);
      if (entry) inUse.add(entry);
    }
    for (const store of [this.#own, this.#fallback]) store?.keepOnly(inUse);
    await pruneCache(this.#folder, inUse, this.#host.signal);
  }

  #kindOf(path: string): FileKind | undefined {
    return this.#templates.get(path) ?? kindOf(this.#kinds, path, this.#shebangAt(path));
  }

  #storeOf(kind: FileKind): Pick<FactStore<FileKind>, "entryOf" | "known" | "isCached"> | undefined {
    return isDialect(kind) ? this.#own : this.#fallback;
  }

  #known(kind: FileKind, hash: string): FileFacts | undefined {
    return this.#storeOf(kind)?.known(kind, hash);
  }

  async #read(sources: ReadRequest<FileKind>[], onRead?: () => void): Promise<void> {
    const own = sources.filter((source): source is ReadRequest<Dialect> => isDialect(source.kind));
    const others = sources.filter(({ kind }) => !isDialect(kind));
    await Promise.all([this.#own.read(own, onRead), this.#readWithCgc(others, onRead)]);
  }

  async #readWithCgc(sources: ReadRequest<FileKind>[], onRead?: () => void): Promise<void> {
    if (!this.#fallback || sources.length === 0) return;
    const backlog = this.#cgcBacklog;
    if (backlog.reads++ === 0) backlog.patientUntil = Date.now() + CGC_WAIT_MS;
    const reading = this.#fallback.read(sources, onRead).finally(() => backlog.reads--);
    await waitFor(reading, backlog.patientUntil - Date.now());
  }
}

function isDialect(kind: FileKind): kind is Dialect {
  return "reader" in kind;
}
