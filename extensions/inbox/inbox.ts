/** One session's hold on its repository's inbox. */

import { unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { lazy } from "../lazy.ts";
import type { Session } from "../session.ts";
import { folderNameFor } from "../workspace/state.ts";
import { standing } from "./labels.ts";
import { createOutbox, type Outbox } from "./outbox.ts";
import { placeOf } from "./place.ts";
import type { Repository } from "./repository.ts";
import { Store } from "./store.ts";
import type { Item } from "./wire.ts";

const POLL_MS = 1500;

const identities = () => lazy(() => import("../process/identity.ts"));

export interface Inbox {
  session: Session;
  store: Store;
  outbox: Outbox;
  /** Asks git again each time, since remotes come and go. */
  repository(): Promise<Repository>;
  /** Called when items may have been posted or answered, here or in another session. */
  listeners: Set<() => void>;
  /** Brings the status entry and the listeners up to date. */
  refresh(): void;
  /** Keeps the count true while other sessions post and answer, and takes over answers that never reached an agent. */
  watch(): Promise<void>;
  /** Records the one answer that an item can have, or with null dismisses it. Returns what to tell the user. */
  close(item: Item, text: string | null): Promise<string>;
}

export function openInbox(session: Session, pi: Pick<ExtensionAPI, "sendMessage">, isRunning: () => boolean): Inbox {
  const store = new Store(join(session.stateDir, "inbox", folderNameFor(placeOf(session.cwd).home)));
  const outbox = createOutbox(store, pi, session.signal);
  const listeners = new Set<() => void>();
  let shown: string | undefined;

  async function repository(): Promise<Repository> {
    return (await lazy(() => import("./repository.ts"))).openRepository(session.runner, placeOf(session.cwd));
  }

  function refresh(): void {
    const { items, problems } = store.list("open");
    const unreadable = problems.length > 0 ? `, ${problems.length} unreadable` : "";
    const text = items.length + problems.length > 0 ? `inbox: ${items.length} open${unreadable}` : undefined;
    if (text !== shown && session.config.inbox.enabled) session.ui.status("cgc-inbox", text);
    shown = text;
    for (const listener of listeners) listener();
  }

  async function watch(): Promise<void> {
    if (session.signal.aborted) return;
    const recount = (): void => session.background("counting the inbox", async () => refresh());
    // Polled, because the folder may not exist yet.
    watchFile(store.folder, { interval: POLL_MS, persistent: false }, recount);
    session.onClose(() => unwatchFile(store.folder, recount));
    refresh();
    for (const item of store.list("unsent").items) if (!(await waitsElsewhere(item))) outbox.add(item);
  }

  /** Whether another Pi is keeping this answer for the end of its run. */
  async function waitsElsewhere({ answer }: Item): Promise<boolean> {
    if (!answer?.givenIn || answer.givenIn.pid === process.pid) return false;
    return (await (await identities()).presenceOf(session.runner, answer.givenIn)) === "same";
  }

  async function close({ id }: Item, text: string | null): Promise<string> {
    const givenIn = text === null ? undefined : await (await identities()).identify(session.runner, process.pid);
    const isFirst = await store.answer(id, { text, givenIn });
    const item = store.get(id);
    refresh();
    if (!isFirst) throw new Error(`Item ${id} is already closed. ${standing(item)}`);
    if (text === null) return `Dismissed ${id}.`;
    outbox.add(item);
    if (isRunning()) return `Answered ${id}. The agent gets it when this run ends.`;
    outbox.send();
    return `Answered ${id}.`;
  }

  return { session, store, outbox, repository, listeners, refresh, watch, close };
}
