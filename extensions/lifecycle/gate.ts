/** Gather, decide, act: one session's view of its index, and the only place that starts work on it. */
import { Project } from "../parse/project.ts";
import type { Session } from "../session.ts";
import type { WriteRequest, WriteResult } from "../sync/write.ts";
import { messageOf } from "../text.ts";
import { readBaseline } from "../workspace/baseline.ts";
import type { Hashes } from "../workspace/scanner.ts";
import { evaluate } from "./evaluate.ts";
import { amendHistory, isBackingOff, readHistory } from "./history.ts";
import { type Control, Jobs } from "./jobs.ts";
import { tellOfFailure, tellOfRival } from "./notices.ts";
import { route } from "./paths/path.ts";
import { currencyOf } from "./probe.ts";
import { askToRebuild } from "./rebuild.ts";
import { Retries } from "./retries.ts";
import { likelyRoot } from "./roots.ts";
import { maySync, pathsFor, type Trigger } from "./routes.ts";
import { type GateError, type Standing, statusLine } from "./status.ts";
import { classify, classifyCurrency, type State, type Verdict } from "./verdict.ts";
import { carryOut, type Order } from "./writes.ts";

const WORKING = { sync: "syncing", index: "indexing", rebuild: "rebuilding" } as const;

export class Gate {
  readonly jobs: Jobs;
  readonly #session: Session;
  readonly #retries = new Retries();
  #root: string;
  #first: State | undefined;
  #now: Verdict | undefined;
  #error: GateError | undefined;
  #probed: WriteRequest["probed"];
  #hasRival = false;
  /** The files as they were when drift was last left standing. A run that changes none of them leaves it too. */
  #leftAt: Hashes | undefined;
  #line: string | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#root = likelyRoot(session.stateDir, session.cwd);
    const onError = (error: unknown): void => this.fail("EVALUATION_FAILED", error);
    this.jobs = new Jobs(session, () => this.#redraw(), onError);
  }

  get standing(): Standing {
    return { root: this.#root, first: this.#first, now: this.#now, activity: this.jobs.activity, error: this.#error };
  }

  project(): Promise<Project> {
    return Project.open(this.#session, this.#root);
  }

  /** Probes, classifies, and follows that state's path. */
  check(trigger: Trigger): void {
    this.jobs.request(`check on ${trigger}`, "checking", (control) => this.checkNow(trigger, control));
  }

  /** `check`, from within a job. */
  async checkNow(trigger: Trigger, control: Control): Promise<void> {
    try {
      await this.#evaluate(trigger, control);
    } catch (error) {
      if (control.signal.aborted || !this.#retries.takeEvaluation()) throw error;
      this.#error = { code: "EVALUATION_FAILED", message: messageOf(error) };
      await this.#evaluate(trigger, control);
    }
  }

  /** Syncs what has changed since the probe. It probes again only where no scan can tell. */
  catchUp(trigger: Trigger): void {
    this.jobs.request(`catch up on ${trigger}`, "checking", async (control) => {
      const { files, lost } = await this.rescan(control.signal);
      const now = this.#now;
      if (now?.state === "drift") {
        if (trigger !== "run" || files !== this.#leftAt) await this.#enter(now, trigger, control);
      } else if (now?.state === "clean" ? lost : trigger === "command" || this.#mayRetryBusy(trigger)) {
        await this.checkNow(trigger, control);
      }
    });
  }

  /** Compares the files with the baseline, without cgc. `lost`: there is none, as after a change of backend. */
  async rescan(signal: AbortSignal): Promise<{ files?: Hashes; lost?: boolean }> {
    const before = this.#now;
    if (before?.state !== "clean" && before?.state !== "drift" && before?.state !== "unindexed") return {};
    const project = await this.project();
    const baseline = await readBaseline(project.folder, await project.cgc.identity());
    if (!baseline && before.state === "unindexed") return {};
    const { files } = await project.scan(signal);
    if (this.#error?.code === "EVALUATION_FAILED") this.#error = undefined;
    if (this.#now === before && baseline) this.#now = classifyCurrency(currencyOf(baseline, files));
    if (this.#now === before && before.state === "clean") this.#now = { state: "clean", verified: false };
    this.#redraw();
    return { files, lost: !baseline };
  }

  /** Creates the index. The caller has the user's consent. */
  index(project: Project): void {
    this.#write({ project, intent: "index" }, "command");
  }

  /** Asks, and rebuilds only if the user confirms. A check under way may yet change the folder, so it goes first. */
  async offerRebuild(): Promise<void> {
    await this.jobs.idle();
    const project = await this.project();
    const opens = !(this.#now?.state === "corrupt" && this.#now.cause === "unopenable");
    const consent = await askToRebuild(this.#session, project, opens);
    if (consent) this.#write({ project, intent: "rebuild", ...consent }, "command");
  }

  fail(code: GateError["code"], error: unknown): void {
    this.#error = { code, message: messageOf(error) };
    tellOfFailure(this.#session.ui, this.#error);
  }

  async #evaluate(trigger: Trigger, control: Control): Promise<void> {
    const { project, evidence, rival } = await evaluate(this.#session, control);
    if (evidence.kind === "cancelled" || control.signal.aborted) return;
    const verdict = classify(evidence);
    const indexed = evidence.kind === "indexed" ? evidence : undefined;
    this.#root = project.root;
    this.#probed = { backend: indexed?.backend, empty: !indexed?.counts.files };
    this.#hasRival = rival !== undefined;
    this.#first ??= verdict.state;
    this.#error = undefined;
    if (evidence.kind !== "locked") this.#retries.databaseWasFree();
    if (verdict.state === "clean") await amendHistory(project.folder, { told: undefined });
    if (rival) await tellOfRival(this.#session.ui, project.folder, rival);
    await this.#enter(verdict, trigger, control);
  }

  async #enter(verdict: Verdict, trigger: Trigger, control: Control): Promise<void> {
    this.#now = verdict;
    const session = this.#session;
    const project = await this.project();
    if (verdict.state === "drift") this.#leftAt = (await project.scan(control.signal)).files;
    const write = async (intent: Order["intent"]): Promise<void> => {
      const allowed = trigger === "command" || (await this.#mayWriteUnasked(project));
      if (allowed && !control.signal.aborted) this.#write({ project, intent }, trigger);
    };
    const offerRebuild = (cause: string): void => {
      if (session.ui.hasUI && this.#retries.takeOffer(cause))
        session.background("a rebuild", () => this.offerRebuild());
    };
    await route(
      pathsFor(session, { project, trigger, control, hasRival: this.#hasRival, write, offerRebuild }),
      verdict,
    );
  }

  #mayRetryBusy(trigger: Trigger): boolean {
    return (
      this.#now?.state === "busy" && !this.#hasRival && maySync(this.#session, trigger) && this.#retries.takeBusy()
    );
  }

  async #mayWriteUnasked({ folder }: Project): Promise<boolean> {
    if (this.#hasRival) return false;
    const { failure, told } = await readHistory(folder);
    if (!failure || !isBackingOff(failure)) return true;
    // An `unavailable` notice has already named this cause, and is not repeated.
    if (told?.startsWith("unavailable")) this.#error = { code: "WRITE_FAILED", message: failure.detail };
    else this.fail("WRITE_FAILED", failure.detail);
    return false;
  }

  #write(order: Order, trigger: Trigger | "follow-up"): void {
    const { ui, signal, config } = this.#session;
    this.jobs.request(order.intent, WORKING[order.intent], async (control) => {
      const result = await carryOut(ui, { ...order, probed: this.#probed }, control);
      if (signal.aborted) return;
      await this.#conclude(order, result, trigger === "command" ? trigger : "run", control);
      // An edit made during the write earns one more, since the write may have passed that file already.
      const overtaken = result.kind === "written" && this.#now?.state === "drift" && trigger !== "follow-up";
      if (overtaken && config.lifecycle.syncOnEdit && !this.#hasRival && !control.signal.aborted) {
        this.#write({ project: order.project, intent: "sync" }, "follow-up");
      }
    });
  }

  async #conclude({ intent }: Order, result: WriteResult, trigger: Trigger, control: Control): Promise<void> {
    switch (result.kind) {
      case "written":
        this.#now = { state: "clean", verified: true };
        this.#probed = { backend: result.backend ?? this.#probed?.backend, empty: false };
        this.#error = undefined;
        break;
      case "skipped":
        if (intent === "index") return this.check("run"); // Somebody has indexed by hand since the probe.
        break;
      case "inconclusive":
        this.fail("WRITE_FAILED", result.detail);
        break;
      case "needs-rebuild":
      case "cancelled":
        break;
      default:
        return this.#enter(classify(result), trigger, control);
    }
    const { files } = await this.rescan(this.#session.signal);
    this.#leftAt = result.kind === "written" ? undefined : files;
  }

  #redraw(): void {
    const line = statusLine(this.standing);
    if (line !== this.#line) this.#session.ui.status("cgc", line);
    this.#line = line;
  }
}
