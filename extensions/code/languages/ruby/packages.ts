/** A gem: the file that `require` loads, and its executables, which a gemspec often lists by running code. */
import { posix } from "node:path";
import type { Package, Packaging } from "../../packages/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { joined } from "../../testing/project.ts";

const PROGRAM_GUARD = /^if\s+(?:__FILE__\s*==\s*\$(?:0|PROGRAM_NAME)|\$(?:0|PROGRAM_NAME)\s*==\s*__FILE__)/m;

function packageOf(manifest: string, sources: Sources): Package {
  const { dir, name: fileName } = posix.parse(manifest);
  const text = sources.read(manifest).replace(/^\s*#.*/gm, "");
  const setting = (key: string): string | undefined => new RegExp(`\\.${key}\\s*=\\s*["']([^"']+)`).exec(text)?.[1];
  const name = setting("name") ?? fileName;
  const bindir = joined(dir, setting("bindir") ?? "bin");
  const executables = /\.executables?\b/.test(text) ? sources.names(bindir) : [];
  const library = [name, name.replaceAll("-", "/"), name.replaceAll("-", "_")].map((it) => joined(dir, `lib/${it}.rb`));
  return {
    name,
    entryPoints: [
      ...executables.flatMap((each) => sources.entryPoint("binary", each, [joined(bindir, each)])),
      ...sources.entryPoint("export", name, library),
    ],
  };
}

export const packaging: Packaging = {
  manifests: /\.gemspec$/,
  packageOf,
  isProgram: ({ path }, sources) => posix.basename(path) === "config.ru" || PROGRAM_GUARD.test(sources.read(path)),
  cycles: { meaning: "between files, by require (not by autoloaded constants)" },
};
