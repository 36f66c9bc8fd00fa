import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PYTHON, type Sandbox } from "../support/sandbox.ts";

/** Starts a Python script of this folder that answers each line of JSON with another. */
export function startScript(box: Sandbox, name: string, { python = PYTHON, offline = [] as string[] } = {}) {
  const [command = python, ...args] = [...offline, python, join(import.meta.dirname, name)];
  const child = spawn(command, args, { env: box.env, stdio: ["pipe", "pipe", "inherit"] });
  const ended = once(child, "exit");
  box.defer(() => child.stdin.end() && ended);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (request: unknown) => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    return JSON.parse((await lines.next()).value);
  };
}
