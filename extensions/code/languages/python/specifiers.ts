/** The specifier of `name` in `from specifier import name`, should that be a module. */
export function submoduleOf(specifier: string, name: string): string {
  return specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`;
}

/** `a` and `a.b` for `a.b.c`, and `..a` for `..a.b`. */
export function packagesAbove(specifier: string): string[] {
  return [...specifier.matchAll(/(?<=[^.])\./g)].map(({ index }) => specifier.slice(0, index));
}
