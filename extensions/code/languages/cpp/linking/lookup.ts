/** What a plain name means: a local, a member of the classes around it, or a name in the namespaces around those. */

import { type Call, type Scope, scopesAround } from "../../../link/code.ts";
import { lineage } from "../../../link/infer/bases.ts";
import { evaluate } from "../../../link/infer/evaluate.ts";
import { instanceOf, targetsOf } from "../../../link/infer/members.ts";
import { namespaceOf, namespacesAround } from "../../../link/infer/namespaces.ts";
import { type Frame, isBound, type Meaning, UNKNOWN, type Value } from "../../../link/infer/values.ts";
import type { Lookup } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { USING_NAMESPACE } from "../forms.ts";
import { RESERVED_TYPES } from "../library.ts";
import { membersOfClass } from "./members.ts";
import { type NamespaceSearch, throughDirectives, unincludedIn, visibleIn } from "./namespaces.ts";

export function lookUp(lookup: Lookup): readonly Meaning[] {
  const { name, use, scope, frame, usual } = lookup;
  if (RESERVED_TYPES.has(name)) return [{ kind: "foreign", what: "name", name }];
  // The namespaces are searched all at once, from the file's own scope.
  if (scope.row.kind === "module") return scope.parent ? [] : inNamespaces(lookup);
  const local = usual.filter((each) => isBound(each) && scope.names?.get(name)?.includes(each.binding));
  if (local.length > 0) {
    // After `using std::swap`, argument-dependent lookup still applies.
    const isUsing = use === "call" && local.every((each) => isBound(each) && each.binding.kind === "alias");
    return isUsing ? [...local, ...argumentDependentLookup(frame, searchOf(lookup))] : local;
  }
  // A class's members are not visible in its list of bases. Searching them would need those same bases.
  const isInBases = scope.row.kind === "class" && frame.at === scope.row.from;
  for (const type of classesAt(frame.workspace, scope)) {
    if (isInBases && type === scope) continue;
    const receiver = frame.env?.type ? { ...instanceOf(type), env: frame.env } : instanceOf(type);
    const members = membersOfClass(frame.workspace, receiver, name, use);
    if (members.length > 0) return members;
  }
  return [];
}

function searchOf({ name, use, frame }: Lookup): NamespaceSearch {
  return { workspace: frame.workspace, from: frame.scope.file, name, use };
}

/**
 * The classes whose members a scope's code sees, innermost first: itself, or the `A::B` and `A` of `void A::B::f()`.
 */
function classesAt(workspace: Workspace, scope: Scope): Scope[] {
  const isClass = scope.row.kind === "class";
  const [first] = isClass ? [scope] : targetsOf(workspace, scope);
  const classes: Scope[] = first ? [first] : [];
  for (const type of classes) {
    const isNested = type.parent?.row.kind === "class";
    // The class around a nested one is searched as a scope of its own.
    if (isNested && type === scope) break;
    const outer = isNested ? type.parent : qualifyingClass(workspace, type);
    if (outer) classes.push(outer);
  }
  return classes;
}

/** The `Outer` of `struct Outer::Inner {…}`. */
function qualifyingClass(workspace: Workspace, type: Scope): Scope | undefined {
  const outer = type.definition?.qualifiedName.split(".").slice(0, -1) ?? [];
  if (outer.length === 0 || outer.join(".") === namespaceOf(type)) return undefined;
  const definition = workspace
    .named(outer.at(-1) ?? "", type.file)
    .find(({ kind, qualifiedName }) => (kind === "class" || kind === "struct") && qualifiedName === outer.join("."));
  return (
    definition && workspace.files.get(definition.path)?.sharedScopes.find((each) => each.definition === definition)
  );
}

function inNamespaces(lookup: Lookup): readonly Meaning[] {
  const { frame, use, name } = lookup;
  const search = searchOf(lookup);
  const scopes = scopesAround(frame.scope);
  const namespaces = namespacesAround(enclosingNamespaceOf(scopes, frame.workspace));
  const directives = scopes
    .filter(({ row }) => row.kind !== "module")
    .flatMap(({ names }) => names?.get(USING_NAMESPACE) ?? []);

  let found: readonly Meaning[] = [];
  for (const namespace of namespaces) {
    if (found.length === 0) found = visibleIn(namespace, search);
  }
  if (found.length === 0 || use === "call") found = [...found, ...throughDirectives(directives, search)];
  if (use === "call") found = [...found, ...argumentDependentLookup(frame, search)];
  if (found.length === 0) found = unincludedIn(namespaces, search);
  if (found.length > 0) return distinct(found);
  // A call of `set` or `list` may mean a workspace function, though a standard type has that name too.
  return use === "call" && frame.workspace.definers(name).length > 0 ? UNKNOWN : [];
}

/** The namespace that the code belongs to. The body of `void a::B::f()` is in `a`, wherever it is written. */
function enclosingNamespaceOf(scopes: Scope[], workspace: Workspace): string {
  const written = namespaceOf(scopes[0]);
  const member = scopes.find(({ row }) => row.target !== undefined);
  if (!member?.definition) return written;
  const [type] = targetsOf(workspace, member);
  const ownerNamespace = type ? namespaceOf(type) : member.definition.qualifiedName.split(".").slice(0, -1).join(".");
  return ownerNamespace.startsWith(written) ? ownerNamespace : written;
}

/** Argument-dependent lookup: the functions of this name in the namespaces of the arguments' types. */
function argumentDependentLookup(frame: Frame, search: NamespaceSearch): Meaning[] {
  const { workspace, from, name } = search;
  const isInSomeNamespace = workspace.answers.get("in some namespace", name, () =>
    workspace.named(name, from).some(({ kind, qualifiedName }) => kind === "function" && qualifiedName !== name),
  );
  if (!isInSomeNamespace) return [];
  const calls = from.inferred.get("calls by place", from, () => new Map(from.calls.map((each) => [each.at, each])));
  const call: Call | undefined = calls.get(frame.at);
  const values = call?.args.flatMap((arg) => evaluate(arg, frame)) ?? [];
  const namespaces = new Set(values.flatMap((value) => associatedNamespaces(workspace, value)));
  return [...namespaces].flatMap((namespace) => visibleIn(namespace, search)).filter(isFunction);
}

function associatedNamespaces(workspace: Workspace, value: Value): string[] {
  const held = "items" in value ? value.items.flatMap((item) => item()) : [value];
  return held
    .flatMap((each) => (each.kind === "instance" ? lineage(workspace, each) : []))
    .map(({ scope }) => namespaceOf(scope));
}

function isFunction(meaning: Meaning): boolean {
  return isBound(meaning) && meaning.binding.definition?.kind === "function";
}

function distinct(meanings: readonly Meaning[]): Meaning[] {
  return [...new Map(meanings.map((each) => [isBound(each) ? each.binding : each, each])).values()];
}
