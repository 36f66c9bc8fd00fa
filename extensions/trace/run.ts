/** One run, of one server and one request. Each action returns at once, and `untilWaiting` gives its outcome. */
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Ui } from "../ui.ts";
import { BUDGETS, type Budgets } from "./budgets.ts";
import { ServerClock, seconds } from "./clock.ts";
import { askConsent, unsafeRequests } from "./consent.ts";
import type { Observer } from "./debug/observer.ts";
import { Observers } from "./debug/observers.ts";
import { type ErrorCode, TraceError } from "./errors.ts";
import { learnSecrets } from "./launch/secrets.ts";
import type { TracePlan } from "./plan.ts";
import { Redactor } from "./redact.ts";
import { RequestSender } from "./request-sender.ts";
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
  readonly #ended = new AbortController();
  readonly id = randomBytes(3).toString("hex");
  readonly plan: TracePlan;
  readonly clock = new ServerClock(this.#ended.signal);
  readonly redactor = new Redactor();
  readonly changes = new EventEmitter<{ change: [] }>();
  readonly observers: Observers;
  readonly sender: RequestSender;
  server: Server | undefined;
  /** Where the server is bound to the declared port, once that port has accepted a connection. */
  boundTo: string[] | undefined;

  readonly #host: RunHost;
  readonly #budgets: Budgets;
  /** The state, apart from any pause. */
  #phase: RunState = { name: "starting" };
  #isSending = false;
  #notSent: TraceError | undefined;
  #holdTimer: NodeJS.Timeout | undefined;
  #lifeTimer: NodeJS.Timeout | undefined;

  /** The run starts at once. */
  constructor(host: RunHost, plan: TracePlan, budgets: Budgets = BUDGETS) {
    this.#host = host;
    this.plan = plan;
    this.#budgets = budgets;
    const { clock, redactor } = this;
    learnSecrets(redactor, plan);
    const onError = (error: unknown): void => this.#end(error);
    this.observers = new Observers({ plan, clock, redactor, onError, onPauseChange: () => this.#onPauseChange() });
    this.sender = new RequestSender({ plan, clock, budgets, redactor, observers: this.observers });
    this.#lifeTimer = this.#expire(budgets.runMs, "RUN_EXPIRED", "The run");
    this.#start().catch((error) => this.#end(error));
  }

  get state(): RunState {
    if (this.#ended.signal.aborted) return this.#phase;
    return this.observers.paused?.openPause ?? this.#phase;
  }

  get observer(): Observer | undefined {
    return this.observers.main;
  }

  get exchange(): Exchange | undefined {
    return this.sender.exchange;
  }

  /**
   * Settles once the run is over, or waits for the model or the user. If a held run went back to listening without
   * sending its request, this throws the reason.
   */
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
    if (this.#isSending || !this.server) return;
    this.#isSending = true;
    this.#notSent = undefined;
    this.#send(this.server).catch((error) => {
      const isNothingSent = NOT_SENT.includes(error.code) && !this.sender.earlier.hasSent;
      const canTryAgain = this.plan.hold && isNothingSent && !this.#ended.signal.aborted;
      if (!canTryAgain) return this.#end(error);
      this.#isSending = false;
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
    switch (state.name) {
      case "paused":
      case "paused by you":
        return true;
      case "listening":
        return this.plan.hold && !this.#isSending;
      case "responded":
        return this.plan.hold;
      default:
        return isOver(state);
    }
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
    await this.sender.send(server, () => this.#enter("in flight"));
    this.#enter("responded");
    if (!plan.hold) await this.#afterUserPause(() => this.#end());
  }

  async #afterUserPause(next: () => void): Promise<void> {
    while (this.state.name === "paused by you") await once(this.changes, "change");
    next();
  }

  #enter(name: "listening" | "awaiting confirmation" | "in flight" | "responded"): void {
    this.#ended.signal.throwIfAborted();
    this.#setPhase({ name });
  }

  #setPhase(phase: RunState): void {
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

  /** Only the first cause is reported, since later failures follow from the end of the run. */
  #end(cause?: unknown): void {
    if (this.#ended.signal.aborted) return;
    const mustKill = this.clock.isHeld || this.#phase.name === "starting" || this.#phase.name === "in flight";
    const stopped = this.server?.stop(mustKill ? "kill" : "terminate");
    this.#ended.abort();
    this.#notSent = undefined;
    this.clock.release();
    for (const timer of [this.#holdTimer, this.#lifeTimer]) clearTimeout(timer);
    this.#setPhase({ name: "stopping" });
    void Promise.resolve(stopped).then((stopError) => {
      // A server that is still running matters more than why it was being stopped.
      const failure = stopError ?? cause;
      if (failure === undefined) this.#setPhase({ name: "stopped" });
      else this.#setPhase({ name: "failed", error: TraceError.from(failure) });
    });
  }
}
