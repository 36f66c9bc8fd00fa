/** What `value.name` means: members, inherited ones, and those added from outside a type's own text. */
import { DEFINITION, type DefinitionRow } from "../../read/facts.ts";
import { type Binding, isFunction, type Scope } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { basesOf, lineage } from "./bases.ts";
import { invoke } from "./calls.ts";
import { containerMethod } from "./containers.ts";
import { evaluate } from "./evaluate.ts";
import { bindingOf } from "./extensions.ts";
import { bounded, remembered } from "./limits.ts";
import { exportOf, moduleMember } from "./names.ts";
import { typeOf } from "./types.ts";
import {
  frameAround,
  frameOf,
  isScoped,
  type Meaning,
  OPAQUE,
  type Scoped,
  UNKNOWN,
  type Use,
  union,
  type Value,
  type Values,
} from "./values.ts";

/** The one instance of a type whose type arguments are not known. */
export function instanceOf(scope: Scope): Scoped {
  return scope.file.inferred.get("instance", scope, () => ({ kind: "instance", scope, env: undefined }));
}

/** Empty when the value is known and has no such member. */
export function findMember(workspace: Workspace, value: Value, name: string, use: Use): readonly Meaning[] {
  switch (value.kind) {
    case "unknown":
      return UNKNOWN;
    case "module":
      return moduleMember(workspace, value.module, name, use);
    case "foreign":
      // What a foreign object holds may well be one of ours.
      return value.what === "module" || use !== "value" ? [{ kind: "foreign", what: "name", name }] : UNKNOWN;
    case "native":
      return OPAQUE;
    case "super":
      return inherited(workspace, value.of, lineage(workspace, value.of).slice(1), name, use);
    case "function":
    case "class":
    case "instance":
      return scopedMember(workspace, value, name, use);
    default:
      return containerMethod(workspace, value, name, use);
  }
}

function scopedMember(workspace: Workspace, value: Scoped, name: string, use: Use): readonly Meaning[] {
  if (value.scope.row.kind === "module") return exportOf(workspace, value.scope, name, use);
  const { protocol } = value.scope.file.rules;
  if (name === protocol.classOf) return [{ ...value, kind: "class" }];
  if (name === protocol.instanceOf) return [{ ...value, kind: "instance" }];
  const found = inherited(workspace, value, lineage(workspace, value), name, use);
  if (found.length > 0) return found;
  const indexed = use === "value" ? inherited(workspace, value, lineage(workspace, value), "[]", use) : [];
  if (indexed.length > 0) return indexed;
  return bounded([], () =>
    otherMemberSources(workspace, value).flatMap((other) => findMember(workspace, other, name, use)),
  );
}

/** Where else a value's members come from: a module spread into it, or the object that its decorator makes of it. */
function otherMemberSources(workspace: Workspace, value: Scoped): Values {
  const { kind, decorator } = value.scope.row;
  if (kind === "object") return basesOf(workspace, value).filter((base) => base.kind === "module");
  if (decorator === undefined) return [];
  const call = (callees: Values): Values => union(callees, (callee) => invoke(workspace, callee));
  const made = call(evaluate(decorator, frameAround(workspace, value.scope)));
  // With arguments, it first makes the function that does the decorating.
  return [...made, ...call(made.filter((each) => each.kind !== "instance"))].filter((each) => each.kind === "instance");
}

function inherited(workspace: Workspace, receiver: Scoped, types: Scoped[], name: string, use: Use): Meaning[] {
  const self = [receiver.kind === "class" ? { ...receiver, kind: "instance" as const } : receiver];
  let assigned: Extract<Meaning, { binding: Binding }>[] = [];
  for (const { scope, env } of types) {
    const bindings = ownMembers(workspace, scope, name, use);
    const meanings = bindings.map((binding) => ({ binding, env: { self, type: env?.type } }));
    // Overloads add up along the bases. An attribute that a subclass merely assigns keeps what a base declared.
    if (scope.file.rules.overloads && use === "call") assigned = [...assigned, ...meanings];
    else if (bindings.some(({ kind, definition }) => definition || kind !== "value")) {
      // Only an assignment that makes a field of its own can give it another type than was declared.
      const isDeclared = bindings.some(({ kind }) => kind === "declared");
      return [...assigned.filter(({ binding }) => !isDeclared || binding.field || binding.definition), ...meanings];
    }
    // It also stays the field that a base defines, unless it has made one itself.
    const bringsField = bindings.some(({ field }) => field) && !assigned.some(({ binding }) => binding.field);
    if (assigned.length === 0 || bringsField) assigned = [...assigned, ...meanings];
  }
  return assigned;
}

export function ownMembers(workspace: Workspace, scope: Scope, name: string, use: Use): Binding[] {
  const all = scope.names?.get(`.${name}`) ?? [];
  const fields = all.filter(({ kind }) => kind === "declared");
  const defined = all.filter(({ definition }) => definition);
  const { overloads, openObjects } = scope.file.rules;
  // Where methods are overloaded, types, fields and methods each have names of their own and hide only their like.
  if (use === "type" && overloads) return all.filter(({ kind }) => kind === "both");
  if (use !== "call" && fields.length > 0) return fields;
  if (use === "value" && overloads) return all.filter(({ definition }) => definition?.kind !== "method");
  if (defined.length > 0) return defined;
  if (use === "call" && overloads) return all.filter(({ kind }) => kind !== "declared");
  // A function assigned to a declared member implements that member and does not replace it.
  const isDeclared = openObjects && (fields.length > 0 || scope.definition?.kind === "interface");
  const added = isDeclared || (use !== "call" && all.length > 0) ? undefined : addedMembers(workspace, scope, name);
  return added ?? (fields.length > 0 ? fields : all);
}

/** A type's members of this name that are written outside it. */
function addedMembers(workspace: Workspace, type: Scope, name: string): Binding[] | undefined {
  // Any expression can lead to an open object. Elsewhere the type is named, which spares unpacking other types' files.
  const owner = type.file.rules.openObjects ? "" : (type.definition?.name ?? "");
  const byType = remembered(workspace.inferred, "added", `${owner}.${name}`, new Map<Scope, Binding[]>(), () => {
    const added = new Map<Scope, Binding[]>();
    const isMember = (row: DefinitionRow): boolean =>
      row[DEFINITION.name] === name && row[DEFINITION.qualifier]?.endsWith(owner) === true;
    for (const file of workspace.adding.filesWith(name)) {
      if (!file.facts.definitions.some(isMember)) continue;
      for (const scope of file.sharedScopes) {
        if (scope.definition?.name !== name) continue;
        const binding = bindingOf(scope);
        for (const target of targetsOf(workspace, scope)) added.set(target, [...(added.get(target) ?? []), binding]);
      }
    }
    return added;
  });
  return byType.get(type);
}

/** The types that a function or an extension adds to. */
export function targetsOf(workspace: Workspace, scope: Scope): Scope[] {
  const holder = scope.parent?.row.kind === "extension" ? scope.parent : scope;
  const { target } = holder.row;
  if (target === undefined) return [];
  return remembered(scope.file.inferred, "targets", holder, [], () => {
    const isValue = scope.file.rules.openObjects;
    const values = isValue
      ? evaluate(target, frameAround(workspace, holder))
      : typeOf(target, frameOf(workspace, holder));
    return values.filter(isScoped).map((value) => value.scope);
  });
}

/** What `this` is inside a scope. */
export function selfIn(workspace: Workspace, start: Scope): Values {
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    const { kind, target } = scope.row;
    if (target !== undefined && kind !== "closure") {
      if (scope.file.rules.staticTypes) return declaredSelf(workspace, scope);
      const targets = targetsOf(workspace, scope);
      return targets.length > 0 ? targets.map((each) => instanceOf(each)) : UNKNOWN;
    }
    if (kind === "class") return [instanceOf(scope)];
    if (kind !== "function" || !scope.file.rules.openObjects) continue;
    const declared = scope.names?.get("this")?.[0];
    // Its declared type may be made from `this` again.
    if (declared) return bounded(UNKNOWN, () => evaluate(declared.value, frameOf(workspace, scope)));
    const isMethod = scope.parent && !isFunction(scope.parent) && scope.parent.row.kind !== "module";
    return [instanceOf(isMethod ? (scope.parent as Scope) : scope)];
  }
  return UNKNOWN;
}

/** The type that an extension is written for, with its type arguments. It may be a library's. */
function declaredSelf(workspace: Workspace, extension: Scope): Values {
  return remembered(extension.file.inferred, "self", extension, UNKNOWN, () =>
    typeOf(extension.row.target ?? null, frameOf(workspace, extension)),
  );
}
