/**
 * Sends a run's requests: first those of `before`, then the traced one. Each goes on a connection proven to be ours.
 */
import { EarlierRequests } from "./before/earlier-requests.ts";
import type { Budgets } from "./budgets.ts";
import { type ServerClock, seconds } from "./clock.ts";
import type { Observers } from "./debug/observers.ts";
import type { DeclaredRequest } from "./declaration.ts";
import { TraceError } from "./errors.ts";
import type { TracePlan } from "./plan.ts";
import type { Redactor } from "./redact.ts";
import { Exchange } from "./server/exchange.ts";
import { type Connection, connectOwned } from "./server/port.ts";
import type { Server } from "./server/server.ts";

interface SenderContext {
  plan: TracePlan;
  clock: ServerClock;
  budgets: Budgets;
  redactor: Redactor;
  observers: Observers;
}

export class RequestSender {
  readonly earlier: EarlierRequests;
  /** The traced request and its response. It is set once the request has been written. */
  exchange: Exchange | undefined;
  readonly #context: SenderContext;

  constructor(context: SenderContext) {
    this.#context = context;
    this.earlier = new EarlierRequests(context.plan, context.redactor);
  }

  /** Calls `onSending` before the first byte of each request. Settles once the last has been answered. */
  async send(server: Server, onSending: () => void): Promise<void> {
    for (const declared of this.#context.plan.before) await this.#sendEarlier(server, declared, onSending);
    await this.#sendTraced(server, onSending);
  }

  async #sendEarlier(server: Server, declared: DeclaredRequest, onSending: () => void): Promise<void> {
    const request = this.earlier.fillIn(declared);
    const connection = await this.#connect(server);
    onSending();
    this.#context.observers.silence();
    const answered = this.earlier.record(request, new Exchange(connection.socket, request));
    await this.#finish(server, connection, answered).catch((error) => {
      const why = TraceError.from(error).message;
      throw new TraceError("BEFORE_FAILED", `An earlier request failed, and the server may have acted on it. ${why}`);
    });
  }

  async #sendTraced(server: Server, onSending: () => void): Promise<void> {
    const { plan, clock, budgets, observers } = this.#context;
    const request = this.earlier.fillIn(plan.request);
    const connection = await this.#connect(server);
    onSending();
    observers.focusOn(connection.owner);
    await clock.within(budgets.responseMs, Promise.race([observers.beginRequest(), connection.owner.closed]));
    this.exchange = new Exchange(connection.socket, request);
    try {
      await this.#finish(server, connection, this.exchange.done);
    } catch (error) {
      // What ran tells most about a request that hangs or breaks.
      await clock.within(budgets.acceptMs, observers.endRecording());
      throw error;
    }
    await clock.within(budgets.responseMs, observers.endRequest());
  }

  #connect(server: Server): Promise<Connection> {
    const { plan, clock, budgets } = this.#context;
    return connectOwned(() => server.inspectors, plan.port, clock, budgets.acceptMs);
  }

  /**
   * Waits for the response, and then for the server to finish the code that it is running. A stop may follow the line
   * that responds, and a crash explains a connection that was reset.
   */
  async #finish(server: Server, { owner }: Connection, answered: Promise<void>): Promise<void> {
    const { clock, budgets } = this.#context;
    const outcome = async (): Promise<true> => {
      const [response] = await Promise.allSettled([answered]);
      const hasEnded = await Promise.race([owner.untilIdle(), server.childEnded(owner).then(() => true)]);
      if (response.status === "fulfilled") return true;
      if (hasEnded) throw new TraceError("SERVER_EXITED", "The child process that had the request ended.");
      throw response.reason;
    };
    if (!(await clock.within(budgets.responseMs, outcome())))
      throw new TraceError("REQUEST_TIMEOUT", `The request was not finished within ${seconds(budgets.responseMs)}.`);
  }
}
