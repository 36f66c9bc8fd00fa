/** Java and Kotlin share their packages. A file belongs to the one that it declares, wherever it lies. */

import { posix } from "node:path";
import type { Binding } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import type { Frame, Meaning, Use } from "../../link/infer/values.ts";
import type { Module } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { DEFINITION, listHasName } from "../../read/facts.ts";
import { FACADE } from "./keys.ts";

/** Files of one family can use each other's definitions. */
export const FAMILY = "java";

export const isKotlin = ({ facts }: SourceFile): boolean => facts.language === "kotlin";

export function packageOf({ facts, rules }: SourceFile): string | undefined {
  return rules.family === FAMILY && !facts.coarse ? (facts.package ?? "") : undefined;
}

/** The paths of the files in each package. */
export function packages(workspace: Workspace): Map<string | undefined, string[]> {
  return workspace.grouped(FAMILY, packageOf);
}

/** The file's own package, and those that it imports from. */
export function namespacesSeen({ scope }: Frame): string[] {
  const { package: own = "", imports } = scope.file.facts;
  return [own, ...imports.map((specifier) => specifier.replace(/\.?[^.]*$/, ""))];
}

/** Whether the workspace has this package, also one that only holds other packages. */
export function hasPackage(workspace: Workspace, name: string): boolean {
  return workspace.layout.get("has package", name, () =>
    [...packages(workspace).keys()].some((other) => other === name || other?.startsWith(`${name}.`)),
  );
}

/** The files of a package that define this name at their top level. */
export function filesDefining(workspace: Workspace, inPackage: string, wanted: string): SourceFile[] {
  const byPackage = workspace.answers.get("top-level definers", wanted, () => {
    const definesIt = ({ facts }: SourceFile): boolean =>
      facts.definitions.some((row) => row[DEFINITION.name] === wanted && row[DEFINITION.owner] < 0);
    return Map.groupBy(workspace.defining.sorted(wanted, FAMILY).filter(definesIt), packageOf);
  });
  return byPackage.get(inPackage) ?? [];
}

export function definedAtTop(file: SourceFile, name: string): Binding[] {
  return file.sharedScopes[0].names?.get(name)?.filter(({ definition }) => definition) ?? [];
}

export function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** The class that holds a Kotlin file's top level: `FooKt` for `Foo.kt`, unless `@file:JvmName` says otherwise. */
function facadeOf(file: SourceFile): string {
  const hasJvmName = listHasName(file.facts.used, "JvmName");
  const written = hasJvmName ? file.sharedScopes[0].names?.get(FACADE)?.[0]?.value : undefined;
  if (written) return String(written);
  const stem = posix.parse(file.path).name;
  return `${capitalized(stem).replace(/\W/g, "_")}Kt`;
}

/** The Kotlin files whose top level Java reaches through the class of this name. */
export function filesBehindFacade(workspace: Workspace, inPackage: string, name: string): SourceFile[] {
  const byFacade = workspace.answers.get("facades", inPackage, () => {
    const files = packages(workspace)
      .get(inPackage)
      ?.flatMap((path) => workspace.files.get(path) ?? []);
    return Map.groupBy(files?.filter(isKotlin) ?? [], facadeOf);
  });
  return byFacade.get(name) ?? [];
}

export function moduleOf(files: SourceFile[], member: (file: SourceFile, name: string, use: Use) => Meaning[]): Module {
  return {
    paths: files.map(({ path }) => path),
    member: (name, use) => files.flatMap((file) => member(file, name, use)),
  };
}
