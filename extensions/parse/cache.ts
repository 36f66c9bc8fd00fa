/** Parse results on disk, by path, content hash and the cgc that made them. A branch seen before needs no parsing. */
import { existsSync } from "node:fs";
import { mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { bridgeVersion, type Description } from "../cgc/description.ts";
import { Pace } from "../workspace/pace.ts";
import { isSource } from "../workspace/rules.ts";
import { type Hashes, whyUnparsed } from "../workspace/scanner.ts";
import { digest, makeFolder } from "../workspace/state.ts";
import type { Job, ParseOptions, Unparsed, Workers } from "./workers.ts";

/** Entries for other contents than today's are kept for other branches: this many, or as many as there are files. */
const MIN_SPARE = 2000;
const DAY_MS = 24 * 60 * 60 * 1000;
const SPARE_DAYS = 30;

/** `result` is cgc's own, for the writer. `facts` is for the linker, and is made only when the graph tools ask. */
export type EntryKind = "result" | "facts";

export class ParseCache {
  readonly #folder: string;
  readonly #languages: Description["languages"];
  readonly #workers: Workers;

  constructor(parent: string, description: Description, workers: Workers) {
    const { version, python, grammarVersion, parseSettings, languages } = description;
    this.#folder = join(
      parent,
      digest([version, python, grammarVersion, parseSettings, bridgeVersion()].join()).slice(0, 12),
    );
    this.#languages = languages;
    this.#workers = workers;
  }

  /** Whether such a file gets an entry. */
  parses(path: string, hash: string): boolean {
    return !whyUnparsed(hash) && isSource({ languages: this.#languages }, path);
  }

  entry(kind: EntryKind, path: string, hash: string): string {
    return `${this.#folder}/${nameOf(path, hash)}.${kind}`;
  }

  /** Parses those of `files` that have no entry of this kind yet. */
  async ensure(kind: EntryKind, files: Hashes, options: ParseOptions = {}): Promise<Unparsed> {
    makeFolder(this.#folder);
    const pace = new Pace(options.signal);
    const jobs: Job[] = [];
    for (const [path, hash] of files) {
      if (pace.due()) await pace.rest();
      if (!this.parses(path, hash) || existsSync(this.entry(kind, path, hash))) continue;
      const [result, facts] = [
        this.entry("result", path, hash),
        kind === "facts" ? this.entry(kind, path, hash) : undefined,
      ];
      jobs.push({ path, hash, language: this.#languages[extname(path)], result, facts });
    }
    return jobs.length > 0 ? this.#workers.parse(jobs, options) : { stale: [], broken: [] };
  }

  /** Makes the facts of contents that are not in the workspace, such as a file's last commit. Hashes are `digest`s. */
  async parseTexts(texts: ReadonlyMap<string, Uint8Array>, options: ParseOptions): Promise<void> {
    makeFolder(this.#folder);
    const scratch = await mkdtemp(join(this.#folder, "texts-"));
    try {
      const root = join(scratch, "root");
      const jobs: Job[] = [];
      for (const [path, text] of texts) {
        const hash = digest(text);
        makeFolder(dirname(join(root, path)));
        await writeFile(join(root, path), text);
        // cgc's own result names the folder that it was made in, so the writer must never find this one.
        const [result, facts] = [join(scratch, nameOf(path, hash)), this.entry("facts", path, hash)];
        jobs.push({ path, hash, language: this.#languages[extname(path)], result, facts });
      }
      await this.#workers.parse(jobs, { ...options, root });
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  /** Keeps the warm worker waiting. False if there is none. */
  stayWarm(): boolean {
    return this.#workers.prolong();
  }

  /** Ends the warm worker now. */
  coolDown(): Promise<void> {
    return this.#workers.retire();
  }

  /** Drops old entries that `files` does not use, and the caches of other cgc versions that have lain idle for a day. */
  async prune(files: Hashes): Promise<void> {
    const used = new Set([...files].map(([path, hash]) => nameOf(path, hash)));
    const spare = await newestFirst(this.#folder, (name) => !used.has(name.split(".")[0] ?? ""));
    const keep = Math.max(MIN_SPARE, 2 * files.size);
    const others = await newestFirst(dirname(this.#folder), (name) => !this.#folder.endsWith(name));
    const doomed = [
      ...spare.filter(({ ageMs }, rank) => rank >= keep || ageMs > SPARE_DAYS * DAY_MS),
      ...others.filter(({ ageMs }) => ageMs > DAY_MS),
    ];
    for (const { path } of doomed) await rm(path, { recursive: true, force: true });
  }
}

function nameOf(path: string, hash: string): string {
  return digest(`${hash} ${path}`);
}

/** Another session may be pruning too, so what has vanished is passed over. */
async function newestFirst(
  folder: string,
  wanted: (name: string) => boolean,
): Promise<{ path: string; ageMs: number }[]> {
  const found = [];
  for (const name of (await readdir(folder).catch(() => [])).filter(wanted)) {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats) found.push({ path, ageMs: Date.now() - stats.mtimeMs });
  }
  return found.sort((a, b) => a.ageMs - b.ageMs);
}
