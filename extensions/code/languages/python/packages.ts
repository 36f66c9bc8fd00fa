/** What pyproject.toml, setup.cfg and setup.py install, and the modules that are written to be run. */

import { posix } from "node:path";
import type { EntryPoint, PackageManifest, Packaging } from "../../packages/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { listHasName } from "../../read/facts.ts";
import { joinPath } from "../../testing/project.ts";
import { type ConfigSection, sectionsOf, stringsOf } from "../../testing/sections.ts";

interface Declared {
  name: string | undefined;
  /** Each group's `name = module:function` entries, as text. */
  groups: [group: string, entries: string][];
}

const ENTRY = /([\w.-]+)["']?\s*=\s*(?:\{\s*(?:callable|reference)\s*=\s*)?["']?([A-Za-z_][\w.]*)(?:\s*:\s*([\w.]+))?/g;
const ENTRY_TABLE = /^(?:project\.(?:scripts|gui-scripts|entry-points\..+)|tool\.poetry\.(?:scripts|plugins\..+))$/;
const BINARY_GROUP = /(?:^|\.)["']?(?:scripts|gui-scripts|console_scripts|gui_scripts)["']?$/;
const SETUP_GROUP = /["']?([\w.]+)["']?\s*[:=]\s*\[([^\]]*)\]|^\s*\[([\w.]+)\]([^[]*)/gm;
const MAIN_GUARD = /^if\b.*(?:__name__\s*(?:==|in)\s*\W{1,2}__main__|__main__["']\s*==\s*__name__)/m;
const ROOTS = [".", "src", "lib"];

function packageOf(manifest: string, sources: Sources): PackageManifest | undefined {
  const folder = posix.dirname(manifest);
  const text = sources.read(manifest);
  const declared = manifest.endsWith(".py") ? declaredByCall(text) : declaredByTables(sectionsOf(text));
  if (!declared) return undefined;
  const started = declared.groups.flatMap(([group, entries]) =>
    [...entries.matchAll(ENTRY)].flatMap(([, name = "", module = "", symbol]): EntryPoint[] => {
      const path = moduleAt(module, folder, sources);
      return path ? [{ kind: BINARY_GROUP.test(group) ? "binary" : "plugin", name, path, symbol }] : [];
    }),
  );
  return {
    name: declared.name,
    isPrivate: /^\s*package(?:-mode)?\s*=\s*false|Private ::/m.test(text),
    entryPoints: [...started, ...exportsOf(declared.name, folder, sources)],
  };
}

/** Undefined for a file that only holds the settings of tools. */
function declaredByTables(sections: ConfigSection[]): Declared | undefined {
  const heads = sections.filter(({ name }) => ["project", "tool.poetry", "metadata"].includes(name));
  const groups = sections.flatMap(({ name, values }): Declared["groups"] => {
    if (name === "options.entry_points") return [...values];
    if (name === "project") return [...values].filter(([key]) => BINARY_GROUP.test(key));
    return ENTRY_TABLE.test(name) ? [...values].map(([key, value]) => [name, `${key} = ${value}`]) : [];
  });
  const [name] = heads.flatMap(({ values }) => stringsOf(values.get("name")));
  return name !== undefined || groups.length > 0 ? { name, groups } : undefined;
}

function declaredByCall(text: string): Declared | undefined {
  const code = text.replace(/^\s*#.*/gm, "");
  if (!/\b(?:setuptools|distutils)\b/.test(code)) return undefined;
  const lists = [...code.slice(Math.max(code.indexOf("entry_points"), 0)).matchAll(SETUP_GROUP)];
  return {
    name: /\bname\s*=\s*["']([^"']+)/.exec(code.slice(Math.max(code.search(/\bsetup\s*\(/), 0)))?.[1],
    groups: lists.map(([, key, list, header = "", lines = ""]) => [key ?? header, list ?? lines]),
  };
}

/** A project may keep its packages in any folder, so the last resort is a path that ends as the module does. */
function moduleAt(module: string, folder: string, sources: Sources): string | undefined {
  const stem = module.replaceAll(".", "/");
  const files = [`${stem}/__init__.py`, `${stem}.py`];
  const usual = sources.first(ROOTS.flatMap((root) => files.map((file) => joinPath(folder, root, file))));
  return usual ?? sources.below(folder).find((path) => files.some((file) => path.endsWith(`/${file}`)));
}

/** The package that is named after the project, or else all the top-level ones. */
function exportsOf(project: string | undefined, folder: string, sources: Sources): EntryPoint[] {
  const roots = ROOTS.map((root) => joinPath(folder, root));
  const module = project?.toLowerCase().replace(/[-.]/g, "_") ?? "";
  const files = roots.flatMap((root) => [joinPath(root, module, "__init__.py"), joinPath(root, `${module}.py`)]);
  const namesake = module ? sources.entryPoint("export", module, files) : [];
  if (namesake.length > 0) return namesake;
  return roots.flatMap((root) =>
    sources
      .names(root)
      .filter((name) => !/^(?:tests?|docs?|examples?|scripts)$/.test(name))
      .flatMap((name) => sources.entryPoint("export", name, [joinPath(root, name, "__init__.py")])),
  );
}

export const packaging: Packaging = {
  manifests: /^(?:pyproject\.toml|setup\.cfg|setup\.py)$/,
  packageOf,
  isProgram({ path, facts }, sources) {
    if (posix.basename(path) === "__main__.py") return true;
    return listHasName(facts.used, "__name__") && MAIN_GUARD.test(sources.read(path));
  },
  cycles: { meaning: "between files" },
};
