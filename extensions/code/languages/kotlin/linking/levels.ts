/**
 * Kotlin resolves a name level by level, nearest first: locals, each implicit receiver, imports, the package. This file
 * lists the candidates of each level.
 */

import { type Binding, type Scope, scopesAround } from "../../../link/code.ts";
import { receiversOf, valuesOf } from "../../../link/infer/evaluate.ts";
import { extensionsNamed } from "../../../link/infer/extensions.ts";
import { findMember } from "../../../link/infer/members.ts";
import { namespaceOf } from "../../../link/infer/namespaces.ts";
import {
  type Bound,
  type Frame,
  frameAt,
  isBound,
  isScoped,
  type Meaning,
  type Use,
  type Value,
} from "../../../link/infer/values.ts";
import { reachingBindings } from "../../../link/infer/visibility.ts";
import { hasOperator, scopeIndexOf } from "../../../read/expression.ts";
import { accessorsFor, asProperty } from "../../jvm/properties.ts";
import { hasModifier } from "./modifiers.ts";
import { packageMember, servesUse } from "./packages.ts";
import { companionsOf, receiversIn } from "./receivers.ts";

export type Level = readonly Meaning[];

/** The function or the class that a meaning defines. */
export function scopeBehind(meaning: Meaning): Scope | undefined {
  if (!isBound(meaning)) return undefined;
  const { value, file } = meaning.binding;
  const index = scopeIndexOf(value);
  return index === undefined ? undefined : file.scope(index);
}

export function isExtension(meaning: Meaning): meaning is Bound {
  return scopeBehind(meaning)?.row.traits?.includes("extension") === true;
}

/** The variables, functions and classes that a scope declares without their being members. */
export function localsOf(scope: Scope, name: string, use: Use, frame: Frame): Level {
  const all = scope.names?.get(name)?.filter((binding) => binding.kind !== "alias" && servesUse(binding, use)) ?? [];
  const inReach = all.filter((binding) => reachingBindings([binding], frame.at, frame.at, false).length > 0);
  const functions = inReach.filter(({ definition }) => definition);
  const variables = inReach.filter(({ definition, after }) => !definition && after <= frame.at);
  // The latest hides the others, and a smart cast comes after the declaration that it refines.
  const latest = variables.toSorted((a, b) => a.after - b.after).slice(-1);
  return [...functions, ...latest].map((binding) => ({ binding, env: frame.env }));
}

/** The members of a workspace type, including member extensions. For a call, its properties count too. */
function declaredIn(receiver: Value, name: string, use: Use, frame: Frame): Bound[] {
  if (!isScoped(receiver) && receiver.kind !== "super") return [];
  const find = (key: string, as: Use): Bound[] => findMember(frame.workspace, receiver, key, as).filter(isBound);
  const isInReach = ({ binding: { file, definition, field } }: Bound): boolean =>
    file === frame.scope.file || !hasModifier(definition ?? field, "private");
  const values = find(name, "value");
  if (use === "call") {
    const properties = values.filter(({ binding }) => binding.kind === "declared");
    return [...find(name, use), ...properties].filter(isInReach);
  }
  if (values.some(isInReach)) return values;
  const [getterName] = accessorsFor(name);
  const getters = asProperty(find(getterName, "call")).filter(isBound);
  // A use of what has become private must still lead to it.
  return getters.length > 0 ? getters : values;
}

export function membersOf(receiver: Value, name: string, use: Use, frame: Frame): Level {
  return declaredIn(receiver, name, use, frame).filter((each) => !isExtension(each));
}

/** Explicit imports, the file's own package, and then imports of `*`. What a library offers is a foreign name. */
export function topLevels(name: string, use: Use, frame: Frame): Level[] {
  const { workspace } = frame;
  const { file } = frame.scope;
  const [top] = file.ownScopes;
  const imports = (key: string) => top.names?.get(key)?.filter(({ kind }) => kind === "alias") ?? [];
  const named = imports(name).flatMap((binding) => importedBy(binding, use, frame));
  const starred = imports("*")
    .flatMap((binding) => valuesOf(workspace, { binding, env: undefined }, "value"))
    .flatMap((source) => findMember(workspace, source, name, use).filter(isBound));
  return [named, packageMember(workspace, file, namespaceOf(top), name, use), starred];
}

export function isImportedFromLibrary(name: string, frame: Frame): boolean {
  const [named = []] = topLevels(name, "call", frame);
  return named.some((each) => !isBound(each) || each.binding.kind === "alias");
}

function importedBy(binding: Binding, use: Use, { workspace }: Frame): Level {
  const { value, file, at } = binding;
  if (!hasOperator(value, ".")) return [];
  const [, owner, name] = value;
  const frame = frameAt(workspace, file, at);
  const holders = receiversOf(owner, frame).flatMap((each) => [each, ...companionsOf(each, frame)]);
  const find = (as: Use): Level => holders.flatMap((holder) => findMember(workspace, holder, name, as));
  const found = find(use).filter((each) => isBound(each) || each.kind !== "unknown");
  const isOfOtherKind = (): boolean => [...find("value"), ...find("call")].some(isBound);
  // An import that leads nowhere stays, so that its uses can say where it was sought.
  return found.length > 0 || isOfOtherKind() ? found : [{ binding, env: undefined }];
}

/** The extensions in scope, each with the receiver as its first argument. */
export function* extensionLevels(receiver: Value, name: string, use: Use, frame: Frame): Iterable<Level> {
  const { workspace, scope: here } = frame;
  const isRenamed = here.file.facts.renames.some(([, alias]) => alias === name);
  if (!isRenamed && extensionsNamed(workspace, name, here.file).length === 0) return;
  const isOfKind = (each: Bound): boolean => (each.binding.kind === "declared") === (use !== "call");
  const withReceiver = (level: Level): Level =>
    level
      .filter(isExtension)
      .filter(isOfKind)
      .map(({ binding, env }) => ({ binding, env: { self: [receiver], passesSelf: true, type: env?.type } }));
  for (const scope of scopesAround(frame.scope).slice(0, -1)) {
    yield withReceiver(localsOf(scope, name, use, frame));
    for (const holders of receiversIn(scope, frame)) {
      const members = holders.flatMap((holder) => declaredIn(holder, name, use, frame));
      // An override comes before what it overrides.
      for (const own of Map.groupBy(members, ({ binding }) => binding.scope).values()) yield withReceiver(own);
    }
  }
  yield* topLevels(name, use, frame).map(withReceiver);
}
