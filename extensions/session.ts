/** All that lives as long as one Pi session. Pi runs the factory again for the next one. */

import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { CONFIG_DIR_NAME, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { type LoadedConfig, loadConfig } from "./config/load.ts";
import { createRunner, type Runner } from "./process/runner.ts";
import { messageOf } from "./text.ts";
import { createUi, type Ui } from "./ui.ts";
import { waitFor } from "./waiting.ts";
import { realPathOf } from "./workspace/paths.ts";

const SHUTDOWN_MS = 2800;

export interface Session extends LoadedConfig {
  /** Pi's id for the conversation. A resumed one has the same. */
  id: string;
  /** The real path of the session's folder. */
  cwd: string;
  agentDir: string;
  /** Our folder under Pi's agent folder. */
  stateDir: string;
  /** The project's `.pi` folder, or undefined if the project is not trusted. */
  projectDir: string | undefined;
  /** Aborted when the session ends. Late work checks it before touching `pi` or a `ctx`. */
  signal: AbortSignal;
  runner: Runner;
  ui: Ui;
  /** The one boundary for detached work: what escapes becomes a notice, since an unhandled rejection kills Pi. */
  background(what: string, work: () => Promise<unknown>): void;
  /** Cleanups start synchronously, before the runner stops its children, and share the 3 s of a shutdown. */
  onClose(cleanup: () => unknown): void;
  close(): Promise<void>;
}

/** The current session. It opens on first use, since Pi's SDK can call a tool with no `session_start`. */
export type SessionOf = (ctx: ExtensionContext) => Session;

export function openSession(ctx: ExtensionContext): Session {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const cwd = realPathOf(ctx.cwd);
  const agentDir = getAgentDir();
  const projectDir = ctx.isProjectTrusted() ? join(cwd, CONFIG_DIR_NAME) : undefined;
  const runner = createRunner();
  const ui = createUi(ctx, signal);
  const cleanups: (() => unknown)[] = [];
  const tasks = new Set<Promise<unknown>>();

  return {
    ...loadConfig({
      userFile: join(agentDir, "cgc.json"),
      projectFile: projectDir && join(projectDir, "cgc.json"),
      env: process.env,
    }),
    id: ctx.sessionManager.getSessionId(),
    cwd,
    agentDir,
    stateDir: join(agentDir, "cgc"),
    projectDir,
    signal,
    runner,
    ui,
    background(what, work) {
      const task = Promise.resolve()
        .then(work)
        .catch((error) => ui.notifyOnce(what, `Run /cgc doctor. In pi-cgc, ${what} failed: ${messageOf(error)}.`))
        .finally(() => tasks.delete(task));
      tasks.add(task);
    },
    onClose: (cleanup) => void cleanups.push(cleanup),
    async close() {
      controller.abort();
      const work = Promise.allSettled([...cleanups.splice(0).map(async (each) => each()), runner.close(), ...tasks]);
      await waitFor(work, SHUTDOWN_MS);
    },
  };
}

/** Makes a value once for each session, on first use. */
export function perSession<T>(make: (session: Session) => T): (session: Session) => T {
  const values = new WeakMap<Session, T>();
  return (session) => {
    if (!values.has(session)) values.set(session, make(session));
    return values.get(session) as T;
  };
}
