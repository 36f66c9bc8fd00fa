/** What a namespace holds, as one file sees it. */

import { posix } from "node:path";
import type { Binding } from "../../../link/code.ts";
import type { SourceFile } from "../../../link/file.ts";
import { valuesOf } from "../../../link/infer/evaluate.ts";
import { remembered } from "../../../link/infer/limits.ts";
import { namespaceMember, namespaceNamed, namespaceOf } from "../../../link/infer/namespaces.ts";
import { isBound, type Meaning, type Use, type Value } from "../../../link/infer/values.ts";
import { nearest } from "../../../link/nearest.ts";
import type { Module } from "../../../link/rules.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { HEADER } from "../files.ts";
import { USING_NAMESPACE, usingOf } from "../forms.ts";
import { C_FUNCTIONS } from "../library.ts";
import { hasUnseenInclude, includedBy } from "./includes.ts";
import { isPrivate } from "./linkage.ts";
import { equivalentNamespaces } from "./macro-namespaces.ts";

export interface NamespaceSearch {
  workspace: Workspace;
  from: SourceFile;
  name: string;
  use: Use;
}

interface Namespace extends Module {
  name: string;
}

const STANDARD = "std";

export function namespaceSeenFrom(workspace: Workspace, from: SourceFile, namespace: string): Namespace {
  const member = (name: string, use: Use): readonly Meaning[] => {
    // The module of `::` is kept across edits, which replace the file.
    const search = { workspace, from: workspace.files.get(from.path) ?? from, name, use };
    const visible = visibleIn(namespace, search);
    if (visible.length > 0) return visible;
    const isStandard = namespace === STANDARD || (namespace === "" && C_FUNCTIONS.has(name));
    return isStandard ? [{ kind: "foreign", what: "name", name }] : unincludedIn([namespace], search);
  };
  return { name: namespace, paths: [], member };
}

/** A namespace's members in the included files, with those that a `using` there brings in. */
export function visibleIn(namespace: string, search: NamespaceSearch): readonly Meaning[] {
  const { workspace, from, name, use } = search;
  return remembered<readonly Meaning[]>(from.inferred, `visible ${use}`, `${namespace} ${name}`, [], () => {
    const included = includedBy(workspace, from);
    const declaredIn = (each: string): Binding[] =>
      definedIn(each, search).filter(({ file }) => included.has(file.path));
    let declared = declaredIn(namespace);
    const equivalents = equivalentNamespaces(workspace, namespace).filter((each) => each !== namespace);
    if (declared.length === 0 || use === "call") declared = [...declared, ...equivalents.flatMap(declaredIn)];
    const own = meaningsFor([...declared, ...usingsIn(namespace, name, search)], use);
    const inner = use === "call" ? [] : namespaceWithin(namespace, search);
    if (inner.length > 0 && (use === "type" || own.length === 0)) return inner;
    // Overloads add up over all the namespaces that are used.
    if (own.length > 0 && use !== "call") return own;
    return [...own, ...throughDirectives(usingsIn(namespace, USING_NAMESPACE, search), search)];
  });
}

/** What some `using namespace` directives bring in. */
export function throughDirectives(directives: Binding[], search: NamespaceSearch): Meaning[] {
  const used = directives.flatMap((binding) => valuesOf(search.workspace, { binding, env: undefined }, "type"));
  return [...new Set(used.flatMap(nameOfNamespace))].flatMap((namespace) => visibleIn(namespace, search));
}

function nameOfNamespace(value: Value): string[] {
  return value.kind === "module" && "name" in value.module ? [(value.module as Namespace).name] : [];
}

function namespaceWithin(outer: string, { workspace, from, name }: NamespaceSearch): Value[] {
  const inner = outer ? `${outer}.${name}` : name;
  const isWritten = namespaceNamed(workspace, from, inner) !== undefined;
  const exists = isWritten || inner === STANDARD || equivalentNamespaces(workspace, inner).length > 0;
  return exists ? [{ kind: "module", module: namespaceSeenFrom(workspace, from, inner) }] : [];
}

/** A namespace's members of this name, in any file. */
function definedIn(namespace: string, { workspace, from, name, use }: NamespaceSearch): Binding[] {
  return namespaceMember(workspace, from, namespace, name, use).flatMap((each) => (isBound(each) ? each.binding : []));
}

function usingsIn(namespace: string, name: string, { workspace, from }: NamespaceSearch): Binding[] {
  const usingsBySpecifier = workspace.answers.get("usings", from, () => {
    const files = [...includedBy(workspace, from)].flatMap((path) => workspace.files.get(path) ?? []);
    const usings = files.flatMap((file) =>
      file.facts.imports.filter((each) => each.startsWith(usingOf(""))).map((specifier) => ({ file, specifier })),
    );
    return Map.groupBy(usings, ({ specifier }) => specifier);
  });
  return (usingsBySpecifier.get(usingOf(name)) ?? [])
    .flatMap(({ file }) => file.sharedScopes)
    .filter((scope) => scope.row.kind === "module" && namespaceOf(scope) === namespace)
    .flatMap(({ names }) => names?.get(name) ?? [])
    .filter(({ kind }) => kind === "alias");
}

/** A function or a variable hides a struct of its name, as `stat` does. */
function meaningsFor(bindings: Binding[], use: Use): Meaning[] {
  const isType = ({ kind }: Binding): boolean => kind === "both";
  const hidesTypes = use !== "type" && bindings.some(({ kind }) => kind === "value");
  return bindings.filter((each) => !(hidesTypes && isType(each))).map((binding) => ({ binding, env: undefined }));
}

/**
 * Definitions that no included file declares, but that the code may still mean: a forward-declared type, a function that
 * the program's linker will find, or what a header's includer has seen. Empty if they lie in more than one file.
 */
export function unincludedIn(namespaces: string[], search: NamespaceSearch): Meaning[] {
  const { workspace, from, name, use } = search;
  if (C_FUNCTIONS.has(name)) return [];
  const candidates = namespaces
    .map((namespace) => definedIn(namespace, search).filter((binding) => mayReach(binding, from, workspace)))
    .find(({ length }) => length > 0);
  const closest = nearest(candidates ?? [], posix.dirname(from.path), ({ file }) => file.path);
  const inHeaders = closest.filter(({ file }) => HEADER.test(file.path));
  const chosen = inHeaders.length > 0 ? inHeaders : closest;
  return chosen.every(({ file }) => file === chosen[0]?.file) ? meaningsFor(chosen, use) : [];
}

function mayReach(binding: Binding, from: SourceFile, workspace: Workspace): boolean {
  const { definition, file } = binding;
  const isInHeader = HEADER.test(from.path);
  const isType = binding.kind !== "value" && definition !== undefined && definition.kind !== "variable";
  if (HEADER.test(file.path)) return isType || isInHeader || isArduinoSketch(from) || hasUnseenInclude(workspace, from);
  if (!definition || isPrivate(definition, workspace)) return false;
  if (isType) return isInHeader || from.facts.language === "c";
  // If the file includes `foo.h`, and that does not declare the name, then the definition in `foo.cpp` is not meant.
  const stem = posix.parse(file.path).name;
  return ![...includedBy(workspace, from)].some((path) => HEADER.test(path) && posix.parse(path).name === stem);
}

/** Arduino's build joins the files of a sketch. */
function isArduinoSketch({ path }: SourceFile): boolean {
  return /\.ino$/i.test(path);
}
