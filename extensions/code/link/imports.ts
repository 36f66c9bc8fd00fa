/** Which files import which. */
import { resolveImport } from "./infer/names.ts";
import { type Job, paced } from "./pace.ts";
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

export function hasStarImport(workspace: Workspace, path: string): boolean {
  const names = workspace.files.get(path)?.ownScopes[0].names;
  return STARS.some((star) => names?.has(star));
}

export async function importers(job: Job, path: string): Promise<string[]> {
  const { workspace } = job;
  const byImported = await workspace.answers.getAsync("importers", "", async () => {
    const edges = await paced(job, workspace.files.keys(), (from) =>
      imports(workspace, from).map((to) => ({ from, to })),
    );
    return Map.groupBy(edges, ({ to }) => to);
  });
  return (byImported.get(path) ?? []).map(({ from }) => from).sort();
}
