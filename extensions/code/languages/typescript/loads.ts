/** What an import loads once the compiler has erased the types. */
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import { plainLoads } from "../../link/imports.ts";
import { resolveImport } from "../../link/infer/names.ts";
import type { Load } from "../../link/model.ts";
import { resolveUse } from "../../link/resolve.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { Expression, ImportRow } from "../../read/facts.ts";

const DECLARATIONS = /\.d\.[cm]?ts$/;
const MODULE_ENDING = /(?:\/index)?(?:\.(?:[cm]?[jt]sx?|vue|svelte))?$/;
/** The `@/`, `~`, `#app/` or `$lib/` with which an alias starts. */
const ALIAS = /^[@~#$][^/]*\/|^[@~#$]/;

export function loads(row: ImportRow, from: SourceFile, workspace: Workspace): Load[] {
  const [specifier, line, { timing, names } = {}] = row;
  if (!resolveImport(workspace, from, specifier)) return guessedLoads(specifier, from, workspace);

  const isType = (name: string): boolean => {
    const target: Expression = [".", ["import", specifier], name];
    const { targets } = resolveUse(workspace, { file: from, line, at: 0, kind: "import", target });
    return targets.length > 0 && targets.every(({ kind }) => kind === "interface" || kind === "type");
  };
  return plainLoads(row, from, workspace).map((load) => {
    const isDeclared = [from.path, ...load.paths].some((path) => DECLARATIONS.test(path));
    const isErased = isDeclared || (!timing && names?.every(isType));
    return isErased ? { ...load, kind: "type" } : load;
  });
}

/** A bundler's own aliases are unknown to us, but what follows one is the end of a path. */
function guessedLoads(specifier: string, from: SourceFile, workspace: Workspace): Load[] {
  if (specifier.startsWith(".") || !/[/~#$]/.test(specifier)) return [];
  const stemOf = (path: string): string => path.replace(MODULE_ENDING, "");
  const byName = workspace.grouped("module names", ({ path, rules }) =>
    rules === from.rules ? posix.basename(stemOf(path)) : undefined,
  );
  const ending = stemOf(specifier.replace(ALIAS, ""));
  const matches = (byName.get(posix.basename(ending)) ?? []).filter(
    (path) => path !== from.path && `/${stemOf(path)}`.endsWith(`/${ending}`),
  );
  return matches.length === 1 ? [{ paths: matches, kind: "guessed" }] : [];
}
