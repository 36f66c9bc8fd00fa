/** A gem: the file that `require` loads, and its executables, which a gemspec often lists by running code. */
import { posix } from "node:path";
import type { Definition } from "../../link/model.ts";
import type { PackageManifest, Packaging } from "../../packages/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { joinPath } from "../../testing/project.ts";

const PROGRAM_GUARD = /^if\s+(?:__FILE__\s*==\s*\$(?:0|PROGRAM_NAME)|\$(?:0|PROGRAM_NAME)\s*==\s*__FILE__)/m;

/** The classes and modules of Ruby and of Rails that projects reopen. */
const REOPENED =
  /^(Object|Kernel|Module|Class|String|Symbol|Integer|Float|Numeric|Array|Hash|Range|Enumerable|Time|Date|File|Rack|Rails|Active(Record|Model|Support|Job|Storage)|Action(Controller|Dispatch|View|Mailer|Cable))$/;

/** `module Rails`, or `class ActiveRecord::Base` without a base. The library's own source has the file that is named after it. */
function isPatch({ qualifiedName, path, owner, signature }: Definition): boolean {
  const outermost = /^(?:class|module)\s+(?:::)?(\w+)[\w:]*\s*(?:[;#]|$)/.exec(signature)?.[1] ?? "";
  const ownFile = `/${qualifiedName.toLowerCase().replaceAll(".", "/")}.rb`;
  const isOwnFile = `/${path}`.replaceAll("_", "").endsWith(ownFile);
  return !owner && REOPENED.test(outermost) && !isOwnFile;
}

function packageOf(manifest: string, sources: Sources): PackageManifest {
  const { dir, name: fileName } = posix.parse(manifest);
  const text = sources.read(manifest).replace(/^\s*#.*/gm, "");
  const setting = (key: string): string | undefined => new RegExp(`\\.${key}\\s*=\\s*["']([^"']+)`).exec(text)?.[1];
  const name = setting("name") ?? fileName;
  const bindir = joinPath(dir, setting("bindir") ?? "bin");
  const executables = /\.executables?\b/.test(text) ? sources.names(bindir) : [];
  const library = [name, name.replaceAll("-", "/"), name.replaceAll("-", "_")].map((it) =>
    joinPath(dir, `lib/${it}.rb`),
  );
  return {
    name,
    entryPoints: [
      ...executables.flatMap((each) => sources.entryPoint("binary", each, [joinPath(bindir, each)])),
      ...sources.entryPoint("export", name, library),
    ],
  };
}

export const packaging: Packaging = {
  manifests: /\.gemspec$/,
  packageOf,
  isPatch,
  isProgram: ({ path }, sources) => posix.basename(path) === "config.ru" || PROGRAM_GUARD.test(sources.read(path)),
  cycles: { meaning: "between files, by require (not by autoloaded constants)" },
};
