/** `/cgc status`. It looks at the files again, and never waits for the database. */
import { shellCommandOf } from "../cgc/cgc.ts";
import type { Session } from "../session.ts";
import type { Gate } from "./gate.ts";
import { bytesUnder } from "./housekeeping.ts";
import { fixFor } from "./paths/unavailable.ts";
import { rescan } from "./rescan.ts";
import { countFilesToIndex } from "./roots.ts";
import { type GateStatus, megabytes, statusJson, statusSummary } from "./status.ts";
import { classifyFreshness, isNotInstalled, stateName, type Verdict } from "./verdict.ts";

export async function jsonReport(session: Session, gate: Gate): Promise<string> {
  const { status, pending } = await refreshedStatus(session, gate);
  return JSON.stringify(statusJson(status, pending));
}

export async function textReport(session: Session, gate: Gate): Promise<string> {
  const size = megabytes(await bytesUnder(session.stateDir));
  const { status, pending } = await refreshedStatus(session, gate);
  const atStart = `At session start: ${status.first ? stateName(status.first) : "not known"}`;
  const rows = [
    nextStepFor(status, shellCommandOf(session)),
    statusSummary(status),
    `Workspace: ${status.root}`,
    session.config.lifecycle.enabled ? atStart : "The gate is off (lifecycle.enabled).",
    !isNotInstalled(status.verdict) && `Files not yet in the database: ${pending}`,
    `pi-cgc's own files: ${size} on disk, in ${session.stateDir}`,
    "For the other commands, run /cgc help.",
  ];
  return rows.filter(Boolean).join("\n");
}

/** Undefined where there is nothing for the user to do. */
export function nextStepFor({ verdict, activity, syncAtMs }: GateStatus, cgc: string): string | undefined {
  if (activity || syncAtMs !== undefined) return undefined;
  switch (verdict?.state) {
    case "unavailable":
      return fixFor(verdict, cgc);
    case "unindexed":
      return "Run /cgc index to create the index.";
    case "drift":
      return "Run /cgc sync to bring the index up to date.";
    case "corrupt":
      return verdict.cause === "inconclusive" ? "Run /cgc doctor." : "Run /cgc rebuild.";
    case "busy":
      return "Run /cgc sync once the other cgc process has finished.";
    default:
      return undefined;
  }
}

async function refreshedStatus(session: Session, gate: Gate): Promise<{ status: GateStatus; pending: number }> {
  await gate.refresh();
  // Status has to answer whatever is wrong, and what stops this count is what the gate reports as its error.
  const counted = await countPending(session, gate).catch(() => 0);
  const { status } = gate; // Work may have ended during the count, and both must describe one moment.
  return { status, pending: pendingIn(status.verdict) ?? counted };
}

/** Undefined for a state that does not carry the number. */
function pendingIn(verdict: Verdict | undefined): number | undefined {
  if (!verdict || verdict.state === "clean") return 0;
  return verdict.state === "drift" ? verdict.pending : undefined;
}

async function countPending({ signal }: Session, gate: Gate): Promise<number> {
  const { verdict } = gate.status;
  const known = pendingIn(verdict);
  if (known !== undefined) return known;
  const project = await gate.project();
  if (verdict?.state === "unindexed") {
    const size = await countFilesToIndex(project, signal);
    return typeof size === "number" ? size : 0;
  }
  const { freshness } = await rescan(project, verdict, signal);
  return pendingIn(freshness && classifyFreshness(freshness)) ?? 0;
}
