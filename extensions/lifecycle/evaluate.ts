/** Finds the workspace and the evidence about it: the session's folder, or else the nearest indexed one around it. */
import { existsSync } from "node:fs";
import { shellCommandOf } from "../cgc/cgc.ts";
import { isSingleFile } from "../cgc/description.ts";
import { findMcpEntry, type McpEntry } from "../cgc/mcp.ts";
import type { Session } from "../session.ts";
import { withLock } from "../sync/lock.ts";
import { Project } from "../sync/project.ts";
import { databaseIdOf } from "./database-file.ts";
import { amendHistory } from "./history.ts";
import type { JobControl } from "./jobs.ts";
import type { EventOf, Scan } from "./machine/state.ts";
import { notifyMcpServer } from "./notices.ts";
import { type ProbeFindings, probe, saveFindings } from "./probe.ts";
import { requireFolder } from "./rescan.ts";
import { enclosingRoots, likelyRoot } from "./roots.ts";
import { classify } from "./verdict.ts";

type Evaluation = Omit<EventOf<"probed">, "type" | "trigger">;

interface Inspection {
  project: Project;
  evidence: ProbeFindings["evidence"];
  scan: Scan;
  /** Pi's own entry for cgc's MCP server, where that server needs the database to itself. */
  mcpServer?: McpEntry;
}

/** Undefined if it was cancelled. */
export async function evaluateWorkspace(
  session: Session,
  lastRoot: string,
  control: JobControl,
): Promise<Evaluation | undefined> {
  // The session's folder may have been deleted from a workspace that is still there.
  const start = existsSync(session.cwd) ? session.cwd : lastRoot;
  requireFolder(start);
  const { project, evidence, scan, mcpServer } = await gather(session, start, control);
  if (evidence.kind === "cancelled" || control.signal.aborted) return undefined;
  if (classify(evidence).state === "clean") await amendHistory(project.folder, { told: undefined });
  if (mcpServer) await notifyMcpServer(session.ui, project.folder, mcpServer, shellCommandOf(session));
  return { root: project.root, evidence, scan, hasMcpServer: mcpServer !== undefined };
}

async function gather(session: Session, start: string, control: JobControl): Promise<Inspection> {
  const guess = await Project.open(session, likelyRoot(session.stateDir, start));
  if (!guess.cgc.install) return { project: guess, evidence: guess.cgc.missing, scan: {} };
  // Each takes seconds, nearly all of them Python's start, so they run side by side.
  const [version, found] = await Promise.all([guess.cgc.version(control.signal), findIndex(session, start, control)]);
  if (version.kind !== "version") return { ...found, project: guess, evidence: version };
  // A fault of the database says nothing about which folder has the index.
  const isFault = found.evidence.kind !== "indexed" && found.evidence.kind !== "not-found";
  return isFault ? { ...found, project: guess } : found;
}

async function findIndex(session: Session, start: string, control: JobControl): Promise<Inspection> {
  const own = await inspect(session, start, control);
  if (!hasNoIndex(own)) return own;
  for (const root of await enclosingRoots(own.project, control)) {
    const enclosing = await inspect(session, root, control);
    if (!hasNoIndex(enclosing)) return enclosing;
  }
  return own;
}

function hasNoIndex({ evidence }: Inspection): boolean {
  return evidence.kind === "not-found" && !evidence.freshness;
}

async function inspect(session: Session, root: string, control: JobControl): Promise<Inspection> {
  const project = await Project.open(session, root);
  project.cgc.forget();
  const { description } = await project.cgc.capabilities();
  const entry = findMcpEntry([session.agentDir, session.projectDir].filter((folder) => folder !== undefined));
  const mayCompare = !(entry && isSingleFile(description?.backend));

  const { evidence, scan } = await withLock(project, control, async ({ signal, lost }) => {
    const findings = await probe(project, { ...control, signal, mayCompare });
    if (!lost.aborted) await saveFindings(project, findings);
    return { ...findings, scan: { files: findings.files, databaseId: await databaseIdOf(project) } };
  });

  const backend = description?.backend ?? (evidence.kind === "indexed" ? evidence.backend : undefined);
  const isExclusive = isSingleFile(backend) || evidence.kind === "locked";
  return { project, evidence, scan, mcpServer: isExclusive ? entry : undefined };
}
