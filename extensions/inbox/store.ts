/**
 * One repository's items, as files that are created once and never changed: `<id>.json`, then `<id>.answer`, then the
 * empty `<id>.sent`. Creating a name succeeds for one process only, so there is no lock and no update to lose.
 */
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, messageOf } from "../text.ts";
import { createStored, readStored } from "./files.ts";
import { answerSchema, type Item, itemSchema, type NewAnswer, type NewItem, WIRE_VERSION } from "./wire.ts";

/** An item is `open` until it is closed, and then `unsent` unless its answer has been handed to an agent. */
type ItemFilter = "open" | "unsent" | "all";

interface ItemList {
  /** Oldest first. */
  items: Item[];
  /** One message for each item that cannot be read. Its files are left as they are. */
  problems: string[];
}

export class ItemStore {
  readonly folder: string;
  #lastPostMs = 0;

  constructor(folder: string) {
    this.folder = folder;
  }

  async add(item: NewItem): Promise<string> {
    const id = randomBytes(4).toString("hex");
    // Items are listed by their time, so two posts in one millisecond must not share it.
    this.#lastPostMs = Math.max(Date.now(), this.#lastPostMs + 1);
    const stored = { version: WIRE_VERSION, postedAt: new Date(this.#lastPostMs).toISOString(), ...item };
    const wasCreated = await createStored(this.#file(id, "json"), stored);
    return wasCreated ? id : this.add(item);
  }

  /** False if the item already has an answer. The answer gets the item's version, so an older pi-cgc can read both. */
  answer({ id, version }: Item, answer: NewAnswer): Promise<boolean> {
    return createStored(this.#file(id, "answer"), { version, answeredAt: new Date().toISOString(), ...answer });
  }

  /** True for the one caller that may hand this answer to an agent. */
  claim(id: string): boolean {
    try {
      writeFileSync(this.#file(id, "sent"), "", { flag: "wx" });
      return true;
    } catch (error) {
      if (codeOf(error) === "EEXIST") return false;
      throw error;
    }
  }

  ids(filter: ItemFilter): string[] {
    const names = new Set(existsSync(this.folder) ? readdirSync(this.folder) : []);
    const ids = [...names].flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
    switch (filter) {
      case "all":
        return ids;
      case "open":
        return ids.filter((id) => !names.has(`${id}.answer`));
      case "unsent":
        return ids.filter((id) => names.has(`${id}.answer`) && !names.has(`${id}.sent`));
    }
  }

  list(filter: ItemFilter): ItemList {
    const items: Item[] = [];
    const problems: string[] = [];
    for (const id of this.ids(filter)) {
      try {
        items.push(this.get(id));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    items.sort((a, b) => Date.parse(a.postedAt) - Date.parse(b.postedAt));
    return { items, problems };
  }

  /** What still needs the user or an agent. An answer that cannot be read is a problem too, since no agent gets it. */
  pending(): { open: Item[]; undelivered: Item[]; problems: string[] } {
    const open = this.list("open");
    const unsent = this.list("unsent");
    return {
      open: open.items,
      undelivered: unsent.items.filter(awaitsDelivery),
      problems: [...open.problems, ...unsent.problems],
    };
  }

  get(id: string): Item {
    const item = readStored(this.#file(id, "json"), itemSchema);
    if (!existsSync(this.#file(id, "answer"))) return { ...item, id, sent: false };
    const answer = readStored(this.#file(id, "answer"), answerSchema);
    return { ...item, id, answer, sent: existsSync(this.#file(id, "sent")) };
  }

  #file(id: string, extension: "json" | "answer" | "sent"): string {
    return join(this.folder, `${id}.${extension}`);
  }
}

/** A dismissed or withdrawn item has nothing to deliver. */
export function awaitsDelivery({ answer, sent }: Item): boolean {
  return typeof answer?.text === "string" && !sent;
}
