/** The names under which a definition may be written in other files. */
import { posix } from "node:path";
import { resolveImport } from "./infer/names.ts";
import type { Definition } from "./model.ts";
import type { Workspace } from "./workspace.ts";

/** Too many names cost only time: every mention is linked before it counts. */
export function namesFor(workspace: Workspace, { name, path }: Definition): Set<string> {
  const renames = workspace.inferred.get("renames", "", () => {
    const all = [...workspace.files.values()].flatMap((file) => file.facts.renames.map((rename) => ({ file, rename })));
    return Map.groupBy(all, ({ rename }) => rename[0]);
  });
  const names = new Set([name]);
  const exporters = new Set<string>();
  for (const known of names) {
    for (const { file, rename } of renames.get(known) ?? []) {
      if (rename[1] === "default") exporters.add(file.path);
      else names.add(rename[1]);
    }
  }
  if (exporters.size === 0) return names;
  // A default export has whatever name each importer gives it. Comparing file names first spares resolving them all.
  const stems = [path, ...exporters].flatMap((each) => [posix.parse(each).name, posix.basename(posix.dirname(each))]);
  for (const { file, rename } of renames.get("default") ?? []) {
    const leadsThere = (specifier: string): boolean => {
      if (
        specifier.startsWith(".") &&
        !specifier.endsWith(".") &&
        !specifier.endsWith("/") &&
        !stems.some((stem) => specifier.includes(stem))
      )
        return false;
      const module = resolveImport(workspace, file, specifier);
      return typeof module === "object" && module.paths.some((each) => exporters.has(each));
    };
    if (!file.facts.imports.some(leadsThere)) continue;
    names.add(rename[1]);
    for (const again of renames.get(rename[1]) ?? []) names.add(again.rename[1]);
  }
  return names;
}
