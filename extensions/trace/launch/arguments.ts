/**
 * Checks the entry's arguments. They follow `--`, so our Node ignores them, but a binary may pass them to another Node.
 */
import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { TraceError } from "../errors.ts";
import type { TracedRepository } from "../repository.ts";
import { refuseCodeLoaders } from "./environment.ts";
import { refuse, SOURCE_FILE } from "./paths.ts";

const ENV_FILE_FLAG = /^--env[-_]file/;
const INSPECTOR_FLAG = /^--inspect([-_](brk|wait|port|publish[-_]uid))?$/;
const LOADING_FLAG = /^(-r|-e|--(require|import|eval|(experimental[-_])?loader|node[-_]options))$/;
/** The name in `NAME=value`, which launchers such as `cross-env` make a variable of their child's. */
const ASSIGNED_NAME = /(?<=^|\s)\w+(?==)/g;

export function checkArguments(repository: TracedRepository, entry: string, args: string[], packageRoot: string): void {
  const isInstalled = !repository.owns(entry);
  for (const arg of args) {
    const [, flag = "", value = arg] = /^(-[^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
    if (ENV_FILE_FLAG.test(flag)) refuseFlag(flag, "Give the file as envFile.");
    if (INSPECTOR_FLAG.test(flag)) refuseFlag(flag, "The trace opens the inspector itself.");
    // To the repository's own entry, `--import` is as likely to name a CSV file.
    if (isInstalled && LOADING_FLAG.test(flag)) refuseFlag(flag, "It loads code.");
    if (isInstalled) refuseCodeLoaders(arg.match(ASSIGNED_NAME) ?? [], "args");
    const outside = codeOutside(repository, resolve(packageRoot, value));
    if (outside) refuse(`The argument ${value} names code outside the repository, at ${outside}.`);
  }
}

function refuseFlag(flag: string, why: string): never {
  throw new TraceError("INVALID_ARGUMENTS", `args: ${flag} is a flag of Node's. ${why}`);
}

/** `fastify start` runs the file that it is given, and `next dev` the folder. Data may lie anywhere. */
function codeOutside(repository: TracedRepository, path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const real = realpathSync.native(path);
  const isCode = SOURCE_FILE.test(path) || SOURCE_FILE.test(real) || existsSync(join(real, "package.json"));
  return isCode && !repository.contains(real) ? real : undefined;
}
