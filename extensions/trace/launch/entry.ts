/** The file that Node is given: one of the repository's, or the script behind an installed binary. */
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { shebangOf } from "../../workspace/content.ts";
import type { TracedRepository } from "../repository.ts";
import { findPath, refuse, resolveInRepository, SOURCE_FILE } from "./paths.ts";

/** Where npm makes a link, pnpm writes a shell script that ends by running the real one. */
const SHIM_TARGET = /"\$basedir\/([^"]+)"\s+"\$@"/;

export function findEntry(
  repository: TracedRepository,
  declared: string,
  packageRoot: string,
  bases: string[],
): string {
  const isFile = (path: string | undefined): boolean => path !== undefined && statSync(path).isFile();
  const binFolders = repository.upFrom(packageRoot).map((folder) => join(folder, "node_modules", ".bin"));
  const mayBeBinary = basename(declared) === declared && !isFile(findPath(declared, bases));
  const isBinary = mayBeBinary && findPath(declared, binFolders) !== undefined;
  if (!isBinary && !findPath(declared, bases)) {
    if (/\s/.test(declared)) refuse(`The entry ${declared} does not exist. Its arguments belong in args.`);
    if (mayBeBinary && !SOURCE_FILE.test(declared))
      refuse(`The entry ${declared} does not exist, as a file or in the repository's node_modules/.bin.`);
  }

  const named = resolveInRepository(repository, "entry", declared, isBinary ? binFolders : bases);
  const file = isFile(named) ? throughShim(repository, named) : named;
  if (isFile(file) && (SOURCE_FILE.test(file) || /\bnode\b/.test(shebangOf(readFileSync(file))))) return file;
  return refuse(`The entry ${declared} is not a JavaScript or TypeScript file.`);
}

function throughShim(repository: TracedRepository, file: string): string {
  if (basename(dirname(file)) !== ".bin") return file;
  const [, target] = SHIM_TARGET.exec(readFileSync(file, "utf8")) ?? [];
  return target ? resolveInRepository(repository, "entry", target, [dirname(file)]) : file;
}
