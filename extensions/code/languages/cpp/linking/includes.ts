/** Where an `#include` leads. The build's search paths are not known, so a path is matched by how it ends. */

import { posix } from "node:path";
import type { SourceFile } from "../../../link/file.ts";
import { plainLoads } from "../../../link/imports.ts";
import { resolveImport } from "../../../link/infer/names.ts";
import type { Load } from "../../../link/model.ts";
import { nearest } from "../../../link/nearest.ts";
import type { Resolution } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import type { ImportRow } from "../../../read/facts.ts";
import { usingOf } from "../forms.ts";
import { C_HEADERS } from "../library.ts";

export function resolveInclude(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  if (specifier.startsWith(usingOf(""))) return "foreign";
  if (specifier.endsWith(";")) return moduleNamed(specifier.slice(0, -1), from, workspace);
  const isAngled = specifier.startsWith("<");
  const written = (isAngled ? specifier.slice(1, -1) : specifier).replaceAll("\\", "/");
  const isStandard = !written.includes(".") || written.startsWith("sys/") || C_HEADERS.has(written.replace(/\.h$/, ""));
  if (isAngled && isStandard) return "foreign";

  const beside = posix.join(posix.dirname(from.path), written);
  if (!isAngled && workspace.files.has(beside)) return { paths: [beside] };
  const ending = posix.normalize(`/${written}`);
  const byName = workspace.grouped("c file names", ({ path }) => posix.basename(path).toLowerCase());
  const namesakes = (byName.get(posix.basename(ending).toLowerCase()) ?? []).filter((path) => path !== from.path);
  const exact = namesakes.filter((path) => `/${path}`.endsWith(ending));
  // Code from Windows often spells a file in another letter case.
  const found =
    exact.length > 0 ? exact : namesakes.filter((path) => `/${path}`.toLowerCase().endsWith(ending.toLowerCase()));
  return found.length > 0 ? { paths: nearest(found, posix.dirname(from.path), (path) => path) } : undefined;
}

/** Of several headers that a path may mean, only the build knows which one it does. */
export function loads(row: ImportRow, from: SourceFile, workspace: Workspace): Load[] {
  return plainLoads(row, from, workspace).flatMap((load): Load[] =>
    load.paths.length > 1 ? load.paths.map((path) => ({ paths: [path], kind: "guessed" })) : [load],
  );
}

function moduleNamed(name: string, { rules }: SourceFile, workspace: Workspace): Resolution {
  const paths = workspace
    .grouped("c modules", (file) => (file.rules === rules ? file.facts.package : undefined))
    .get(name);
  return paths && { paths };
}

/** The file itself, and all that it includes at any depth. */
export function includedBy(workspace: Workspace, file: SourceFile): ReadonlySet<string> {
  return workspace.answers.get("included", file, () => {
    const paths = new Set([file.path]);
    for (const path of paths) {
      for (const included of directIncludes(workspace, path)) paths.add(included);
    }
    return paths;
  });
}

function directIncludes(workspace: Workspace, path: string): string[] {
  return workspace.answers.get("includes", path, () => {
    const file = workspace.files.get(path);
    const modules = file?.facts.imports.map((specifier) => resolveImport(workspace, file, specifier)) ?? [];
    return modules.flatMap((module) => (typeof module === "object" ? module.paths : []));
  });
}

/** Whether it includes one of the project's files that we lack, such as a generated one, which may include any other. */
export function hasUnseenInclude(workspace: Workspace, file: SourceFile): boolean {
  return file.facts.imports.some(
    (specifier) => !specifier.startsWith("<") && !resolveImport(workspace, file, specifier),
  );
}
