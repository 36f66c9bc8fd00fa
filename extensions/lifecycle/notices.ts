/** Notices that outlast a session: a person who has seen one is not told again at every start. */
import type { McpEntry } from "../cgc/mcp.ts";
import type { Ui } from "../ui.ts";
import { amendHistory, readHistory } from "./history.ts";
import type { Remind } from "./paths/path.ts";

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

export function tellOfPassedOver(ui: Ui, files: string[]): void {
  const named = [...files.slice(0, 3), ...(files.length > 3 ? [`${files.length - 3} more`] : [])].join(", ");
  ui.notifyOnce("passed over", `The cgc index has no symbols for ${named}. To leave a file out, add it to .cgcignore.`);
}
