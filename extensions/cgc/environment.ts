/** The folder and variables that a cgc child gets, such that nothing in a repository can redirect it or get executed. */
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { codeOf } from "../text.ts";
import { digest, makeFolder } from "../workspace/state.ts";

const FOLDER = ".codegraphcontext";

/** Lets Kuzu and Ladybug take the memory that they need. */
export const UNLIMITED_POOL = { CGC_EMBEDDED_BUFFER_POOL_MB: "0" };

/** cgc's own configuration files. */
export function configFiles(): { variables: string; contexts: string } {
  return { variables: join(homedir(), FOLDER, ".env"), contexts: join(homedir(), FOLDER, "config.yaml") };
}

/** The folder that holds this repository's own database, if cgc is in per-repo mode. It may not exist yet. */
export function perRepoFolder(root: string, context: string | undefined): string | undefined {
  const { contexts } = configFiles();
  const perRepo =
    !context && existsSync(contexts) && /^\uFEFF?mode:\s*["']?per-repo\b/m.test(readFileSync(contexts, "utf8"));
  return perRepo ? join(root, FOLDER) : undefined;
}

/** Left to cgc, this would copy the global `.env`, passwords included, into a folder that git does not ignore. */
export function createPerRepoFolder(folder: string): void {
  if (existsSync(folder)) return;
  makeFolder(join(folder, "db"));
  writeFileSync(join(folder, ".gitignore"), "*\n");
}

export function childEnvironment(inherited: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const { FORCE_COLOR: _colour, TTY_COMPATIBLE: _tty, ...env } = inherited;
  const absoluteOnly = (list: string | undefined): string | undefined =>
    list?.split(delimiter).filter(isAbsolute).join(delimiter);
  return {
    ...env,
    PATH: absoluteOnly(env.PATH),
    PYTHONPATH: absoluteOnly(env.PYTHONPATH),
    PYTHONSAFEPATH: "1", // FalkorDB Lite's worker would import a `redislite.py` from the repository.
    PYTHONUTF8: "1", // Under another locale, Python would misread the names of files.
    PYTHONIOENCODING: "utf-8", // Anything else crashes cgc on its own emoji.
    COLUMNS: "10000", // Otherwise lines wrap at 80 columns, even inside a word.
    ENABLE_AUTO_WATCH: "false", // Otherwise `index` may never exit.
    ENABLE_APP_LOGS: "WARNING", // The only trace of a silent fallback to another backend.
    CGC_IGNORE_PROJECT_ENV: "1",
  };
}

/** Short, because FalkorDB Lite's socket is reached through it and a socket's path is limited to about 100 bytes. */
export function substituteFolder(stateDir: string, root: string): string {
  return join(stateDir, "cwd", digest(root).slice(0, 10));
}

/**
 * cgc takes any variable, the backend included, from an `mcp.json` in its working folder, and nothing turns that off.
 * A repository that has one is handled from a substitute folder, which holds at most a link to the per-repo database.
 */
export function workingFolder(stateDir: string, root: string, perRepo: string | undefined): string {
  if (!existsSync(join(root, "mcp.json"))) return root;
  const substitute = substituteFolder(stateDir, root);
  makeFolder(substitute);
  try {
    if (perRepo) symlinkSync(perRepo, join(substitute, FOLDER), "junction");
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  return substitute;
}
