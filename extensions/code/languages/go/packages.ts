/** A go.mod names a module, and a program starts at the `main` of a package `main`. */
import { posix } from "node:path";
import type { Packaging } from "../../packages/model.ts";

export function moduleNameIn(goMod: string): string | undefined {
  return /^\s*module\s+"?([^\s"]+)/m.exec(goMod)?.[1];
}

export const packaging: Packaging = {
  manifests: /^go\.mod$/,
  packageOf: (manifest, sources) => ({
    name: moduleNameIn(sources.read(manifest)),
    entryPoints: [],
  }),
  isMain: ({ qualifiedName, kind }, facts) =>
    qualifiedName === "main" && kind === "function" && facts.package === "main",
  namespaceOf: ({ path }) => posix.dirname(path),
  cycles: {
    meaning: "between packages",
    // Nothing can import a program, though a generator may lie in the folder of a package.
    unitOf: ({ path, facts }) => (facts.package === "main" ? null : `${posix.dirname(path)}/`),
  },
};
