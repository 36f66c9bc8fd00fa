/** The workspaces that we keep state for. */
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { readState, workspaceFolder, workspacesFolder, writeState } from "./state.ts";

const NAME = "workspace.json";
const schema = z.object({ version: z.literal(1), root: z.string() });

/** Makes the workspace's folder say which path it is for. */
export async function register(stateDir: string, root: string): Promise<void> {
  const file = join(workspaceFolder(stateDir, root), NAME);
  if (!(await readState(file, schema))) await writeState(file, { version: 1, root });
}

export async function registered(stateDir: string): Promise<{ root: string; folder: string }[]> {
  const parent = workspacesFolder(stateDir);
  const found = [];
  for (const name of existsSync(parent) ? await readdir(parent) : []) {
    const record = await readState(join(parent, name, NAME), schema);
    if (record) found.push({ root: record.root, folder: join(parent, name) });
  }
  return found;
}
