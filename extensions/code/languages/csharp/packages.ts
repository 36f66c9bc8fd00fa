/** A .csproj is a package. Its program starts at `Main`, or at the statements of a Program.cs that has none. */
import { posix } from "node:path";
import type { Packaging, ParsedFile } from "../../packages/model.ts";

const namespaceOf = ({ facts }: ParsedFile): string | undefined => facts.namespaces?.findLast(Boolean);

export const packaging: Packaging = {
  manifests: /\.csproj$/i,
  packageOf: (manifest, sources) => ({
    name: posix.parse(manifest).name,
    isPrivate: /<IsPackable>\s*false|<OutputType>\s*(?:Win)?Exe|Sdk="Microsoft\.NET\.Sdk\.(?:Web|Worker)"/i.test(
      sources.read(manifest),
    ),
    entryPoints: [],
  }),
  isMain: ({ name, signature }) => name === "Main" && /\bstatic\b/.test(signature),
  isProgram: ({ path, facts }) => posix.basename(path) === "Program.cs" && facts.called.trim() !== "",
  namespaceOf,
  cycles: { meaning: "between namespaces, by using and by name", countsUses: true, unitOf: namespaceOf },
};
