/** A .csproj is a package. Its program starts at `Main`, or at the statements of a Program.cs that has none. */
import { posix } from "node:path";
import type { Packaging, ParsedFile } from "../../packages/model.ts";

const NOT_A_LIBRARY = /<IsPackable>\s*false|<OutputType>\s*(?:Win)?Exe|Sdk="Microsoft\.NET\.Sdk\.(?:Web|Worker)"/i;

const namespaceOf = ({ facts }: ParsedFile): string | undefined => facts.namespaces?.findLast(Boolean);

export const packaging: Packaging = {
  manifests: /\.csproj$/i,
  packageOf: (manifest, sources) => ({
    name: posix.parse(manifest).name,
    isPrivate: NOT_A_LIBRARY.test(sources.read(manifest)),
    entryPoints: [],
  }),
  isMain: ({ name, signature }) => name === "Main" && /\bstatic\b/.test(signature),
  isProgram: ({ path, facts }) => posix.basename(path) === "Program.cs" && facts.called.trim() !== "",
  namespaceOf,
  cycles: { meaning: "between namespaces, by using and by name", countsUses: true, unitOf: namespaceOf },
};
