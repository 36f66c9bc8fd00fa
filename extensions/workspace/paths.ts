/** Real paths, and whether one path lies within another. */
import { realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";

/** `path` relative to `root` with `/`, or undefined if it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, path).replaceAll(sep, "/");
  return inside === ".." || inside.startsWith("../") || isAbsolute(inside) ? undefined : inside;
}

/** `path` with every link resolved, and in the letter case that it has on disk. One that does not exist is kept. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** The real path of `path`, which counts from `root`. Undefined if it lies outside, also by way of a link. */
export function realPathWithin(root: string, path: string): string | undefined {
  const real = realPathOf(join(root, path));
  return pathWithin(realPathOf(root), real) === undefined ? undefined : real;
}
