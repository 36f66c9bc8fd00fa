/** Finds the workspace and the evidence about it: the session's folder, or else the nearest indexed one around it. */
import { isSingleFile } from "../cgc/description.ts";
import { findMcpEntry, type McpEntry } from "../cgc/mcp.ts";
import type { Cancelled } from "../cgc/output.ts";
import { Project } from "../parse/project.ts";
import type { Session } from "../session.ts";
import { withLock } from "../sync/lock.ts";
import type { Control } from "./jobs.ts";
import { probe } from "./probe.ts";
import { candidateRoots, likelyRoot } from "./roots.ts";
import type { Evidence } from "./verdict.ts";

export interface Evaluation {
  project: Project;
  evidence: Evidence | Cancelled;
  /** Pi's own entry for cgc's MCP server, where that server needs the database to itself. */
  rival: McpEntry | undefined;
}

export async function evaluate(session: Session, control: Control): Promise<Evaluation> {
  const guess = await Project.open(session, likelyRoot(session.stateDir, session.cwd));
  if (!guess.cgc.install) return { project: guess, evidence: guess.cgc.missing, rival: undefined };
  // Each takes seconds, nearly all of them Python's start, so they run side by side.
  const [version, found] = await Promise.all([guess.cgc.version(control.signal), findIndex(session, control)]);
  if (version.kind !== "version") return { ...found, project: guess, evidence: version };
  // A fault of the database says nothing about which folder has the index.
  return found.evidence.kind === "indexed" || found.evidence.kind === "not-found"
    ? found
    : { ...found, project: guess };
}

async function findIndex(session: Session, control: Control): Promise<Evaluation> {
  const entry = findMcpEntry([session.agentDir, session.projectDir].filter((folder) => folder !== undefined));
  const look = async (root: string): Promise<Evaluation> => {
    const project = await Project.open(session, root);
    project.cgc.forget();
    const { description } = await project.cgc.abilities();
    const mayCompare = !(entry && isSingleFile(description?.backend));
    const evidence = await withLock(project, control, ({ signal }) =>
      probe(project, { ...control, signal, mayCompare }),
    );
    const backend = description?.backend ?? (evidence.kind === "indexed" ? evidence.backend : undefined);
    return { project, evidence, rival: isSingleFile(backend) || evidence.kind === "locked" ? entry : undefined };
  };
  const isAbsent = ({ evidence }: Evaluation): boolean => evidence.kind === "not-found" && !evidence.currency;

  const own = await look(session.cwd);
  if (!isAbsent(own)) return own;
  for (const root of candidateRoots(session.stateDir, session.cwd).slice(1)) {
    const enclosing = await look(root);
    if (!isAbsent(enclosing)) return enclosing;
  }
  return own;
}
