/** Replies that the user has begun and not sent. Each is saved as it is typed, so it outlives the session. */
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { SerialQueue } from "../waiting.ts";
import { writeState } from "../workspace/state.ts";
import { readStored } from "./files.ts";
import { draftSchema, WIRE_VERSION } from "./wire.ts";

export class Drafts {
  readonly #folder: string;
  /** The latest text of each draft that is not on disk yet. */
  readonly #unsaved = new Map<string, string>();
  readonly #writes = new SerialQueue();

  /** Drafts have a folder of their own, because every session watches the inbox's folder for changes. */
  constructor(inboxFolder: string) {
    this.#folder = join(inboxFolder, "drafts");
  }

  /** Empty if the item has no draft. Throws if its file is damaged or was written by a newer pi-cgc. */
  read(id: string): string {
    const unsaved = this.#unsaved.get(id);
    if (unsaved !== undefined) return unsaved;
    return existsSync(this.#file(id)) ? readStored(this.#file(id), draftSchema).text : "";
  }

  /** Empty text removes the draft. Keys that are typed during one write are saved together by the next. */
  save(id: string, text: string): Promise<void> {
    this.#unsaved.set(id, text);
    return this.#writes.add(() => this.#writeLatest(id));
  }

  async #writeLatest(id: string): Promise<void> {
    const text = this.#unsaved.get(id);
    if (text === undefined) return;
    if (text === "") await rm(this.#file(id), { force: true });
    else await writeState(this.#file(id), { version: WIRE_VERSION, text });
    if (this.#unsaved.get(id) === text) this.#unsaved.delete(id);
  }

  #file(id: string): string {
    return join(this.#folder, `${id}.draft`);
  }
}
