/** File patterns, as runners read them. */
import { Minimatch } from "minimatch";
import { foldersAround } from "../link/workspace.ts";
import { isWithin, joinPath } from "./project.ts";

export type PathMatcher = (path: string) => boolean;

const MAGIC = /[*?[\]{}()!+@|\\,]/g;

/** Most paths fail on their last part, which is far quicker to try. */
function glob(pattern: string): PathMatcher {
  const whole = new Minimatch(joinPath(pattern), { dot: true, nocomment: true });
  const lastParts = whole.set.map((parts) => parts.at(-1));
  return (path) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const mayMatch = lastParts.some((part) => !(part instanceof RegExp) || part.test(name));
    return mayMatch && whole.match(path);
  };
}

/** Whether a path matches one of these patterns, which count from `folder`, and none that starts with `!`. */
export function globs(folder: string, patterns: string[]): PathMatcher {
  const wanted = patterns.filter((it) => !it.startsWith("!")).map(glob);
  const unwanted = patterns.filter((it) => it.startsWith("!")).map((it) => glob(it.slice(1)));
  return (path) => {
    if (!isWithin(folder, path)) return false;
    const inside = folder === "." ? path : path.slice(folder.length + 1);
    return wanted.some((matches) => matches(inside)) && !unwanted.some((matches) => matches(inside));
  };
}

/** Like `globs`, but a pattern that matches a folder stands for all below it. */
export function trees(folder: string, patterns: string[]): PathMatcher {
  if (patterns.length === 0) return () => false;
  if (patterns.some((pattern) => joinPath(pattern) === ".")) return (path) => isWithin(folder, path);
  const matches = globs(folder, patterns);
  return (path) => matches(path) || foldersAround(path).some(matches);
}

export function hasMagic(path: string): boolean {
  return /[*?[\]{}\\]|[!+@]\(|^!/.test(path);
}

/** A pattern that matches this path. Glob libraries disagree on how to escape, but all know `?`. */
export function asGlob(path: string): string {
  return path.replace(MAGIC, "?");
}
