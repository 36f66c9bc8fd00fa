/** What the `using` directives of a file and of its project bring into scope. */

import { type Binding, type Scope, scopesAround } from "../../../link/code.ts";
import type { SourceFile } from "../../../link/file.ts";
import { valuesOf } from "../../../link/infer/evaluate.ts";
import { namespaceNamed, namespaceOf, namespacesAround } from "../../../link/infer/namespaces.ts";
import { type Frame, isScoped, type Scoped } from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { hasOperator } from "../../../read/expression.ts";
import { GLOBAL, USING, USING_STATIC } from "../keys.ts";
import { implicitUsingsOf, projectOf } from "./projects.ts";

/** What a scope binds under a key. For a whole file, the `global using` lines of its project count too. */
export function directivesOf(scope: Scope, key: string, workspace: Workspace): Binding[] {
  const own = scope.names?.get(key) ?? [];
  if (scope.parent) return own;
  const files = filesWithGlobalUsings(workspace).get(projectOf(scope.file.path, workspace)) ?? [];
  return [...own, ...files.flatMap((file) => file.sharedScopes[0].names?.get(GLOBAL + key) ?? [])];
}

/** The files that have a `global using`, by project. */
function filesWithGlobalUsings(workspace: Workspace): Map<string, SourceFile[]> {
  return workspace.answers.get("csharp", "global usings", () => {
    const files = [...workspace.files.values()].filter(({ facts }) =>
      facts.imports.some((each) => each.startsWith(GLOBAL)),
    );
    return Map.groupBy(files, ({ path }) => projectOf(path, workspace));
  });
}

function specifierOf({ value }: Binding): string {
  if (!hasOperator(value, "import")) return "";
  const [, specifier] = value;
  return specifier;
}

/** The full names that each imported namespace may have: in `namespace A`, `using B` may mean `A.B`. */
function usingsOf(scope: Scope, workspace: Workspace): string[][] {
  const written = directivesOf(scope, USING, workspace).map(specifierOf);
  const implicit = scope.parent ? [] : implicitUsingsOf(projectOf(scope.file.path, workspace), workspace);
  const around = namespacesAround(namespaceOf(scope));
  return [...written, ...implicit]
    .map((specifier) => specifier.replace(GLOBAL, ""))
    .map((name) => around.map((outer) => (outer ? `${outer}.${name}` : name)));
}

/** The namespaces that a scope uses, as far as the workspace has them. */
export function namespacesUsedBy(scope: Scope, workspace: Workspace): string[] {
  const { file } = scope;
  return file.inferred.get("usings", scope, () => {
    const exists = (namespace: string): boolean => namespaceNamed(workspace, file, namespace) !== undefined;
    return [...new Set(usingsOf(scope, workspace).flatMap((fullNames) => fullNames.find(exists) ?? []))];
  });
}

/** The scopes of one kind around this one, innermost first. */
export function scopesOfKind(scope: Scope | undefined, kind: "module" | "class"): Scope[] {
  return scopesAround(scope).filter(({ row }) => row.kind === kind);
}

export function namespacesSeen({ workspace, scope }: Frame): string[] {
  const imported = scopesOfKind(scope, "module").flatMap((module) => usingsOf(module, workspace).flat());
  return [...namespacesAround(namespaceOf(scope)), ...imported];
}

/** The types whose members a scope imports with `using static`. */
export function typesUsedBy(scope: Scope, workspace: Workspace): Scoped[] {
  return directivesOf(scope, USING_STATIC, workspace)
    .flatMap((binding) => valuesOf(workspace, { binding, env: undefined }, "type"))
    .filter(isScoped);
}

/** How many namespaces lie between a place and the one that brings an extension into scope. Undefined if none does. */
export function distanceTo(extension: Scope, { workspace, scope: start }: Frame): number | undefined {
  const ownNamespace = namespaceOf(extension);
  const around = namespacesAround(namespaceOf(start));
  const distances = around.includes(ownNamespace) ? [around.indexOf(ownNamespace)] : [];
  for (const scope of scopesOfKind(start, "module")) {
    const isUsed =
      namespacesUsedBy(scope, workspace).includes(ownNamespace) ||
      typesUsedBy(scope, workspace).some((type) => type.scope === extension.parent);
    // What a namespace declares comes before what it imports.
    if (isUsed) distances.push(around.indexOf(namespaceOf(scope)) + 0.5);
  }
  return distances.length > 0 ? Math.min(...distances) : undefined;
}
