/** What composer.json installs and runs, and the file to which a web server sends each request. */
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { z } from "zod";
import type { PackageManifest, Packaging, ParsedFile } from "../../packages/model.ts";
import { wordsOfScript } from "../../packages/scripts.ts";
import type { Sources } from "../../packages/sources.ts";
import { joinPath } from "../../testing/project.ts";

const list = z.union([z.array(z.string()), z.string().transform((one) => [one])]).catch([]);
const composer = z.object({
  name: z.string().optional().catch(undefined),
  type: z.string().catch("library"),
  bin: list,
  scripts: z.record(z.string(), list).catch({}),
  autoload: z.object({ files: list }).catch({ files: [] }),
});

function packageOf(manifest: string, sources: Sources): PackageManifest | undefined {
  const { data } = composer.safeParse(parse(sources.read(manifest)));
  if (!data) return undefined;
  const at = (path: string): string[] => [joinPath(posix.dirname(manifest), path)];
  return {
    name: data.name,
    isPrivate: data.type === "project",
    scripts: Object.keys(data.scripts),
    entryPoints: [
      ...data.bin.flatMap((path) => sources.entryPoint("binary", posix.basename(path), at(path))),
      ...Object.entries(data.scripts).flatMap(([name, steps]) =>
        steps.flatMap(wordsOfScript).flatMap((word) => sources.entryPoint("script", name, at(word))),
      ),
      ...data.autoload.files.flatMap((path) => sources.entryPoint("export", posix.basename(path), at(path))),
    ],
  };
}

const namespaceOf = ({ facts }: ParsedFile): string | undefined => facts.namespaces?.findLast(Boolean);

export const packaging: Packaging = {
  manifests: /^composer\.json$/,
  packageOf,
  isProgram: ({ path }) => /^index\.php$|(?:^|\/)(?:public|web|www|htdocs)\/index\.php$/.test(path),
  namespaceOf,
  cycles: {
    meaning: "between namespaces, by name, and between files, by require",
    countsUses: true,
    unitOf: (file) => namespaceOf(file)?.replaceAll(".", "\\"),
    isOfFile: (specifier) => specifier.startsWith("./"),
  },
};
