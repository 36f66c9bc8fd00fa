/** What a plain name means. A namespace offers its own types, then what it imports, then those of the ones around it. */
import type { Scope } from "../../../link/code.ts";
import type { SourceFile } from "../../../link/file.ts";
import { findMember, instanceOf } from "../../../link/infer/members.ts";
import { namespaceMember, namespaceOf, namespacesAround } from "../../../link/infer/namespaces.ts";
import { type Frame, isBound, type Meaning } from "../../../link/infer/values.ts";
import { reachingBindings } from "../../../link/infer/visibility.ts";
import type { Lookup } from "../../../link/rules.ts";
import { KEYWORD_TYPES } from "../library.ts";
import { fieldOrMethodInstead } from "./access.ts";
import { directivesOf, namespacesUsedBy, typesUsedBy } from "./usings.ts";

export function lookUp(lookup: Lookup): readonly Meaning[] | undefined {
  const { name, use, scope, frame, usual } = lookup;
  if (scope.row.kind === "class") {
    return usual.length > 0 ? usual : fieldOrMethodInstead(frame.workspace, instanceOf(scope), name, use);
  }
  // A variable that is called holds a delegate.
  const called = use === "call" ? reachingBindings(scope.names?.get(name) ?? [], frame.at, frame.at, false) : [];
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
  // `namespace A.B.C` also opens `A.B` and `A`. Those that the enclosing scope opens are searched with that scope.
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
