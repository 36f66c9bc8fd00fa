/** A CMake project, and the functions at which a program starts. */
import type { Packaging } from "../../packages/model.ts";
import { commandsIn } from "./tests/cmake-syntax.ts";

export const packaging: Packaging = {
  manifests: /^CMakeLists\.txt$/,
  packageOf(manifest, sources) {
    const [name] = commandsIn(sources.read(manifest)).find((command) => command.name === "project")?.args ?? [];
    if (name === undefined) return undefined;
    return { name: name.includes("${") ? undefined : name.replaceAll('"', ""), entryPoints: [] };
  },
  isMain: ({ qualifiedName, kind }) => kind === "function" && /^(?:w?main|w?WinMain)$/.test(qualifiedName),
  kindOf: (path) => (/\.h$/i.test(path) ? "headers" : undefined),
  cycles: { meaning: "between files, by #include" },
};
