/** Pauses at every exception while the request runs, and keeps those that touch the repository's code. */
import type { Protocol } from "devtools-protocol";
import type { Capture, Capturer } from "../debug/capture.ts";
import type { Inspector, PausedEvent } from "../debug/inspector.ts";
import type { SourceLine } from "../debug/scripts.ts";
import type { StackFrame } from "../debug/stack.ts";
import type { FrameVariables } from "../debug/values.ts";

const LIMITS = { pauses: 1000, ms: 10_000, kept: 6, atOnePlace: 2, inLibraries: 30, callers: 2, libraryErrors: 3 };
const VALUE_CHARS = { thrower: 1500, caller: 600 };
/** The preload notes here what a debugger session inside the server has asked for. */
const OTHER_SESSION = 'process[Symbol.for("pi-cgc.pauseOnExceptions")] ?? "none"';

type PauseOnExceptions = Protocol.Debugger.SetPauseOnExceptionsRequest["state"];
/** What was thrown, and whether V8 expects nothing to catch it. */
type Exception = Protocol.Runtime.RemoteObject & { uncaught?: boolean };

export interface ThrownException extends Capture {
  value: string;
  /** The nearest of the repository's lines. `place` is that too, if its frame was still running. */
  origin: SourceLine;
  isInLibrary: boolean;
  callers: { name: string; place: SourceLine; variables: FrameVariables }[];
  times: number;
  rethrownAt: SourceLine[];
}

export function isException({ reason }: PausedEvent): boolean {
  return reason === "exception" || reason === "promiseRejection";
}

export class Exceptions {
  /** In the order of their first throw. */
  readonly kept: ThrownException[] = [];
  /** How many throws touched the repository's code and are not among those kept. */
  omitted = 0;
  /**
   * The latest errors from module loaders or with no frame in the repository. An `await` may still have received one.
   */
  readonly libraryErrors: string[] = [];
  /** Whether there were too many to go on pausing. */
  isCutShort = false;
  readonly #inspector: Inspector;
  readonly #capturer: Capturer;
  /** The key is an error's message and stack, which stay the same when it is thrown again. */
  readonly #byDescription = new Map<string, ThrownException>();
  readonly #spent = { pauses: 0, ms: 0, inLibraries: 0 };
  #isWatching = false;
  #hasWatched = false;

  constructor(inspector: Inspector, capturer: Capturer) {
    this.#inspector = inspector;
    this.#capturer = capturer;
  }

  async watch(): Promise<void> {
    this.#isWatching = true;
    this.#hasWatched = true;
    await this.#inspector.send("Debugger.setPauseOnExceptions", { state: "all" });
  }

  /** V8 has one setting for all sessions, so it goes back to what any other wants. */
  async stopWatching(): Promise<void> {
    if (!this.#isWatching) return;
    this.#isWatching = false;
    const state = await this.#inspector.evaluate<PauseOnExceptions>(OTHER_SESSION);
    await this.#inspector.send("Debugger.setPauseOnExceptions", { state });
  }

  /** Records the exception of this pause. Returns whether we alone asked for the pause. */
  async handlePause(pause: PausedEvent): Promise<boolean> {
    const exception = (pause.data ?? { type: "undefined" }) as Exception;
    if (this.#isWatching) await this.#recordWithinLimits(pause, exception);
    const asked = await this.#inspector.evaluate<PauseOnExceptions>(OTHER_SESSION);
    const isAskedFor = asked === "all" || asked === (exception.uncaught ? "uncaught" : "caught");
    return this.#hasWatched && !isAskedFor;
  }

  async #recordWithinLimits(pause: PausedEvent, exception: Exception): Promise<void> {
    const start = performance.now();
    await this.#record(pause, exception);
    this.#spent.ms += performance.now() - start;
    this.#spent.pauses++;
    this.isCutShort = this.#spent.pauses >= LIMITS.pauses || this.#spent.ms >= LIMITS.ms;
    if (this.isCutShort) await this.stopWatching();
  }

  async #record(pause: PausedEvent, exception: Exception): Promise<void> {
    const description = exception.subtype === "error" ? (exception.description ?? "") : "";
    const frames = this.#capturer.framesOf(pause);
    const [top] = frames;
    const origin = [...frames, ...this.#capturer.framesIn(description)].find(({ place }) => place)?.place;
    const earlier = this.#byDescription.get(description);
    if (earlier) return noteAgain(earlier, origin, top);
    if (!origin || isInModuleLoader(frames)) return this.#noteLibraryError(exception);

    const samePlace = this.kept.filter((each) => isSame(each.origin, origin));
    const isInLibrary = !top?.place;
    if (isInLibrary) this.#spent.inLibraries++;
    const isOneTooMany = isInLibrary
      ? this.#spent.inLibraries > LIMITS.inLibraries
      : samePlace.length >= LIMITS.atOnePlace;
    if (isOneTooMany) {
      this.omitted++;
      // It may still be the one that explains a failure.
      if (isInLibrary) await this.#noteLibraryError(exception);
      return;
    }
    // A library often tries several things and catches each failure. Only the last one can reach our code.
    const replaced = isInLibrary ? samePlace.find((each) => each.isInLibrary) : undefined;
    if (replaced) this.#drop(replaced);

    const capture = await this.#capturer.capture(pause, VALUE_CHARS.thrower, { outer: "named" });
    const value = await this.#capturer.reader().describeThrown(exception, { withStack: !capture.place });
    const callers = await this.#callersOf(frames);
    const thrown: ThrownException = { ...capture, value, origin, isInLibrary, callers, times: 1, rethrownAt: [] };
    if (description) this.#byDescription.set(description, thrown);
    this.#makeRoom();
    this.kept.push(thrown);
  }

  /** The value that makes a function throw was often picked by its caller. */
  async #callersOf(frames: StackFrame[]): Promise<ThrownException["callers"]> {
    const [, ...outer] = frames.filter(({ place, running }) => place && running);
    const callers: ThrownException["callers"] = [];
    for (const { name, place, running } of outer.slice(0, LIMITS.callers)) {
      if (!place || !running) continue;
      callers.push({ name, place, variables: await this.#capturer.variablesOf(running, VALUE_CHARS.caller, "named") });
    }
    return callers;
  }

  /** The first exceptions explain the cause and the last ones the response, so one in between is dropped. */
  #makeRoom(): void {
    if (this.kept.length < LIMITS.kept) return;
    const middle = this.kept[LIMITS.kept / 2];
    const leastUseful = this.kept.find(({ isInLibrary }) => isInLibrary) ?? middle;
    if (leastUseful) this.#drop(leastUseful);
  }

  #drop(thrown: ThrownException): void {
    this.kept.splice(this.kept.indexOf(thrown), 1);
    this.omitted += thrown.times;
    for (const [description, each] of this.#byDescription) if (each === thrown) this.#byDescription.delete(description);
  }

  async #noteLibraryError(exception: Exception): Promise<void> {
    if (exception.subtype !== "error") return;
    const value = await this.#capturer.reader().describeThrown(exception, { withStack: false });
    if (!this.libraryErrors.includes(value)) this.libraryErrors.push(value);
    if (this.libraryErrors.length > LIMITS.libraryErrors) this.libraryErrors.shift();
  }
}

/** An error with the same message and stack comes from a loop that keeps failing, or is being rethrown. */
function noteAgain(thrown: ThrownException, origin: SourceLine | undefined, top: StackFrame | undefined): void {
  if (!top?.place || !origin) return;
  if (isSame(origin, thrown.origin) && !thrown.isInLibrary) thrown.times++;
  else if (!thrown.rethrownAt.some((each) => isSame(each, origin))) thrown.rethrownAt.push(origin);
}

/** A loader tries paths and caches under a `require` or an `import` of ours, and catches what fails. */
function isInModuleLoader(frames: StackFrame[]): boolean {
  const own = frames.findIndex(({ place }) => place);
  return frames.slice(0, Math.max(own, 0)).some(({ url }) => url.startsWith("node:internal/modules/"));
}

function isSame(a: SourceLine, b: SourceLine): boolean {
  return a.file === b.file && a.line === b.line;
}
