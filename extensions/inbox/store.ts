/**
 * One repository's items, as files that are created once and never changed: `<id>.json`, then `<id>.answer`, then the
 * empty `<id>.sent`. Creating a name succeeds for one process only, so there is no lock and no update to lose.
 */
import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { link, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { codeOf, messageOf } from "../text.ts";
import { makeFolder } from "../workspace/state.ts";
import { type Answer, answerSchema, type Item, itemSchema, type NewItem, parseStored, WIRE_VERSION } from "./wire.ts";

export interface Listing {
  /** Oldest first. */
  items: Item[];
  /** One sentence for each item that cannot be read. Its files are left as they are. */
  problems: string[];
}

export class Store {
  readonly folder: string;
  #lastPostMs = 0;

  constructor(folder: string) {
    this.folder = folder;
  }

  async add(post: NewItem): Promise<string> {
    const id = randomBytes(4).toString("hex");
    // Items are listed by their time, so two posts in one millisecond must not share it.
    this.#lastPostMs = Math.max(Date.now(), this.#lastPostMs + 1);
    const stored = { version: WIRE_VERSION, postedAt: new Date(this.#lastPostMs).toISOString(), ...post };
    return (await this.create(`${id}.json`, stored)) ? id : this.add(post);
  }

  /** False if the item already has an answer. It gets the item's version, so that whoever can read one can read both. */
  answer({ id, version }: Item, answer: Omit<Answer, "version" | "answeredAt">): Promise<boolean> {
    return this.create(`${id}.answer`, { version, answeredAt: new Date().toISOString(), ...answer });
  }

  /** True for the one caller that may hand this answer to an agent. */
  claim(id: string): boolean {
    try {
      writeFileSync(join(this.folder, `${id}.sent`), "", { flag: "wx" });
      return true;
    } catch (error) {
      if (codeOf(error) === "EEXIST") return false;
      throw error;
    }
  }

  ids(which: "open" | "unsent" | "all"): string[] {
    const names = new Set(existsSync(this.folder) ? readdirSync(this.folder) : []);
    const wanted = {
      all: () => true,
      open: (id: string) => !names.has(`${id}.answer`),
      unsent: (id: string) => names.has(`${id}.answer`) && !names.has(`${id}.sent`),
    };
    return [...names].flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []).filter(wanted[which]);
  }

  list(which: Parameters<Store["ids"]>[0]): Listing {
    const { items, problems }: Listing = { items: [], problems: [] };
    for (const id of this.ids(which)) {
      try {
        items.push(this.get(id));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    return { items: items.sort((a, b) => Date.parse(a.postedAt) - Date.parse(b.postedAt)), problems };
  }

  get(id: string): Item {
    const answered = existsSync(join(this.folder, `${id}.answer`));
    const item = this.#read(`${id}.json`, itemSchema);
    const sent = answered && existsSync(join(this.folder, `${id}.sent`));
    return { ...item, id, sent, answer: answered ? this.#read(`${id}.answer`, answerSchema) : undefined };
  }

  #read<T>(name: string, schema: z.ZodType<T>): T {
    const file = join(this.folder, name);
    const parsed = parseStored(schema, readFileSync(file));
    if ("problem" in parsed) throw new Error(`${file} ${parsed.problem}.`);
    return parsed.value;
  }

  /** A link, unlike a rename, refuses a name that is taken, and still shows a reader all of the file or nothing. */
  async create(name: string, value: object): Promise<boolean> {
    const draft = join(this.folder, `${randomUUID()}.tmp`);
    try {
      makeFolder(this.folder, 0o700);
      try {
        await writeFile(draft, `${JSON.stringify(value, null, 2)}\n`, { flush: true });
        await link(draft, join(this.folder, name));
        return true;
      } finally {
        await rm(draft, { force: true });
      }
    } catch (error) {
      if (codeOf(error) === "EEXIST" && existsSync(join(this.folder, name))) return false;
      throw new Error(`Nothing was saved, because ${this.folder} cannot be written (${messageOf(error)}).`);
    }
  }
}
