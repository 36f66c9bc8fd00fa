/** What an import statement runs: the module that it names, and the `__init__.py` of each package on the way there. */
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import { resolveImport } from "../../link/infer/names.ts";
import type { Load } from "../../link/model.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { ImportRow } from "../../read/facts.ts";
import { isWithin } from "../../testing/project.ts";
import { packagesAbove, submoduleOf } from "./specifiers.ts";

export function loads([specifier, , importOptions = {}]: ImportRow, from: SourceFile, workspace: Workspace): Load[] {
  const { timing, names = [] } = importOptions;
  const fileOf = (module: string): string[] => {
    const found = resolveImport(workspace, from, module);
    return typeof found === "object" ? found.paths.filter((path) => path !== from.path) : [];
  };
  if (!resolveImport(workspace, from, specifier)) return guessedLoads(specifier, from, workspace);

  // `from package import module` needs nothing that the package's own file defines. Each module has a row of its own.
  const isSubmodule = (name: string): boolean => !!resolveImport(workspace, from, submoduleOf(specifier, name));
  const takesOnlyModules = names.length > 0 && names.every(isSubmodule);
  const named = takesOnlyModules ? [] : fileOf(specifier);
  // The packages around the importer have started to load before it.
  const parents = (timing ? [] : packagesAbove(specifier))
    .flatMap(fileOf)
    .filter((path) => !isWithin(posix.dirname(path), from.path));
  return [
    ...named.map((path): Load => ({ paths: [path], kind: timing ?? "eager" })),
    ...parents.map((path): Load => ({ paths: [path], kind: "parent" })),
  ];
}

/** A change of `sys.path` can make a module of any file that lies in no package. */
function guessedLoads(specifier: string, from: SourceFile, workspace: Workspace): Load[] {
  const loose = workspace.grouped("python loose modules", ({ path }) => {
    const { dir, name, ext } = posix.parse(path);
    return ext === ".py" && !workspace.files.has(posix.join(dir, "__init__.py")) ? name : undefined;
  });
  const namesakes = (loose.get(specifier) ?? []).filter((path) => path !== from.path);
  return namesakes.length === 1 ? [{ paths: namesakes, kind: "guessed" }] : [];
}
