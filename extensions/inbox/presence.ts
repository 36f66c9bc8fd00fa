/** Which of the sessions that have posted are still open. Each keeps a file beside the items until it closes. */
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { identify, type ProcessIdentity, processStatusOf } from "../process/identity.ts";
import type { Runner } from "../process/runner.ts";
import type { Session } from "../session.ts";
import { readState } from "../workspace/state.ts";
import type { Store } from "./store.ts";
import { presenceSchema, WIRE_VERSION } from "./wire.ts";

const SUFFIX = ".session";

export class Presence {
  readonly #session: Session;
  readonly #store: Store;
  #file: string | undefined;

  constructor(session: Session, store: Store) {
    this.#session = session;
    this.#store = store;
    session.onClose(() => this.leave());
  }

  async announce(): Promise<void> {
    if (this.#file) return;
    const { id, runner, signal } = this.#session;
    const name = `${randomUUID()}${SUFFIX}`;
    await this.#store.create(name, { version: WIRE_VERSION, session: id, pi: await identify(runner, process.pid) });
    this.leave(); // Two calls at once leave one file.
    this.#file = join(this.#store.folder, name);
    if (signal.aborted) this.leave();
  }

  leave(): void {
    if (this.#file) rmSync(this.#file, { force: true });
    this.#file = undefined;
  }

  /** Also removes the files of any Pi that was killed. */
  async isOpen(session: string): Promise<boolean> {
    const { folder } = this.#store;
    for (const name of (await readdir(folder)).filter((each) => each.endsWith(SUFFIX))) {
      const found = await readState(join(folder, name), presenceSchema);
      if (!found) continue;
      if (!(await isAlive(this.#session.runner, found.pi)))
        await rm(join(folder, name), { force: true }).catch(() => {});
      else if (found.session === session) return true;
    }
    return false;
  }
}

/** Where the system gives no start time, the process id alone has to do. */
export async function isAlive(runner: Runner, pi: ProcessIdentity): Promise<boolean> {
  const presence = await processStatusOf(runner, pi);
  return presence === "same" || (presence === "unproven" && pi.birth === null);
}
