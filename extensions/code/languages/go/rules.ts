/** Go: a package is a folder, and an import path starts with the name that a `go.mod` declares. */
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import { type Resolution, type Rules, shapes, words } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";

function filesIn(folder: string, workspace: Workspace): string[] {
  return (
    workspace.grouped("go", ({ path, rules }) => (rules === go ? posix.dirname(path) : undefined)).get(folder) ?? []
  );
}

/** The longest name first, since one module's folder may lie inside another's. */
function modules(workspace: Workspace): { name: string; folder: string }[] {
  return workspace.layout.get("go", "modules", () =>
    workspace
      .manifestsNamed("go.mod")
      .map((path) => ({
        name: /^\s*module\s+"?([^\s"]+)/m.exec(workspace.read(path))?.[1] ?? "",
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

export const go: Rules = {
  family: "go",
  resolve,
  ambientModule,
  visible: "definitions",
  structural: true,
  builtins: words(`
    append bool byte cap clear close copy delete error float32 float64 int int32 int64 len make max min new panic print
    println recover rune string uint uint32 uint64 uint8
  `),
  commonMethods: words(`
    Add Bytes Close Do Done Err Error Errorf Fatal Fatalf Flush Format Get Header Len Load Lock Name Next Printf Read Reset
    Run Scan Set Size Store String Unlock Unwrap Value Wait Write WriteString
  `),
  shapes: shapes({ list: "[]", map: "map", any: "any" }),
};
