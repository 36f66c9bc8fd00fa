/** One write from start to end: its turn at the database, what the user is told, and what later sessions remember. */
import type { Project } from "../parse/project.ts";
import { withLock } from "../sync/lock.ts";
import { type WriteRequest, type WriteResult, write } from "../sync/write.ts";
import { messageOf, plural } from "../text.ts";
import type { Ui } from "../ui.ts";
import { amendHistory, recordFailure } from "./history.ts";
import type { Control } from "./jobs.ts";
import { tellOfPassedOver } from "./notices.ts";
import { moveAside } from "./rebuild.ts";

export interface Order extends WriteRequest {
  /** Fixed when the order is given, since consent is for one folder. */
  project: Project;
  /** The database file that the user agreed to have renamed. */
  aside?: string;
}

export async function carryOut(ui: Ui, order: Order, control: Control): Promise<WriteResult> {
  const { project, intent, aside } = order;
  if (intent === "index") ui.notify(`Indexing ${project.root} in the background. To stop it, run /cgc cancel.`);
  const result = await withLock(project, control, async ({ signal }) => {
    const moved = aside && (await moveAside(project, aside, signal));
    if (moved) ui.notify(`The damaged database is now ${moved}. Delete it when you like.`, "warning");
    return write(project, order, { ...control, signal });
  }).catch((error): WriteResult => {
    return control.signal.aborted ? { kind: "cancelled" } : { kind: "inconclusive", detail: messageOf(error) };
  });
  // On a full disk this fails too, and must not take the place of the write's own result.
  await remember(project.folder, result).catch(() => {});
  tell(ui, order, result);
  return result;
}

/** A failure counts if the next probe would not show it, so that every session would try the write again. */
async function remember(folder: string, result: WriteResult): Promise<void> {
  if (result.kind === "written") return amendHistory(folder, { failure: undefined, told: undefined });
  const hidden =
    result.kind === "inconclusive" ||
    result.kind === "damaged" ||
    (result.kind === "unavailable" && result.cause === "permissions");
  if (hidden) await recordFailure(folder, result.detail, result.kind === "inconclusive" && result.killed === true);
}

function tell(ui: Ui, { intent }: Order, result: WriteResult): void {
  const offerRebuild = (why: string): void =>
    ui.notifyOnce("rebuild", `The cgc index is out of date, and cannot be synced: ${why}. Run /cgc rebuild.`);
  if (result.kind === "needs-rebuild") offerRebuild(result.why);
  if (result.kind === "skipped" && intent === "sync") offerRebuild("`cgc index .` skipped it");
  if (result.kind !== "written") return;
  if (intent !== "sync") ui.notify(`Indexed ${plural(result.counts.files, "file")}. For details, run /cgc status.`);
  if (result.passedOver?.length) tellOfPassedOver(ui, result.passedOver);
}
