/** Which files import which. */
import type { ImportRow, ParsedFacts } from "../read/facts.ts";
import { unpackCode } from "../read/packing.ts";
import type { SourceFile } from "./file.ts";
import { resolveImport } from "./infer/names.ts";
import type { Import, Load } from "./model.ts";
import { type LinkJob, paced } from "./pace.ts";
import { STARS } from "./surface.ts";
import type { Workspace } from "./workspace.ts";

export function imports(workspace: Workspace, path: string): string[] {
  const file = workspace.files.get(path);
  if (!file) return [];
  const modules = file.facts.imports.map((specifier) => resolveImport(workspace, file, specifier));
  const paths = modules.flatMap((module) => (typeof module === "object" ? module.paths : []));
  return [...new Set(paths)].filter((other) => other !== path);
}

export function targetsOfImport(workspace: Workspace, path: string, specifier: string): string[] | undefined {
  const file = workspace.files.get(path);
  const module = file && resolveImport(workspace, file, specifier);
  if (module === "foreign") return [];
  return module && (module.paths.length > 0 || module.child) ? module.paths : undefined;
}

/** They outlive an edit of any other file, so that a whole repository is not unpacked again for each question. */
const importRows = new WeakMap<ParsedFacts, ImportRow[]>();

export async function loads({ workspace }: LinkJob, path: string): Promise<Import[]> {
  const file = workspace.files.get(path);
  if (!file || file.facts.imports.length === 0) return [];
  const rows = importRows.get(file.facts) ?? unpackCode(file.facts).importLines ?? [];
  importRows.set(file.facts, rows);
  const loadsOf = file.rules.loads ?? plainLoads;
  return rows.flatMap((row) => {
    const [specifier, line] = row;
    return loadsOf(row, file, workspace).map((load) => ({ ...load, specifier, line }));
  });
}

/** The files that the import resolves to, at the time that its row gives. */
export function plainLoads([specifier, , importOptions]: ImportRow, from: SourceFile, workspace: Workspace): Load[] {
  const module = resolveImport(workspace, from, specifier);
  if (typeof module !== "object" || module.paths.length === 0) return [];
  return [{ paths: module.paths, kind: importOptions?.timing ?? "eager" }];
}

export function hasStarImport(workspace: Workspace, path: string): boolean {
  const names = workspace.files.get(path)?.ownScopes[0].names;
  return STARS.some((star) => names?.has(star));
}

export async function importers(job: LinkJob, path: string): Promise<string[]> {
  const { workspace } = job;
  const byImported = await workspace.answers.getAsync("importers", "", async () => {
    const edges = await paced(job, workspace.files.keys(), (from) =>
      imports(workspace, from).map((to) => ({ from, to })),
    );
    return Map.groupBy(edges, ({ to }) => to);
  });
  return (byImported.get(path) ?? []).map(({ from }) => from).sort();
}
