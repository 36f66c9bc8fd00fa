/** Gathers what one process of the server runs and throws during the request, with no stop declared. */
import type { Protocol } from "devtools-protocol";
import type { Capturer } from "../debug/capture.ts";
import type { Inspector } from "../debug/inspector.ts";
import type { LoadPauses } from "../debug/load-pauses.ts";
import { ownScriptsExcept } from "../debug/patterns.ts";
import type { Scripts } from "../debug/scripts.ts";
import type { TracePlan } from "../plan.ts";
import { type ExecutedFunctions, inOrder, uncounted } from "./call-order.ts";
import { Coverage } from "./coverage.ts";
import { Exceptions, isException } from "./exceptions.ts";
import { FirstCalls } from "./first-calls.ts";

/**
 * The time for setting the breakpoints that give the order of calls. It grows with the server's own start-up time.
 * Every trace has already spent about `watchdogMs` of it on starting the watchdog.
 */
const ORDER_TIME = { shareOfStartUp: 0.25, watchdogMs: 40, atMostMs: 5000 };

export class Recorder {
  readonly exceptions: Exceptions;
  readonly #coverage: Coverage;
  readonly #firstCalls: FirstCalls;
  readonly #scripts: Scripts;
  readonly #loadPauses: LoadPauses;
  readonly #plan: TracePlan;
  readonly #attachedAt = performance.now();
  #counted: ExecutedFunctions | undefined;

  constructor(inspector: Inspector, scripts: Scripts, loadPauses: LoadPauses, capturer: Capturer, plan: TracePlan) {
    this.exceptions = new Exceptions(inspector, capturer);
    this.#coverage = new Coverage(inspector, scripts);
    this.#firstCalls = new FirstCalls(inspector, scripts);
    this.#scripts = scripts;
    this.#loadPauses = loadPauses;
    this.#plan = plan;
  }

  /** Until the request has ended, this has only the first calls so far. */
  get executed(): ExecutedFunctions {
    const { inOrder: firstCalls, isCutShort } = this.#firstCalls;
    return this.#counted ?? { ordered: uncounted(firstCalls), unordered: [], isCounted: false, isCutShort };
  }

  /** Call while the process still waits in the preload. */
  setUp(): Promise<void> {
    return this.#coverage.start();
  }

  async beginRequest(): Promise<void> {
    const startUpMs = performance.now() - this.#attachedAt;
    const loaded = this.#scripts.own.map(({ url }) => url);
    await this.#loadPauses.add(ownScriptsExcept(this.#plan, loaded));
    const orderMs = startUpMs * ORDER_TIME.shareOfStartUp - ORDER_TIME.watchdogMs;
    await this.#firstCalls.watch(Math.min(orderMs, ORDER_TIME.atMostMs));
    await this.#coverage.reset();
    // A timer may have fired meanwhile.
    this.#firstCalls.inOrder.length = 0;
    await this.exceptions.watch();
  }

  async endRequest(): Promise<void> {
    const covered = await this.#coverage.take();
    const ordered = await inOrder(covered, this.#firstCalls.inOrder);
    const seen = new Set(ordered);
    const unordered = covered.filter((each) => !seen.has(each));
    this.#counted = { ordered, unordered, isCounted: true, isCutShort: this.#firstCalls.isCutShort };
    await this.exceptions.stopWatching();
  }

  /** Records what this pause shows. Returns whether only the recording asked for it. */
  handlePause(pause: Protocol.Debugger.PausedEvent): Promise<boolean> {
    return isException(pause) ? this.exceptions.handlePause(pause) : this.#firstCalls.handlePause(pause);
  }
}
