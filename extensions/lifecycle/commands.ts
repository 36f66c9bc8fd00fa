/** What each of the gate's subcommands does. */
import { existsSync } from "node:fs";
import { shellCommandOf } from "../cgc/cgc.ts";
import { NoPythonError } from "../cgc/python.ts";
import { INSTALLED_MB, installCgc, TESTED } from "../cgc/setup.ts";
import type { Session } from "../session.ts";
import type { Project } from "../sync/project.ts";
import { messageOf } from "../text.ts";
import { diagnose } from "./doctor.ts";
import type { Gate } from "./gate.ts";
import type { JobControl } from "./jobs.ts";
import { RESTORE_WORKSPACE, unavailableNotice } from "./paths/unavailable.ts";
import { NOT_NOW } from "./rebuild.ts";
import { jsonReport, textReport } from "./report.ts";
import { whyIndexNeedsConsent } from "./roots.ts";
import { statusSummary } from "./status.ts";
import { isNotInstalled } from "./verdict.ts";

export async function status(session: Session, gate: Gate, args: string): Promise<void> {
  if (args && args !== "--json")
    return session.ui.notify(`Use /cgc status [--json]. There is no option ${args}.`, "warning");
  if (args) session.ui.notify(await jsonReport(session, gate));
  else session.ui.notifyRows(await textReport(session, gate));
}

export async function doctor(session: Session, gate: Gate): Promise<void> {
  const { root } = gate.status;
  // Nothing can be started in a folder that has gone, so every finding would blame the installation.
  if (!existsSync(root)) return session.ui.notify(`✗ workspace: ${root} no longer exists. ${RESTORE_WORKSPACE}`);
  session.ui.notifyRows(await diagnose(session, gate));
}

export async function sync(session: Session, gate: Gate): Promise<void> {
  const report = reporterFor(session, gate, "sync");
  announceWait(session, gate, "sync");
  gate.trigger("/cgc sync");
  await afterWork(session, gate, report);
}

export async function index(session: Session, gate: Gate): Promise<void> {
  const trigger = "/cgc index";
  let started = false;
  const report = reporterFor(session, gate, "index");
  announceWait(session, gate, "index");
  gate.jobs.request(trigger, "checking", async (control) => {
    await gate.dispatch({ type: "triggered", trigger, nowMs: Date.now() }, control);
    if (gate.status.verdict?.state !== "unindexed" || control.signal.aborted) return;
    const project = await gate.project();
    started = await confirmFolder(session, project, control);
    const write = { root: project.root, intent: "index" } as const;
    if (started) await gate.dispatch({ type: "consented", trigger, write }, control);
  });
  await afterWork(session, gate, () => {
    if (started) return;
    if (gate.status.verdict?.state === "unindexed") session.ui.notify("Nothing was indexed.");
    else report();
  });
}

/** The command is the consent, except for a folder that is probably not what the user meant. */
async function confirmFolder({ ui }: Session, project: Project, control: JobControl): Promise<boolean> {
  const hazard = await whyIndexNeedsConsent(project, control);
  if (!hazard) return true;
  const question = `Index ${project.root}, although ${hazard}?`;
  if (!ui.hasUI) ui.notify(`Use Pi's terminal for this folder, since it needs a confirmation: ${question}`);
  return (await ui.choose(question, [NOT_NOW, "Index it"], control.signal)) === "Index it";
}

export async function rebuild(session: Session, gate: Gate): Promise<void> {
  if (!session.ui.hasUI) return needsUi(session, "rebuild");
  const { activity, verdict } = gate.status;
  const hasNoCgc = !(await gate.project()).cgc.executable;
  if (hasNoCgc && verdict?.state === "unavailable") return reportState(session, gate, "rebuild");
  if (!activity || activity.working === "checking") return gate.offerRebuild();
  session.ui.notify(`Wait, or run /cgc cancel first. ${statusSummary(gate.status)}`, "warning");
}

export async function cancel({ ui }: Session, gate: Gate): Promise<void> {
  const { activity, syncAtMs } = gate.status;
  if (!activity && syncAtMs === undefined) return ui.notify("cgc has nothing running.");
  await gate.cancel();
  const next = activity?.working === "installing" ? "To start again, run /cgc setup." : "To carry on, run /cgc sync.";
  ui.notify(`Stopped ${activity?.working ?? "waiting to sync"}. ${next}`);
}

export async function setup(session: Session, gate: Gate): Promise<void> {
  const { ui, config, stateDir } = session;
  if (!ui.hasUI) return needsUi(session, "setup");
  if (gate.status.activity?.working === "installing") return ui.notify(statusSummary(gate.status));
  if (config.cgc.executable) {
    const advice = "Remove cgc.executable from ~/.pi/agent/cgc.json and unset CGC_EXECUTABLE, then /reload.";
    return ui.notify(`${advice} ${config.cgc.executable} would still be used in place of a private cgc.`, "warning");
  }
  const question = `Install ${TESTED.cgc} from PyPI, with bundled grammars, under ${stateDir}?\nIt takes about ${INSTALLED_MB} MB. Any cgc that you installed stays as it is.`;
  if ((await ui.choose(question, [NOT_NOW, "Install"])) !== "Install") return;
  gate.jobs.request("setup", "installing", async (control) => {
    const { signal, onProgress } = control;
    try {
      await installCgc(session, signal, onProgress);
    } catch (error) {
      if (signal.aborted) return;
      const lacksPython = error instanceof NoPythonError;
      return gate.dispatch({ type: "setup failed", message: messageOf(error), lacksPython }, control);
    }
    ui.notify("cgc is installed. For details, run /cgc doctor.");
    gate.trigger("start");
  });
}

function needsUi({ ui }: Session, name: string): void {
  ui.notify(`Use Pi's terminal: /cgc ${name} needs a confirmation, and nobody can give one here.`, "warning");
}

/** Behind a setup or a write, a command would otherwise seem to have been ignored. */
function announceWait({ ui }: Session, { status }: Gate, name: string): void {
  const working = status.activity?.working;
  if (working && working !== "checking") ui.notify(`/cgc ${name} runs next. ${statusSummary(status)}`);
}

/** With a UI the prompt is free again at once. Without one, Pi would exit and cancel the work, so the command waits. */
async function afterWork(session: Session, gate: Gate, report: () => void): Promise<void> {
  const done = gate.jobs.idle().then(report);
  if (session.ui.hasUI) session.background("reporting", () => done);
  else await done;
}

/** The gate tells of `busy` only once, so a command that finds it still busy has to say so itself. */
function reporterFor(session: Session, gate: Gate, name: string): () => void {
  const isBusy = (): boolean => gate.status.verdict?.state === "busy";
  const wasBusy = isBusy();
  return () => {
    if (!isBusy()) reportState(session, gate, name);
    else if (wasBusy) session.ui.notify("Stop the other cgc process, or wait for it. It still holds the database.");
  };
}

function reportState(session: Session, { status }: Gate, name: string): void {
  const { ui } = session;
  const { verdict } = status;
  if (isNotInstalled(verdict)) ui.notify(`Run /cgc setup first. /cgc ${name} needs cgc, which is not installed.`);
  else if (verdict?.state === "unavailable") ui.notify(unavailableNotice(verdict, shellCommandOf(session)));
  else if (verdict?.state === "clean" || status.syncAtMs !== undefined) ui.notify(statusSummary(status));
  else ui.notify(`Run /cgc ${verdict?.state === "unindexed" ? "index" : "doctor"}. ${statusSummary(status)}`);
}
