/** `graph_query`: read-only Cypher on cgc's own database. */
import { existsSync } from "node:fs";
import { BridgeError } from "../cgc/bridge-client.ts";
import { type QueryResult, queryDatabase } from "../cgc/database.ts";
import { briefMessage } from "../cgc/faults.ts";
import { SCHEMA_LINES } from "../cgc/schema.ts";
import type { IndexAccess } from "../feature.ts";
import type { Session } from "../session.ts";
import { withLock } from "../sync/lock.ts";
import { Project } from "../sync/project.ts";
import { clip, plural } from "../text.ts";
import { characterCount, MAX_CHARACTERS, type ToolAnswer } from "./layout.ts";
import { GraphUnavailableError } from "./live/unavailable.ts";
import { pathFrom } from "./live/view.ts";

const MAX_ROWS = 200;
const TIMEOUT_MS = 10_000;
const LOCK_WAIT_MS = 30_000;
const MAX_CELL = 300;

export async function answerQuery(
  session: Session,
  index: IndexAccess,
  cypher: string,
  signal: AbortSignal,
): Promise<ToolAnswer> {
  const { readable, caveat } = await index.freshen(session, signal);
  // Asked afterwards, since the check may have found the index in a folder above.
  const project = await Project.open(session, await index.root(session));
  if (!existsSync(project.root)) throw new Error(`The query was not run: ${project.root} no longer exists.`);
  const { problem } = await project.cgc.capabilities();
  if (problem !== undefined) throw GraphUnavailableError.cgc(problem);
  if (!readable) throw notRun(caveat ?? "The index cannot be read.");

  const table = await readTable(project, cypher, signal).catch((error) => {
    signal.throwIfAborted();
    throw error instanceof BridgeError ? explained(error, caveat) : error;
  });
  if (!table) {
    await index.reportMissing(session);
    throw notRun("There is no index of this workspace. The user can create one with /cgc index.");
  }
  const rows = tableLines(table, project.root, (path) => pathFrom(session.cwd, project.root, path));
  return { lines: caveat ? [caveat, ...rows] : rows };
}

/** Undefined if the database does not hold this workspace, since "no rows" would then be a wrong answer. */
async function readTable(project: Project, cypher: string, signal: AbortSignal): Promise<QueryResult | undefined> {
  if (project.cgc.hasNoDatabase) return undefined;
  const late = AbortSignal.timeout(LOCK_WAIT_MS);
  const query = { cypher, maxRows: MAX_ROWS, timeoutMs: TIMEOUT_MS };
  try {
    const waiting = { signal: AbortSignal.any([signal, late]) };
    const table = await withLock(project, waiting, () => queryDatabase(project.cgc, query, signal));
    return table.indexed ? table : undefined;
  } catch (error) {
    if (error instanceof BridgeError && error.code === "unindexed") return undefined;
    if (error instanceof BridgeError || !late.aborted) throw error;
    throw notRun("The database is busy: another Pi session is writing to it. Ask again later.");
  }
}

function notRun(why: string): Error {
  return new Error(`The query was not run. ${why} The other graph tools need no database.`);
}

function explained(error: BridgeError, caveat: string | undefined): Error {
  const message = clip(error.message.trim(), MAX_CELL);
  const lines = (...all: string[]): Error => new Error([...(caveat ? [caveat] : []), ...all].join("\n"));
  if (error.code === "refused") return lines(`Refused: graph_query is read-only. ${message}`);
  if (error.code === "query") return lines(message, ...SCHEMA_LINES);
  if (error.code === "timeout") return lines(`The query ran past the limit of ${TIMEOUT_MS / 1000} s. Narrow it.`);
  if (error.reading.kind === "locked") return notRun("The database is busy: another process holds it.");
  return notRun(`The database could not be read: ${briefMessage(message)}. The user can run /cgc doctor.`);
}

function tableLines({ columns, rows, truncated }: QueryResult, root: string, show: (path: string) => string): string[] {
  if (rows.length === 0) return ["No rows.", ...SCHEMA_LINES];
  const shortened = (value: unknown): unknown =>
    typeof value === "string" && value.startsWith(`${root}/`) ? show(value.slice(root.length + 1)) : value;
  const cell = (value: unknown): string => {
    const text = typeof value === "string" ? shortened(value) : JSON.stringify(value, (_key, it) => shortened(it));
    return clip(String(text).replaceAll("\t", " "), MAX_CELL);
  };
  const lines = rows.map((row) => row.map(cell).join("\t"));
  while (characterCount(lines) > MAX_CHARACTERS * 0.9) lines.pop();
  const total = truncated ? `more than ${rows.length} rows` : plural(rows.length, "row");
  const cut = truncated || lines.length < rows.length;
  return [cut ? `${lines.length} of ${total}. Use count() or SKIP:` : `${total}:`, columns.join("\t"), ...lines];
}
