/** What a plain name means at a place, and what a module offers under a name. */

import { isFunction, referencedName, type Scope } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Module, Resolution } from "../rules.ts";
import type { Workspace } from "../workspace.ts";
import { valuesOf } from "./evaluate.ts";
import { remembered } from "./limits.ts";
import { findMember, instanceOf, targetsOf } from "./members.ts";
import { namespaceMember, namespaceOf, namespacesAround } from "./namespaces.ts";
import { type Frame, isBound, isUnknownValue, type Meaning, moduleValue, type Use } from "./values.ts";
import { reachingBindings, usable } from "./visibility.ts";

export function resolveImport(workspace: Workspace, from: SourceFile, specifier: string): Resolution {
  const { path, rules } = from;
  const origin = rules.importsByFolder ? `${rules.family} ${path.slice(0, path.lastIndexOf("/") + 1)}` : path;
  const memo = rules.importsDependOnCode ? workspace.answers : workspace.layout;
  return memo.get(`imports ${origin}`, specifier, () => rules.resolve(specifier, from, workspace));
}

export function meaningsOf(name: string, frame: Frame, use: Use): readonly Meaning[] {
  const { workspace } = frame;
  const { file } = frame.scope;
  const { rules } = file;
  let isDeferred = false;
  for (let scope: Scope | undefined = frame.scope; scope; scope = scope.parent) {
    const usual = inScope(scope, name, frame, use, isDeferred);
    const found = rules.lookUp?.({ name, use, scope, frame, usual }) ?? usual;
    if (found.length > 0) return found;
    isDeferred ||= isFunction(scope);
  }
  const { builtins, shapes } = rules.library;
  if (name === rules.protocol.nothing) return [];
  const written = referencedName(name);
  if (builtins.has(written) || shapes.has(written)) return [{ kind: "foreign", what: "name", name: written }];
  const ambient = rules.ambientFiles?.(name, file, workspace) ?? [];
  const global = ambient.flatMap((other) => topLevel(other, name, use));
  return global.length > 0 ? global : moduleValue(rules.ambientModule?.(name, file, workspace), name);
}

/** What one of the scopes around a use makes of the name. It `isDeferred` if a function lies between the two. */
function inScope(scope: Scope, name: string, frame: Frame, use: Use, isDeferred: boolean): readonly Meaning[] {
  const { workspace, env } = frame;
  const { file } = scope;
  const { kind, namespace, target } = scope.row;
  // A function runs later than it is written, when the file's top level has run to its end.
  const at = isDeferred && !scope.parent ? scope.row.to : frame.at;
  const local = reachingBindings(usable(scope.names?.get(name), use, file), at, frame.at, isDeferred);
  // What a namespace defines here may have overloads and other parts elsewhere.
  const own = namespace === undefined ? local : local.filter(({ definition, field }) => !definition && !field);
  if (own.length > 0) return own.map((binding) => ({ binding, env }));
  if (namespace !== undefined) return inNamespace(workspace, scope, name, use);

  if (file.rules.implicitThis && (kind === "class" || target !== undefined)) {
    const types = kind === "class" ? [scope] : targetsOf(workspace, scope);
    const members = types.flatMap((type) => findMember(workspace, instanceOf(type), name, use));
    if (members.length > 0) return members;
  } else if (kind === "class" && !isDeferred && file.rules.typesAreValues) {
    const earlier = scope.names?.get(`.${name}`)?.findLast(({ after }) => after <= at);
    if (earlier) return [{ binding: earlier, env }];
  }
  return fromStars(workspace, scope, "*", name, use);
}

/**
 * Looks a name up in a namespace. Its own names come before those that it imports, and those before the namespaces that
 * its name lies within.
 */
function inNamespace(workspace: Workspace, scope: Scope, name: string, use: Use): readonly Meaning[] {
  const { file, parent } = scope;
  const [namespace = "", ...outer] = namespacesAround(namespaceOf(scope));
  const own = namespaceMember(workspace, file, namespace, name, use);
  if (own.length > 0) return own;
  const imported = fromStars(workspace, scope, "*", name, use);
  if (imported.length > 0 || !file.rules.nestedNamespaces) return imported;
  // The scope around this one gives the rest.
  const between = parent ? outer.filter(({ length }) => length > namespaceOf(parent).length) : outer;
  const found = between.map((each) => namespaceMember(workspace, file, each, name, use));
  return found.find((meanings) => meanings.length > 0) ?? [];
}

function topLevel(file: SourceFile, name: string, use: Use, scope = file.sharedScopes[0]): Meaning[] {
  const bindings = reachingBindings(usable(scope.names?.get(name), use, file), scope.row.to, scope.row.to, true);
  return bindings.map((binding) => ({ binding, env: undefined }));
}

/** What a file or a namespace offers under a name. */
export function exportOf(workspace: Workspace, scope: Scope, name: string, use: Use): readonly Meaning[] {
  const { file, row } = scope;
  if (row.namespace !== undefined) return namespaceMember(workspace, file, row.namespace, name, use);
  const { visible, protocol } = file.rules;
  if (visible === "exported") {
    const own = scope.names?.get(`.${name}`)?.map((binding) => ({ binding, env: undefined }));
    const isPassedOn = name !== protocol.defaultExport && name !== protocol.moduleExport;
    return own ?? (isPassedOn ? fromStars(workspace, scope, ".*", name, use) : []);
  }
  const own = topLevel(file, name, use, scope);
  if (visible === "definitions") return own.filter((meaning) => isBound(meaning) && meaning.binding.kind !== "alias");
  return own.length > 0 ? own : fromStars(workspace, scope, "*", name, use);
}

export function moduleMember(workspace: Workspace, module: Module, name: string, use: Use): readonly Meaning[] {
  if (module.member) return module.member(name, use);
  const { paths } = module;
  const files =
    paths.length > 1
      ? workspace.definers(name).filter(({ path }) => paths.includes(path))
      : paths.flatMap((path) => workspace.files.get(path) ?? []);
  const found = files.flatMap((file) => exportOf(workspace, file.sharedScopes[0], name, use));
  const child = use === "call" ? undefined : module.child?.(name);
  // In a package's own file, `from . import name` is the submodule, not that very import.
  const isCircular = (meaning: Meaning): boolean =>
    isBound(meaning) && valuesOf(workspace, meaning, use).every(isUnknownValue);
  return child && found.every(isCircular) ? [{ kind: "module", module: child }] : found;
}

function fromStars(workspace: Workspace, scope: Scope, key: string, name: string, use: Use): readonly Meaning[] {
  const stars = scope.names?.get(key);
  if (!stars) return [];
  return remembered(scope.file.inferred, `star ${key} ${use} ${name}`, scope, [], () => {
    // Overloads add up over all the imports.
    const wantsAll = use === "call" && scope.file.rules.overloads;
    const all: Meaning[] = [];
    for (const binding of stars) {
      for (const source of valuesOf(workspace, { binding, env: undefined }, "value")) {
        const found = source.kind === "foreign" ? [] : findMember(workspace, source, name, use);
        if (found.every(isUnknownValue)) continue;
        if (!wantsAll) return found;
        all.push(...found);
      }
    }
    return all;
  });
}
