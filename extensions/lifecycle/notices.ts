/** The gate's notices, other than those of the six paths, and the memory of which a person has seen. */

import type { Compaction } from "../cgc/database.ts";
import type { McpEntry } from "../cgc/mcp.ts";
import { PYTHON_RANGE } from "../cgc/python.ts";
import { ignoreLineFor, type SkippedFile } from "../sync/wanted-graph.ts";
import { plural } from "../text.ts";
import type { Ui } from "../ui.ts";
import { digest } from "../workspace/state.ts";
import { amendHistory, readHistory } from "./history.ts";
import type { GateError } from "./machine/state.ts";
import type { Remind } from "./paths/path.ts";
import { megabytes } from "./status.ts";

const MAX_NAMED = 5;

export function reminder(ui: Ui, folder: string): Remind {
  return async (cause, message, type) => {
    if ((await readHistory(folder)).told === cause) return;
    ui.notifyOnce(cause, message, type);
    // Nobody may have read stderr. And the cause may be a full disk, which must not bring a second notice.
    if (ui.hasUI) await amendHistory(folder, { told: cause }).catch(() => {});
  };
}

export async function notifyMcpServer(ui: Ui, folder: string, { name, file }: McpEntry, cgc: string): Promise<void> {
  if ((await readHistory(folder)).toldOfMcp) return;
  ui.notifyOnce(
    "mcp",
    `Remove "${name}" from ${file} to have the index kept current. That entry starts cgc's MCP server, which holds ` +
      "the database all session, so pi-cgc starts no index or sync by itself. The graph tools still work. " +
      `To keep both, move cgc to a Neo4j or FalkorDB server (\`${cgc} config db\`).`,
  );
  if (ui.hasUI) await amendHistory(folder, { toldOfMcp: true });
}

/** Once for each set of files, however many syncs and sessions meet it. */
export async function notifySkippedFiles(ui: Ui, folder: string, passedOver: SkippedFile[]): Promise<void> {
  const files = passedOver.toSorted((a, b) => a.path.localeCompare(b.path));
  const key = files.length > 0 ? digest(JSON.stringify(files)) : undefined;
  if ((await readHistory(folder)).toldOfPassedOver === key) return;
  if (key) ui.notifyOnce(key, skippedFilesText(files));
  if (ui.hasUI) await amendHistory(folder, { toldOfPassedOver: key });
}

function skippedFilesText(files: SkippedFile[]): string {
  const named = files.slice(0, MAX_NAMED);
  const reasons = named.map(({ path, why }) => `${path} (${why})`);
  if (files.length > named.length) reasons.push(plural(files.length - named.length, "more file"));
  const lines = named.length === 1 ? "the line" : "the lines";
  return [
    `Add ${lines} below to .cgcignore to leave out what the cgc index has no symbols for: ${reasons.join(", ")}.`,
    ...named.map(({ path }) => ignoreLineFor(path)),
  ].join("\n");
}

export function notifyCompaction(ui: Ui, { beforeBytes, afterBytes }: Compaction): void {
  ui.notify(
    `cgc's database file had grown far larger than what it holds, so pi-cgc rewrote it: ${megabytes(beforeBytes)} ` +
      `before, ${megabytes(afterBytes)} now. Nothing was lost in the rewrite.`,
    "warning", // The next `info` would overwrite an `info`.
  );
}

export function notifyCompactionProblem(ui: Ui, problem: string): void {
  ui.notifyOnce(
    "compaction",
    `cgc's database file may be larger than it needs to be, and pi-cgc could not rewrite it: ${problem}. ` +
      "The file is whole and the index is synced. It is tried again when the file has grown some more.",
  );
}

const FAILURES: Record<GateError["code"], [what: string, next: string]> = {
  EVALUATION_FAILED: ["The check of the cgc index", "Run /cgc doctor."],
  WRITE_FAILED: ["Writing the cgc index", "Run /cgc sync to try again now."],
  SETUP_FAILED: [
    "The setup of cgc",
    "Check your network and disk space, then run /cgc setup again. Nothing was installed.",
  ],
};

const GET_PYTHON = `Install uv, or ${PYTHON_RANGE} with venv, then run /cgc setup again.`;

export function notifyFailure(ui: Ui, { code, message }: GateError, lacksPython = false): void {
  const [what, next] = FAILURES[code];
  const notice = `${lacksPython ? GET_PYTHON : next} ${what} failed: ${message}.`;
  // A setup is always the user's own command, and a second try that fails must not look like one that worked.
  if (code === "SETUP_FAILED") ui.notify(notice, "warning");
  else ui.notifyOnce(notice, notice);
}
