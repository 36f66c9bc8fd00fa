/** `/cgc status`. It looks at the files again, and never at the database. */
import type { Session } from "../session.ts";
import { readBaseline } from "../workspace/baseline.ts";
import type { Gate } from "./gate.ts";
import { bytesUnder } from "./housekeeping.ts";
import { currencyOf } from "./probe.ts";
import { sizeUp } from "./roots.ts";
import { statusJson, summary } from "./status.ts";
import { classifyCurrency } from "./verdict.ts";

export async function jsonReport(session: Session, gate: Gate): Promise<string> {
  const pending = await countPending(session, gate);
  const { now } = gate.standing; // Work may have ended during the count, and both must describe one moment.
  return JSON.stringify(
    statusJson(gate.standing, now?.state === "drift" ? now.pending : now?.state === "clean" ? 0 : pending),
  );
}

export async function textReport(session: Session, gate: Gate): Promise<string> {
  const pending = await countPending(session, gate);
  const { root, first } = gate.standing;
  const megabytes = (await bytesUnder(session.stateDir)) / 1024 ** 2;
  return [
    summary(gate.standing),
    `Workspace: ${root}`,
    session.config.lifecycle.enabled
      ? `At session start: ${first ?? "not known"}`
      : "The gate is off (lifecycle.enabled).",
    `Files not yet in the database: ${pending}`,
    `Our state: ${megabytes.toFixed(1)} MB on disk, in ${session.stateDir}`,
  ].join("\n");
}

/** Status has to answer whatever is wrong, and what stops this count is what the gate reports as its error. */
async function countPending(session: Session, gate: Gate): Promise<number> {
  try {
    if (!gate.standing.activity) await gate.rescan(session.signal);
    const { now } = gate.standing;
    if (!now || now.state === "clean") return 0;
    if (now.state === "drift") return now.pending;
    const project = await gate.project();
    if (now.state === "unindexed") {
      const size = await sizeUp(project, session.signal);
      return typeof size === "number" ? size : 0;
    }
    const baseline = await readBaseline(project.folder, await project.cgc.identity());
    const since = baseline && classifyCurrency(currencyOf(baseline, (await project.scan(session.signal)).files));
    return since?.state === "drift" ? since.pending : 0;
  } catch {
    return 0;
  }
}
