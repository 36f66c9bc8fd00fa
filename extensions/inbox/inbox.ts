/** A repository's inbox as one session uses it: posting, closing items, and the count in the status line. */
import { unwatchFile, watchFile } from "node:fs";
import { lazy } from "../lazy.ts";
import { identify } from "../process/identity.ts";
import type { Session } from "../session.ts";
import { Drafts } from "./drafts.ts";
import { findFolder } from "./folder.ts";
import { oneLine, originLabel, statusText } from "./labels.ts";
import type { Agent } from "./outbox.ts";
import { recordOwner } from "./owner.ts";
import type { GitRepository } from "./repository.ts";
import { AnswerRouter, type Recipient } from "./router.ts";
import { awaitsDelivery, ItemStore } from "./store.ts";
import type { Item, NewAnswer, NewItem } from "./wire.ts";
import { findOriginWorktree, worktreeOf } from "./worktree.ts";

const POLL_MS = 1500;

export async function openInbox(session: Session, agent: Agent): Promise<Inbox> {
  const worktree = worktreeOf(session.cwd);
  const folder = await findFolder(session, worktree);
  await recordOwner(folder, worktree.repositoryPath);
  return new Inbox(session, agent, new ItemStore(folder));
}

export class Inbox {
  readonly session: Session;
  readonly store: ItemStore;
  readonly router: AnswerRouter;
  readonly drafts: Drafts;
  /** Called when items may have been posted or answered, here or in another session. */
  readonly listeners = new Set<() => void>();
  #shownStatus: string | undefined;

  constructor(session: Session, agent: Agent, store: ItemStore) {
    this.session = session;
    this.store = store;
    this.router = new AnswerRouter(session, store, agent);
    this.drafts = new Drafts(store.folder);
  }

  /**
   * The repository as seen from the item's worktree, or from this session's if that one is gone. Git is asked again
   * each time, since remotes come and go.
   */
  async repository(item?: Item): Promise<GitRepository> {
    const { openRepository } = await lazy(() => import("./repository.ts"));
    const current = worktreeOf(this.session.cwd);
    const postedIn = item && findOriginWorktree(current, item);
    return openRepository(this.session.runner, postedIn ?? current, this.store.folder);
  }

  /** Brings the status line and the listeners up to date. */
  refresh(): void {
    const { config, ui } = this.session;
    const status = this.#status();
    if (status !== this.#shownStatus && config.inbox.enabled) ui.status("cgc-inbox", status);
    this.#shownStatus = status;
    for (const listener of this.listeners) listener();
  }

  #status(): string | undefined {
    const { open, problems } = this.store.pending();
    if (problems.length > 0) return `inbox: ${open.length} open, ${problems.length} unreadable`;
    return open.length > 0 ? `inbox: ${open.length} open` : undefined;
  }

  /** Keeps the count true while other sessions post and answer, and starts a turn when one answers our question. */
  async watch(): Promise<void> {
    const { session, store, router } = this;
    if (session.signal.aborted) return;
    const onChange = (): void =>
      session.background("reading the inbox", async () => {
        this.refresh();
        if (await router.collectOwnAnswers()) router.outbox.sendIfIdle();
      });
    // The folder is polled because it may not exist yet.
    watchFile(store.folder, { interval: POLL_MS, persistent: false }, onChange);
    session.onClose(() => unwatchFile(store.folder, onChange));
    this.refresh();
    // Answers that were given while the session was closed start no turn. They go with its first prompt.
    await router.collectOwnAnswers();
    await router.resumeListening();
  }

  /** Stores a new item and returns its id. */
  async add(item: NewItem): Promise<string> {
    await this.router.startListening();
    const id = await this.store.add(item);
    await recordOwner(this.store.folder, worktreeOf(this.session.cwd).repositoryPath);
    this.refresh();
    return id;
  }

  /** Records the one answer that an item can have. Returns what to tell the user. */
  async answer(item: Item, text: string): Promise<string> {
    const recipient = await this.router.recipientOf(item);
    if (recipient.kind !== "this-session") {
      await this.#close(item, { text });
      return answeredElsewhereNotice(item, recipient);
    }
    const givenIn = await identify(this.session.runner, process.pid);
    const answered = await this.#close(item, { text, givenIn });
    return this.#deliverHere(answered, `Answered ${item.id}.`);
  }

  /** Closes an item and tells the agent nothing. */
  async dismiss(item: Item): Promise<string> {
    await this.#close(item, { text: null });
    return `Dismissed ${item.id}.`;
  }

  /** Gives this session an answer that is waiting for another. */
  sendHere(id: string): string {
    const item = this.store.get(id);
    if (item.sent) throw new Error(`An agent already has the answer to ${id}.`);
    if (!item.answer) throw new Error(`Run /inbox answer ${id} <text> first. The item has no answer to send.`);
    if (!awaitsDelivery(item)) throw new Error(`Item ${id} has no answer to send. ${statusText(item)}.`);
    return this.#deliverHere(item, `Sent the answer to ${id} to this session.`);
  }

  /** The agent takes back a question whose answer would have come to it. */
  async withdraw(id: string): Promise<string> {
    if (!this.store.ids("all").includes(id)) throw new Error(`There is no inbox item ${oneLine(id)}.`);
    const item = this.store.get(id);
    const recipient = await this.router.recipientOf(item);
    const isOurs = item.origin !== undefined && recipient.kind === "this-session";
    if (!isOurs) throw new Error(`Item ${id} was posted by another session, so it stays.`);
    await this.#close(item, { text: null, withdrawn: true });
    return `Withdrew inbox item ${id}.`;
  }

  async #close(item: Item, answer: NewAnswer): Promise<Item> {
    const isFirst = await this.store.answer(item, answer);
    const closed = this.store.get(item.id);
    this.refresh();
    if (!isFirst) throw new Error(`Item ${item.id} is already closed. ${statusText(closed)}`);
    // The item is closed either way, and a draft that cannot be removed does no harm.
    await this.drafts.save(item.id, "").catch(() => {});
    return closed;
  }

  #deliverHere(item: Item, notice: string): string {
    const { outbox } = this.router;
    outbox.add(item);
    return outbox.sendIfIdle() ? notice : `${notice} The agent gets it when this run ends.`;
  }
}

function answeredElsewhereNotice(item: Item, recipient: Exclude<Recipient, { kind: "this-session" }>): string {
  const { id } = item;
  switch (recipient.kind) {
    case "other-session":
      return `Answered ${id}. It goes to the agent that asked, in ${originLabel(item)}.`;
    case "next-session":
      return (
        `Continue in Pi in ${oneLine(recipient.worktree)} to deliver your answer. The session that asked has closed, ` +
        `so the answer is saved for it or for the next one there. To give it to this session instead: /inbox send ${id}`
      );
    case "nobody":
      return (
        `Run /inbox send ${id} to give your answer to this session. It is saved, but the session that asked has ` +
        `closed and its worktree, ${originLabel(item)}, is gone.`
      );
  }
}
