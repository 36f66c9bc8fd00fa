/** Installs the tested cgc into a private environment under our state folder. */
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { rename, rm, rmdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { findExecutable, venvProgram } from "../process/platform.ts";
import { type Outcome, succeeded } from "../process/runner.ts";
import { makeFolder } from "../workspace/state.ts";
import type { Progress } from "./bridge-client.ts";
import type { Host } from "./cgc.ts";
import { childEnvironment } from "./environment.ts";
import { brief } from "./faults.ts";
import { privateVenv, venvsFolder } from "./install.ts";

/** The grammar package is older than cgc asks for: later ones download each grammar on first use, and this one bundles them. */
export const TESTED: { cgc: string; grammars: string } = JSON.parse(
  readFileSync(join(import.meta.dirname, "tested.json"), "utf8"),
);

/** On Linux with Python 3.11. `npm run test:install` holds it to what is measured. */
export const INSTALLED_MB = 400;

const SELF_TEST = "import tree_sitter_language_pack as pack, codegraphcontext; pack.get_language('python')";

type Argv = [string, ...string[]];

function installerFor(venv: string): { create: Argv; install: Argv } {
  const python = venvProgram(venv, "python");
  const uv = findExecutable("uv");
  if (uv) {
    return {
      create: [uv, "venv", "--no-project", "--python", ">=3.10", venv],
      install: [uv, "pip", "install", "--compile-bytecode", "--python", python],
    };
  }
  // The user's settings for pip hold for the index and certificates, but must not send files to where their own cgc is.
  const destination = ["--no-user", "--target=", "--prefix", venv];
  return {
    create: [findExecutable("python3") ?? findExecutable("python") ?? "python3", "-m", "venv", venv],
    // `-I`, or a cgc on PYTHONPATH would count as installed.
    install: [python, "-I", "-m", "pip", "install", "--disable-pip-version-check", "--no-input", ...destination],
  };
}

function stepsFor(venv: string): { phase: string; argv: Argv }[] {
  const { create, install } = installerFor(venv);
  return [
    { phase: "environment", argv: create },
    { phase: "cgc", argv: [...install, TESTED.cgc] },
    { phase: "grammars", argv: [...install, TESTED.grammars] },
    { phase: "self-test", argv: [venvProgram(venv, "python"), "-I", "-c", SELF_TEST] },
  ];
}

/** An environment cannot be moved once built, so it is built in place and made visible by a link, in one step. */
export async function installCgc(
  host: Host,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const cwd = venvsFolder(host.stateDir);
  const venv = join(cwd, randomUUID().slice(0, 8));
  const budgetMs = host.config.budgets.maintenanceSeconds * 1000;
  makeFolder(venv);
  try {
    const steps = stepsFor(venv);
    for (const [index, { phase, argv }] of steps.entries()) {
      onProgress({ phase: `${phase}, step`, done: index + 1, total: steps.length });
      const [command, ...args] = argv;
      const outcome = await host.runner.run({ command, args, cwd, env: childEnvironment(), budgetMs }, signal);
      if (!succeeded(outcome)) throw new Error(`${reasonFor(outcome)} (step ${index + 1}, ${phase})`);
    }
    await symlink(venv, `${venv}.link`, "junction");
    await rename(`${venv}.link`, privateVenv(host.stateDir));
  } catch (error) {
    for (const path of [venv, `${venv}.link`]) await rm(path, { recursive: true, force: true, maxRetries: 3 });
    await rmdir(cwd).catch(() => {}); // It stays if it holds another environment.
    throw error;
  }
}

/** uv and venv spread one reason over several lines. */
function reasonFor({ kind, code, signal, stdout, stderr }: Outcome): string {
  if (kind === "timeout") return "it ran out of time";
  const text = stripVTControlCharacters(stderr.trim() || stdout);
  const start = Math.max(0, text.search(/^ *([\w.]*error:|×)/im));
  return brief(text.slice(start).replace(/\s+/g, " ")) || `it ended with ${signal ?? `exit code ${code}`}`;
}
