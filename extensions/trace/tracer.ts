/** Holds a session's current run, and carries out the tool's calls and the `/trace` command on it. */
import { once } from "node:events";
import type { Session } from "../session.ts";
import { printable } from "../text.ts";
import { finishesWithin } from "../waiting.ts";
import { budgetsFor } from "./budgets.ts";
import { checkParameters, parseDeclaration } from "./declaration.ts";
import { type ErrorCode, TraceError } from "./errors.ts";
import { type DefinitionLines, makePlan } from "./plan.ts";
import { headline, report } from "./report/report.ts";
import { TracedRepository } from "./repository.ts";
import { TraceRun } from "./run.ts";
import { isOver, label, type RunState } from "./states.ts";
import type { TraceCall } from "./tool.ts";

const STATUS_KEY = "trace";
/** A command waits only briefly, so that the user can type the next one. The status line follows the run anyway. */
const COMMAND_WAIT_MS = 2000;

/** Finds a symbol's definitions. Throws, with a plain reason, when the graph is not available. */
export type FindDefinitions = (session: Session, name: string, signal?: AbortSignal) => Promise<DefinitionLines[]>;

export interface TraceResult {
  text: string;
  details: { run?: string; state?: RunState["name"]; token?: string; code?: ErrorCode };
}

export class Tracer {
  readonly #session: Session;
  readonly #locate: FindDefinitions;
  #run: TraceRun | undefined;
  #startedBy: TraceCall | undefined;
  /** How many of the run's hits the model has been given. */
  #hitsGiven = 0;

  constructor(session: Session, locate: FindDefinitions) {
    this.#session = session;
    this.#locate = locate;
    session.onClose(() => this.stop());
  }

  /** Runs one call of the tool. Cancelling it stops the run. */
  async call(call: TraceCall, signal: AbortSignal | undefined): Promise<TraceResult> {
    const cancel = (): void => this.#run?.stop();
    signal?.addEventListener("abort", cancel);
    try {
      checkParameters(call, this.#startedBy);
      if (call.action === "start") await this.#start(call, signal);
      const run = this.#current();
      if (call.action === "send") run.send();
      if (call.action === "continue") run.continue(call.token);
      if (call.action === "stop") run.stop();
      await run.untilWaiting();
      const text = report(run, this.#hitsGiven);
      this.#hitsGiven = run.observer?.hits.length ?? 0;
      return { text, details: detailsOf(run) };
    } catch (thrown) {
      return this.#refusal(TraceError.from(thrown));
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Runs `/trace`. `word` is its subcommand, or empty. */
  async command(word: string): Promise<void> {
    const { ui } = this.#session;
    const run = this.#run;
    if (!run) return ui.notify("Ask the agent to trace a request. No trace has run in this session.");
    try {
      switch (word) {
        case "stop":
          await this.stop();
          break;
        case "continue":
          run.resume();
          await finishesWithin(COMMAND_WAIT_MS, run.untilWaiting());
          break;
        case "pause":
          run.pause();
          await finishesWithin(COMMAND_WAIT_MS, once(run.changes, "change"));
          break;
      }
      ui.notify(report(run));
    } catch (error) {
      ui.notify(String(TraceError.from(error)), "warning");
    }
  }

  /** Ends the run, if there is one, and waits for its server to go. */
  async stop(): Promise<void> {
    this.#run?.stop();
    await this.#run?.untilWaiting();
  }

  /** Takes a run that is over off the status line. */
  clearFinishedStatus(): void {
    if (this.#run && isOver(this.#run.state)) this.#session.ui.status(STATUS_KEY, undefined);
  }

  async #start(call: TraceCall, signal: AbortSignal | undefined): Promise<void> {
    const session = this.#session;
    this.#run?.assertReplaceable();
    const plan = await makePlan(parseDeclaration(call), new TracedRepository(session.cwd), (name) =>
      this.#locate(session, name, signal),
    );
    if (signal?.aborted || session.signal.aborted)
      throw new TraceError("NO_RUN", "The call was cancelled before the launch.");
    this.#run?.assertReplaceable();
    const run = new TraceRun(session, plan, budgetsFor(plan, this.#run));
    this.#startedBy = call;
    this.#run = run;
    this.#hitsGiven = 0;
    const showState = (): void => {
      const hint = run.state.name === "paused by you" ? " (/trace continue or /trace stop)" : "";
      session.ui.status(STATUS_KEY, `trace: ${label(run.state)}${hint}`);
    };
    run.changes.on("change", showState);
    showState();
  }

  /** A refused call leaves a live run as it was, so the result says what state that is in. */
  #refusal(error: TraceError): TraceResult {
    const run = this.#run;
    const { code } = error;
    if (!run || isOver(run.state)) return { text: printable(String(error)), details: { code } };
    return { text: printable(`${error}\n${headline(run)}`), details: { ...detailsOf(run), code } };
  }

  #current(): TraceRun {
    if (this.#run) return this.#run;
    throw new TraceError("NO_RUN", "No trace has run in this session.");
  }
}

function detailsOf({ id, state }: TraceRun): TraceResult["details"] {
  const token = state.name === "paused" ? state.token : undefined;
  return { run: id, state: state.name, token, code: state.name === "failed" ? state.error.code : undefined };
}
