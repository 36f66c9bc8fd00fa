/**
 * Binds each stop before its code can run. A script that is its own source takes a breakpoint by URL. A compiled one
 * can only be bound once its map is known, so it is paused at its start until that is done.
 */
import type { Protocol } from "devtools-protocol";
import type { StopPoint, TracePlan } from "../plan.ts";
import type { Inspector } from "./inspector.ts";
import type { LoadPauses } from "./load-pauses.ts";
import { filePattern, scriptsToPauseAtLoad } from "./patterns.ts";
import type { Script } from "./script.ts";
import type { Scripts } from "./scripts.ts";

type Location = Protocol.Debugger.Location;

export interface StopBinding {
  readonly stop: StopPoint;
  /** The source line that it is really on. It is undefined if the stop was never bound. */
  line?: number;
  /** Whether any script made from its file was loaded. */
  loaded: boolean;
  /** The compiled file that it is bound in, if that is older than the source. */
  staleBuild?: string;
  /** How often it was passed while its condition did not hold. */
  misses: number;
  /** Whether those were too many to go on testing it. */
  isGivenUp?: boolean;
}

/** A stop in this process. Its binding is shared with the server's other processes. */
interface ProcessStop {
  readonly stop: StopPoint;
  readonly binding: StopBinding;
  sites: Location[];
  byUrl?: string;
  breakpoints: string[];
  muted: boolean;
}

export class Binder {
  readonly #inspector: Inspector;
  readonly #scripts: Scripts;
  readonly #loadPauses: LoadPauses;
  readonly #plan: TracePlan;
  readonly #processStops: ProcessStop[];
  /** Every breakpoint that a stop ever had. */
  readonly #ours = new Set<string>();
  /** These are kept by requested position, since the inspector refuses a second breakpoint there. */
  readonly #placed = new Map<string, Promise<Protocol.Debugger.SetBreakpointResponse | undefined>>();
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    inspector: Inspector,
    scripts: Scripts,
    loadPauses: LoadPauses,
    plan: TracePlan,
    bindings: StopBinding[],
  ) {
    this.#inspector = inspector;
    this.#scripts = scripts;
    this.#loadPauses = loadPauses;
    this.#plan = plan;
    this.#processStops = bindings.map((binding) => ({
      stop: binding.stop,
      binding,
      sites: [],
      breakpoints: [],
      muted: false,
    }));
  }

  get bindings(): readonly StopBinding[] {
    return this.#processStops.map(({ binding }) => binding);
  }

  /** Call while the process still waits in the preload. V8 replays the scripts that a child has already loaded. */
  async setUp(): Promise<void> {
    const inspector = this.#inspector;
    const pauseAtLoad = scriptsToPauseAtLoad(this.#plan);
    const candidate = new RegExp(
      [pauseAtLoad, ...this.#processStops.map(({ stop }) => filePattern(stop.file))].join("|"),
    );
    this.#scripts.on("loaded", (script) => {
      const mayBeBundle = script.mayBeOwn && script.hasMapUrl;
      if (candidate.test(script.url) || mayBeBundle) this.#queue(() => this.#bindIn(script));
    });
    inspector.on("Debugger.breakpointResolved", ({ breakpointId, location }) =>
      this.#onResolved(breakpointId, location),
    );
    this.#queue(async () => {
      await inspector.send("Debugger.enable", {});
      if (this.#processStops.length > 0) await this.#setBreakpoints(pauseAtLoad);
    });
    await this.#work;
    // By now the replayed scripts have joined the queue.
    await this.#work;
  }

  /**
   * Finishes any binding under way. Then says whether a stop or a loading script caused this pause, and which stops.
   */
  async explain(pause: Protocol.Debugger.PausedEvent): Promise<{ ours: boolean; at: StopBinding[] }> {
    await this.#work;
    if (pause.reason === "instrumentation") return { ours: true, at: [] };
    const here = pause.callFrames[0]?.location;
    if (!here) return { ours: false, at: [] };
    const isAtLoad = await this.#loadPauses.handlePause(pause, this.#scripts.get(here.scriptId));
    const isAtStop = pause.hitBreakpoints?.some((id) => this.#ours.has(id));
    if (!isAtLoad && !isAtStop) return { ours: false, at: [] };
    // Match by position and not by id: a stop on a script's first statement is bound when the server is already there.
    const at = this.#processStops.filter(({ sites, muted }) => !muted && sites.map(keyOf).includes(keyOf(here)));
    return { ours: true, at: at.map(({ binding }) => binding) };
  }

  /** Every removal is sent before this returns, so that none can undo a later `unmuteAll`. */
  async mute(bindings: StopBinding[]): Promise<void> {
    const processStops = this.#processStops.filter(({ binding }) => bindings.includes(binding));
    for (const processStop of processStops) processStop.muted = true;
    this.#placed.clear();
    const ids = processStops.flatMap(({ byUrl, breakpoints }) => [byUrl, ...breakpoints]);
    for (const processStop of processStops) processStop.breakpoints = [];
    await Promise.all(ids.map((id) => this.#remove(id)));
  }

  /** Call when the request is about to be sent. */
  async unmuteAll(): Promise<void> {
    await this.#work;
    for (const processStop of this.#processStops.filter(({ muted }) => muted)) {
      processStop.muted = false;
      for (const site of processStop.sites) await this.#place(processStop, site);
    }
  }

  async #setBreakpoints(pauseAtLoad: string): Promise<void> {
    const byPlace = new Map<string, Protocol.Debugger.SetBreakpointByUrlResponse>();
    for (const processStop of this.#processStops) {
      const { file, line, column } = processStop.stop;
      const where = { urlRegex: filePattern(file), lineNumber: line - 1, columnNumber: column };
      const placed = byPlace.get(JSON.stringify(where)) ?? (await this.#setByUrl(where));
      byPlace.set(JSON.stringify(where), placed);
      processStop.byUrl = placed.breakpointId;
    }
    for (const { breakpointId, locations } of byPlace.values())
      for (const location of locations) this.#onResolved(breakpointId, location);
    await this.#loadPauses.add(pauseAtLoad);
  }

  #onResolved(breakpointId: string, location: Location): void {
    for (const processStop of this.#processStops.filter(({ byUrl }) => byUrl === breakpointId)) {
      const isCompiled = this.#scripts.get(location.scriptId)?.isBuiltFrom(processStop.stop.file);
      if (!isCompiled) noteBound(processStop, location, location.lineNumber + 1);
    }
  }

  #queue(step: () => Promise<void>): void {
    this.#work = this.#work.then(step);
    this.#work.catch(() => {}); // `explain` reports it.
  }

  async #bindIn(script: Script): Promise<void> {
    for (const processStop of this.#processStops) {
      const { file } = processStop.stop;
      if (script.file === file) processStop.binding.loaded = true;
      if (!script.isBuiltFrom(file)) continue;
      processStop.binding.loaded = true;
      // tsx keeps the source's URL, so the breakpoint by URL would land on some line of the generated code.
      if (script.file === file) await this.#remove(processStop.byUrl);
      for (const position of script.generated(processStop.stop)) {
        const site = await this.#place(processStop, { scriptId: script.id, ...position });
        const place = site && script.original(site);
        if (site && place?.file === file) noteBound(processStop, site, place.line);
      }
      if (script.isOlderThan(file)) processStop.binding.staleBuild = script.file;
    }
  }

  /** Sets a breakpoint. Returns undefined if the script has no code at or after `location`. */
  async #place(processStop: ProcessStop, location: Location): Promise<Location | undefined> {
    const key = keyOf(location);
    if (!this.#placed.has(key))
      this.#placed.set(
        key,
        this.#inspector.send("Debugger.setBreakpoint", { location }).catch(() => undefined),
      );
    const placed = await this.#placed.get(key);
    if (!placed) return undefined;
    this.#ours.add(placed.breakpointId);
    processStop.breakpoints.push(placed.breakpointId);
    return placed.actualLocation;
  }

  async #setByUrl(
    where: Protocol.Debugger.SetBreakpointByUrlRequest,
  ): Promise<Protocol.Debugger.SetBreakpointByUrlResponse> {
    const placed = await this.#inspector.send("Debugger.setBreakpointByUrl", where);
    this.#ours.add(placed.breakpointId);
    return placed;
  }

  async #remove(breakpointId: string | undefined): Promise<void> {
    if (breakpointId) await this.#inspector.send("Debugger.removeBreakpoint", { breakpointId });
  }
}

function noteBound(processStop: ProcessStop, site: Location, line: number): void {
  processStop.sites.push(site);
  processStop.binding.line = line;
}

function keyOf({ scriptId, lineNumber, columnNumber }: Location): string {
  return `${scriptId}:${lineNumber}:${columnNumber}`;
}
