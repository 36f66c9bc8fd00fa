/** Go: a package is a folder, and an import path starts with the name that a `go.mod` declares. */

import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import type { Resolution, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { library, OTHER_GLOBALS } from "./library.ts";
import { moduleNameIn } from "./packages.ts";

function filesIn(folder: string, workspace: Workspace): string[] {
  const byFolder = workspace.grouped("go", (file) => (file.rules === rules ? posix.dirname(file.path) : undefined));
  return byFolder.get(folder) ?? [];
}

/** The longest name first, since one module's folder may lie inside another's. */
function modules(workspace: Workspace): { name: string; folder: string }[] {
  return workspace.layout.get("go", "modules", () =>
    workspace
      .manifestsNamed("go.mod")
      .map((path) => ({
        name: moduleNameIn(workspace.read(path)) ?? "",
        folder: posix.dirname(path),
      }))
      .sort((a, b) => b.name.length - a.name.length),
  );
}

function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  if (specifier === ".") {
    const siblings = filesIn(posix.dirname(from.path), workspace);
    return { paths: siblings.filter((path) => workspace.files.get(path)?.facts.package === from.facts.package) };
  }
  const module = modules(workspace).find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
  if (!module) return modules(workspace).length > 0 || !specifier.includes(".") ? "foreign" : undefined;
  const folder = posix.join(module.folder, `.${specifier.slice(module.name.length)}`);
  const paths = filesIn(folder, workspace).filter((path) => !path.endsWith("_test.go"));
  return paths.length > 0 ? { paths } : undefined;
}

/** A package may be named otherwise than the last word of its import path. */
function ambientModule(name: string, from: SourceFile, workspace: Workspace): Resolution {
  return from.facts.imports
    .map((specifier) => resolve(specifier, from, workspace))
    .find((module) => typeof module === "object" && workspace.files.get(module.paths[0] ?? "")?.facts.package === name);
}

export const rules: Rules = {
  family: "go",
  resolve,
  ambientModule,
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name),
  visible: "definitions",
  structural: true,
  capitalizesFunctions: true,
  spreadsResults: true,
  protocol: {},
  library,
};
