import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Installation } from "../../../specs/support/backends.ts";
import type { Sandbox } from "../../../specs/support/sandbox.ts";

/** Runs `database.py` on the sandbox's database. */
export async function askDatabase(
  box: Sandbox,
  { python, offline }: Pick<Installation, "python" | "offline">,
  ...args: string[]
): Promise<number> {
  const [command = python, ...rest] = [...offline, python, join(import.meta.dirname, "database.py"), ...args];
  return Number((await promisify(execFile)(command, rest, { cwd: box.root, env: box.env })).stdout);
}
