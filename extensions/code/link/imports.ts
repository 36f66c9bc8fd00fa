/** Which files import which. */
import { resolveImport } from "./infer/names.ts";
import { type Job, paced } from "./pace.ts";
import type { Workspace } from "./workspace.ts";

export function imports(workspace: Workspace, path: string): string[] {
  const file = workspace.files.get(path);
  if (!file) return [];
  const modules = file.facts.imports.map((specifier) => resolveImport(workspace, file, specifier));
  const paths = modules.flatMap((module) => (typeof module === "object" ? module.paths : []));
  return [...new Set(paths)].filter((other) => other !== path);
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
