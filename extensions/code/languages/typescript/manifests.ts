/** Where tsconfig.json and package.json say that a specifier leads. A malformed manifest says nothing. */
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { foldersAround, type Workspace } from "../../link/workspace.ts";

export type Json = Record<string, unknown>;

export const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte"];
export const BUILT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
export const OUTPUT_FOLDERS = /^(\.\/)?((dist|build|lib|out|esm|cjs|types)\/)*/;

interface Mapping {
  baseUrl?: string;
  paths?: { patterns: Json; folder: string; home: string };
}

export const record = (value: unknown): Json => (typeof value === "object" && value !== null ? (value as Json) : {});

/** Every string in a value, such as each condition's target in `exports`. */
export const strings = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(record(value)).flatMap(strings);

function manifest(path: string, workspace: Workspace): Json {
  return workspace.layout.get("json", path, () => record(parse(workspace.read(path))));
}

function manifestsAbove(path: string, names: string[], workspace: Workspace): string[] {
  return foldersAround(path)
    .flatMap((folder) => names.map((name) => posix.join(folder, name)))
    .filter((candidate) => workspace.manifests.has(candidate));
}

/** The targets of the patterns that match, the most specific first, with `*` filled in. */
function expand(patterns: Json, specifier: string): string[] {
  const specificity = (pattern: string): number =>
    pattern.includes("*") ? pattern.indexOf("*") : specifier.length + 1;
  return Object.keys(patterns)
    .sort((a, b) => specificity(b) - specificity(a))
    .flatMap((pattern) => {
      const [prefix = "", suffix] = pattern.split("*");
      if (suffix === undefined) return pattern === specifier ? strings(patterns[pattern]) : [];
      if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
      const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
      return strings(patterns[pattern]).map((target) => target.split("*").join(middle));
    });
}

/** `seen` are the configurations that extend this one, starting with the one in use. */
function mappingOf(path: string, workspace: Workspace, seen: string[] = []): Mapping {
  if (seen.includes(path)) return {};
  const folder = posix.dirname(path);
  const config = manifest(path, workspace);
  const inherited = strings(config.extends)
    .flatMap((base) => (base.startsWith(".") ? posix.join(folder, base) : inPackage(base, workspace)))
    .flatMap((base) => (base.endsWith(".json") ? base : [`${base}.json`, `${base}/tsconfig.json`]))
    .map((base) => mappingOf(base, workspace, [...seen, path]));
  const { baseUrl, paths } = record(config.compilerOptions);
  const home = posix.dirname(seen[0] ?? path);
  return Object.assign(
    {},
    ...inherited,
    typeof baseUrl === "string" && { baseUrl: resolveConfigPath(baseUrl, folder, home) },
    paths && { paths: { patterns: record(paths), folder, home } },
  );
}

/** A path is relative to `folder`, unless it starts at the folder of the configuration in use, which is `home`. */
function resolveConfigPath(path: string, folder: string, home: string): string {
  const rest = path.replace(/^\$\{configDir\}/i, "");
  return posix.join(rest === path ? folder : home, `./${rest}`).replace(/\/$/, "");
}

export function configuredPaths(specifier: string, from: string, workspace: Workspace): string[] {
  return manifestsAbove(from, ["tsconfig.json", "jsconfig.json"], workspace).flatMap((config) => {
    const mappings = workspace.layout.get("tsconfig", config, () => {
      // A project template often leaves tsconfig.json empty but for references to the real ones.
      const referenced = strings(manifest(config, workspace).references)
        .filter((path) => path.endsWith(".json"))
        .map((path) => posix.join(posix.dirname(config), path));
      return [config, ...referenced].map((path) => mappingOf(path, workspace));
    });
    return mappings.flatMap(({ baseUrl, paths }) => [
      ...(paths
        ? expand(paths.patterns, specifier).map((target) =>
            resolveConfigPath(target, baseUrl ?? paths.folder, paths.home),
          )
        : []),
      ...(baseUrl ? [posix.join(baseUrl, specifier)] : []),
    ]);
  });
}

/** These frameworks write their aliases to a tsconfig.json that is generated, and so not among our files. */
const GENERATED_ALIASES: Record<string, Json> = {
  "@sveltejs/kit": { $lib: "src/lib", "$lib/*": "src/lib/*" },
  nuxt: { "~/*": ["app/*", "*"], "@/*": ["app/*", "*"], "~~/*": "*", "@@/*": "*" },
};

export function frameworkPaths(specifier: string, from: string, workspace: Workspace): string[] {
  return Object.entries(GENERATED_ALIASES).flatMap(([framework, aliases]) => {
    const targets = expand(aliases, specifier);
    if (targets.length === 0 || !isDependency(framework, from, workspace)) return [];
    const [own = ""] = manifestsAbove(from, ["package.json"], workspace);
    return targets.map((target) => posix.join(posix.dirname(own), target));
  });
}

function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

function packagesNamed(name: string, workspace: Workspace): string[] {
  const byName = workspace.layout.get("packages", "", () =>
    Map.groupBy(workspace.manifestsNamed("package.json"), (path) => manifest(path, workspace).name),
  );
  return byName.get(name) ?? [];
}

function inPackage(specifier: string, workspace: Workspace): string[] {
  const { name, subpath } = splitSpecifier(specifier);
  return packagesNamed(name, workspace).map((path) => posix.join(posix.dirname(path), subpath));
}

/** A package's entry points name its build output, so the sources that they are built from are tried first. */
function sourcesOf(manifestPath: string, targets: string[]): string[] {
  const sources = targets.map((target) => target.replace(OUTPUT_FOLDERS, "src/"));
  const flat = targets.map((target) => target.replace(OUTPUT_FOLDERS, ""));
  return [...sources, ...targets, ...flat].map((target) => posix.join(posix.dirname(manifestPath), target));
}

/** Whether the `exports` of a package.json is keyed by subpath. Otherwise all of it describes the package's root. */
export function hasSubpaths(exports: unknown): boolean {
  return Object.keys(record(exports)).some((key) => key.startsWith("."));
}

export function packagePaths(specifier: string, from: string, workspace: Workspace): string[] {
  if (specifier.startsWith("#")) {
    const [own] = manifestsAbove(from, ["package.json"], workspace);
    return own ? sourcesOf(own, expand(record(manifest(own, workspace).imports), specifier)) : [];
  }
  const { name, subpath } = splitSpecifier(specifier);
  return packagesNamed(name, workspace).flatMap((path) => {
    const { exports, source, module, main, types } = manifest(path, workspace);
    const exported = expand(hasSubpaths(exports) ? record(exports) : { ".": exports }, subpath);
    return sourcesOf(path, [...exported, ...(subpath === "." ? strings([source, module, main, types]) : []), subpath]);
  });
}

/** Whether the specifier names a package that is installed from elsewhere. */
export function isDependency(specifier: string, from: string, workspace: Workspace): boolean {
  const { name } = splitSpecifier(specifier);
  if (packagesNamed(name, workspace).length > 0) return false;
  return manifestsAbove(from, ["package.json"], workspace).some((path) => {
    const { dependencies, devDependencies, peerDependencies } = manifest(path, workspace);
    return [dependencies, devDependencies, peerDependencies].some((list) => Object.hasOwn(record(list), name));
  });
}
