/** Python: relative and absolute imports, source roots and namespace packages. */

import { posix } from "node:path";
import { compareText } from "../../../text.ts";
import type { SourceFile } from "../../link/file.ts";
import type { Module, Resolution, Rules } from "../../link/rules.ts";
import { foldersAround, type Workspace } from "../../link/workspace.ts";
import { fixtureValue } from "./fixtures.ts";
import { library, OTHER_GLOBALS, STANDARD_MODULES } from "./library.ts";
import { loads } from "./loads.ts";
import { accessorsOf, isOptionalImport, maySupply } from "./supplies.ts";

function folders(workspace: Workspace): Set<string> {
  return workspace.layout.get("python", "folders", () => {
    const sources = [...workspace.files.keys()].filter((path) => path.endsWith(".py"));
    // The files of one folder have the same folders around them, so one made-up file stands for them all.
    const onePerFolder = new Set(sources.map((path) => `${posix.dirname(path)}/_`));
    return new Set([...onePerFolder].flatMap(foldersAround));
  });
}

const inside = (folder: string, name: string): string => (folder === "." ? name : `${folder}/${name}`);

function moduleAt(stem: string, workspace: Workspace): Module | undefined {
  const child = (name: string): Module | undefined => moduleAt(inside(stem, name), workspace);
  if (isPackage(stem, workspace)) return { paths: [inside(stem, "__init__.py")], child };
  if (workspace.files.has(`${stem}.py`)) return { paths: [`${stem}.py`] };
  return folders(workspace).has(stem) ? { paths: [], child } : undefined;
}

function isPackage(folder: string, workspace: Workspace): boolean {
  return workspace.files.has(inside(folder, "__init__.py"));
}

/** Where an import may start for any file: each `src` or `lib`, and each folder that holds a top-level package. */
function sharedRoots(workspace: Workspace): string[] {
  return workspace.layout.get("python", "roots", () => {
    const isOutside = (path: string): boolean => !foldersAround(path).some((outer) => isPackage(outer, workspace));
    const roots = [...folders(workspace)].filter(isOutside).flatMap((folder) => {
      if (isPackage(folder, workspace)) return posix.dirname(folder);
      return /(^|\/)(src|lib)$/.test(folder) ? folder : [];
    });
    return [...new Set(roots)].sort((a, b) => a.split("/").length - b.split("/").length || compareText(a, b));
  });
}

function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  const dots = specifier.search(/[^.]|$/);
  const names = specifier.slice(dots).split(".").filter(Boolean);
  const around = foldersAround(from.path);
  if (dots > 0) {
    const start = around[dots - 1];
    return start === undefined ? undefined : moduleAt(names.reduce(inside, start), workspace);
  }
  // A script sees its own folder, but a module inside a package does not.
  const own = around.filter((folder) => folder === "." || !isPackage(folder, workspace));
  const [top = ""] = names;
  const hasTop = (root: string): boolean => moduleAt(inside(root, top), workspace) !== undefined;
  const shared = workspace.layout.get("python roots", top, () => sharedRoots(workspace).filter(hasTop));
  const roots = [...own.filter(hasTop), ...shared];
  const found = roots.flatMap((root) => moduleAt(names.reduce(inside, root), workspace) ?? []);
  // A plain folder is a package only as a last resort, so one named `json` does not hide the standard module.
  const withFile = found.find(({ paths }) => paths.length > 0);
  if (withFile) return withFile;
  return STANDARD_MODULES.has(top) ? "foreign" : found[0];
}

/** No change of `sys.path` can make it ours, since no folder or module anywhere has its first name. */
function isLibrary(specifier: string, workspace: Workspace): boolean {
  const names = workspace.layout.get("python", "names", () => {
    const sources = [...workspace.files.keys()].filter((path) => /\.pyi?$/.test(path));
    return new Set([...sources, ...folders(workspace)].map((path) => posix.parse(path).name));
  });
  const [top] = specifier.split(".");
  return top !== "" && !names.has(top ?? "");
}

/** A specifier ends in the name of its file, or of a folder around that. */
function mayLeadTo(specifier: string, paths: string[]): boolean {
  const name = specifier.slice(specifier.lastIndexOf(".") + 1);
  return paths.some((path) => path.includes(name));
}

export const rules: Rules = {
  family: "python",
  resolve,
  loads,
  isLibrary,
  importsByFolder: true,
  mayLeadTo,
  accessorsOf,
  maySupply,
  isOptionalImport,
  isDuckTyped: () => true,
  injected: fixtureValue,
  mayBeGlobal: (name) => OTHER_GLOBALS.has(name),
  visible: "names",
  keywordArguments: true,
  iteratesKeys: true,
  typesAreValues: true,
  protocol: {
    nothing: "None",
    receiver: "self",
    classOf: "__class__",
    construct: "__init__",
    call: "__call__",
    fallback: "__getattr__",
    exportList: "__all__",
    index: ["__getitem__"],
    enter: ["__enter__", "__aenter__"],
    iterate: ["__iter__", "__aiter__"],
    next: ["__next__", "__anext__"],
  },
  library,
};
