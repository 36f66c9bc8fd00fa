/** Handles each pause of one process: captures its values, then resumes it or leaves it for the model or the user. */
import { randomBytes } from "node:crypto";
import type { ServerClock } from "../clock.ts";
import { isException } from "../evidence/exceptions.ts";
import { Recorder } from "../evidence/recorder.ts";
import type { TracePlan } from "../plan.ts";
import type { Redactor } from "../redact.ts";
import type { RequestMoment, RunState } from "../states.ts";
import { Binder, type StopBinding } from "./binder.ts";
import { type Capture, Capturer } from "./capture.ts";
import { evaluateIn, isTruthy } from "./evaluate.ts";
import type { Inspector, PausedEvent } from "./inspector.ts";
import { LoadPauses } from "./load-pauses.ts";
import { Scripts } from "./scripts.ts";
import type { FrameVariable } from "./values.ts";

/** A stop has this many hits before the request, and as many again once it is sent. */
const MAX_HITS = 3;
/** How often a stop's condition may be false before the stop is dropped. Each test costs a pause. */
const MAX_MISSES = 2000;
const VALUE_CHARS = { perHit: 3000, atLeast: 300, perRun: 24_000 };
/** An idle server pauses only at its next statement. The later timers are for a pause that arrives after the first. */
const WAKE_SOON = "void [1, 100, 1000].map((ms) => setTimeout(() => {}, ms).unref())";
const DEBUGGER_STATEMENT = /^debugger(?![\p{ID_Continue}$])/u;

/** A stop whose condition holds, or could not be evaluated. */
interface ReachedStop {
  binding: StopBinding;
  conditionProblem?: string;
}

export interface StopHit extends Capture, ReachedStop {
  moment: RequestMoment;
  expressions: FrameVariable[];
  /** Its stop has used up its hits, and further ones go unseen. */
  isLast: boolean;
}

export type OpenPause = Extract<RunState, { name: "paused" | "paused by you" }>;

/** It belongs to the run, so all of the server's processes share it. */
export interface ObserverContext {
  plan: TracePlan;
  bindings: StopBinding[];
  hits: StopHit[];
  moment: RequestMoment;
  /** While this holds, a stop is passed without a hit, and is muted until the request begins. */
  isSilenced: boolean;
  clock: ServerClock;
  redactor: Redactor;
  onPauseChange(): void;
  onError(error: unknown): void;
}

export class Observer {
  readonly hits: StopHit[];
  readonly inspector: Inspector;
  readonly binder: Binder;
  readonly recorder: Recorder;
  /** The pause that waits for the model or the user. */
  openPause: OpenPause | undefined;
  /** What the user's latest pause showed. */
  userCapture: Capture | undefined;
  readonly #context: ObserverContext;
  readonly #scripts: Scripts;
  readonly #capturer: Capturer;
  #isPauseWanted = false;
  #valueCharsLeft = VALUE_CHARS.perRun;

  constructor(inspector: Inspector, context: ObserverContext) {
    this.inspector = inspector;
    this.#context = context;
    this.hits = context.hits;
    const { plan, bindings, redactor } = context;
    const scripts = new Scripts(inspector, plan);
    const loadPauses = new LoadPauses(inspector);
    this.#scripts = scripts;
    this.#capturer = new Capturer(inspector, scripts, plan.repository, redactor);
    this.binder = new Binder(inspector, scripts, loadPauses, plan, bindings);
    this.recorder = new Recorder(inspector, scripts, loadPauses, this.#capturer, plan);
    inspector.on("Debugger.paused", (pause) => void this.#onPause(pause).catch(context.onError));
    inspector.on("Debugger.resumed", () => this.#onResumed());
  }

  /** Call while the process still waits in the preload. */
  async setUp(): Promise<void> {
    await Promise.all([this.binder.setUp(), this.recorder.setUp()]);
  }

  /** Does the slow work that start-up does not need. Recording async stacks would slow the server's start. */
  async prepareRequest(): Promise<void> {
    await this.#capturer.learnEnvironment();
    await this.inspector.send("Debugger.setAsyncCallStackDepth", { maxDepth: 8 });
    await this.recorder.beginRequest();
  }

  pause(): void {
    this.#isPauseWanted = true;
    const sent = [this.inspector.evaluate(WAKE_SOON), this.inspector.send("Debugger.pause")];
    Promise.all(sent).catch(this.#context.onError);
  }

  resume(): void {
    this.#release();
    this.inspector.send("Debugger.resume", {}).catch(this.#context.onError);
  }

  #onResumed(): void {
    // Another debugger can resume the server too.
    this.#release();
    // V8 ignores a request to pause that arrives before the last pause has ended.
    if (this.#isPauseWanted) this.pause();
  }

  #release(): void {
    this.#context.clock.release(this);
    if (this.openPause) this.#setOpenPause(undefined);
  }

  #setOpenPause(openPause: OpenPause | undefined): void {
    this.openPause = openPause;
    this.#context.onPauseChange();
  }

  async #onPause(pause: PausedEvent): Promise<void> {
    const { clock, plan, moment } = this.#context;
    clock.hold(this);
    const { ours, at } = await this.binder.explain(pause);
    const { isSilenced } = this.#context;
    if (isSilenced && at.length > 0) await this.binder.mute(at);
    const isRecorded = await this.recorder.handlePause(pause);
    const reached = isSilenced ? [] : await this.#testConditions(pause, at);
    for (const each of reached) await this.#record(pause, each, moment);

    const cause = await this.#causeOfUserPause(pause, ours || isRecorded);
    if (cause) {
      this.userCapture = await this.#capturer.capture(pause, VALUE_CHARS.perHit);
      this.#isPauseWanted = false;
      this.#setOpenPause({ name: "paused by you", cause });
    } else if (reached[0] && plan.hold && moment !== "before the request") {
      const stop = plan.stops.indexOf(reached[0].binding.stop) + 1;
      this.#setOpenPause({ name: "paused", stop, of: plan.stops.length, token: randomBytes(4).toString("hex") });
    } else {
      this.resume();
    }
  }

  /** Returns undefined unless the pause is the user's. */
  async #causeOfUserPause(pause: PausedEvent, isOurs: boolean): Promise<string | undefined> {
    if (isException(pause) && !isOurs) return "an exception";
    if (this.#isPauseWanted) return "/trace pause";
    if (!isOurs || (await this.#isAtDebuggerStatement(pause))) return "a debugger statement";
    return undefined;
  }

  /** A debugger statement and a breakpoint of ours at the same place make a single pause. */
  async #isAtDebuggerStatement({ callFrames, hitBreakpoints = [] }: PausedEvent): Promise<boolean> {
    const here = callFrames[0]?.location;
    if (!here || hitBreakpoints.length === 0) return false;
    // Asking V8 for the possible breakpoints here would keep it from ever optimising the function.
    const text = await this.#scripts.get(here.scriptId)?.text();
    return text !== undefined && DEBUGGER_STATEMENT.test(text.whole.slice(text.offsetOf(here)));
  }

  /**
   * Conditions are tested here, since V8 would evaluate a breakpoint's own condition with no check against side
   * effects.
   */
  async #testConditions({ callFrames: [frame] }: PausedEvent, at: StopBinding[]): Promise<ReachedStop[]> {
    const reached: ReachedStop[] = [];
    for (const binding of at) {
      const { condition } = binding.stop;
      const result = condition && frame ? await evaluateIn(this.inspector, frame, condition) : undefined;
      if (result && "problem" in result) reached.push({ binding, conditionProblem: result.problem });
      else if (!result || isTruthy(result.value)) reached.push({ binding });
      else await this.#noteMiss(binding);
    }
    return reached;
  }

  /** Start-up's misses do not count, and the first one mutes its stop until the request. */
  async #noteMiss(binding: StopBinding): Promise<void> {
    const isEarly = this.#context.moment === "before the request";
    if (!isEarly) {
      binding.misses++;
      binding.isGivenUp = binding.misses >= MAX_MISSES;
    }
    if (isEarly || binding.isGivenUp) await this.binder.mute([binding]);
  }

  async #record(pause: PausedEvent, reached: ReachedStop, moment: RequestMoment): Promise<void> {
    const { binding } = reached;
    const { stop, line = stop.line } = binding;
    const earlierHits = this.hits.filter((hit) => hit.binding === binding && shareHitLimit(hit.moment, moment));
    const isLast = earlierHits.length + 1 >= MAX_HITS;
    const room = Math.max(VALUE_CHARS.atLeast, Math.min(VALUE_CHARS.perHit, this.#valueCharsLeft));
    const capture = await this.#capturer.capture(pause, room, { at: { file: stop.file, line } });
    const [frame] = pause.callFrames;
    const expressions = frame ? await this.#capturer.readExpressions(frame, stop.expressions) : [];
    for (const { value } of [...capture.variables.shown, ...expressions]) this.#valueCharsLeft -= value.length;
    this.hits.push({ ...capture, ...reached, expressions, moment, isLast });
    // The request may have begun during the capture, and it has hits of its own.
    if (isLast && shareHitLimit(moment, this.#context.moment)) await this.binder.mute([binding]);
  }
}

/** Hits before the request are counted apart from all later ones. */
function shareHitLimit(a: RequestMoment, b: RequestMoment): boolean {
  if (a === "before the request") return b === "before the request";
  return b !== "before the request";
}
