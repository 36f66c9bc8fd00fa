/** The gate's notices, other than those of the six paths, and the memory of which a person has seen. */
import type { McpEntry } from "../cgc/mcp.ts";
import type { PassedOver } from "../sync/wanted.ts";
import type { Ui } from "../ui.ts";
import { amendHistory, readHistory } from "./history.ts";
import type { Remind } from "./paths/path.ts";
import type { GateError } from "./status.ts";

export function reminder(ui: Ui, folder: string): Remind {
  return async (cause, message) => {
    if ((await readHistory(folder)).told === cause) return;
    ui.notifyOnce(cause, message);
    // Nobody may have read stderr. And the cause may be a full disk, which must not earn a second notice.
    if (ui.hasUI) await amendHistory(folder, { told: cause }).catch(() => {});
  };
}

export async function tellOfRival(ui: Ui, folder: string, { name, file }: McpEntry): Promise<void> {
  if ((await readHistory(folder)).toldOfMcp) return;
  ui.notifyOnce(
    "mcp",
    `Pi starts cgc's MCP server ("${name}" in ${file}), which holds the database all session, so pi-cgc starts no ` +
      "index or sync by itself. The graph tools still work. To have the index kept current, remove that entry, or " +
      "move cgc to a Neo4j or FalkorDB server (`cgc config db`).",
  );
  if (ui.hasUI) await amendHistory(folder, { toldOfMcp: true });
}

export function tellOfPassedOver(ui: Ui, passedOver: PassedOver[]): void {
  const files = passedOver.map(({ path, why }) => `${path} (${why})`);
  const named = [...files.slice(0, 3), ...(files.length > 3 ? [`${files.length - 3} more`] : [])].join(", ");
  ui.notifyOnce("passed over", `The cgc index has no symbols for ${named}. To leave a file out, add it to .cgcignore.`);
}

const FAILURES: Record<GateError["code"], [what: string, next: string]> = {
  EVALUATION_FAILED: ["The check of the cgc index", "Run /cgc doctor."],
  WRITE_FAILED: ["Writing the cgc index", "To try again now, run /cgc sync."],
  SETUP_FAILED: [
    "The setup of cgc",
    "Nothing was installed. It needs the network, and uv or Python 3.10 or later with venv; then run /cgc setup again.",
  ],
};

export function tellOfFailure(ui: Ui, { code, message }: GateError): void {
  const [what, next] = FAILURES[code];
  const notice = `${what} failed: ${message}. ${next}`;
  // A setup is always the user's own command, and a second try that fails must not look like one that worked.
  if (code === "SETUP_FAILED") ui.notify(notice, "warning");
  else ui.notifyOnce(notice, notice);
}
