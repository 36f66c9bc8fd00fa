/** A typed client for the inspector protocol. */
import { EventEmitter } from "node:events";
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";
import { finishesWithin } from "../../waiting.ts";
import { InspectorSocket } from "./socket.ts";

const QUIETEN_MS = 500;

interface Commands extends ProtocolMapping.Commands {
  "NodeRuntime.notifyWhenWaitingForDisconnect": { paramsType: [{ enabled: boolean }]; returnType: object };
}

interface Events extends ProtocolMapping.Events {
  "NodeRuntime.waitingForDisconnect": [];
}

export class Inspector {
  readonly #socket: InspectorSocket;
  readonly #events = new EventEmitter();
  readonly #pending = new Map<number, PromiseWithResolvers<never>>();
  #lastId = 0;
  #quiet = false;
  #acknowledgement: NodeJS.Timeout | undefined;

  constructor(url: URL) {
    this.#socket = new InspectorSocket(url, (text) => this.#receive(text));
  }

  get opened(): Promise<void> {
    return this.#socket.opened;
  }

  get closed(): Promise<void> {
    return this.#socket.closed;
  }

  /** Never settles once the socket has closed: that is one failure, told by `closed`, and not one for each caller. */
  send<M extends keyof Commands>(
    method: M,
    ...[params]: Commands[M]["paramsType"]
  ): Promise<Commands[M]["returnType"]> {
    const reply = Promise.withResolvers<never>();
    this.#pending.set(++this.#lastId, reply);
    if (!this.#quiet) this.#socket.send(JSON.stringify({ id: this.#lastId, method, params }));
    return reply.promise;
  }

  /** The JSON value of an expression of ours. */
  async evaluate<T>(expression: string, { awaitPromise = false } = {}): Promise<T> {
    const options = { expression, awaitPromise, returnByValue: true, silent: true };
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(`The server could not be inspected (${result.className})`);
    return result.value;
  }

  /** Settles once the server has finished what it is running, and so not while it is paused. */
  async nextTurn(): Promise<void> {
    await this.send("Runtime.evaluate", {
      expression: "new Promise((done) => setImmediate(done))",
      awaitPromise: true,
    });
  }

  on<E extends keyof Events>(event: E, listener: (...params: Events[E]) => void): void {
    this.#events.on(event, listener as (...params: unknown[]) => void);
  }

  /**
   * Hears out what the server was still saying, since Node can crash if a session closes while it writes to it.
   * Returns whether the server paused meanwhile. Nothing is sent or reported after this.
   */
  async quieten(): Promise<boolean> {
    let paused = false;
    this.#events.removeAllListeners().on("Debugger.paused", () => {
      paused = true;
    });
    const disabled = this.send("Debugger.disable");
    this.#quiet = true;
    await finishesWithin(QUIETEN_MS, Promise.race([disabled.catch(() => {}), this.closed]));
    return paused;
  }

  close(): void {
    this.#events.removeAllListeners();
    this.#socket.close();
  }

  #receive(text: string): void {
    const { id, method, params, result, error } = JSON.parse(text);
    const reply = this.#pending.get(id);
    this.#pending.delete(id);
    if (method) this.#events.emit(method, params);
    else if (error) reply?.reject(new Error(error.message));
    else reply?.resolve(result as never);

    this.#acknowledgement ??= setTimeout(() => {
      this.#acknowledgement = undefined;
      // A command that does nothing completes the frame, and the next one has bytes to spare again.
      if (!this.#socket.acknowledge()) void this.send("Runtime.getIsolateId").catch(() => {});
    }, 1);
  }
}
