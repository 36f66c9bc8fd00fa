/** cgc for tests: the real one, the real one with a log of its calls, and a fake for faults that it cannot be made to show. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Json } from "./model.ts";
import { CGC, PROJECT, PYTHON, type Sandbox, until } from "./sandbox.ts";

export interface Recording {
  name: string;
  args: string[];
  exitCode: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export const RECORDINGS: Recording[] = JSON.parse(readFileSync(join(PROJECT, "specs/cgc-cli/recordings.json"), "utf8"));

export function recording(name: string): Recording {
  const found = RECORDINGS.find((each) => each.name === name);
  if (!found) throw new Error(`There is no recording called ${name}`);
  return found;
}

/** Runs the real cgc as a user would, and returns what it printed. */
export async function runCgc(box: Sandbox, cwd: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(CGC, args, { cwd, env: { ...box.env, COLUMNS: "10000" } })).stdout;
}

export async function cgcQuery(box: Sandbox, cwd: string, cypher: string): Promise<Json[]> {
  const output = await runCgc(box, cwd, "query", cypher);
  return JSON.parse(output.slice(output.search(/^\[/m)));
}

/** The names of the functions that cgc's own query finds in the database. */
export async function functionsIn(box: Sandbox): Promise<string[]> {
  const rows = await cgcQuery(box, box.home, "MATCH (f:Function) WHERE f.name <> '<module>' RETURN f.name AS name");
  return rows.map(({ name }) => name).sort();
}

/** The default database of a sandbox. */
export const databaseOf = (box: Sandbox): string => join(box.home, ".codegraphcontext/global/db/kuzudb");

/** A real `cgc watch`, once it holds the database. */
export async function startWatcher(box: Sandbox, folder: string, cgc = CGC) {
  const child = spawn(cgc, ["watch", "."], { cwd: folder, env: { ...box.env, PYTHONUNBUFFERED: "1" } });
  const exited = once(child, "exit");
  const stop = (): Promise<unknown> => {
    child.kill("SIGINT");
    // cgc can hang on its way out, waiting for a thread of its own, until it is interrupted again.
    const again = setInterval(() => child.kill("SIGINT"), 3000);
    return exited.finally(() => clearInterval(again));
  };
  box.defer(stop);
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  child.stderr.resume();
  await until("cgc watch to start", () => /Monitoring|Press Ctrl/.test(output) || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error(`cgc watch ended: ${output}`);
  return { pid: child.pid as number, stop };
}

export interface Call {
  pid: number;
  cwd: string;
  /** Joined by spaces. */
  args: string;
}

/** Makes a script the sandbox's cgc. It appends `pid`, `cwd` and its arguments to the log, separated by tabs. */
function installScript(box: Sandbox, script: (log: string) => string) {
  const folder = box.folder("bin");
  const log = join(folder, "calls");
  box.env.CGC_EXECUTABLE = join(folder, "cgc");
  writeFileSync(box.env.CGC_EXECUTABLE, script(log), { mode: 0o755 });
  const calls = (): Call[] =>
    (existsSync(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean) : []).map((line) => {
      const [pid, cwd = "", args = ""] = line.split("\t");
      return { pid: Number(pid), cwd, args };
    });
  return {
    calls,
    /** The arguments of each call since the last `take`, sorted, since the probe's two run side by side. */
    take(): string[] {
      const taken = calls().map(({ args }) => args);
      writeFileSync(log, "");
      return taken.sort();
    },
    waitForCall: (args: string): Promise<Call> =>
      until(`cgc ${args}`, () => calls().find((call) => call.args === args)),
  };
}

const shellScript = (body: string) => (log: string) =>
  `#!/bin/sh\nprintf '%s\\t%s\\t%s\\n' $$ "$(pwd -P)" "$*" >> '${log}'\n${body}\n`;

/**
 * The real cgc, with its calls logged. It is a Python script like cgc's own, so the bridge is found. `--version` is
 * answered from its recording, which saves a second of CPU in every probe.
 */
export function spyOnCgc(box: Sandbox) {
  return installScript(
    box,
    (log) => `#!${PYTHON}
import os, sys
with open(${JSON.stringify(log)}, "a") as log:
    print(os.getpid(), os.getcwd(), " ".join(sys.argv[1:]), sep="\\t", file=log)
if sys.argv[1:] == ["--version"]:
    print(${JSON.stringify(recording("kuzudb/version").stderr)}, file=sys.stderr)
    sys.exit()
os.execv(${JSON.stringify(CGC)}, ["cgc", *sys.argv[1:]])
`,
  );
}

/** The real cgc behind a shell script, which hides its Python: there is no bridge. */
export function hideBridge(box: Sandbox) {
  return installScript(box, shellScript(`exec '${CGC}' "$@"`));
}

/** Ignores SIGINT and SIGTERM, and so does its child. */
export const HANG = "trap '' INT TERM; sleep 600 & wait";

/** Shell that prints a recording and ends as it did. */
export function replay(name: string): string {
  const { stdout, stderr, exitCode, signal } = recording(name);
  const print = (text: string): string => `printf %s '${text.replaceAll("'", "'\\''")}'`;
  return `${print(stdout)}; ${print(stderr)} >&2; ${signal ? `kill -s ${signal.slice(3)} $$` : `exit ${exitCode}`}`;
}

/** A fake cgc, with no bridge: a piece of shell for each command. */
export function fakeCgc(box: Sandbox, commands: { "--version"?: string; stats?: string; index?: string }) {
  const cases = Object.entries({ "--version": replay("kuzudb/version"), ...commands });
  return installScript(
    box,
    shellScript(`case "$1" in\n${cases.map(([name, body]) => `${name}) ${body} ;;`).join("\n")}\nesac`),
  );
}
