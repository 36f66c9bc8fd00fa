/** Parse results on disk, by path, content hash and the cgc that made them. A branch seen before needs no parsing. */
import { existsSync } from "node:fs";
import { mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { z } from "zod";
import { bridgeVersion, type Description } from "../cgc/description.ts";
import { Pace } from "../workspace/pace.ts";
import { isSource } from "../workspace/rules.ts";
import { type Hashes, whyUnparsed } from "../workspace/scanner.ts";
import { digest, makeFolder, readState, writeState } from "../workspace/state.ts";
import type { Job, ParseOptions, Reason, Unparsed, Workers } from "./workers.ts";

/** Entries for other contents than today's are kept for other branches: this many, or as many as there are files. */
const MIN_SPARE = 2000;
const DAY_MS = 24 * 60 * 60 * 1000;
const SPARE_DAYS = 30;

/** `result` is cgc's own, for the writer. `facts` is for the linker, and is made only when the graph tools ask. */
export type EntryKind = "result" | "facts";

const refusalSchema = z.object({ version: z.literal(1), why: z.string() });

export class ParseCache {
  readonly #folder: string;
  readonly #languages: Description["languages"];
  readonly #workers: Workers;

  constructor(parent: string, description: Description, workers: Workers) {
    const { version, sourceStamp, python, grammarVersion, parseSettings, languages } = description;
    const edition = [version, sourceStamp, python, grammarVersion, parseSettings, bridgeVersion()];
    this.#folder = join(parent, digest(edition.join()).slice(0, 12));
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
    const passedOverBefore: Reason[] = [];
    for (const [path, hash] of files) {
      if (pace.due()) await pace.rest();
      if (!this.parses(path, hash) || existsSync(this.entry(kind, path, hash))) continue;
      const refusal = kind === "result" ? await readRefusal(this.#refusal(path, hash)) : undefined;
      if (refusal) {
        passedOverBefore.push({ path, why: refusal.why });
        continue;
      }
      const result = this.entry("result", path, hash);
      const facts = kind === "facts" ? this.entry(kind, path, hash) : undefined;
      jobs.push({ path, hash, language: this.#languages[extname(path)], result, facts });
    }
    const unparsed = await this.#workers.parse(jobs, this.#folder, options);
    for (const { path, why } of unparsed.passedOver) {
      await writeState(this.#refusal(path, files.get(path) ?? ""), { version: 1, why });
    }
    return { ...unparsed, passedOver: [...passedOverBefore, ...unparsed.passedOver] };
  }

  /** Stands in place of the result of a file that is past a limit, so that it is looked at only once. */
  #refusal(path: string, hash: string): string {
    return `${this.#folder}/${nameOf(path, hash)}.refusal`;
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
      await this.#workers.parse(jobs, this.#folder, { ...options, root });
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

async function readRefusal(file: string): Promise<{ why: string } | undefined> {
  // Nearly every new file has none, and a read that fails costs far more than this look.
  return existsSync(file) ? readState(file, refusalSchema) : undefined;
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
