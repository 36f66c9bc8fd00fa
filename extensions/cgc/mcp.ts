/** Whether Pi starts cgc's MCP server. No API tells, so Pi's own files are read. */
import { join } from "node:path";
import { z } from "zod";
import { readJsonc } from "../config/layers.ts";

const entrySchema = z.object({ command: z.string(), args: z.array(z.string()), enabled: z.boolean() }).partial();
const fileSchema = z.object({ mcpServers: z.record(z.string(), entrySchema.catch({})) });
const STARTS_CGC = /(?:^|[\s/\\])(?:cgc|codegraphcontext)(?:\.exe|[@=]\S*)?\s(?:.*\s)?mcp\s+start\b/i;

export interface McpEntry {
  name: string;
  file: string;
}

/** `folders` hold an `mcp.json` each. A later one overrides an earlier one's entry of the same name. */
export function findMcpEntry(folders: string[]): McpEntry | undefined {
  const entries = new Map<string, McpEntry & z.infer<typeof entrySchema>>();
  for (const file of folders.map((folder) => join(folder, "mcp.json"))) {
    for (const [name, entry] of Object.entries(serversIn(file))) {
      entries.set(name, { ...(entry.command ? {} : entries.get(name)), ...entry, name, file });
    }
  }
  return [...entries.values()].find(
    ({ command, args = [], enabled = true }) => enabled && STARTS_CGC.test([command, ...args].join(" ")),
  );
}

function serversIn(file: string): z.infer<typeof fileSchema>["mcpServers"] {
  try {
    return fileSchema.parse(readJsonc(file)).mcpServers;
  } catch {
    return {}; // Pi starts no server from a file that is absent or broken, and reports the latter itself.
  }
}
