import { isAbsolute, relative, sep } from "node:path";

/** `path` relative to `root` with `/`, or undefined if it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, path).replaceAll(sep, "/");
  return inside === ".." || inside.startsWith("../") || isAbsolute(inside) ? undefined : inside;
}
