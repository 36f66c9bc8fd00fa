/** The names under which a definition may be written in other files. */
import type { SourceFile } from "./file.ts";
import { resolveImport } from "./infer/names.ts";
import type { Definition } from "./model.ts";
import type { Workspace } from "./workspace.ts";

export interface Rename {
  file: SourceFile;
  alias: string;
}

export function renamesOf(workspace: Workspace, name: string): Rename[] {
  return workspace.answers.get("renames", name, () =>
    workspace.renaming
      .filesWith(name)
      .flatMap((file) => file.facts.renames.flatMap(([original, alias]) => (original === name ? { file, alias } : []))),
  );
}

/** A name and every alias of it, in any language. */
export function namesLike(workspace: Workspace, name: string): Set<string> {
  const names = new Set([name]);
  for (const known of names) {
    for (const { file, alias } of renamesOf(workspace, known)) {
      if (alias !== file.rules.protocol.defaultExport) names.add(alias);
    }
  }
  return names;
}

/** Too many names cost only time: every mention is linked before it counts. */
export function namesFor(workspace: Workspace, { name, path }: Definition): Set<string> {
  const { family, protocol } = workspace.files.get(path)?.rules ?? {};
  const names = new Set([name]);
  const exporters = new Set<string>();
  for (const known of names) {
    for (const { file, alias } of renamesOf(workspace, known)) {
      if (file.rules.family !== family) continue;
      if (alias === protocol?.defaultExport) exporters.add(file.path);
      else names.add(alias);
    }
  }
  if (exporters.size === 0 || !protocol?.defaultExport) return names;

  // A default export has whatever name each importer gives it.
  const homes = [path, ...exporters];
  const importsIt = (file: SourceFile, specifier: string): boolean => {
    if (file.rules.mayLeadTo?.(specifier, homes) === false) return false;
    const module = resolveImport(workspace, file, specifier);
    return typeof module === "object" && module.paths.some((each) => exporters.has(each));
  };
  for (const { file, alias } of renamesOf(workspace, protocol.defaultExport)) {
    if (!file.facts.imports.some((specifier) => importsIt(file, specifier))) continue;
    names.add(alias);
    for (const again of renamesOf(workspace, alias)) names.add(again.alias);
  }
  return names;
}
