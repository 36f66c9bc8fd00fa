/** Decides which session gets an item's answer, and collects the answers that are for this one. */
import type { Session } from "../session.ts";
import { isStillRunning, OpenSessions } from "./open-sessions.ts";
import { type Agent, Outbox } from "./outbox.ts";
import type { ItemStore } from "./store.ts";
import type { Item } from "./wire.ts";
import { findOriginWorktree, worktreeOf } from "./worktree.ts";

export type Recipient =
  | { kind: "this-session" }
  /** The session that asked, or a fork of it, is open in another Pi. */
  | { kind: "other-session" }
  /** The session that asked has closed, and its worktree is not this one. */
  | { kind: "next-session"; worktree: string }
  /** The session that asked has closed, and its worktree has been removed. */
  | { kind: "nobody" };

export class AnswerRouter {
  readonly outbox: Outbox;
  readonly #session: Session;
  readonly #store: ItemStore;
  readonly #agent: Agent;
  readonly #openSessions: OpenSessions;

  constructor(session: Session, store: ItemStore, agent: Agent) {
    this.outbox = new Outbox(store, agent, session.signal);
    this.#session = session;
    this.#store = store;
    this.#agent = agent;
    this.#openSessions = new OpenSessions(session, store.folder);
  }

  async recipientOf(item: Item): Promise<Recipient> {
    const { origin } = item;
    // An item of wire version 1 does not say who asked.
    if (!origin || origin.session === this.#session.id) return { kind: "this-session" };

    const open = await this.#openSessions.list();
    if (open.some(({ session }) => session === origin.session)) return { kind: "other-session" };
    if (this.#agent.earlierPosts().includes(item.id)) return { kind: "this-session" };
    if (open.some(({ inherited }) => inherited?.includes(item.id))) return { kind: "other-session" };

    const current = worktreeOf(this.#session.cwd);
    const postedIn = findOriginWorktree(current, item);
    if (!postedIn) return { kind: "nobody" };
    return postedIn.top === current.top ? { kind: "this-session" } : { kind: "next-session", worktree: postedIn.top };
  }

  /** Tells other sessions to leave this one's answers for it. */
  startListening(): Promise<void> {
    return this.#openSessions.register(this.#agent.earlierPosts());
  }

  stopListening(): void {
    this.#openSessions.unregister();
  }

  /** A session that was resumed, reloaded or forked listens again if any of its questions is still pending. */
  async resumeListening(): Promise<void> {
    const { open, undelivered } = this.#store.pending();
    const hasPendingQuestion = [...open, ...undelivered].some((item) => this.#wasAskedHere(item));
    if (hasPendingQuestion) await this.startListening();
  }

  /** Puts the answers to this conversation's questions into the outbox. True if any is new there. */
  async collectOwnAnswers(): Promise<boolean> {
    const answered = this.#store.pending().undelivered.filter((item) => this.#wasAskedHere(item));
    return this.#collect(answered);
  }

  /** Puts the answers that no other open session is waiting for into the outbox. */
  async collectUnclaimedAnswers(): Promise<void> {
    const unclaimed: Item[] = [];
    for (const item of this.#store.pending().undelivered) {
      if (!(await this.#isQueuedInAnotherPi(item))) unclaimed.push(item);
    }
    await this.#collect(unclaimed);
  }

  async #collect(items: Item[]): Promise<boolean> {
    let hasNewAnswer = false;
    for (const item of items) {
      const recipient = await this.recipientOf(item);
      if (recipient.kind === "this-session" && this.outbox.add(item)) hasNewAnswer = true;
    }
    return hasNewAnswer;
  }

  #wasAskedHere({ id, origin }: Item): boolean {
    if (!origin) return false;
    return origin.session === this.#session.id || this.#agent.earlierPosts().includes(id);
  }

  async #isQueuedInAnotherPi({ answer }: Item): Promise<boolean> {
    const pi = answer?.givenIn;
    if (!pi || pi.pid === process.pid) return false;
    return isStillRunning(this.#session.runner, pi);
  }
}
