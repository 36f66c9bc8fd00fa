/** Facts by path and content: from the parse cache, or else from the bridge, whose one warm worker all callers share. */
import { readFileSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import type { Description } from "../../cgc/description.ts";
import type { FileFacts } from "../../code/read/facts.ts";
import type { ParseCache } from "../../parse/cache.ts";
import type { Project } from "../../parse/project.ts";
import type { ParseOptions } from "../../parse/workers.ts";
import { codeOf } from "../../text.ts";
import { Serial } from "../../waiting.ts";
import { Pace } from "../../workspace/pace.ts";
import { type Hashes, whyUnparsed } from "../../workspace/scanner.ts";
import { statOf } from "../../workspace/stamp.ts";
import { digest } from "../../workspace/state.ts";

/** Past this a file is generated or minified, and loading its facts would stall Pi. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;
const IDLE_MS = 30_000;

export class Parser {
  readonly description: Description;
  readonly #root: string;
  readonly #cache: ParseCache;
  readonly #options: ParseOptions;
  readonly #queue = new Serial();
  /** Why a content has no cache entry and will get none, by entry. */
  readonly #refused = new Map<string, string>();
  /** Why a content has no cache entry for now, by entry: its grammar did not load at the last try. */
  readonly #unloaded = new Map<string, string>();
  #warming = false;

  /** `closed` is the session's signal: parsing goes on when the call that asked for it stops waiting. */
  constructor(project: Project, description: Description, closed: AbortSignal) {
    this.description = description;
    this.#root = project.root;
    this.#cache = project.parseCache(description);
    this.#options = { signal: closed, keepWarmMs: IDLE_MS };
  }

  languageOf(path: string): string | undefined {
    return this.description.languages[extname(path)];
  }

  /** Undefined until this content has been parsed. */
  known(path: string, hash: string): FileFacts | undefined {
    const entry = this.#cache.entry("facts", path, hash);
    const error = whyUnparsed(hash) ?? this.#refused.get(entry) ?? this.#unloaded.get(entry);
    if (error) return { language: this.languageOf(path) ?? "", error };
    try {
      return JSON.parse(readFileSync(entry, "utf8"));
    } catch (error) {
      if (codeOf(error) !== "ENOENT") rmSync(entry, { force: true }); // Damaged, so it is made again.
      return undefined;
    }
  }

  /** Whether what is known of this content holds only until its grammar loads. */
  awaitsGrammar(path: string, hash: string): boolean {
    return this.#unloaded.size > 0 && this.#unloaded.has(this.#cache.entry("facts", path, hash));
  }

  /** Makes such contents unknown again, so that the next `parse` tries their grammar. */
  retryGrammars(): void {
    this.#unloaded.clear();
  }

  parse(files: Hashes, onProgress?: ParseOptions["onProgress"]): Promise<void> {
    return this.#queue.add(async () => {
      const wanted = new Map(files);
      const entryOf = (path: string): string => this.#cache.entry("facts", path, files.get(path) ?? "");
      const refuse = (path: string, why: string): void => {
        this.#refused.set(entryOf(path), why);
        wanted.delete(path);
      };
      const pace = new Pace();
      for (const path of files.keys()) {
        if (pace.due()) await pace.rest();
        if ((statOf(join(this.#root, path))?.size ?? 0) > MAX_FILE_BYTES) refuse(path, "it is over the limit of 2 MiB");
      }
      const { broken, unloaded } = await this.#cache.ensure("facts", wanted, { ...this.#options, onProgress });
      for (const path of broken) refuse(path, "it crashes or hangs the parser");
      for (const { path, why } of unloaded) this.#unloaded.set(entryOf(path), why);
    });
  }

  /** The facts of contents that need not be on disk. One that cannot be parsed is left out. */
  async factsOf(texts: ReadonlyMap<string, Buffer>): Promise<Map<string, FileFacts>> {
    const fitting = [...texts].filter(([, text]) => text.length <= MAX_FILE_BYTES);
    const absent = new Map(fitting.filter(([path, text]) => !this.known(path, digest(text))));
    if (absent.size > 0) await this.#queue.add(() => this.#cache.parseTexts(absent, this.#options));
    const found = new Map<string, FileFacts>();
    for (const [path, text] of fitting) {
      const facts = this.known(path, digest(text));
      if (facts) found.set(path, facts);
    }
    return found;
  }

  /** False if no worker is ready or getting ready. Cheap enough to call for each token of a reply. */
  stayWarm(): boolean {
    return this.#cache.stayWarm() || this.#warming;
  }

  /** Starting Python and loading a grammar takes longer than an edit may be delayed, so it is done beforehand. */
  async warmUp(extensions: string[]): Promise<void> {
    if (extensions.length === 0 || this.stayWarm()) return;
    const empty = Buffer.alloc(0);
    const samples = new Map(extensions.map((extension) => [`warm-up${extension}`, empty]));
    this.#warming = true;
    try {
      await this.#queue.add(() => this.#cache.parseTexts(samples, this.#options));
    } finally {
      this.#warming = false;
      // With these in the cache, the next worker would have nothing to parse and would load no grammar.
      for (const path of samples.keys()) rmSync(this.#cache.entry("facts", path, digest(empty)), { force: true });
    }
  }

  /** Ends the warm worker once the work in hand is done. */
  coolDown(): Promise<void> {
    return this.#queue.add(() => this.#cache.coolDown());
  }

  prune(files: Hashes): Promise<void> {
    return this.#cache.prune(files);
  }
}
