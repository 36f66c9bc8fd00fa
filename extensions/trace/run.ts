/** One run: one server and one request. An action sets it moving, and `untilWaiting` says when it waits for someone again. */
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Ui } from "../ui.ts";
import { BUDGETS, type Budgets, ServerClock, seconds } from "./clock.ts";
import { askConsent, unsafeRequests } from "./consent.ts";
import type { Observer } from "./debug/observer.ts";
import { Observers } from "./debug/observers.ts";
import { Delivery } from "./delivery.ts";
import { type ErrorCode, TraceError } from "./errors.ts";
import { learnSecrets } from "./launch/secrets.ts";
import type { TracePlan } from "./plan.ts";
import { Redactor } from "./redact.ts";
import type { Exchange } from "./server/exchange.ts";
import { awaitListener } from "./server/listeners.ts";
import { describeOccupant } from "./server/port.ts";
import { Server, type ServerHost } from "./server/server.ts";
import { assertAllowed, isOver, type RunState } from "./states.ts";

const ATTACH_MS = 30_000;
/** After these nothing was sent, so a held run can try again. */
const NOT_SENT: ErrorCode[] = ["REQUEST_DECLINED", "CONFIRMATION_UNAVAILABLE", "LISTENER_NOT_OWNED"];

type RunHost = ServerHost & { ui: Pick<Ui, "hasUI" | "choose"> };

export class TraceRun {
  readonly #over = new AbortController();
  readonly id = randomBytes(3).toString("hex");
  readonly plan: TracePlan;
  readonly clock = new ServerClock(this.#over.signal);
  readonly redactor = new Redactor();
  readonly changes = new EventEmitter<{ change: [] }>();
  readonly observers: Observers;
  readonly delivery: Delivery;
  server: Server | undefined;
  /** Where the server is bound to the declared port, once that port has accepted a connection. */
  boundTo: string[] | undefined;

  readonly #host: RunHost;
  readonly #budgets: Budgets;
  #phase: RunState = { name: "starting" };
  #sending = false;
  #notSent: TraceError | undefined;
  #holdTimer: NodeJS.Timeout | undefined;
  #lifeTimer: NodeJS.Timeout | undefined;

  /** Starts at once. */
  constructor(host: RunHost, plan: TracePlan, budgets: Budgets = BUDGETS) {
    this.#host = host;
    this.plan = plan;
    this.#budgets = budgets;
    const { clock, redactor } = this;
    learnSecrets(redactor, plan);
    const onError = (error: unknown): void => this.#end(error);
    this.observers = new Observers({ plan, clock, redactor, onError, onPauseChange: () => this.#onPauseChange() });
    this.delivery = new Delivery({ plan, clock, budgets, redactor, observers: this.observers });
    this.#lifeTimer = this.#expire(budgets.runMs, "RUN_EXPIRED", "The run");
    this.#start().catch((error) => this.#end(error));
  }

  get state(): RunState {
    return (!this.#over.signal.aborted && this.observers.paused?.openPause) || this.#phase;
  }

  get observer(): Observer | undefined {
    return this.observers.main;
  }

  get exchange(): Exchange | undefined {
    return this.delivery.exchange;
  }

  /** Throws why the request was not sent, if a held run came back to listening. */
  async untilWaiting(): Promise<void> {
    while (!this.#isWaiting) await once(this.changes, "change");
    const refusal = this.#notSent;
    this.#notSent = undefined;
    if (refusal) throw refusal;
  }

  /** Throws unless another run may take this one's place. */
  assertReplaceable(): void {
    assertAllowed(this.state, "start");
  }

  send(): void {
    assertAllowed(this.state, "send");
    if (this.#sending || !this.server) return;
    this.#sending = true;
    this.#notSent = undefined;
    this.#send(this.server).catch((error) => {
      const isNothingSent = NOT_SENT.includes(error.code) && !this.delivery.earlier.hasSent;
      if (!this.plan.hold || !isNothingSent || this.#over.signal.aborted) return this.#end(error);
      this.#sending = false;
      this.#notSent = error;
      this.#enter("listening");
    });
  }

  continue(token: string | undefined): void {
    const { state } = this;
    assertAllowed(state, "continue");
    if (state.name !== "paused" || token !== state.token)
      throw new TraceError("PAUSE_TOKEN_INVALID", "That is not this pause's token.");
    this.observers.paused?.resume();
  }

  pause(): void {
    assertAllowed(this.state, "pause");
    this.observer?.pause();
  }

  resume(): void {
    assertAllowed(this.state, "resume");
    this.observers.paused?.resume();
  }

  /** If code is paused or in flight, its SIGKILL is sent before this returns. */
  stop(): void {
    assertAllowed(this.state, "stop");
    this.#end();
  }

  get #isWaiting(): boolean {
    const { state } = this;
    if (isOver(state) || state.name === "paused" || state.name === "paused by you") return true;
    return this.plan.hold && (state.name === "responded" || (state.name === "listening" && !this.#sending));
  }

  async #start(): Promise<void> {
    const { plan, clock, redactor, observers } = this;
    const occupied = await describeOccupant(this.#host.runner, plan.port);
    if (occupied) throw new TraceError("PORT_IN_USE", `${occupied}, so nothing was launched.`);
    clock.runEnded.throwIfAborted();
    const server = new Server(this.#host, this.id, plan, redactor, this.#budgets.runMs, () => observers.moment);
    this.server = server;
    void server.disconnected.then(async () => {
      if (!clock.runEnded.aborted) this.#end(await server.explainDisconnect(this.#phase.name === "starting"));
    });

    const attached = server.attach({
      prepare: (inspector) => observers.add(inspector),
      onChildEnd: (inspector) => observers.remove(inspector),
      onError: (error) => this.#end(error),
    });
    const inspector = await clock.within(ATTACH_MS, attached);
    if (!inspector) throw new TraceError("NODE_UNAVAILABLE", `No debugger could attach within ${seconds(ATTACH_MS)}.`);
    const listener = await awaitListener(() => server.inspectors, plan.port, clock, this.#budgets);
    if (listener) observers.focusOn(listener.inspector);
    this.boundTo = listener?.boundTo ?? [];
    this.#enter("listening");
    if (!plan.hold) await this.#afterUserPause(() => this.send());
  }

  async #send(server: Server): Promise<void> {
    const { plan, clock } = this;
    const { ui } = this.#host;
    if (unsafeRequests(plan).length > 0) {
      if (ui.hasUI) this.#enter("awaiting confirmation");
      await askConsent(ui, this, clock.runEnded);
    }
    await this.delivery.send(server, () => this.#enter("in flight"));
    this.#enter("responded");
    if (!plan.hold) await this.#afterUserPause(() => this.#end());
  }

  async #afterUserPause(next: () => void): Promise<void> {
    while (this.state.name === "paused by you") await once(this.changes, "change");
    next();
  }

  #enter(name: "listening" | "awaiting confirmation" | "in flight" | "responded"): void {
    this.#over.signal.throwIfAborted();
    this.#show({ name });
  }

  #show(phase: RunState): void {
    this.#phase = phase;
    this.changes.emit("change");
  }

  #onPauseChange(): void {
    clearTimeout(this.#holdTimer);
    if (this.state.name === "paused")
      this.#holdTimer = this.#expire(this.#budgets.holdMs, "PAUSE_HOLD_EXPIRED", "The pause");
    this.changes.emit("change");
  }

  #expire(ms: number, code: ErrorCode, what: string): NodeJS.Timeout {
    return setTimeout(() => this.#end(new TraceError(code, `${what} reached its limit of ${seconds(ms)}.`)), ms);
  }

  /** The first cause wins: what fails because the run is ending is not news. */
  #end(cause?: unknown): void {
    if (this.#over.signal.aborted) return;
    const running = this.clock.isHeld || this.#phase.name === "starting" || this.#phase.name === "in flight";
    const stopped = this.server?.stop(running ? "kill" : "terminate");
    this.#over.abort();
    this.#notSent = undefined;
    this.clock.release();
    for (const timer of [this.#holdTimer, this.#lifeTimer]) clearTimeout(timer);
    this.#show({ name: "stopping" });
    void Promise.resolve(stopped).then((leftover) => {
      // A server that is still running matters more than why it was being stopped.
      const error = leftover ?? (cause === undefined ? undefined : TraceError.from(cause));
      this.#show(error ? { name: "failed", error } : { name: "stopped" });
    });
  }
}
