/** The graph tools in this process, with no Pi around them, and no cgc unless `CGC_EXECUTABLE` is given. */
import { spyOn } from "bun:test";
import * as os from "node:os";
import { loadConfig } from "../../extensions/config/load.ts";
import { GraphService } from "../../extensions/graph/service.ts";
import { createRunner } from "../../extensions/process/runner.ts";
import { type Files, Sandbox, writeFiles } from "../support/sandbox.ts";

export const HEAT = { "oven.py": "def heat():\n    pass\n" };
/** Calls it on line 2. */
export const CALL = "from oven import heat\nheat()\n";
export const callsIn = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, CALL]));

/** A sandbox whose home, and so whose git settings, are this process's until it closes. */
export function ownSandbox(): Sandbox {
  const box = new Sandbox();
  const before = { ...process.env };
  const env = {
    ...box.env,
    XDG_CONFIG_HOME: `${box.home}/.config`,
    GIT_CONFIG_GLOBAL: `${box.home}/.gitconfig`,
    GIT_CONFIG_NOSYSTEM: "1",
  };
  Object.assign(process.env, env);
  const home = spyOn(os, "homedir").mockReturnValue(box.home); // Bun reads `HOME` only once.
  box.defer(() => {
    home.mockRestore();
    for (const name of Object.keys(env)) delete process.env[name];
    Object.assign(process.env, before);
  });
  return box;
}

export function sessionIn(box: Sandbox, cwd: string, env = {}) {
  const closing = new AbortController();
  const tasks: Promise<unknown>[] = [];
  const cleanups: (() => unknown)[] = [];
  const session = {
    ...loadConfig({
      userFile: `${box.agentDir}/cgc.json`,
      projectFile: undefined,
      env: { CGC_EXECUTABLE: `${box.root}/no-cgc`, ...env },
    }),
    cwd,
    stateDir: `${box.agentDir}/cgc`,
    signal: closing.signal,
    runner: createRunner(),
    ui: { hasUI: false },
    background: (_what, work) => tasks.push(work()),
    onClose: (cleanup) => cleanups.push(cleanup),
  };
  box.defer(async () => {
    closing.abort();
    await Promise.allSettled([...cleanups.map((each) => each()), ...tasks, session.runner.close()]);
  });
  return session;
}

export function toolsIn(box: Sandbox, cwd: string, env = {}) {
  const session = sessionIn(box, cwd, env);
  const service = new GraphService(session, undefined);
  const call = (tool: string, request = {}) => service.answer(tool, request, { signal: session.signal });
  const text = async (tool: string, request = {}) => (await call(tool, request)).text;
  return {
    session,
    service,
    call,
    text,
    write: (files: Files) => writeFiles(cwd, files),
    symbol: (...names: string[]) => text("symbol", { names }),
    /** The linked callers of a name, as `path:line`. */
    async callers(name: string): Promise<string[]> {
      const { symbols } = (await call("symbol", { names: [name] })).details;
      const linked = symbols.flatMap(({ callers }) => callers).filter(({ certainty }) => certainty === "linked");
      return linked.map(({ path, line }) => `${path}:${line}`);
    },
  };
}
