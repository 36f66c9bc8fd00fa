/** A typed client for the inspector protocol. */
import { EventEmitter } from "node:events";
import type { Protocol } from "devtools-protocol";
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";
import { finishesWithin } from "../../waiting.ts";
import { Acknowledger, NO_OP_ID } from "./acknowledger.ts";
import { InspectorSocket } from "./socket.ts";

/** How long a session that is ending waits for a reply. */
const LAST_REPLY_MS = 500;

export type PausedEvent = Protocol.Debugger.PausedEvent;

interface Commands extends ProtocolMapping.Commands {
  "NodeRuntime.notifyWhenWaitingForDisconnect": { paramsType: [{ enabled: boolean }]; returnType: object };
}

interface Events extends ProtocolMapping.Events {
  "NodeRuntime.waitingForDisconnect": [];
}

export class Inspector {
  readonly #socket: InspectorSocket;
  readonly #acknowledger = new Acknowledger((text) => this.#socket.send(text));
  readonly #events = new EventEmitter();
  readonly #pending = new Map<number, PromiseWithResolvers<never>>();
  #lastId = 0;
  #isEnding = false;

  constructor(url: URL) {
    this.#socket = new InspectorSocket(url, (text) => this.#receive(text));
  }

  get opened(): Promise<void> {
    return this.#socket.opened;
  }

  get closed(): Promise<void> {
    return this.#socket.closed;
  }

  /** The reply never settles once the socket has closed. `closed` reports that once, instead of every caller. */
  send<M extends keyof Commands>(
    method: M,
    ...[params]: Commands[M]["paramsType"]
  ): Promise<Commands[M]["returnType"]> {
    const reply = Promise.withResolvers<never>();
    if (this.#isEnding) return reply.promise;
    const id = ++this.#lastId;
    this.#pending.set(id, reply);
    this.#acknowledger.onCommand();
    this.#socket.send(JSON.stringify({ id, method, params }));
    return reply.promise;
  }

  /**
   * Evaluates an expression of ours, and returns its JSON value. The process must not pause in it: if another message
   * has arrived meanwhile, Node's inspector then never reads a message again.
   */
  async evaluate<T>(expression: string, { awaitPromise = false } = {}): Promise<T> {
    const options = { expression, awaitPromise, returnByValue: true, silent: true, disableBreaks: true };
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(`The server could not be inspected (${result.className})`);
    return result.value;
  }

  /** Settles once the process is back in its event loop, and so not while it is paused. */
  async untilIdle(): Promise<void> {
    const expression = "new Promise((done) => setImmediate(done))";
    await this.send("Runtime.evaluate", { expression, awaitPromise: true, disableBreaks: true });
  }

  on<E extends keyof Events>(event: E, listener: (...params: Events[E]) => void): void {
    this.#events.on(event, listener as (...params: unknown[]) => void);
  }

  /**
   * Disables the debugger, so that the server has no more events to send: Node can crash if a session closes while it
   * writes to it. Returns whether the server paused meanwhile. No command is sent and no event reported after this.
   */
  async disable(): Promise<boolean> {
    let hasPaused = false;
    this.#events.removeAllListeners().on("Debugger.paused", () => {
      hasPaused = true;
    });
    const disabled = this.send("Debugger.disable").catch(() => {});
    this.#isEnding = true;
    await finishesWithin(LAST_REPLY_MS, Promise.race([disabled, this.closed]));
    return hasPaused;
  }

  /** The socket closes once the last no-op has been answered, for the same reason as in `disable`. */
  close(): void {
    this.#events.removeAllListeners();
    this.#isEnding = true;
    const answered = Promise.race([this.#acknowledger.stop(), this.closed]);
    void finishesWithin(LAST_REPLY_MS, answered).then(() => this.#socket.close());
  }

  #receive(text: string): void {
    const { id, method, params, result, error } = JSON.parse(text);
    if (id === NO_OP_ID) {
      this.#acknowledger.onNoOpReply();
      return;
    }
    this.#acknowledger.onMessage();
    const reply = this.#pending.get(id);
    this.#pending.delete(id);
    if (method) this.#events.emit(method, params);
    else if (error) reply?.reject(new Error(error.message));
    else reply?.resolve(result as never);
  }
}
