/** Namespaces and types that are written in several places, which may lie in several files. */
import { type Binding, referencedName, type Scope } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Module } from "../rules.ts";
import type { Workspace } from "../workspace.ts";
import type { Meaning, Use } from "./values.ts";
import { usable } from "./visibility.ts";

/** The name of the innermost namespace around a scope. The global one is "". */
export function namespaceOf(scope: Scope | undefined): string {
  return scope ? (scope.row.namespace ?? namespaceOf(scope.parent)) : "";
}

/** `a.b`, `a` and "" for `a.b`. */
export function namespacesAround(namespace: string): string[] {
  if (namespace === "") return [""];
  return [namespace, ...namespacesAround(namespace.slice(0, Math.max(namespace.lastIndexOf("."), 0)))];
}

/** The files that add to each namespace. One that only holds other namespaces has none. */
function namespacesIn(workspace: Workspace, family: string): Map<string, string[]> {
  return workspace.layout.get("namespaces", family, () => {
    const paths = new Map<string, string[]>([["", []]]);
    for (const { path, rules, facts } of workspace.files.values()) {
      if (rules.family !== family) continue;
      for (const namespace of facts.namespaces ?? []) {
        for (const each of namespacesAround(namespace)) paths.set(each, paths.get(each) ?? []);
        paths.get(namespace)?.push(path);
      }
    }
    return paths;
  });
}

/** A namespace as the code in `from` sees it. Undefined if the workspace has none of this name. */
export function namespaceNamed(workspace: Workspace, from: SourceFile, namespace: string): Module | undefined {
  const paths = namespacesIn(workspace, from.rules.family).get(namespace);
  return paths && { paths, member: (name, use) => namespaceMember(workspace, from, namespace, name, use) };
}

/** What any file defines under this name in a namespace, or else the namespace inside it that has the name. */
export function namespaceMember(
  workspace: Workspace,
  from: SourceFile,
  namespace: string,
  name: string,
  use: Use,
): Meaning[] {
  const defined = usable(definedAs(workspace, from.rules.family, name).get(namespace), use, from);
  const bindings = from.rules.visibleAmong?.(defined, from, workspace) ?? defined;
  if (bindings.length > 0) return bindings.map((binding) => ({ binding, env: undefined }));
  const inner = use === "call" ? undefined : namespaceNamed(workspace, from, namespace ? `${namespace}.${name}` : name);
  return inner ? [{ kind: "module", module: inner }] : [];
}

/** The bindings that define a name at the top of each namespace. An import counts only in its own file. */
function definedAs(workspace: Workspace, family: string, name: string): ReadonlyMap<string, Binding[]> {
  return workspace.inferred.get(`defined in namespaces ${family}`, name, () => {
    const written = referencedName(name);
    const files = workspace.defining.sorted(written, family).filter((file) => definesAtTop(file, written));
    const scopes = files.flatMap((file) => file.sharedScopes).filter(({ row }) => row.kind === "module");
    const bindings = scopes.flatMap(({ names }) => names?.get(name) ?? []);
    const defining = bindings.filter(({ definition, field }) => definition ?? field);
    return Map.groupBy(defining, ({ scope }) => namespaceOf(scope));
  });
}

/** Spares unpacking the many files that only have a method of the name. */
function definesAtTop({ facts }: SourceFile, wanted: string): boolean {
  return facts.definitions.some(([name, kind]) => name === wanted && kind !== "method" && kind !== "constructor");
}

/** All the parts of a type, this one first. */
export function partsOf(workspace: Workspace, type: Scope): Scope[] {
  const { definition, file } = type;
  if (!definition || !type.row.traits?.includes("partial")) return [type];
  return file.inferred.get("parts", type, () => {
    const namesakes = workspace.named(definition.name, file);
    const others = namesakes
      .filter((each) => each !== definition && each.qualifiedName === definition.qualifiedName)
      .flatMap((each) => workspace.files.get(each.path)?.sharedScopes.find((scope) => scope.definition === each) ?? [])
      .filter((other) => isPartOf(other, type));
    return [type, ...(file.rules.visibleAmong?.(others, file, workspace) ?? others)];
  });
}

function isPartOf(part: Scope, type: Scope): boolean {
  const isAsGeneric = part.row.typeParameters?.length === type.row.typeParameters?.length;
  return part.row.traits?.includes("partial") === true && isAsGeneric && namespaceOf(part) === namespaceOf(type);
}
