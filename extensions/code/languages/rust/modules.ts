/** A crate's modules follow its files, and a `Cargo.toml` gives the crate the name that others use. */
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import type { Module, Resolution } from "../../link/rules.ts";
import { foldersAround, type Workspace } from "../../link/workspace.ts";
import { sectionNamed, stringsOf } from "../../testing/sections.ts";

/** Each file in these folders is a crate of its own. Below `src`, only `bin` is such a folder. */
const TARGET_ROOT = /(^|\/)((?<!(^|\/)src\/.*)(tests|examples|benches)|bin)\/[^/]+$/;

function firstExisting(workspace: Workspace, folder: string, ...names: string[]): string | undefined {
  return names.map((name) => posix.join(folder, name)).find((path) => workspace.files.has(path));
}

function moduleOf(path: string | undefined, workspace: Workspace): Module | undefined {
  if (path === undefined) return undefined;
  return { paths: [path], child: (name) => fileModule(path, name, workspace) };
}

/** The module that `mod name;` declares in the file at `path`. `name` may lead through folders. */
function fileModule(path: string, name: string, workspace: Workspace): Module | undefined {
  const ownsFolder = /(^|\/)(mod|lib|main|build)\.rs$/.test(path) || TARGET_ROOT.test(path);
  const folder = ownsFolder ? posix.dirname(path) : path.slice(0, -".rs".length);
  return moduleOf(firstExisting(workspace, folder, `${name}.rs`, `${name}/mod.rs`), workspace);
}

function parentOf(path: string, workspace: Workspace): string | undefined {
  const folder = posix.dirname(path.endsWith("/mod.rs") ? posix.dirname(path) : path);
  return firstExisting(workspace, folder, "mod.rs", `../${posix.basename(folder)}.rs`, "lib.rs", "main.rs");
}

function crateOf(path: string, workspace: Workspace): string | undefined {
  if (/(^|\/)(lib|main)\.rs$/.test(path) || TARGET_ROOT.test(path)) return path;
  for (const folder of foldersAround(path)) {
    // The modules of `tests/api.rs` may lie in `tests/api/`.
    const namesake = TARGET_ROOT.test(`${folder}.rs`) ? [`../${posix.basename(folder)}.rs`] : [];
    const root = firstExisting(workspace, folder, "lib.rs", "main.rs", ...namesake);
    if (root) return root;
  }
  return undefined;
}

/** The root file of each library, by the name that code uses for it. */
function libraries(workspace: Workspace): Map<string, string> {
  return workspace.layout.get("rust", "libraries", () => {
    const entries = workspace.manifestsNamed("Cargo.toml").map((path): [string, string] => {
      const manifest = workspace.read(path);
      const setting = (table: string, key: string): string | undefined =>
        stringsOf(sectionNamed(manifest, table)?.values.get(key))[0];
      const name = setting("lib", "name") ?? setting("package", "name") ?? "";
      return [name.replaceAll("-", "_"), posix.join(posix.dirname(path), setting("lib", "path") ?? "src/lib.rs")];
    });
    return new Map(entries.filter(([, path]) => workspace.files.has(path)));
  });
}

/** Whether a manifest may list a dependency of this name, which code can then name with no `use`. */
export function isCrate(name: string, workspace: Workspace): boolean {
  const keys = workspace.layout.get("rust", "keys", () => {
    const text = workspace
      .manifestsNamed("Cargo.toml")
      .map((path) => workspace.read(path))
      .join("\n");
    const found = text.match(/(?<=^\s*|dependencies\.)[\w-]+(?=\s*[=.\]])/gm) ?? [];
    return new Set(found.map((key) => key.replaceAll("-", "_")));
  });
  return keys.has(name);
}

export function ambientModule(name: string, from: SourceFile, workspace: Workspace): Resolution {
  if (name === "std" || name === "core" || name === "alloc") return "foreign";
  if (name === "self") return moduleOf(from.path, workspace);
  if (name === "super") return moduleOf(parentOf(from.path, workspace), workspace);
  return moduleOf(name === "crate" ? crateOf(from.path, workspace) : libraries(workspace).get(name), workspace);
}

/** The innermost file that a path leads to; the rest of it names something in that file. */
export function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  if (specifier.startsWith("./"))
    return moduleOf(firstExisting(workspace, posix.dirname(from.path), specifier), workspace);
  const [first = "", ...rest] = specifier.split("::");
  const nested = first === "self" ? fileModule(from.path, rest.join("/"), workspace) : undefined;
  if (nested) return nested;
  let module = ambientModule(first, from, workspace) ?? moduleOf(from.path, workspace)?.child?.(first);
  for (const name of rest) {
    const inner = typeof module === "object" ? module.child?.(name) : undefined;
    if (!inner) break;
    module = inner;
  }
  const staysInFile = first === "self" && typeof module === "object" && module.paths[0] === from.path;
  return staysInFile ? undefined : module;
}
