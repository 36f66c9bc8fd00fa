/** A crate's library and binaries: those that Cargo.toml declares, and those that Cargo finds by itself. */
import { posix } from "node:path";
import type { PackageManifest, Packaging } from "../../packages/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { joinPath } from "../../testing/project.ts";
import { type ConfigSection, sectionsOf, stringsOf } from "../../testing/sections.ts";

function packageOf(manifest: string, sources: Sources): PackageManifest | undefined {
  const folder = posix.dirname(manifest);
  const sections = sectionsOf(sources.read(manifest));
  const named = (wanted: string): ConfigSection[] => sections.filter(({ name }) => name === wanted);
  const [head] = named("package");
  if (!head) return undefined;

  const [name = posix.basename(folder)] = stringsOf(head.values.get("name"));
  const within = (paths: string[]): string[] => paths.map((path) => joinPath(folder, path));
  const declared = named("bin").flatMap(({ values }) => {
    const [binary = name] = stringsOf(values.get("name"));
    const paths = [...stringsOf(values.get("path")), ...usualPaths(binary), "src/main.rs"];
    return sources.entryPoint("binary", binary, within(paths));
  });
  const others = sources.names(joinPath(folder, "src/bin")).map((entry) => entry.replace(/\.rs$/, ""));
  const found = [
    ...sources.entryPoint("binary", name, within(["src/main.rs"])),
    ...others.flatMap((binary) => sources.entryPoint("binary", binary, within(usualPaths(binary)))),
  ];
  const library = [...named("lib").flatMap(({ values }) => stringsOf(values.get("path"))), "src/lib.rs"];
  return {
    name,
    isPrivate: head.values.get("publish") === "false",
    entryPoints: [
      ...declared,
      ...found.filter(({ path }) => !declared.some((binary) => binary.path === path)),
      ...sources.entryPoint("export", name, within(library)),
    ],
  };
}

function usualPaths(binary: string): string[] {
  return [`src/bin/${binary}.rs`, `src/bin/${binary}/main.rs`];
}

function isParent(outer: string, inner: string): boolean {
  return inner.startsWith(outer.replace(/(?<=^|\/)(?:mod|lib|main)\.rs$/, "").replace(/\.rs$/, "/"));
}

function isOnlyForTests(lines: string[]): boolean {
  return /#\[cfg\(test\)\]\s*(?:pub\S*\s+)?use\b[^;]*(?:;.*)?$/.test(lines.join("\n").trimEnd());
}

export const packaging: Packaging = {
  manifests: /^Cargo\.toml$/,
  packageOf,
  isMain: ({ qualifiedName, kind }) => qualifiedName === "main" && kind === "function",
  cycles: { meaning: "between module files, by use and by path", countsUses: true, isParent, isOnlyForTests },
};
