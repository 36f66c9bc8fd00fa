/** The full build as the oracle of a sync that builds only a part. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PYTHON, type Sandbox } from "../support/sandbox.ts";
import type { Workspace } from "./driver.ts";

interface Verdict {
  differences: string[];
  /** As `cgc stats` would give them. */
  counts: Record<string, number>;
}

export function fullBuildOracle(box: Sandbox, { python = PYTHON, offline = [] as string[] } = {}) {
  const [command = python, ...args] = [...offline, python, join(import.meta.dirname, "full_build.py")];
  const child = spawn(command, args, { env: box.env, stdio: ["pipe", "pipe", "inherit"] });
  const ended = once(child, "exit");
  box.defer(() => child.stdin.end() && ended);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (workspace: Workspace): Promise<Verdict> => {
    child.stdin.write(`${JSON.stringify(await workspace.parsed())}\n`);
    return JSON.parse((await lines.next()).value);
  };
}
