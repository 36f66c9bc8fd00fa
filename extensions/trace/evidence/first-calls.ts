/**
 * The order in which functions are first called. Each gets a breakpoint that is removed at its first hit. One that
 * never pauses would be cheaper, but V8 reports no exception from a statement whose breakpoint's condition is false.
 */
import type { Protocol } from "devtools-protocol";
import type { Inspector } from "../debug/inspector.ts";
import type { Script } from "../debug/script.ts";
import type { Scripts } from "../debug/scripts.ts";
import type { Position } from "../debug/source-map.ts";
import { functionsIn, isCompilerGenerated } from "./functions.ts";

/** Breakpoints are set in batches, two at a time. That bounds how far the time limit can be overrun. */
const BATCH = 100;
/** This many functions get a breakpoint however slow the machine is. */
const ALWAYS_WATCHED = 500;

export interface FirstCall {
  script: Script;
  name: string;
  /** Where the function's head is. */
  location: Protocol.Debugger.Location;
  /** Its script was running before it had its breakpoints, so an earlier call may have gone unseen. */
  mayBeLate: boolean;
}

export class FirstCalls {
  readonly inOrder: FirstCall[] = [];
  /** Whether some functions got no breakpoint, for lack of time. */
  isCutShort = false;
  readonly #inspector: Inspector;
  readonly #scripts: Scripts;
  readonly #entries = new Map<Script, Promise<Position[]>>();
  readonly #breakpoints = new Set<string>();
  readonly #notPausedAtLoad = new Set<Script>();
  #asked = 0;
  #msLeft = 0;
  #work: Promise<void> = Promise.resolve();

  constructor(inspector: Inspector, scripts: Scripts) {
    this.#inspector = inspector;
    this.#scripts = scripts;
    // Parsing begins at once, since we have nothing else to do while the server starts.
    scripts.on("loaded", (script) => {
      if (!script.mayBeOwn || this.isCutShort) return;
      const entries = entriesOf(script);
      entries.catch(() => {}); // `#watchIn` reports it.
      this.#entries.set(script, entries);
    });
  }

  /** Sets breakpoints in loaded and later scripts, for `budgetMs` in all. Pause a later script at its start. */
  watch(budgetMs: number): Promise<void> {
    this.#msLeft = budgetMs;
    this.#queue([...this.#scripts.own]);
    this.#scripts.on("loaded", (script) => {
      if (!script.mayBeOwn) return;
      this.#notPausedAtLoad.add(script);
      this.#queue([script]);
    });
    return this.#work;
  }

  /** Sets the breakpoints of any script that has just loaded. Returns whether one of ours caused this pause. */
  async handlePause({ hitBreakpoints = [], callFrames: [top] }: Protocol.Debugger.PausedEvent): Promise<boolean> {
    await this.#work;
    const hit = hitBreakpoints.filter((id) => this.#breakpoints.has(id));
    for (const breakpointId of hit) await this.#inspector.send("Debugger.removeBreakpoint", { breakpointId });
    const script = top && this.#scripts.get(top.location.scriptId);
    if (script && top.functionLocation) {
      const { functionName: name, functionLocation: location } = top;
      const isTopLevel = !name && location.lineNumber === 0 && location.columnNumber === 0;
      if (isTopLevel) this.#notPausedAtLoad.delete(script);
      else if (hit.length > 0)
        this.inOrder.push({ script, name, location, mayBeLate: this.#notPausedAtLoad.has(script) });
    }
    return hit.length > 0;
  }

  #queue(scripts: Script[]): void {
    this.#work = this.#work.then(async () => {
      const start = performance.now();
      await this.#watchIn(scripts, start + this.#msLeft);
      this.#msLeft -= performance.now() - start;
    });
    this.#work.catch(() => {}); // `claims` reports it.
  }

  async #watchIn(scripts: Script[], deadline: number): Promise<void> {
    const unanswered: Promise<void>[] = [];
    for (const script of scripts) {
      for (const entry of (await this.#entries.get(script)) ?? []) {
        this.isCutShort ||= this.#asked >= ALWAYS_WATCHED && performance.now() > deadline;
        if (this.isCutShort) break;
        this.#asked++;
        unanswered.push(this.#setBreakpoint(script, entry));
        if (unanswered.length >= 2 * BATCH) await Promise.all(unanswered.splice(0, BATCH));
      }
    }
    await Promise.all(unanswered);
  }

  /**
   * It is set by the script's hash, so that it never duplicates a stop's breakpoint, which the inspector would refuse.
   */
  async #setBreakpoint({ hash }: Script, position: Position): Promise<void> {
    const placed = this.#inspector.send("Debugger.setBreakpointByUrl", { scriptHash: hash, ...position });
    // It is refused in a second script of the same text, but the first script's breakpoint covers both.
    const { breakpointId } = (await placed.catch(() => undefined)) ?? {};
    if (breakpointId) this.#breakpoints.add(breakpointId);
  }
}

/** Where each of the repository's functions in the script begins to run. */
async function entriesOf(script: Script): Promise<Position[]> {
  const text = await script.text();
  return functionsIn(text.whole, script.isModule)
    .filter((span) => !isCompilerGenerated(script, text, span))
    .map(({ entry }) => text.positionOf(entry))
    .filter((position) => script.writtenPlace(position));
}
