/** Which files cgc indexes: its extensions, minus its layers of ignore patterns. */
import { readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import ignore from "ignore";
import { messageOf } from "../text.ts";
import { ancestorsInRepository, gitTopLevel } from "./git.ts";

export const MAX_IGNORE_BYTES = 1024 * 1024;

/** The part of the rules that comes from the installed cgc and its configuration. */
export interface Discovery {
  /** Language by extension, for the files that have a parser. */
  languages: Record<string, string>;
  genericExtensions: string[];
  genericNames: string[];
  defaultIgnores: string[];
  /** Folder names in lower case. */
  ignoreDirs: string[];
  contextIgnoreFile: string | null;
  /** What that file will hold once cgc has created it. */
  contextIgnoreDefaults: string[];
}

export function isSource({ languages }: Pick<Discovery, "languages">, path: string): boolean {
  return Object.hasOwn(languages, extname(path));
}

/** Paths are relative to the root, with `/`. */
export interface FileRules {
  /** Equal for equal rules, so that a listing made under them can be kept. */
  key: string;
  entersFolder(path: string, name: string): boolean;
  keepsFile(path: string, name: string): boolean;
}

/** Reads the ignore files as they are now. Nested ones do not count, since cgc does not read them. */
export function readRules(root: string, discovery: Discovery): FileRules {
  const { languages, genericExtensions, genericNames, defaultIgnores, ignoreDirs, contextIgnoreFile } = discovery;
  const patterns = [
    ...defaultIgnores,
    ...(nearestPatterns(root, ".gitignore") ?? []),
    // Where there is no such file, cgc writes one that repeats the defaults.
    ...(nearestPatterns(root, ".cgcignore") ?? defaultIgnores),
    ...((contextIgnoreFile && readPatterns(contextIgnoreFile)) || discovery.contextIgnoreDefaults),
  ];
  const extensions = new Set([...Object.keys(languages), ...genericExtensions]);
  let matcher: ((path: string) => boolean) | undefined;
  const ignored = (path: string): boolean => {
    matcher ??= lastMatchWins(patterns);
    return matcher(path);
  };
  return {
    key: JSON.stringify([patterns, [...extensions], genericNames, ignoreDirs]),
    entersFolder: (path, name) => !ignoreDirs.includes(name.toLowerCase()) && !ignored(`${path}/`),
    keepsFile: (path, name) => (extensions.has(extname(name)) || genericNames.includes(name)) && !ignored(path),
  };
}

/**
 * Unlike git, cgc lets a pattern that matches a folder decide for everything inside it, `!folder` included. So each
 * run of patterns with one sign is a plain matcher of its own, and the last run that matches decides.
 */
function lastMatchWins(patterns: readonly string[]): (path: string) => boolean {
  const runs: { negated: boolean; matcher: ignore.Ignore }[] = [];
  for (const pattern of patterns) {
    const negated = pattern.startsWith("!");
    if (runs[0]?.negated !== negated) {
      runs.unshift({ negated, matcher: ignore({ ignorecase: false, allowRelativePaths: true }) });
    }
    const glob = negated ? pattern.slice(1).replace(/^[!#]/, "\\$&") : pattern;
    // To cgc, `gen/*` also matches the folder itself.
    runs[0]?.matcher.add(glob.replace(/^\/?(.+)\/\*+$/, "/$1/"));
  }
  return (path) => runs.find(({ matcher }) => matcher.ignores(path))?.negated === false;
}

/** cgc looks upwards as far as the top of the repository, and only in the root itself when there is none. */
function nearestPatterns(root: string, name: string): string[] | undefined {
  for (const folder of gitTopLevel(root) ? ancestorsInRepository(root) : [root]) {
    const patterns = readPatterns(join(folder, name));
    if (patterns) return patterns;
  }
  return undefined;
}

/** Undefined if there is no such file. Throws if cgc could not read it. */
export function readPatterns(file: string): string[] | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_IGNORE_BYTES) throw new Error(`${file} is over the limit of 1 MiB`);
  try {
    const lines = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)).split(/[\r\n]/);
    return lines.map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
  } catch (error) {
    throw new Error(`${file} cannot be read as UTF-8, which cgc needs (${messageOf(error)})`);
  }
}
