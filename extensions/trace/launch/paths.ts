/** Every path that a trace runs or reads must lie inside the repository once symlinks are resolved. */
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { TraceError } from "../errors.ts";
import type { TracedRepository } from "../repository.ts";

export const SOURCE_FILE = /\.([cm]?[jt]s|[jt]sx)$/;

export function refuse(message: string): never {
  throw new TraceError("NODE_SERVER_SOURCE_REFUSED", message);
}

/** `path` in the first of `bases` that has it. */
export function findPath(path: string, bases: string[]): string | undefined {
  return bases.map((base) => resolve(base, path)).find(existsSync);
}

/** The real path of `path`, from the first of `bases` that has it. */
export function resolveInRepository(repository: TracedRepository, what: string, path: string, bases: string[]): string {
  const found = findPath(path, bases) ?? refuse(`The ${what} ${path} does not exist.`);
  const real = realpathSync.native(found);
  return repository.contains(real) ? real : refuse(`The ${what} ${path} is outside the repository, at ${real}.`);
}
