/** Answers each pause of the server: captures what is there, then resumes it or leaves it to whose pause it is. */
import { randomBytes } from "node:crypto";
import type { Protocol } from "devtools-protocol";
import { type Plan, readLines } from "../plan.ts";
import type { Redactor } from "../redact.ts";
import type { State } from "../states.ts";
import type { ServerClock } from "../time.ts";
import { Binder, type Binding } from "./binder.ts";
import type { Inspector } from "./inspector.ts";
import type { Place } from "./scripts.ts";
import { describeStack, framesOf } from "./stack.ts";
import { ValueReader, type Variables } from "./values.ts";

/** For each stop, once before the request and once after it is sent. */
const MAX_HITS = 3;
const SOURCE_CONTEXT = 2;
const VALUE_CHARS = { perHit: 3000, atLeast: 300, perRun: 24_000 };

export type Moment = "before the request" | "during the request" | "after the response";

export interface Capture {
  /** Undefined if none of the repository's code was running. */
  place: Place | undefined;
  source: { line: number; text: string }[];
  stack: string[];
  variables: Variables;
}

export interface Hit extends Capture {
  at: Binding[];
  moment: Moment;
  /** Its stop has used up its hits, and further ones go unseen. */
  last: boolean;
}

export type Halt = Extract<State, { name: "paused" | "paused by you" }>;

/** The run's, and so the same for each of the server's processes. */
export interface Surroundings {
  plan: Plan;
  bindings: Binding[];
  hits: Hit[];
  clock: ServerClock;
  redactor: Redactor;
  onHaltChange(): void;
  onError(error: unknown): void;
}

export class Observer {
  readonly hits: Hit[];
  readonly inspector: Inspector;
  readonly binder: Binder;
  /** The pause that waits for the model or the user. */
  halt: Halt | undefined;
  /** What the user's latest pause showed. */
  userCapture: Capture | undefined;
  moment: Moment = "before the request";
  readonly #around: Surroundings;
  #pauseWanted = false;
  #valueChars = VALUE_CHARS.perRun;

  constructor(inspector: Inspector, around: Surroundings) {
    this.inspector = inspector;
    this.#around = around;
    this.hits = around.hits;
    this.binder = new Binder(inspector, around.plan, around.bindings);
    inspector.on("Debugger.paused", (pause) => void this.#onPause(pause).catch(around.onError));
    // Another debugger can resume the server too.
    inspector.on("Debugger.resumed", () => this.#release());
  }

  /** The last step before the request is written: any sooner, and accepting its connection could use up a stop again. */
  async beginRequest(): Promise<void> {
    this.moment = "during the request";
    await this.binder.unmuteAll();
    await this.#learnEnvironment();
    // Only now, since recording async stacks slows the server's start.
    await this.inspector.send("Debugger.setAsyncCallStackDepth", { maxDepth: 8 });
  }

  /** The response has ended, and so has the server's turn. */
  async endRequest(): Promise<void> {
    this.moment = "after the response";
  }

  pause(): void {
    this.#pauseWanted = true;
    // An idle server pauses only at its next statement, so it is given one.
    const sent = [this.inspector.send("Debugger.pause"), this.inspector.send("Runtime.evaluate", { expression: "0" })];
    Promise.all(sent).catch(this.#around.onError);
  }

  resume(): void {
    this.#release();
    this.inspector.send("Debugger.resume", {}).catch(this.#around.onError);
  }

  #release(): void {
    this.#around.clock.release(this);
    if (this.halt) this.#setHalt(undefined);
  }

  #setHalt(halt: Halt | undefined): void {
    this.halt = halt;
    this.#around.onHaltChange();
  }

  async #onPause(pause: Protocol.Debugger.PausedEvent): Promise<void> {
    const { clock, plan } = this.#around;
    const { moment } = this;
    clock.hold(this);
    const { ours, at } = await this.binder.explain(pause);
    if (at[0]) await this.#record(pause, at, moment);

    if (!ours || this.#pauseWanted) {
      const thrown = pause.reason === "exception" || pause.reason === "promiseRejection";
      const cause = thrown ? "an exception" : this.#pauseWanted ? "/trace pause" : "a debugger statement";
      this.userCapture = await this.#capture(pause, VALUE_CHARS.perHit);
      this.#pauseWanted = false;
      this.#setHalt({ name: "paused by you", cause });
    } else if (at[0] && plan.hold && moment !== "before the request") {
      const stop = plan.stops.indexOf(at[0].stop) + 1;
      this.#setHalt({ name: "paused", stop, of: plan.stops.length, token: randomBytes(4).toString("hex") });
    } else this.resume();
  }

  async #record(pause: Protocol.Debugger.PausedEvent, at: Binding[], moment: Moment): Promise<void> {
    const early = (each: Moment): boolean => each === "before the request";
    const earlier = this.hits.filter((hit) => hit.at[0] === at[0] && early(hit.moment) === early(moment));
    const last = earlier.length + 1 >= MAX_HITS;
    const room = Math.max(VALUE_CHARS.atLeast, Math.min(VALUE_CHARS.perHit, this.#valueChars));
    const capture = await this.#capture(pause, room, at[0]);
    for (const { value } of capture.variables.shown) this.#valueChars -= value.length;
    this.hits.push({ ...capture, at, moment, last });
    // The request may have begun during the capture, and it has hits of its own.
    if (last && early(moment) === early(this.moment)) await this.binder.mute(at);
  }

  async #capture(pause: Protocol.Debugger.PausedEvent, maxChars: number, binding?: Binding): Promise<Capture> {
    const { plan, redactor } = this.#around;
    const frames = framesOf(pause, this.binder.scripts, plan.repository);
    const index = binding ? 0 : frames.findIndex(({ place, async }) => place && !async);
    const [frame, callFrame] = [frames[index], pause.callFrames[index]];
    if (frame && binding?.line) frame.place = { file: binding.stop.file, line: binding.line };
    const stack = describeStack(frames, plan.repository);
    if (!frame?.place || !callFrame)
      return { place: undefined, source: [], stack, variables: { shown: [], omitted: 0 } };

    await this.#learnEnvironment();
    const variables = await new ValueReader(this.inspector, redactor).read(callFrame, maxChars);
    const { file, line } = frame.place;
    const lines = readLines(file).map((text, at) => ({ line: at + 1, text }));
    return {
      place: frame.place,
      source: lines.slice(Math.max(0, line - 1 - SOURCE_CONTEXT), line + SOURCE_CONTEXT),
      stack,
      variables,
    };
  }

  /** The server may have loaded secrets of its own, from a `.env` file for one. */
  async #learnEnvironment(): Promise<void> {
    this.#around.redactor.learnEnvironment(await this.inspector.evaluate("({ ...process.env })"));
  }
}
