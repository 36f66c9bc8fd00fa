/** One session's gate. It decides nothing: it feeds events to `next`, and carries out the effects that come back. */
import { existsSync } from "node:fs";
import type { Session } from "../session.ts";
import { Project } from "../sync/project.ts";
import { messageOf } from "../text.ts";
import { evaluateWorkspace } from "./evaluate.ts";
import { type JobControl, Jobs } from "./jobs.ts";
import { next } from "./machine/next.ts";
import { type Effect, type GateEvent, type GateState, initialState } from "./machine/state.ts";
import type { Trigger } from "./machine/triggers.ts";
import { notifyFailure } from "./notices.ts";
import { followPath } from "./paths/path.ts";
import { pathsFor } from "./paths/wiring.ts";
import { askToRebuild } from "./rebuild.ts";
import { rescan } from "./rescan.ts";
import { likelyRoot } from "./roots.ts";
import { type GateStatus, statusLine, statusOf } from "./status.ts";
import { runWrite } from "./writes.ts";

const WORKING = { sync: "syncing", index: "indexing", rebuild: "rebuilding" } as const;

export class Gate {
  readonly jobs: Jobs;
  readonly #session: Session;
  #state: GateState;
  #line: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#state = initialState(likelyRoot(session.stateDir, session.cwd), session.config.lifecycle);
    const onError = (error: unknown): void =>
      notifyFailure(session.ui, { code: "EVALUATION_FAILED", message: messageOf(error) });
    this.jobs = new Jobs(session, () => this.#redraw(), onError);
    session.onClose(() => clearTimeout(this.#timer));
  }

  get status(): GateStatus {
    return statusOf(this.#state, this.jobs.activity);
  }

  project(): Promise<Project> {
    return Project.open(this.#session, this.#state.root);
  }

  trigger(trigger: Trigger): void {
    this.jobs.request(trigger, "checking", (control) =>
      this.dispatch({ type: "triggered", trigger, nowMs: Date.now() }, control),
    );
  }

  /** Queues an event, behind any work that is under way. */
  send(event: GateEvent): void {
    this.jobs.request(event.type, "checking", (control) => this.dispatch(event, control));
  }

  /** Within a job: applies an event, and carries out all that follows from it. */
  async dispatch(event: GateEvent, control: JobControl): Promise<void> {
    await this.#performAll(this.#apply(event), control);
  }

  /** Stops the work under way, and drops all that was to follow it. */
  async cancel(): Promise<void> {
    this.jobs.cancel();
    await this.jobs.idle();
    this.#apply({ type: "cancelled" });
  }

  /** Looks at the files for `/cgc status`. It runs outside the queue, so that the status does not show its own check. */
  async refresh(): Promise<void> {
    if (this.jobs.activity) return;
    const trigger = "/cgc status";
    const [effect] = this.#apply({ type: "triggered", trigger, nowMs: Date.now() });
    if (effect?.type !== "rescan") return;
    const before = this.#state;
    const event = await this.#rescan(trigger, this.#session.signal).catch((error) => this.#failure(effect, error));
    const isOvertaken = this.#state !== before || this.jobs.activity !== undefined;
    const effects = isOvertaken ? [] : this.#apply(event);
    if (effects.length > 0) this.jobs.request(trigger, "checking", (control) => this.#performAll(effects, control));
  }

  /** Asks, and rebuilds only if the user confirms. A check under way may yet change the folder, so it goes first. */
  async offerRebuild(): Promise<void> {
    await this.jobs.idle();
    const project = await this.project();
    const { verdict } = this.#state;
    const opens = !(verdict?.state === "corrupt" && verdict.cause === "unopenable");
    const consent = await askToRebuild(this.#session, project, opens);
    if (!consent) return;
    this.send({
      type: "consented",
      trigger: "/cgc rebuild",
      write: { root: project.root, intent: "rebuild", ...consent },
    });
  }

  #apply(event: GateEvent): Effect[] {
    const { state, effects } = next(this.#state, event);
    if (state.syncAtMs !== this.#state.syncAtMs) this.#setTimer(state.syncAtMs);
    this.#state = state;
    this.#redraw();
    return effects;
  }

  #setTimer(atMs: number | undefined): void {
    clearTimeout(this.#timer);
    if (atMs === undefined || this.#session.signal.aborted) return;
    this.#timer = setTimeout(() => this.trigger("timer"), atMs - Date.now()).unref();
  }

  async #performAll(effects: Effect[], control: JobControl): Promise<void> {
    for (const effect of effects) {
      if (control.signal.aborted) return;
      const event = await this.#perform(effect, control).catch((error) =>
        control.signal.aborted ? undefined : this.#failure(effect, error),
      );
      if (event) await this.dispatch(event, control);
    }
  }

  async #perform(effect: Effect, control: JobControl): Promise<GateEvent | undefined> {
    const session = this.#session;
    switch (effect.type) {
      case "probe": {
        control.onPhase("checking");
        const found = await evaluateWorkspace(session, this.#state.root, control);
        return found && { type: "probed", trigger: effect.trigger, ...found };
      }
      case "rescan":
        return this.#rescan(effect.trigger, control.signal);
      case "follow": {
        const dispatch = (event: GateEvent): Promise<void> => this.dispatch(event, control);
        const context = {
          state: this.#state,
          project: await this.project(),
          trigger: effect.trigger,
          control,
          dispatch,
        };
        await followPath(pathsFor(session, context), effect.verdict);
        return undefined;
      }
      case "write": {
        const { trigger, write, files } = effect;
        control.onPhase(WORKING[write.intent]);
        const project = await Project.open(session, write.root);
        const plan = { ...write, trigger, files, probed: this.#state.probed };
        const result = await runWrite(session.ui, project, plan, control);
        // Not the job's signal: what a cancelled write has left must show too.
        const scan = await rescan(project, this.#state.verdict, session.signal);
        return { type: "wrote", trigger, intent: write.intent, result, scan };
      }
      case "offer rebuild":
        session.background("a rebuild", () => this.offerRebuild());
        return undefined;
      case "report":
        notifyFailure(session.ui, effect.error, effect.lacksPython);
        return undefined;
    }
  }

  async #rescan(trigger: Trigger, signal: AbortSignal): Promise<GateEvent> {
    return { type: "rescanned", trigger, scan: await rescan(await this.project(), this.#state.verdict, signal) };
  }

  /** If the workspace's folder has gone, that is what is reported, whatever the effect threw. */
  #failure(effect: Effect, error: unknown): GateEvent {
    if (!("trigger" in effect)) throw error;
    const { trigger, type } = effect;
    const wasReportingIt = effect.type === "follow" && effect.verdict.state === "unavailable";
    if (!existsSync(this.#state.root) && !wasReportingIt) return { type: "folder missing", trigger };
    return { type: "failed", trigger, effect: type, message: messageOf(error) };
  }

  #redraw(): void {
    const line = statusLine(this.status);
    if (line !== this.#line) this.#session.ui.status("cgc", line);
    this.#line = line;
  }
}
