/** What a name means at the level of a namespace: its own types, then what `using` imports, then the namespaces around it. */
import type { Binding, Scope } from "../../link/code.ts";
import type { SourceFile } from "../../link/file.ts";
import { valuesOf } from "../../link/infer/evaluate.ts";
import { findMember, instanceOf } from "../../link/infer/members.ts";
import { namespaceMember, namespaceNamed, namespaceOf, namespacesAround } from "../../link/infer/namespaces.ts";
import { type Frame, isScoped, type Meaning, type Scoped } from "../../link/infer/values.ts";
import { reaching } from "../../link/infer/visibility.ts";
import type { Lookup } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { ofOtherKind } from "./access.ts";
import { GLOBAL, USING, USING_STATIC } from "./keys.ts";
import { KEYWORD_TYPES } from "./library.ts";
import { implicitUsingsOf, projectOf } from "./projects.ts";

const isBound = (meaning: Meaning): meaning is Extract<Meaning, { binding: Binding }> => "binding" in meaning;

export function lookUp(lookup: Lookup): readonly Meaning[] | undefined {
  const { name, use, scope, frame, usual } = lookup;
  if (scope.row.kind === "class")
    return usual.length > 0 ? usual : ofOtherKind(frame.workspace, instanceOf(scope), name, use);
  // A variable that is called holds a delegate.
  const called = use === "call" ? reaching(scope.names?.get(name) ?? [], frame.at, frame.at, false) : [];
  if (called.some(({ kind }) => kind === "declared")) return called.map((binding) => ({ binding, env: frame.env }));
  if (scope.row.kind !== "module") return usual;
  const found = inNamespaces(lookup);
  return found.length === 0 && name.endsWith("Attribute") ? attributeWithoutSuffix(lookup) : found;
}

/** The reader adds the suffix to each use of an attribute, and gives it as an alias to a class that lacks it. */
function attributeWithoutSuffix(lookup: Lookup): Meaning[] {
  const name = lookup.name.replace(/Attribute$/, "");
  const hasAlias = ({ facts }: SourceFile): boolean => facts.renames.some(([, alias]) => alias === lookup.name);
  return inNamespaces({ ...lookup, name, usual: [] }).filter(
    (each) => isBound(each) && hasAlias(each.binding.scope.file),
  );
}

function inNamespaces(lookup: Lookup): readonly Meaning[] {
  const { name, use, scope, frame, usual } = lookup;
  // The variables of top-level statements, and aliases.
  const local = usual.filter((each) => isBound(each) && !each.binding.definition);
  if (local.length > 0) return local;

  const inNamespace = (namespace: string): Meaning[] =>
    namespaceMember(frame.workspace, scope.file, namespace, name, use);
  const [innermost = "", ...outer] = namespacesAround(namespaceOf(scope));
  // The scope around this one gives the rest.
  const between = outer.filter(({ length }) => length > namespaceOf(scope.parent).length);
  const searches = [
    () => inNamespace(innermost),
    () => imported(lookup),
    ...between.map((each) => () => inNamespace(each)),
  ];
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  const keyword = scope.parent ? undefined : KEYWORD_TYPES.get(name);
  return keyword ? [{ kind: "foreign", what: "name", name: keyword }] : [];
}

function imported({ name, use, scope, frame }: Lookup): Meaning[] {
  if (isInDirective(scope, frame)) return [];
  const { workspace } = frame;
  const aliases = directivesOf(scope, name, workspace).filter(({ kind }) => kind === "alias");
  if (aliases.length > 0) return aliases.map((binding) => ({ binding, env: undefined }));
  const types = namespacesUsedBy(scope, workspace).flatMap((each) =>
    namespaceMember(workspace, scope.file, each, name, use),
  );
  const members = typesUsedBy(scope, workspace).flatMap((type) => findMember(workspace, type, name, use));
  // The namespaces inside an imported one are not imported.
  return [...types, ...members].filter(isBound);
}

/** One directive does not see the others of its scope. */
function isInDirective({ names }: Scope, frame: Frame): boolean {
  if (frame.scope.row.kind !== "module") return false;
  const bindings = [...(names?.values() ?? [])].flat();
  return bindings.some(({ kind, at, after }) => kind === "alias" && at <= frame.at && frame.at < after);
}

/** What a scope binds under a key. For a whole file, the `global using` lines of its project count too. */
function directivesOf(scope: Scope, key: string, workspace: Workspace): Binding[] {
  const own = scope.names?.get(key) ?? [];
  if (scope.parent) return own;
  const files = filesWithGlobalUsings(workspace).get(projectOf(scope.file.path, workspace)) ?? [];
  return [...own, ...files.flatMap((file) => file.sharedScopes[0].names?.get(GLOBAL + key) ?? [])];
}

/** By project. */
function filesWithGlobalUsings(workspace: Workspace): Map<string, SourceFile[]> {
  return workspace.answers.get("csharp", "global usings", () => {
    const files = [...workspace.files.values()].filter(({ facts }) =>
      facts.imports.some((each) => each.startsWith(GLOBAL)),
    );
    return Map.groupBy(files, ({ path }) => projectOf(path, workspace));
  });
}

/** The namespaces that a scope imports, each with the full names that it may have: in `namespace A`, `using B` may mean `A.B`. */
function usingsOf(scope: Scope, workspace: Workspace): string[][] {
  const written = directivesOf(scope, USING, workspace).map(({ value }) => (value as string[])[1] ?? "");
  const implicit = scope.parent ? [] : implicitUsingsOf(projectOf(scope.file.path, workspace), workspace);
  const around = namespacesAround(namespaceOf(scope));
  return [...written, ...implicit]
    .map((specifier) => specifier.replace(GLOBAL, ""))
    .map((name) => around.map((outer) => (outer ? `${outer}.${name}` : name)));
}

/** Those of them that the workspace has. */
function namespacesUsedBy(scope: Scope, workspace: Workspace): string[] {
  const { file } = scope;
  return file.inferred.get("usings", scope, () => {
    const exists = (namespace: string): boolean => namespaceNamed(workspace, file, namespace) !== undefined;
    return [...new Set(usingsOf(scope, workspace).flatMap((fullNames) => fullNames.find(exists) ?? []))];
  });
}

/** The file and the namespaces around a scope, innermost first. */
function modulesAround(scope: Scope | undefined): Scope[] {
  if (!scope) return [];
  return scope.row.kind === "module" ? [scope, ...modulesAround(scope.parent)] : modulesAround(scope.parent);
}

export function namespacesSeen({ workspace, scope }: Frame): string[] {
  const imported = modulesAround(scope).flatMap((module) => usingsOf(module, workspace).flat());
  return [...namespacesAround(namespaceOf(scope)), ...imported];
}

function typesUsedBy(scope: Scope, workspace: Workspace): Scoped[] {
  return directivesOf(scope, USING_STATIC, workspace)
    .flatMap((binding) => valuesOf(workspace, { binding, env: undefined }, "type"))
    .filter(isScoped);
}

/** How many namespaces lie between a place and the one that brings an extension into scope. Undefined if none does. */
export function distanceTo(extension: Scope, { workspace, scope: start }: Frame): number | undefined {
  const home = namespaceOf(extension);
  const around = namespacesAround(namespaceOf(start));
  const distances = around.includes(home) ? [around.indexOf(home)] : [];
  for (const scope of modulesAround(start)) {
    const isUsed =
      namespacesUsedBy(scope, workspace).includes(home) ||
      typesUsedBy(scope, workspace).some((type) => type.scope === extension.parent);
    // What a namespace declares comes before what it imports.
    if (isUsed) distances.push(around.indexOf(namespaceOf(scope)) + 0.5);
  }
  return distances.length > 0 ? Math.min(...distances) : undefined;
}
