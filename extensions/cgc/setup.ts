/** Installs the tested cgc into a private environment under our state folder. */
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { mkdir, rename, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { findExecutable, venvProgram } from "../process/platform.ts";
import { succeeded } from "../process/runner.ts";
import type { Progress } from "./bridge-client.ts";
import type { Host } from "./cgc.ts";
import { childEnvironment } from "./environment.ts";
import { privateVenv, venvsFolder } from "./install.ts";
import { lastWords } from "./output.ts";

/** The grammar package is older than cgc asks for: later ones download each grammar on first use, and this one bundles them. */
export const TESTED: { cgc: string; grammars: string } = JSON.parse(
  readFileSync(join(import.meta.dirname, "tested.json"), "utf8"),
);

type Step = { phase: string; argv: [string, ...string[]] };

function stepsFor(venv: string): Step[] {
  const python = venvProgram(venv, "python");
  const uv = findExecutable("uv");
  const system = findExecutable("python3") ?? findExecutable("python") ?? "python3";
  const install: Step["argv"] = uv
    ? [uv, "pip", "install", "--compile-bytecode", "--python", python]
    : [python, "-m", "pip", "install", "--disable-pip-version-check", "--no-input"];
  const create: Step["argv"] = uv
    ? [uv, "venv", "--no-project", "--python", ">=3.10", venv]
    : [system, "-m", "venv", venv];
  const check = "import tree_sitter_language_pack as pack, codegraphcontext; pack.get_language('python')";
  return [
    { phase: "creating an environment", argv: create },
    { phase: "installing cgc", argv: [...install, TESTED.cgc] },
    { phase: "installing grammars", argv: [...install, TESTED.grammars] },
    { phase: "testing cgc", argv: [python, "-c", check] },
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
  await mkdir(cwd, { recursive: true });
  try {
    const steps = stepsFor(venv);
    for (const [index, { phase, argv }] of steps.entries()) {
      onProgress({ phase, done: index + 1, total: steps.length });
      const [command, ...args] = argv;
      const outcome = await host.runner.run({ command, args, cwd, env: childEnvironment(), budgetMs }, signal);
      if (!succeeded(outcome)) throw new Error(`${phase} failed (${lastWords(outcome)})`);
    }
    await symlink(venv, `${venv}.link`, "junction");
    await rename(`${venv}.link`, privateVenv(host.stateDir));
  } catch (error) {
    for (const path of [venv, `${venv}.link`]) await rm(path, { recursive: true, force: true, maxRetries: 3 });
    throw error;
  }
}
