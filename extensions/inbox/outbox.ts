/** Answers on their way to this session's agent. Each is claimed on disk in the same tick in which Pi is handed it. */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { MESSAGE_TYPE } from "./labels.ts";
import { answerMessage } from "./message.ts";
import type { ItemStore } from "./store.ts";
import type { Item } from "./wire.ts";

type CustomMessage = Parameters<ExtensionAPI["sendMessage"]>[0];

/** The agent of this session. */
export interface Agent extends Pick<ExtensionAPI, "sendMessage"> {
  isRunning(): boolean;
  /** The ids of the posts that its conversation already held when the session started, as a fork's does. */
  earlierPosts(): string[];
}

export class Outbox {
  readonly #store: ItemStore;
  readonly #agent: Agent;
  readonly #sessionClosed: AbortSignal;
  readonly #waiting = new Map<string, Item>();

  constructor(store: ItemStore, agent: Agent, sessionClosed: AbortSignal) {
    this.#store = store;
    this.#agent = agent;
    this.#sessionClosed = sessionClosed;
  }

  /** False if the item is waiting here already. */
  add(item: Item): boolean {
    if (this.#waiting.has(item.id)) return false;
    this.#waiting.set(item.id, item);
    return true;
  }

  /** One message with every waiting answer that no other session has delivered. */
  take(): CustomMessage | undefined {
    if (this.#sessionClosed.aborted) return undefined;
    const items = [...this.#waiting.values()].filter(({ id }) => this.#store.claim(id));
    this.#waiting.clear();
    if (items.length === 0) return undefined;
    const content = items.map(answerMessage).join("\n\n---\n\n");
    return { customType: MESSAGE_TYPE, content, display: true, details: { ids: items.map(({ id }) => id) } };
  }

  /** Starts a turn with that message, or continues the run that is about to end. */
  send(): void {
    const message = this.take();
    if (message) this.#agent.sendMessage(message, { triggerTurn: true, deliverAs: "followUp" });
  }

  /** False if the agent is running, in which case the answers are sent when its run ends. */
  sendIfIdle(): boolean {
    if (this.#agent.isRunning()) return false;
    this.send();
    return true;
  }
}
