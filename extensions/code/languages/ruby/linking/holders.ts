/** What the workspace's files have put into each holder. Only the files that define a name are unpacked for it. */

import type { Binding, Scope } from "../../../link/code.ts";
import type { SourceFile } from "../../../link/file.ts";
import type { Scoped } from "../../../link/infer/values.ts";
import type { Definition } from "../../../link/model.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { hasOperator } from "../../../read/expression.ts";
import {
  ancestryMarker,
  HOLDER,
  isAnonymous,
  memberKey,
  qualified,
  singletonOf,
  TOP_LEVEL,
  typeNameOf,
} from "../keys.ts";

export const FAMILY = "ruby";

/** An anonymous holder is told from those of other files by its path. */
function inWorkspace(key: string, { path }: SourceFile): string {
  return isAnonymous(key) ? `#${path}${key}` : key;
}

function fileOfAnonymous(workspace: Workspace, holder: string): SourceFile[] {
  const file = workspace.files.get(holder.slice(1, holder.lastIndexOf("#")));
  return file ? [file] : [];
}

/** The holder of the innermost scope that has one. */
export function holderAt(start: Scope): string {
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    const value = scope.names?.get(HOLDER)?.[0]?.value;
    if (!hasOperator(value, "literal")) continue;
    const [, holder = ""] = value;
    return inWorkspace(holder, scope.file);
  }
  return TOP_LEVEL;
}

export function holderOf({ kind, scope }: Scoped): string {
  return kind === "class" ? singletonOf(holderAt(scope)) : holderAt(scope);
}

/** By key, the members and the ancestors that a file gives to any holder. */
export function bindingsIn(file: SourceFile): ReadonlyMap<string, Binding[]> {
  const scopes = file.sharedScopes;
  return file.inferred.get("holders", file, () => {
    const byKey = new Map<string, Binding[]>();
    for (const [name, bindings] of scopes.flatMap(({ names }) => [...(names ?? [])])) {
      const isMemberOrAncestorKey = /[. ]/.test(name);
      if (!isMemberOrAncestorKey) continue;
      const key = inWorkspace(name, file);
      const all = byKey.get(key) ?? [];
      all.push(...bindings);
      byKey.set(key, all);
    }
    return byKey;
  });
}

/** The definitions of this name, by qualified name. */
export function definitionsNamed(workspace: Workspace, name: string): ReadonlyMap<string, Definition[]> {
  return workspace.answers.get("ruby definitions", name, () => {
    const all = workspace.defining.sorted(name, FAMILY).flatMap(({ definitions }) => definitions);
    const namesakes = all.filter((each) => each.name === name);
    return Map.groupBy(namesakes, ({ qualifiedName }) => qualifiedName);
  });
}

export const isType = ({ kind }: Definition): boolean => kind === "class" || kind === "module";

/** Each `class` or `module` that opens the type. The one whose file is named after it comes first. */
export function partsOf(workspace: Workspace, typeName: string): Definition[] {
  return workspace.answers.get("ruby parts", typeName, () => {
    const name = typeName.slice(typeName.lastIndexOf(".") + 1);
    const parts = definitionsNamed(workspace, name).get(typeName)?.filter(isType) ?? [];
    const isInOwnFile = ({ path }: Definition): boolean =>
      `/${path}`.replaceAll("_", "").endsWith(`/${name.toLowerCase()}.rb`);
    return [...parts.filter(isInOwnFile), ...parts.filter((each) => !isInOwnFile(each))];
  });
}

/** The bindings of a name in one holder. For a class or a module that is opened many times, only its first part. */
export function membersIn(workspace: Workspace, holder: string, name: string): Binding[] {
  const key = memberKey(holder, name);
  const inFiles = (files: SourceFile[]): Binding[] => files.flatMap((file) => bindingsIn(file).get(key) ?? []);
  if (isAnonymous(holder)) return inFiles(fileOfAnonymous(workspace, holder));
  const fullName = qualified(typeNameOf(holder), name);
  // An instance variable may be assigned only through its setter.
  const setter = name.startsWith("@") ? `${name.slice(1)}=` : undefined;
  const setters = setter ? definitionsNamed(workspace, setter).get(qualified(typeNameOf(holder), setter)) : undefined;
  const definitions = definitionsNamed(workspace, name).get(fullName) ?? setters;
  if (!definitions) return [];
  const [type] = partsOf(workspace, fullName);
  const paths = new Set((type ? [type] : definitions).map(({ path }) => path));
  const bindings = inFiles([...paths].flatMap((path) => workspace.files.get(path) ?? []));
  return type ? bindings.filter(({ definition }) => definition === type) : bindings;
}

/** The files that give a holder a superclass or a mixin. */
export function filesWithAncestorsOf(workspace: Workspace, holder: string): readonly SourceFile[] {
  return isAnonymous(holder)
    ? fileOfAnonymous(workspace, holder)
    : workspace.extending.sorted(ancestryMarker(holder), FAMILY);
}
