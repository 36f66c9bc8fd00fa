/** Installs the tested cgc into a private environment under our state folder. */
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { rm, rmdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { findExecutable, replaceLink, venvProgram } from "../process/platform.ts";
import { type Command, type Outcome, type Runner, succeeded } from "../process/runner.ts";
import { makeFolder } from "../workspace/state.ts";
import type { Progress } from "./bridge-client.ts";
import type { CgcHost } from "./cgc.ts";
import { childEnvironment } from "./environment.ts";
import { briefMessage } from "./faults.ts";
import { privateVenv, venvsFolder } from "./install.ts";
import { type Argv, choosePython, pythonCandidates, UV_PYTHON_REQUEST } from "./python.ts";

/** The grammar package is older than cgc asks for: later ones download each grammar on first use, and this one bundles them. */
export const TESTED: { cgc: string; grammars: string } = JSON.parse(
  readFileSync(join(import.meta.dirname, "tested.json"), "utf8"),
);

/** On Linux with Python 3.11. `npm run test:install` holds it to what is measured. */
export const INSTALLED_MB = 400;

const SELF_TEST = "import tree_sitter_language_pack as pack, codegraphcontext; pack.get_language('python')";

const PROBE_MS = 30_000;

interface Installer {
  create: Argv;
  install: Argv;
}

async function installerFor(venv: string, probe: (argv: Argv) => Promise<Outcome>): Promise<Installer> {
  const python = venvProgram(venv, "python");
  const uv = findExecutable("uv");
  if (uv) {
    return {
      create: [uv, "venv", "--no-project", "--python", UV_PYTHON_REQUEST, venv],
      install: [uv, "pip", "install", "--compile-bytecode", "--python", python],
    };
  }
  // The user's settings for pip hold for the index and certificates, but must not send files to where their own cgc is.
  const destination = ["--no-user", "--target=", "--prefix", venv];
  return {
    create: [...(await choosePython(pythonCandidates(), probe)), "-m", "venv", venv],
    // `-I`, or a cgc on PYTHONPATH would count as installed.
    install: [python, "-I", "-m", "pip", "install", "--disable-pip-version-check", "--no-input", ...destination],
  };
}

function stepsFor(venv: string, { create, install }: Installer): { phase: string; argv: Argv }[] {
  return [
    { phase: "environment", argv: create },
    { phase: "cgc", argv: [...install, TESTED.cgc] },
    { phase: "grammars", argv: [...install, TESTED.grammars] },
    { phase: "self-test", argv: [venvProgram(venv, "python"), "-I", "-c", SELF_TEST] },
  ];
}

/** An environment cannot be moved once built, so it is built in place and made visible by a link, in one step. */
export async function installCgc(
  host: CgcHost,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const cwd = venvsFolder(host.stateDir);
  const venv = join(cwd, randomUUID().slice(0, 8));
  const budgetMs = host.config.budgets.maintenanceSeconds * 1000;
  const commandOf = ([command, ...args]: Argv): Command => ({ command, args, cwd, env: childEnvironment(), budgetMs });
  const probe = (argv: Argv): Promise<Outcome> => host.runner.run({ ...commandOf(argv), budgetMs: PROBE_MS }, signal);
  makeFolder(venv);
  try {
    const steps = stepsFor(venv, await installerFor(venv, probe));
    for (const [index, { phase, argv }] of steps.entries()) {
      const show = (activity: string | undefined): void => {
        if (activity) onProgress({ phase: `${activity}, step`, done: index + 1, total: steps.length });
      };
      show(phase);
      const outcome = await runStep(host.runner, commandOf(argv), signal, (line) => show(activityIn(line)));
      if (!succeeded(outcome)) throw new Error(`${reasonFor(outcome)} (step ${index + 1}, ${phase})`);
    }
    await symlink(venv, `${venv}.link`, "junction");
    await replaceLink(`${venv}.link`, privateVenv(host.stateDir));
  } catch (error) {
    for (const path of [venv, `${venv}.link`]) await rm(path, { recursive: true, force: true, maxRetries: 3 });
    await rmdir(cwd).catch(() => {}); // It stays if it holds another environment.
    throw error;
  }
}

async function runStep(
  runner: Runner,
  command: Command,
  signal: AbortSignal,
  onLine: (line: string) => void,
): Promise<Outcome> {
  signal.throwIfAborted();
  const child = runner.start(command);
  child.stdin.end();
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", onLine);
  const stop = (): void => void child.stop();
  signal.addEventListener("abort", stop);
  return child.ended.finally(() => signal.removeEventListener("abort", stop));
}

/** What a line from pip or uv says it is doing. Only a package's name is taken, since an address may hold a password. */
export function activityIn(line: string): string | undefined {
  const fetched = /^\s*(?:Collecting|Downloading) ([\w.-]+?)(?:-\d|[\s<>=!~[]|$)/.exec(line)?.[1];
  if (fetched) return `fetching ${fetched}`;
  const built = /^\s*Building (?:wheel for )?([\w.-]+)(?:==| \()/.exec(line)?.[1];
  if (built) return `compiling ${built}`;
  return /^(Installing collected packages|Prepared \d+ package)/.test(line) ? "unpacking" : undefined;
}

/** uv and venv spread one reason over several lines. */
function reasonFor({ kind, code, signal, stdout, stderr }: Outcome): string {
  if (kind === "timeout") return "it ran out of time";
  const text = stripVTControlCharacters(stderr.trim() || stdout);
  const start = Math.max(0, text.search(/^ *([\w.]*error:|×|pyenv:)/im));
  return briefMessage(text.slice(start).replace(/\s+/g, " ")) || `it ended with ${signal ?? `exit code ${code}`}`;
}
