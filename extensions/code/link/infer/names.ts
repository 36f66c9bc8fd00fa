/** What a plain name means at a place, and what a module offers under a name. */
import { type Binding, isFunction, type Scope } from "../code.ts";
import type { SourceFile } from "../file.ts";
import type { Module, Resolution } from "../rules.ts";
import type { Workspace } from "../workspace.ts";
import { valuesOf } from "./evaluate.ts";
import { remembered } from "./limits.ts";
import { findMember, instanceOf } from "./members.ts";
import { type Frame, type Meaning, moduleValue, UNKNOWN, type Use } from "./values.ts";

export function resolveImport(workspace: Workspace, from: SourceFile, specifier: string): Resolution {
  const { path, rules } = from;
  const origin = rules.importsByFolder ? `${rules.family} ${path.slice(0, path.lastIndexOf("/") + 1)}` : path;
  return workspace.layout.get(`imports ${origin}`, specifier, () => rules.resolve(specifier, from, workspace));
}

export function meaningsOf(name: string, frame: Frame, use: Use): readonly Meaning[] {
  const { workspace, env } = frame;
  const { file } = frame.scope;
  const { rules } = file;
  let isDeferred = false;
  for (let scope: Scope | undefined = frame.scope; scope; scope = scope.parent) {
    // A function runs later than it is written, when the file's top level has run to its end.
    const at = isDeferred && !scope.parent ? scope.row.to : frame.at;
    const local = reaching(usable(scope.names?.get(name), use, file), at, frame.at, isDeferred);
    if (local.length > 0) return local.map((binding) => ({ binding, env }));
    if (scope.row.kind === "class" && rules.implicitThis) {
      const inherited = findMember(workspace, instanceOf(scope), name, use);
      if (inherited.length > 0) return inherited;
    } else if (scope.row.kind === "class" && !isDeferred && rules.visible === "names") {
      const earlier = scope.names?.get(`.${name}`)?.findLast(({ after }) => after <= at);
      if (earlier) return [{ binding: earlier, env }];
    }
    const starred = fromStars(workspace, scope, "*", name, use);
    if (starred.length > 0) return starred;
    isDeferred ||= isFunction(scope);
  }
  const { builtins, shapes } = rules.library;
  if (name === rules.protocol.nothing) return [];
  if (builtins.has(name) || shapes.has(name)) return [{ kind: "foreign", what: "name", name }];
  const ambient = rules.ambientFiles?.(name, file, workspace) ?? [];
  const global = ambient.flatMap((other) => topLevel(other, name, use));
  return global.length > 0 ? global : moduleValue(rules.ambientModule?.(name, file, workspace), name);
}

/** The bindings that can serve this use of their name. */
function usable(bindings: Binding[] | undefined, use: Use, file: SourceFile): Binding[] {
  if (!bindings) return [];
  if (use !== "type") {
    const values = bindings.filter(({ kind }) => kind !== "type");
    return use === "call" && file.rules.overloads ? values.filter(({ kind }) => kind !== "declared") : values;
  }

  if (file.rules.typesAreValues) return bindings;
  return bindings.filter(({ kind }) => kind === "type" || kind === "both" || kind === "alias");
}

/** Those of a name's bindings in one scope that may be in force at `at`. `origin` is where the name is written. */
function reaching(bindings: Binding[], at: number, origin: number, isDeferred: boolean): Binding[] {
  if (bindings.length === 0) return bindings;
  const holds = ({ block }: Binding): boolean => !block || (block[0] <= origin && origin < block[1]);
  // In `x = x.next()`, the second `x` is the earlier one.
  const isPending = (binding: Binding): boolean => !isDeferred && binding.at <= origin && origin < binding.after;
  let visible = bindings.filter((each) => (holds(each) || !each.block?.[2]) && (each.definition || !isPending(each)));
  const shadowing = visible.findLast(({ block }) => block?.[2]);
  if (shadowing)
    visible = visible.filter((binding) => binding === shadowing || binding.at >= (shadowing.block?.[0] ?? 0));
  if (visible.length < 2) return visible;

  const found: Binding[] = [];
  for (const binding of visible.toReversed()) {
    if (binding.after > at) continue;
    found.unshift(binding);
    if (holds(binding)) break;
  }
  if (found.length === 0) return visible;
  // Overloads and merged declarations are one thing written in several places.
  const isPart = (binding: Binding): boolean =>
    binding.kind === "type" ||
    (binding.kind === "declared" && found[0]?.kind === "value") ||
    (binding.definition !== undefined &&
      binding.definition.kind !== "variable" &&
      binding.definition === found[0]?.definition);
  return visible.filter((binding) => found.includes(binding) || isPart(binding));
}

function topLevel(file: SourceFile, name: string, use: Use, scope = file.sharedScopes[0]): Meaning[] {
  const bindings = reaching(usable(scope.names?.get(name), use, file), scope.row.to, scope.row.to, true);
  return bindings.map((binding) => ({ binding, env: undefined }));
}

/** What a file or a namespace offers under a name. */
export function exportOf(workspace: Workspace, scope: Scope, name: string, use: Use): readonly Meaning[] {
  const { file } = scope;
  const { visible, protocol } = file.rules;
  if (visible === "exported") {
    const own = scope.names?.get(`.${name}`)?.map((binding) => ({ binding, env: undefined }));
    const isPassedOn = name !== protocol.defaultExport && name !== protocol.moduleExport;
    return own ?? (isPassedOn ? fromStars(workspace, scope, ".*", name, use) : []);
  }
  const own = topLevel(file, name, use, scope);
  if (visible === "definitions")
    return own.filter((meaning) => "binding" in meaning && meaning.binding.kind !== "alias");
  return own.length > 0 ? own : fromStars(workspace, scope, "*", name, use);
}

export function moduleMember(workspace: Workspace, module: Module, name: string, use: Use): readonly Meaning[] {
  const { paths } = module;
  const files =
    paths.length > 1
      ? workspace.definers(name).filter(({ path }) => paths.includes(path))
      : paths.flatMap((path) => workspace.files.get(path) ?? []);
  const found = files.flatMap((file) => exportOf(workspace, file.sharedScopes[0], name, use));
  const child = use === "call" ? undefined : module.child?.(name);
  // In a package's own file, `from . import name` is the submodule, not that very import.
  const isCircular = (meaning: Meaning): boolean =>
    "binding" in meaning && valuesOf(workspace, meaning, use).every((value) => value === UNKNOWN[0]);
  return child && found.every(isCircular) ? [{ kind: "module", module: child }] : found;
}

function fromStars(workspace: Workspace, scope: Scope, key: string, name: string, use: Use): readonly Meaning[] {
  const stars = scope.names?.get(key);
  if (!stars) return [];
  return remembered(scope.file.inferred, `star ${key} ${use} ${name}`, scope, [], () => {
    for (const binding of stars) {
      for (const source of valuesOf(workspace, { binding, env: undefined }, "value")) {
        const found = source.kind === "foreign" ? [] : findMember(workspace, source, name, use);
        if (found.some((meaning) => meaning !== UNKNOWN[0])) return found;
      }
    }
    return [];
  });
}
