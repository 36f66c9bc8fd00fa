/** One write from start to end: its hold on the database, what the user is told, and what later sessions remember. */

import { withLock } from "../sync/lock.ts";
import type { Intent } from "../sync/method.ts";
import type { Project } from "../sync/project.ts";
import { type WriteRequest, type WriteResult, write } from "../sync/write.ts";
import { messageOf, plural } from "../text.ts";
import type { Ui } from "../ui.ts";
import type { Hashes } from "../workspace/scanner.ts";
import { preservingDatabaseId } from "./database-file.ts";
import { amendHistory, readHistory, recordFailure } from "./history.ts";
import type { JobControl } from "./jobs.ts";
import { type Caller, charge, heldUntil } from "./machine/pacing.ts";
import type { WriteOutcome } from "./machine/state.ts";
import type { Trigger } from "./machine/triggers.ts";
import { notifyCompaction, notifyCompactionProblem, notifySkippedFiles } from "./notices.ts";
import { moveAside } from "./rebuild.ts";
import { requireFolder } from "./rescan.ts";

interface WritePlan extends WriteRequest {
  trigger: Trigger;
  /** The database file that the user agreed to have renamed. */
  aside?: string;
  /** The scan that called for this write. */
  files?: Hashes;
}

export function currentCaller(): Caller {
  return { nowMs: Date.now(), pid: process.pid };
}

export async function runWrite(ui: Ui, project: Project, plan: WritePlan, control: JobControl): Promise<WriteOutcome> {
  const { intent, aside } = plan;
  if (intent === "index") ui.notify(`Indexing ${project.root} in the background. To stop it, run /cgc cancel.`);
  const result = await withLock(project, control, async ({ signal, contended }) => {
    const moved = aside && (await moveAside(project, aside, signal));
    if (moved) ui.notify(`The damaged database is now ${moved}. Delete it when you like.`, "warning");
    // Another session may have written newer files meanwhile, which an older scan would undo.
    const options = { ...control, signal, files: contended ? undefined : plan.files };
    const run = (): Promise<WriteResult> => preservingDatabaseId(project, () => write(project, plan, options));
    return intent === "sync" ? pacedSync(project, plan.trigger, run) : run();
  }).catch((error): WriteResult => {
    return control.signal.aborted ? { kind: "cancelled" } : { kind: "inconclusive", detail: messageOf(error) };
  });
  requireFolder(project.root); // A write that its folder's deletion cut short has not failed.
  // On a full disk these fail too, and must not take the place of the write's own result.
  await recordOutcome(project.folder, result).catch(() => {});
  await notifyOutcome(ui, project.folder, intent, result).catch(() => {});
  return result;
}

/** Runs a sync and charges its time. The debt is read and written under the lock, since sessions share it. */
async function pacedSync(project: Project, trigger: Trigger, sync: () => Promise<WriteResult>): Promise<WriteOutcome> {
  const { syncPercent } = project.host.config.lifecycle;
  const { debt } = await readHistory(project.folder);
  if (heldUntil(debt, trigger, currentCaller(), syncPercent) !== undefined) return { kind: "deferred" };
  const startMs = performance.now();
  try {
    return await sync();
  } finally {
    const charged = charge(debt, Math.floor(performance.now() - startMs), currentCaller(), syncPercent);
    await amendHistory(project.folder, { debt: charged }).catch(() => {}); // A full disk is the sync's to report.
  }
}

/** Records the failures that the next probe would not show. Without a record, every session would try the write again. */
async function recordOutcome(folder: string, result: WriteOutcome): Promise<void> {
  switch (result.kind) {
    case "written":
      return amendHistory(folder, { failure: undefined, told: undefined });
    case "inconclusive":
      return recordFailure(folder, result.detail, result.killed === true);
    case "damaged":
      return recordFailure(folder, result.detail, false);
    case "unavailable":
      if (result.cause === "permissions") await recordFailure(folder, result.detail, false);
  }
}

async function notifyOutcome(ui: Ui, folder: string, intent: Intent, result: WriteOutcome): Promise<void> {
  const offerRebuild = (why: string): void =>
    ui.notifyOnce("rebuild", `Run /cgc rebuild. The cgc index is out of date, and cannot be synced: ${why}.`);
  if (result.kind === "needs-rebuild") offerRebuild(result.why);
  if (result.kind === "skipped" && intent === "sync") offerRebuild("`cgc index .` skipped it");
  if (result.kind !== "written") return;
  if (result.compacted) notifyCompaction(ui, result.compacted);
  if (result.compactionProblem) notifyCompactionProblem(ui, result.compactionProblem);
  if (intent !== "sync") ui.notify(`Indexed ${plural(result.counts.files, "file")}. For details, run /cgc status.`);
  if (result.passedOver) await notifySkippedFiles(ui, folder, result.passedOver);
}
