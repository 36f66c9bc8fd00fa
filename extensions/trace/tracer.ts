/** A session's one run at a time, as the tool and `/trace` drive it. */
import { once } from "node:events";
import type { Session } from "../session.ts";
import { printable } from "../text.ts";
import { finishesWithin } from "../waiting.ts";
import { budgetsFor } from "./budgets.ts";
import { checkParameters, parseDeclaration } from "./declaration.ts";
import { type ErrorCode, TraceError } from "./errors.ts";
import { type Definition, makePlan } from "./plan.ts";
import { headline, report } from "./report/report.ts";
import { Repository } from "./repository.ts";
import { Run } from "./run.ts";
import { isOver, label, type State } from "./states.ts";
import type { Call } from "./tool.ts";

const STATUS_KEY = "trace";

/** A symbol's definitions. Throws, with a plain reason, when the graph is not available. */
export type Locate = (session: Session, name: string, signal?: AbortSignal) => Promise<Definition[]>;

export interface Answer {
  text: string;
  details: { run?: string; state?: State["name"]; token?: string; code?: ErrorCode };
}

export class Tracer {
  readonly #session: Session;
  readonly #locate: Locate;
  #run: Run | undefined;
  #startedBy: Call | undefined;
  /** How many of the run's hits the model has been given. */
  #hitsGiven = 0;

  constructor(session: Session, locate: Locate) {
    this.#session = session;
    this.#locate = locate;
    session.onClose(() => this.stop());
  }

  /** One call of the tool. Cancelling it stops the run. */
  async call(call: Call, signal: AbortSignal | undefined): Promise<Answer> {
    const cancel = (): void => this.#run?.stop();
    signal?.addEventListener("abort", cancel);
    try {
      checkParameters(call, this.#startedBy);
      if (call.action === "start") await this.#start(call, signal);
      const run = this.#current();
      if (call.action === "send") run.send();
      if (call.action === "continue") run.continue(call.token);
      if (call.action === "stop") run.stop();
      await run.rested();
      const text = report(run, this.#hitsGiven);
      this.#hitsGiven = run.observer?.hits.length ?? 0;
      return { text, details: detailsOf(run) };
    } catch (thrown) {
      const error = TraceError.from(thrown);
      const live = this.#run && !isOver(this.#run.state) ? this.#run : undefined;
      const lines = [String(error), ...(live ? [headline(live)] : [])];
      return { text: printable(lines.join("\n")), details: { ...(live && detailsOf(live)), code: error.code } };
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** `/trace`, with one of its words or none. */
  async command(word: string): Promise<void> {
    const { ui } = this.#session;
    const run = this.#run;
    if (!run) return ui.notify("No trace has run in this session. Ask the agent to trace a request.");
    try {
      if (word === "stop") await this.stop();
      if (word === "continue") run.resume();
      if (word === "pause") run.pause();
      // Not for long: the user must be able to type the next command, and the status line follows the run anyway.
      if (word === "continue") await finishesWithin(2000, run.rested());
      if (word === "pause") await finishesWithin(2000, once(run.changes, "change"));
      ui.notify(report(run));
    } catch (error) {
      ui.notify(String(TraceError.from(error)), "warning");
    }
  }

  /** Ends the run, if there is one, and waits for its server to go. */
  async stop(): Promise<void> {
    this.#run?.stop();
    await this.#run?.rested();
  }

  /** Takes a run that is over off the status line. */
  tidy(): void {
    if (this.#run && isOver(this.#run.state)) this.#session.ui.status(STATUS_KEY, undefined);
  }

  async #start(call: Call, signal: AbortSignal | undefined): Promise<void> {
    const session = this.#session;
    this.#run?.makeWay();
    const plan = await makePlan(parseDeclaration(call), new Repository(session.cwd), (name) =>
      this.#locate(session, name, signal),
    );
    if (signal?.aborted || session.signal.aborted)
      throw new TraceError("NO_RUN", "The call was cancelled before the launch.");
    this.#run?.makeWay();
    const run = new Run(session, plan, budgetsFor(plan, this.#run));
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

  #current(): Run {
    if (this.#run) return this.#run;
    throw new TraceError("NO_RUN", "No trace has run in this session.");
  }
}

function detailsOf({ id, state }: Run): Answer["details"] {
  const token = state.name === "paused" ? state.token : undefined;
  return { run: id, state: state.name, token, code: state.name === "failed" ? state.error.code : undefined };
}
