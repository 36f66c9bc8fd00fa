/** Content hashes for the gate and the graph tools alike. A file is read only when its stamp cannot vouch for it. */
import { createHash } from "node:crypto";
import { createReadStream, existsSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { CONTENT_KINDS, type ContentKind, contentKindOf, shebangOf } from "./content.ts";
import { Pace } from "./pace.ts";
import { stampOf } from "./stamp.ts";
import { digest, readState, workspaceFolder, writeState } from "./state.ts";

/** Stands for the hash of a file that exists and cannot be read. */
export const UNREADABLE = "unreadable";
/** A larger file is hashed piece by piece, and counts as binary. */
const READ_WHOLE_BYTES = 2 * 1024 * 1024;

export interface HashedContent {
  hash: string;
  form: ContentKind;
  /** The first line if it starts with `#!`, and else "". */
  shebang: string;
}

interface HashEntry extends HashedContent {
  stamp: string | undefined;
  /** From an earlier session, and not asked for since. Its file may be gone. */
  isInherited: boolean;
}

const row = z.tuple([z.string(), z.string(), z.string(), z.enum(CONTENT_KINDS), z.string()]);
/** Rows are checked one by one, since all at once would stall Pi. */
const memoSchema = z.object({ version: z.literal(2), files: z.array(z.unknown()) });

const hashers = new WeakMap<object, Hasher>();

export class Hasher {
  readonly #stateDir: string;
  /** By absolute path, since the gate's root may lie inside the graph's. */
  readonly #entries = new Map<string, HashEntry>();
  readonly #loads = new Map<string, Promise<void>>();
  /** The roots whose memo is as good as what is in memory. */
  readonly #saved = new Set<string>();

  private constructor(stateDir: string) {
    this.#stateDir = stateDir;
  }

  /** One for each session. */
  static of(session: { stateDir: string }): Hasher {
    const hasher = hashers.get(session) ?? new Hasher(session.stateDir);
    hashers.set(session, hasher);
    return hasher;
  }

  /** Takes over what an earlier session saved for this root, once. */
  load(root: string): Promise<void> {
    const loading = this.#loads.get(root) ?? this.#load(root);
    this.#loads.set(root, loading);
    return loading;
  }

  /** Undefined if the file has to be `read`. Not asynchronous, since nearly every file of every scan ends here. */
  known(file: string, stats: Stats): HashedContent | undefined {
    const entry = this.#entries.get(file);
    if (!entry?.stamp || entry.stamp !== stampOf(stats)) return undefined;
    entry.isInherited = false;
    return entry;
  }

  async read(file: string, stats: Stats): Promise<HashedContent> {
    const stamp = stampOf(stats);
    const content = await contentOf(file, stats.size).catch(() => undefined);
    // It is not remembered, since the cause may pass with no change to the file.
    if (!content) return { hash: UNREADABLE, form: "binary", shebang: "" };
    this.#entries.set(file, { ...content, stamp, isInherited: false });
    if (stamp) this.#saved.clear();
    return content;
  }

  /** Keeps the stamps of the files below this root for the next session. */
  async save(root: string): Promise<void> {
    if (this.#saved.has(root)) return;
    this.#saved.add(root);
    const pace = new Pace();
    const files: z.infer<typeof row>[] = [];
    for (const [file, { stamp, hash, form, shebang, isInherited }] of this.#entries) {
      if (pace.due()) await pace.rest();
      if (!stamp || !file.startsWith(`${root}/`) || (isInherited && !existsSync(file))) continue;
      files.push([file.slice(root.length + 1), stamp, hash, form, shebang]);
    }
    await writeState(this.#memoFile(root), { version: 2, files });
  }

  async #load(root: string): Promise<void> {
    const memo = await readState(this.#memoFile(root), memoSchema);
    if (this.#entries.size === 0) this.#saved.add(root);
    const pace = new Pace();
    for (const saved of memo?.files ?? []) {
      if (pace.due()) await pace.rest();
      const { data } = row.safeParse(saved);
      if (!data) continue;
      const [path, stamp, hash, form, shebang] = data;
      const file = `${root}/${path}`;
      if (!this.#entries.has(file)) this.#entries.set(file, { stamp, hash, form, shebang, isInherited: true });
    }
  }

  #memoFile(root: string): string {
    return join(workspaceFolder(this.#stateDir, root), "files.json");
  }
}

async function contentOf(file: string, size: number): Promise<HashedContent> {
  if (size <= READ_WHOLE_BYTES) {
    const bytes = readFileSync(file);
    return { hash: digest(bytes), form: contentKindOf(bytes), shebang: shebangOf(bytes) };
  }
  const hash = createHash("sha1");
  await pipeline(createReadStream(file), hash);
  return { hash: hash.digest("hex"), form: "binary", shebang: "" };
}
