/** Gather, decide, act: one session's view of its index, and the only place that starts work on it. */
import type { McpEntry } from "../cgc/mcp.ts";
import { Project } from "../parse/project.ts";
import type { Session } from "../session.ts";
import type { Intent } from "../sync/method.ts";
import { inTurn } from "../sync/turn.ts";
import { type WriteRequest, type WriteResult, write } from "../sync/write.ts";
import { messageOf, plural } from "../text.ts";
import { readBaseline } from "../workspace/baseline.ts";
import type { Hashes } from "../workspace/scanner.ts";
import { evaluate } from "./evaluate.ts";
import { amendHistory, isBackingOff, readHistory, recordFailure } from "./history.ts";
import { type Control, Jobs } from "./jobs.ts";
import { reminder, tellOfPassedOver, tellOfRival } from "./notices.ts";
import { busyPath } from "./paths/busy.ts";
import { cleanPath } from "./paths/clean.ts";
import { corruptPath } from "./paths/corrupt.ts";
import { driftPath } from "./paths/drift.ts";
import { type Paths, route } from "./paths/path.ts";
import { unavailablePath } from "./paths/unavailable.ts";
import { unindexedPath } from "./paths/unindexed.ts";
import { currencyOf } from "./probe.ts";
import { askToRebuild, type Consent, moveAside } from "./rebuild.ts";
import { Retries } from "./retries.ts";
import { hazardOf, likelyRoot } from "./roots.ts";
import { type GateError, type Standing, statusLine } from "./status.ts";
import { classify, classifyCurrency, type State, type Verdict } from "./verdict.ts";

/** What set the work off. A command is the user's own wish, and overrides what holds automatic writes back. */
export type Trigger = "start" | "run" | "query" | "command";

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
  #rival: McpEntry | undefined;
  /** The kinds of damage for which a rebuild has been offered. */
  readonly #offered = new Set<string>();
  /** The files as they were when drift was last left standing. A run that changes none of them leaves it too. */
  #leftAt: Hashes | undefined;
  #line: string | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#root = likelyRoot(session.stateDir, session.cwd);
    const onError = (error: unknown): void => this.fail("EVALUATION_FAILED", "The check of the cgc index", error);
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
    this.jobs.request(`check on ${trigger}`, "checking", (control) => this.#check(trigger, control));
  }

  /** Syncs what has changed since the probe. It probes again only from a state that no scan can leave. */
  catchUp(trigger: Trigger): void {
    this.jobs.request(`catch up on ${trigger}`, "checking", (control) => this.catchUpNow(trigger, control));
  }

  /** `catchUp`, from within a job. */
  async catchUpNow(trigger: Trigger, control: Control): Promise<void> {
    const files = await this.rescan(control.signal);
    const now = this.#now;
    if (now?.state === "drift") {
      if (trigger !== "run" || files !== this.#leftAt) await this.#enter(now, trigger, control);
    } else if (now?.state !== "clean") {
      const retry = now?.state === "busy" && !this.#rival && this.#maySync(trigger) && this.#retries.takeBusy();
      if (retry || trigger === "command") await this.#check(trigger, control);
    }
  }

  /** Compares the files with the baseline, without cgc. Returns them, unless there is no baseline to compare with. */
  async rescan(signal: AbortSignal): Promise<Hashes | undefined> {
    const before = this.#now;
    if (before?.state !== "clean" && before?.state !== "drift" && before?.state !== "unindexed") return undefined;
    const project = await this.project();
    const baseline = await readBaseline(project.folder, await project.cgc.identity());
    if (!baseline && before.state === "unindexed") return undefined;
    const { files } = await project.scan(signal);
    if (baseline && this.#now === before) this.#now = classifyCurrency(currencyOf(baseline, files));
    this.#redraw();
    return files;
  }

  /** Creates the index. The caller has the user's consent. */
  index(): void {
    this.#write("index", "command");
  }

  /** Asks, and rebuilds only if the user confirms. */
  async offerRebuild(): Promise<void> {
    const opens = !(this.#now?.state === "corrupt" && this.#now.cause === "unopenable");
    const consent = await askToRebuild(this.#session, await this.project(), opens);
    if (consent) this.#write("rebuild", "command", consent);
  }

  fail(code: GateError["code"], what: string, error: unknown, next = "Run /cgc doctor."): void {
    this.#error = { code, message: messageOf(error) };
    const notice = `${what} failed: ${messageOf(error)}. ${next}`;
    // A setup is always the user's own command, and a second try that fails must not look like one that worked.
    if (code === "SETUP_FAILED") this.#session.ui.notify(notice, "warning");
    else this.#session.ui.notifyOnce(`${code} ${messageOf(error)}`, notice);
  }

  async #check(trigger: Trigger, control: Control): Promise<void> {
    try {
      await this.#evaluate(trigger, control);
    } catch (error) {
      if (control.signal.aborted || !this.#retries.takeEvaluation()) throw error;
      this.#error = { code: "EVALUATION_FAILED", message: messageOf(error) };
      await this.#evaluate(trigger, control);
    }
  }

  async #evaluate(trigger: Trigger, control: Control): Promise<void> {
    const { project, evidence, rival } = await evaluate(this.#session, control);
    if (evidence.kind === "cancelled" || control.signal.aborted) return;
    const verdict = classify(evidence);
    const indexed = evidence.kind === "indexed" ? evidence : undefined;
    this.#root = project.root;
    this.#probed = { backend: indexed?.backend, empty: !indexed?.counts.files };
    this.#rival = rival;
    this.#first ??= verdict.state;
    this.#error = undefined;
    if (evidence.kind !== "locked") this.#retries.databaseWasFree();
    if (verdict.state === "clean" || verdict.state === "drift") await amendHistory(project.folder, { told: undefined });
    if (rival) await tellOfRival(this.#session.ui, project.folder, rival);
    await this.#enter(verdict, trigger, control);
  }

  async #enter(verdict: Verdict, trigger: Trigger, control: Control): Promise<void> {
    this.#now = verdict;
    const project = await this.project();
    if (verdict.state === "drift") this.#leftAt = (await project.scan(control.signal)).files;
    await route(this.#paths(project, trigger, control), verdict);
  }

  #paths(project: Project, trigger: Trigger, control: Control): Paths {
    const { ui, config } = this.#session;
    const notify = ui.notifyOnce;
    const remind = reminder(ui, project.folder);
    const unlessHeldBack = (intent: Intent) => async () => {
      if (trigger === "command" || (await this.#mayWriteUnasked(project))) this.#write(intent, trigger);
    };
    // The notice about Pi's own MCP server has said all that there is to say, and a run's end is no time for news.
    const quiet = (): void => {};
    return {
      clean: cleanPath(),
      unindexed: unindexedPath({
        root: project.root,
        autoCreate: config.lifecycle.autoCreate,
        remind,
        hazard: () => hazardOf(project, control),
        create: unlessHeldBack("index"),
      }),
      drift: driftPath({
        sync: this.#maySync(trigger) ? unlessHeldBack("sync") : undefined,
        notify: trigger === "start" && !this.#rival ? notify : quiet,
      }),
      corrupt: corruptPath({
        notify,
        offerRebuild: (cause) => {
          if (!ui.hasUI || this.#offered.has(cause)) return;
          this.#offered.add(cause);
          this.#session.background("offering a rebuild", () => this.offerRebuild());
        },
      }),
      busy: busyPath({ notify: this.#rival && trigger !== "command" ? quiet : notify }),
      unavailable: unavailablePath({ remind }),
    };
  }

  #maySync(trigger: Trigger): boolean {
    const { syncOnStart, syncOnEdit } = this.#session.config.lifecycle;
    return { start: syncOnStart, run: syncOnEdit, query: true, command: true }[trigger];
  }

  async #mayWriteUnasked(project: Project): Promise<boolean> {
    if (this.#rival) return false;
    const { failure } = await readHistory(project.folder);
    if (!failure || !isBackingOff(failure)) return true;
    this.#writeFailed(failure.detail);
    return false;
  }

  #write(intent: Intent, trigger: Trigger, { aside }: Consent = {}, isFollowUp = false): void {
    const { ui, config } = this.#session;
    this.jobs.request(intent, WORKING[intent], async (control) => {
      const project = await this.project();
      if (intent === "index") ui.notify(`Indexing ${project.root} in the background. To stop it, run /cgc cancel.`);
      const result = await inTurn(project, control, async () => {
        if (aside)
          ui.notify(`The damaged database is now ${await moveAside(aside)}. Delete it when you like.`, "warning");
        return write(project, { intent, probed: this.#probed }, control);
      }).catch((error): WriteResult => {
        return control.signal.aborted ? { kind: "cancelled" } : { kind: "inconclusive", detail: messageOf(error) };
      });
      if (this.#session.signal.aborted) return;
      await this.#conclude(project, intent, result, control);
      // An edit made during the write earns one more, since the write may have passed that file already.
      const overtaken = result.kind === "written" && this.#now?.state === "drift" && !isFollowUp;
      if (overtaken && config.lifecycle.syncOnEdit && !this.#rival) this.#write("sync", trigger, {}, true);
      else if (result.kind === "written") this.#leftAt = undefined;
    });
  }

  async #conclude(project: Project, intent: Intent, result: WriteResult, control: Control): Promise<void> {
    const { ui, signal } = this.#session;
    const offerRebuild = (why: string): void =>
      ui.notifyOnce("rebuild", `The cgc index is out of date, and cannot be synced: ${why}. Run /cgc rebuild.`);
    switch (result.kind) {
      case "written":
        this.#now = { state: "clean", verified: true };
        this.#probed = { backend: result.backend ?? this.#probed?.backend, empty: false };
        this.#error = undefined;
        await amendHistory(project.folder, { failure: undefined, told: undefined });
        if (intent !== "sync")
          ui.notify(`Indexed ${plural(result.counts.files, "file")}. For details, run /cgc status.`);
        if (result.passedOver?.length) tellOfPassedOver(ui, result.passedOver);
        break;
      case "needs-rebuild":
        return offerRebuild(result.why);
      case "skipped":
        // Somebody has indexed by hand since the probe.
        return intent === "index" ? this.check("run") : offerRebuild("`cgc index .` skipped it");
      case "inconclusive":
        await recordFailure(project.folder, result.detail);
        this.#writeFailed(result.detail);
        break;
      case "cancelled":
        break;
      default:
        return this.#enter(classify(result), "run", control);
    }
    this.#leftAt = await this.rescan(signal);
  }

  #writeFailed(detail: string): void {
    this.fail(
      "WRITE_FAILED",
      "Writing the cgc index",
      detail,
      "It will not be tried again for a while. To try now, run /cgc sync.",
    );
  }

  #redraw(): void {
    const line = statusLine(this.standing);
    if (line !== this.#line) this.#session.ui.status("cgc", line);
    this.#line = line;
  }
}
