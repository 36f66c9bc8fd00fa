/** How a TypeScript entry is run, and what it may need that only its own build gives. */
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { TraceError } from "../errors.ts";
import type { TracedRepository } from "../repository.ts";

const CONFIGS = ["tsconfig.json", "tsconfig.app.json", "tsconfig.base.json"];

export const isTypeScript = (file: string): boolean => /\.([cm]?ts|tsx)$/.test(file);

/** TypeScript runs under the repository's tsx if it has one. Otherwise Node strips the types, which JSX rules out. */
export function usesTsx(repository: TracedRepository, packageRoot: string, entry: string): boolean {
  const hasJsx = /\.[jt]sx$/.test(entry);
  if (!hasJsx && !isTypeScript(entry)) return false;
  const folders = repository.upFrom(packageRoot);
  const installed = folders.map((folder) => join(folder, "node_modules", "tsx")).find(existsSync);
  if (installed && repository.contains(realpathSync.native(installed))) return true;
  const manifests = folders.map((folder) => join(folder, "package.json")).filter(existsSync);
  const needsTsx = hasJsx || manifests.some((file) => /"tsx"\s*:/.test(readFileSync(file, "utf8")));
  const where = installed ? "a link to a place outside" : "not installed in";
  if (needsTsx) throw missingTsx(`The entry needs tsx, which is ${where} the repository.`);
  return false;
}

export function missingTsx(problem: string): TraceError {
  return new TraceError("NODE_SERVER_SOURCE_REFUSED", problem, "Install tsx in the repository.");
}

/** NestJS and TypeORM read types at run time from what tsc emits for decorators. Neither tsx nor Node emits it. */
export function wantsDecoratorMetadata(repository: TracedRepository, entry: string): boolean {
  if (!isTypeScript(entry)) return false;
  const configs = repository.upFrom(dirname(entry)).flatMap((folder) => CONFIGS.map((name) => join(folder, name)));
  const nearest = configs
    .filter(existsSync)
    .map((file) => parse(readFileSync(file, "utf8"))?.compilerOptions?.emitDecoratorMetadata)
    .find((setting) => setting !== undefined);
  return nearest === true;
}
