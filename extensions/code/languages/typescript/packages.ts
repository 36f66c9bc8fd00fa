/** What a package.json offers and runs. It names what is built, which is traced back to its source. */

import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { escapeRegExp } from "../../../text.ts";
import type { EntryPoint, PackageManifest, Packaging } from "../../packages/model.ts";
import { wordsOfScript } from "../../packages/scripts.ts";
import type { Sources } from "../../packages/sources.ts";
import { listHasName } from "../../read/facts.ts";
import { isWithin, joinPath, relativePath } from "../../testing/project.ts";
import { BUILT_EXTENSION, EXTENSIONS, hasSubpaths, type Json, OUTPUT_FOLDERS, record, strings } from "./manifests.ts";

const PAGE_SCRIPT = /<script\b[^>]*\bsrc=["']\/?([^"':]+)["']/g;
/** What one of these programs runs, which needs no extension. */
const RUN_PATH = /\b(?:node|nodemon|tsx|ts-node|bun)\s+(?:(?:run|watch|--\S+=\S+)\s+)*([\w.][\w./-]*)/g;

function packageOf(manifest: string, sources: Sources): PackageManifest {
  const folder = posix.dirname(manifest);
  const json = record(parse(sources.read(manifest)));
  const name = typeof json.name === "string" ? json.name : undefined;
  const entryPoints = (kind: EntryPoint["kind"], label: string, targets: string[]): EntryPoint[] =>
    targets.flatMap((target) => sourcesOf(target, folder, sources)).map((path) => ({ kind, name: label, path }));

  const binaries = typeof json.bin === "string" ? { [posix.basename(name ?? folder)]: json.bin } : record(json.bin);
  const scripts = record(json.scripts);
  const pageScripts = [...sources.read(folder, "index.html").matchAll(PAGE_SCRIPT)].map(([, src = ""]) => src);
  return {
    name,
    isPrivate: json.private === true,
    scripts: Object.keys(scripts),
    entryPoints: [
      ...Object.entries(binaries).flatMap(([label, target]) => entryPoints("binary", label, strings(target))),
      ...Object.entries(scripts).flatMap(([label, script]) => entryPoints("script", label, pathsIn(script))),
      ...Object.entries(exportsOf(json)).flatMap(([label, targets]) => entryPoints("export", label, strings(targets))),
      ...entryPoints("main", "", pageScripts),
    ],
  };
}

/** A package's exports, by subpath. */
function exportsOf(json: Json): Json {
  const { exports, source, module, main, browser, types, typings } = json;
  const bySubpath = hasSubpaths(exports) ? record(exports) : { ".": exports };
  const roots = strings([bySubpath["."], source, module, main, browser, types, typings]);
  const defaultsToIndex = roots.length === 0 && !hasSubpaths(exports) && json.private !== true;
  return { ...bySubpath, ".": defaultsToIndex ? "index.js" : roots };
}

function pathsIn(script: unknown): string[] {
  if (typeof script !== "string") return [];
  const named = wordsOfScript(script).filter((word) => BUILT_EXTENSION.test(word) && !word.includes("*"));
  const run = [...script.matchAll(RUN_PATH)].map(([, path = ""]) => path);
  return [...run.filter((path) => !/^(?:test|build|install|x)$/.test(path)), ...named];
}

/** One file at most, unless the target has a `*`. */
function sourcesOf(target: string, folder: string, sources: Sources): string[] {
  for (const origin of originsOf(joinPath(target), folder, sources)) {
    const path = joinPath(folder, origin);
    const found = path.includes("*")
      ? matching(path, folder, sources)
      : [sources.first(spellingsOf(path)) ?? []].flat();
    if (found.length > 0) return found;
  }
  return [];
}

/** Where the source of a path may be, the likeliest first: by tsconfig.json, and then by custom. */
function originsOf(target: string, folder: string, sources: Sources): string[] {
  const configured = buildsIn(folder, sources)
    .filter(({ outDir }) => isWithin(outDir, target))
    .flatMap(({ outDir, roots }) => roots.map((root) => joinPath(root, relativePath(outDir, target))));
  const inner = target.replace(OUTPUT_FOLDERS, "");
  if (inner === target) return [...configured, target, `src/${target}`];
  // `lib` is as often written by hand as it is built.
  const unbuilt = target.startsWith("lib/") ? [target, inner] : [inner, `lib/${inner}`, target];
  return [...configured, `src/${inner}`, `source/${inner}`, ...unbuilt];
}

function buildsIn(folder: string, sources: Sources): { outDir: string; roots: string[] }[] {
  return sources.memo.get("builds", folder, () =>
    sources
      .names(folder)
      .filter((name) => /^tsconfig.*\.json$/.test(name))
      .flatMap((name) => {
        const { compilerOptions, include } = record(parse(sources.read(folder, name)));
        const { outDir, rootDir } = record(compilerOptions);
        const included = strings(include).map((pattern) => pattern.replace(/\/?\*.*/, ""));
        return strings(outDir).map((out) => ({ outDir: joinPath(out), roots: [...strings(rootDir), ...included] }));
      }),
  );
}

function spellingsOf(path: string): string[] {
  const stem = path.replace(BUILT_EXTENSION, "");
  const inferred = [stem, joinPath(stem, "index")].flatMap((start) => EXTENSIONS.map((extension) => start + extension));
  return [path.replace(/(?:\.d)?\.([cm]?)[jt]s$/, ".$1ts"), ...(path.endsWith(".d.ts") ? [] : [path]), ...inferred];
}

function matching(pattern: string, folder: string, sources: Sources): string[] {
  const stem = new RegExp(`^${pattern.replace(BUILT_EXTENSION, "").split("*").map(escapeRegExp).join(".+")}$`);
  const isModule = (path: string): boolean => EXTENSIONS.some((extension) => path.endsWith(extension));
  const matches = (path: string): boolean => stem.test(path) || stem.test(path.replace(BUILT_EXTENSION, ""));
  return sources.below(folder).filter((path) => isModule(path) && matches(path));
}

export const packaging: Packaging = {
  manifests: /^package\.json$/,
  packageOf,
  isProgram({ path, facts }, sources) {
    const mayAskIfMain = listHasName(facts.used, "main");
    return mayAskIfMain && /require\.main\s*===?\s*module|import\.meta\.main/.test(sources.read(path));
  },
  cycles: { meaning: "between files" },
};
