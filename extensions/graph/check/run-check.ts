/** The check after a run: compares the files with a snapshot from the run's start, and says what is newly broken. */

import { DIALECTS } from "../../code/languages/index.ts";
import { kindOf } from "../../code/read/dialect.ts";
import type { Session } from "../../session.ts";
import { messageOf } from "../../text.ts";
import { finishesWithin } from "../../waiting.ts";
import type { Snapshot } from "../live/snapshot.ts";
import { GraphUnavailableError } from "../live/unavailable.ts";
import type { GraphService } from "../service.ts";
import { LastValidVersions } from "./last-valid-versions.ts";
import { PendingResult } from "./pending-result.ts";
import { type Report, reportSince } from "./report.ts";

/** The prompt goes out first, and a graph call that comes at once does not queue behind the snapshot's scan. */
const SNAPSHOT_DELAY_MS = 400;
/** How long a run's first edit waits for the snapshot, which has had all the time since the prompt. */
const SNAPSHOT_MS = 5000;
/** How long the end of a run waits for the check. It goes on after that, but without a UI Pi is about to exit. */
const WAIT_MS = { withUi: 1000, withoutUi: 60_000 };

const INFORM = "The last run's edits left these lines broken. Lines are as they were at its end.";
const ASK_TO_FIX = "Your edits left these lines broken. Fix them, or say why they should stay.";

/** How the model is told. */
export interface Messenger {
  /** It reads this with the next prompt. */
  tell(text: string): void;
  /** Starts a run. */
  prompt(text: string): void;
}

interface AgentRun {
  /** Taken after a delay, or else before the first tool that can change files. */
  start?: Promise<Snapshot>;
  /** Whether a tool was called that can change files. */
  mayHaveEdited: boolean;
  /** Whether the agent is known to have edited code, so that the user would expect a check. */
  hasEditedCode: boolean;
  mayFix: boolean;
  /** The check that was too slow for the last moment at which the run could have gone on. */
  check?: PendingResult<Report | undefined> | undefined;
}

export class RunCheck {
  readonly #session: Session;
  readonly #service: GraphService;
  readonly #messenger: Messenger;
  readonly #lastValid = new LastValidVersions();
  #run: AgentRun | undefined;
  /** A folder that is too large is not counted again for each run. */
  #refusal: GraphUnavailableError | undefined;
  #runsBegun = 0;

  constructor(session: Session, service: GraphService, messenger: Messenger) {
    this.#session = session;
    this.#service = service;
    this.#messenger = messenger;
  }

  /** Retries, queued prompts and the turn that fixes are all part of one run. */
  begin(): void {
    const { check } = this.#session.config.graph;
    if (check === "off") return;
    this.#runsBegun++;
    const run = this.#run ?? { mayHaveEdited: false, hasEditedCode: false, mayFix: check === "fix" };
    run.check = undefined;
    this.#run = run;
    setTimeout(() => {
      const isUnderWay = this.#run === run && !this.#session.signal.aborted;
      if (isUnderWay) void this.#startOf(run);
    }, SNAPSHOT_DELAY_MS).unref();
  }

  /** Before a tool that can change files. `file` is the one that it names, if it does. */
  async beforeChange(file: string | undefined): Promise<void> {
    const run = this.#run;
    if (!run) return;
    run.hasEditedCode ||= file !== undefined && kindOf(DIALECTS, file) !== undefined;
    if (run.mayHaveEdited) return;
    const isInTime = await finishesWithin(SNAPSHOT_MS, this.#startOf(run)).catch(() => true);
    if (!isInTime) this.#sayUnchecked("its files took too long to list");
    run.mayHaveEdited = true;
  }

  /** The request for a turn that fixes what is broken, if the run is to have one now. */
  async beforeEnd(hasCompleted: boolean): Promise<string | undefined> {
    const run = this.#run;
    if (!run?.mayHaveEdited) return undefined;
    run.mayFix &&= hasCompleted;
    if (!run.mayFix) return undefined;
    run.check = new PendingResult(this.#examine(run));
    const report = await run.check.within(this.#waitMs);
    return report && this.#askToFix(run, report);
  }

  async end(wasAborted: boolean): Promise<void> {
    const run = this.#run;
    this.#run = undefined;
    if (!run?.mayHaveEdited) return;
    const check = run.check ?? new PendingResult(this.#examine(run));
    const runsBegun = this.#runsBegun;
    const told = check.within(Number.POSITIVE_INFINITY).then((report) => {
      if (!report || this.#session.signal.aborted) return;
      const mayFix = run.mayFix && !wasAborted && runsBegun === this.#runsBegun;
      if (!mayFix) return this.#inform(report);
      this.#run = run;
      this.#messenger.prompt(this.#askToFix(run, report));
    });
    this.#session.background("the check after a run", () => told);
    const isInTime = await finishesWithin(wasAborted ? 0 : this.#waitMs, told).catch(() => true);
    if (!isInTime && !this.#session.ui.hasUI && !wasAborted) this.#sayUnchecked("it took too long");
  }

  get #waitMs(): number {
    return this.#session.ui.hasUI ? WAIT_MS.withUi : WAIT_MS.withoutUi;
  }

  #startOf(run: AgentRun): Promise<Snapshot> {
    run.start ??= this.#snapshot();
    return run.start;
  }

  #snapshot(): Promise<Snapshot> {
    const snapshot = this.#refusal ? Promise.reject(this.#refusal) : this.#service.snapshot();
    snapshot.catch((error) => {
      if (error instanceof GraphUnavailableError) this.#refusal = error;
    });
    return snapshot;
  }

  async #examine(run: AgentRun): Promise<Report | undefined> {
    try {
      return await reportSince(this.#service, await this.#startOf(run), this.#lastValid, this.#session.signal);
    } catch (error) {
      if (run.hasEditedCode || !(error instanceof GraphUnavailableError)) this.#sayUnchecked(messageOf(error));
      return undefined;
    }
  }

  #inform({ summary, list }: Report): void {
    const { ui } = this.#session;
    ui.notify(
      ui.hasUI ? `${summary} The agent gets the list with your next prompt.` : `${summary}\n${list}`,
      "warning",
    );
    this.#messenger.tell(`${INFORM}\n${list}`);
  }

  #askToFix(run: AgentRun, { summary, list }: Report): string {
    run.mayFix = false;
    run.check = undefined;
    this.#session.ui.notify(`${summary} The agent is asked to fix that.`, "warning");
    return `${ASK_TO_FIX}\n${list}`;
  }

  /** Silence would pass for a check that found nothing. */
  #sayUnchecked(why: string): void {
    this.#session.ui.notifyOnce(
      `unchecked: ${why}`,
      `The check after this run is incomplete: ${why.replace(/\.$/, "")}.`,
    );
  }
}
