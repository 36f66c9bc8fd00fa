/** One session's hold on its repository's inbox, and the rule for which session gets an answer. */

import { existsSync, unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { lazy } from "../lazy.ts";
import { identify } from "../process/identity.ts";
import type { Session } from "../session.ts";
import { findFolder, recordOwner } from "./folder.ts";
import { awaitsDelivery, oneLine, standing, whereAsked } from "./labels.ts";
import { createOutbox, type Outbox } from "./outbox.ts";
import { type Place, placeOf } from "./place.ts";
import { isAlive, Presence } from "./presence.ts";
import type { Repository } from "./repository.ts";
import { Store } from "./store.ts";
import type { Item, NewItem } from "./wire.ts";

const POLL_MS = 1500;

/** The agent of this session. */
export interface Agent extends Pick<ExtensionAPI, "sendMessage"> {
  isRunning(): boolean;
}

/** Who gets an item's answer: this session, the asker in another Pi, or a session that has yet to come. */
type Recipient = "this" | "asker" | "later";

export async function openInbox(session: Session, agent: Agent): Promise<Inbox> {
  const place = placeOf(session.cwd);
  const folder = await findFolder(join(session.stateDir, "inbox"), place.home);
  await recordOwner(folder, place.home);
  return new Inbox(session, agent, new Store(folder));
}

export class Inbox {
  readonly session: Session;
  readonly store: Store;
  readonly outbox: Outbox;
  readonly presence: Presence;
  /** Called when items may have been posted or answered, here or in another session. */
  readonly listeners = new Set<() => void>();
  /** Replies that were begun on the board and not sent, by item. */
  readonly drafts = new Map<string, string>();
  readonly #agent: Agent;
  #status: string | undefined;

  constructor(session: Session, agent: Agent, store: Store) {
    this.session = session;
    this.store = store;
    this.outbox = createOutbox(store, agent, session.signal);
    this.presence = new Presence(session, store);
    this.#agent = agent;
  }

  /** Asks git again each time, since remotes come and go. An item's is the worktree that it was posted in. */
  async repository(item?: Item): Promise<Repository> {
    const { openRepository } = await lazy(() => import("./repository.ts"));
    return openRepository(this.session.runner, this.#placeOf(item), join(this.store.folder, "snapshots.git"));
  }

  #placeOf(item: Item | undefined): Place {
    const here = placeOf(this.session.cwd);
    const origin = item?.origin;
    if (!origin || origin.worktreeId === here.worktreeId || !existsSync(origin.worktree)) return here;
    const there = placeOf(origin.worktree);
    return there.home === here.home ? there : here;
  }

  /** Brings the status entry and the listeners up to date. */
  refresh(): void {
    const { items, problems } = this.store.list("open");
    const unreadable = problems.length > 0 ? `, ${problems.length} unreadable` : "";
    const text = items.length + problems.length > 0 ? `inbox: ${items.length} open${unreadable}` : undefined;
    if (text !== this.#status && this.session.config.inbox.enabled) this.session.ui.status("cgc-inbox", text);
    this.#status = text;
    for (const listener of this.listeners) listener();
  }

  /** Keeps the count true while other sessions post and answer, and starts a turn when one answers our question. */
  async watch(): Promise<void> {
    const { session, store } = this;
    if (session.signal.aborted) return;
    const onChange = (): void =>
      session.background("reading the inbox", async () => {
        this.refresh();
        if (this.collectOwn() && !this.#agent.isRunning()) this.outbox.send();
      });
    // Polled, because the folder may not exist yet.
    watchFile(store.folder, { interval: POLL_MS, persistent: false }, onChange);
    session.onClose(() => unwatchFile(store.folder, onChange));
    this.refresh();
    // A resumed session is the asker again. What was answered meanwhile goes with its first prompt.
    const hasAnswers = this.collectOwn();
    const hasQuestions = store.list("open").items.some((item) => this.#askedHere(item));
    if (hasAnswers || hasQuestions) await this.presence.announce();
  }

  #askedHere({ origin }: Item): boolean {
    return origin?.session === this.session.id;
  }

  /** Puts the answers to this session's questions into the outbox. True if any is new there. */
  collectOwn(): boolean {
    const own = this.store.list("unsent").items.filter((item) => this.#askedHere(item));
    return own.filter((item) => this.outbox.add(item)).length > 0;
  }

  /** Takes over the answers that no other open session is waiting for. */
  async collectAbandoned(): Promise<void> {
    for (const item of this.store.list("unsent").items.filter(awaitsDelivery)) {
      const holder = item.answer?.givenIn;
      const isHeld = holder && holder.pid !== process.pid && (await isAlive(this.session.runner, holder));
      if (!isHeld && (await this.#recipientOf(item)) === "this") this.outbox.add(item);
    }
  }

  async #recipientOf(item: Item): Promise<Recipient> {
    const { origin } = item;
    // An item of wire version 1 does not say who asked.
    if (!origin || this.#askedHere(item)) return "this";
    if (await this.presence.isOpen(origin.session)) return "asker";
    return origin.worktreeId === placeOf(this.session.cwd).worktreeId ? "this" : "later";
  }

  async add(item: NewItem): Promise<string> {
    await this.presence.announce();
    const id = await this.store.add(item);
    await recordOwner(this.store.folder, placeOf(this.session.cwd).home);
    this.refresh();
    return id;
  }

  /** Records the one answer that an item can have, or with null dismisses it. Returns what to tell the user. */
  async close(item: Item, text: string | null): Promise<string> {
    const { id } = item;
    const recipient = text === null ? undefined : await this.#recipientOf(item);
    const givenIn = recipient === "this" ? await identify(this.session.runner, process.pid) : undefined;
    const closed = await this.#record(item, { text, givenIn });
    switch (recipient) {
      case undefined:
        return `Dismissed ${id}.`;
      case "this":
        return `Answered ${id}.${this.#deliver(closed)}`;
      case "asker":
        return `Answered ${id}. It goes to the agent that asked, in ${whereAsked(item)}.`;
      case "later":
        return (
          `Answered ${id}. The session that asked has closed, so the answer waits for it or for the next one in ` +
          `${whereAsked(item)}. To send it to this session instead: /inbox send ${id}`
        );
    }
  }

  /** Gives this session an answer that is waiting for another. */
  sendHere(id: string): string {
    const item = this.store.get(id);
    if (item.sent) throw new Error(`An agent already has the answer to ${id}.`);
    if (!awaitsDelivery(item)) throw new Error(`Item ${id} has no answer to send.`);
    return `Sent the answer to ${id} to this session.${this.#deliver(item)}`;
  }

  /** The agent takes back a question whose answer would have come to it. */
  async withdraw(id: string): Promise<string> {
    if (!this.store.ids("all").includes(id)) throw new Error(`There is no inbox item ${oneLine(id)}.`);
    const item = this.store.get(id);
    const isOurs = item.origin && (await this.#recipientOf(item)) === "this";
    if (!isOurs) throw new Error(`Item ${id} was posted by another session, so it stays.`);
    await this.#record(item, { text: null, withdrawn: true });
    return `Withdrew inbox item ${id}.`;
  }

  async #record(item: Item, answer: Parameters<Store["answer"]>[1]): Promise<Item> {
    const isFirst = await this.store.answer(item, answer);
    const closed = this.store.get(item.id);
    this.refresh();
    if (!isFirst) throw new Error(`Item ${item.id} is already closed. ${standing(closed)}`);
    this.drafts.delete(item.id);
    return closed;
  }

  /** Returns a sentence to add if the agent does not get it at once. */
  #deliver(item: Item): string {
    this.outbox.add(item);
    if (this.#agent.isRunning()) return " The agent gets it when this run ends.";
    this.outbox.send();
    return "";
  }
}
