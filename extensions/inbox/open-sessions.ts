/** Which sessions are open and waiting for an answer. Each keeps a `.session` file beside the items until it closes. */
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { identify, type ProcessIdentity, processStatusOf } from "../process/identity.ts";
import type { Runner } from "../process/runner.ts";
import type { Session } from "../session.ts";
import { createStored, readIfValid } from "./files.ts";
import { type OpenSession, openSessionSchema, WIRE_VERSION } from "./wire.ts";

const EXTENSION = ".session";

export class OpenSessions {
  readonly #session: Session;
  readonly #folder: string;
  #ownFile: string | undefined;

  constructor(session: Session, folder: string) {
    this.#session = session;
    this.#folder = folder;
    session.onClose(() => this.unregister());
  }

  /** Marks this session as open. `inherited` has the items that were posted before it was forked. */
  async register(inherited: string[]): Promise<void> {
    if (this.#ownFile) return;
    const { id, runner, signal } = this.#session;
    const file = join(this.#folder, `${randomUUID()}${EXTENSION}`);
    const pi = await identify(runner, process.pid);
    await createStored(file, { version: WIRE_VERSION, session: id, pi, inherited });
    // Another call may have registered while this one was writing.
    this.unregister();
    this.#ownFile = file;
    if (signal.aborted) this.unregister();
  }

  unregister(): void {
    if (this.#ownFile) rmSync(this.#ownFile, { force: true });
    this.#ownFile = undefined;
  }

  /** Also removes the files of any Pi that was killed. */
  async list(): Promise<OpenSession[]> {
    const names = (await readdir(this.#folder)).filter((name) => name.endsWith(EXTENSION));
    const sessions: OpenSession[] = [];
    for (const name of names) {
      const file = join(this.#folder, name);
      const session = readIfValid(file, openSessionSchema);
      if (!session) continue;
      if (await isStillRunning(this.#session.runner, session.pi)) sessions.push(session);
      else await rm(file, { force: true }).catch(() => {});
    }
    return sessions;
  }
}

export async function isStillRunning(runner: Runner, pi: ProcessIdentity): Promise<boolean> {
  const status = await processStatusOf(runner, pi);
  // Where the system gives no start time, the process id is all that there is to go by.
  const matchesByIdAlone = status === "unproven" && pi.birth === null;
  return status === "same" || matchesByIdAlone;
}
