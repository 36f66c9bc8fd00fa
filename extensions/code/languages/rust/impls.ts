/** Which `impl` blocks are for a type, and which of their traits some code can see. */

import { referencedName, type Scope } from "../../link/code.ts";
import { meaningsOf } from "../../link/infer/names.ts";
import { isSameType, isTypeParameterOf, libraryName } from "../../link/infer/parameters.ts";
import { matchTypeParameters, typeOf } from "../../link/infer/types.ts";
import {
  type Frame,
  frameOf,
  isBound,
  isKnown,
  isScoped,
  type Scoped,
  type Value,
  type Values,
} from "../../link/infer/values.ts";
import type { Workspace } from "../../link/workspace.ts";
import { hasOperator } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import { DEFINITION, type DefinitionRow } from "../../read/facts.ts";
import { referent, targetName } from "./vocabulary.ts";

/** The trait that an `impl` implements, or that a trait's own text is. Empty for a type's own methods. */
export function traitNameOf(block: Scope | undefined): string {
  if (block?.definition?.kind === "trait") return block.definition.name;
  return referencedName(block?.row.bases?.[0] ?? null);
}

export function isTrait(value: Value): boolean {
  return isScoped(value) && value.scope.definition?.kind === "trait";
}

/** Whether it is for every type that meets some bound. */
export function isBlanket(impl: Scope): boolean {
  return isTypeParameterOf(impl, impl.row.target);
}

/** Whether the code at this place has imported a trait, or implements it. */
export function seesTrait(name: string, frame: Frame): boolean {
  for (let scope: Scope | undefined = frame.scope; scope; scope = scope.parent) {
    if (traitNameOf(scope) === name) return true;
  }
  const isImportedUnnamed = frame.scope.file.facts.renames.some(([original]) => original === name);
  return isImportedUnnamed || meaningsOf(name, frame, "type").some((meaning) => isBound(meaning));
}

/** The blocks that implement a trait of this name. */
export function implsOf(workspace: Workspace, trait: string): Scope[] {
  return workspace.inferred.get("impls", trait, () =>
    workspace.extending
      .sorted(trait, "rust")
      .flatMap((file) => file.sharedScopes)
      .filter((scope) => scope.row.kind === "extension" && traitNameOf(scope) === trait),
  );
}

/** The functions of this name in the blocks for a library's type. */
export function functionsAddedTo(workspace: Workspace, type: string, name: string): Scope[] {
  const isMember = (row: DefinitionRow): boolean => row[DEFINITION.name] === name && row[DEFINITION.qualifier] === type;
  return workspace.adding
    .sorted(name, "rust")
    .filter(({ facts }) => facts.definitions.some(isMember))
    .flatMap((file) => file.sharedScopes)
    .filter(({ definition, parent }) => definition?.name === name && targetName(parent?.row.target) === type);
}

/** Whether a block is for the type of this value, as far as the type arguments of both are known. */
export function isFor(workspace: Workspace, impl: Scope, value: Value): boolean {
  const target = referent(impl.row.target);
  const frame = frameOf(workspace, impl);
  const [type] = typeOf(target, frame);
  if (!type || isScoped(type) !== isScoped(value)) return false;
  const isSame =
    isScoped(type) && isScoped(value) ? type.scope === value.scope : libraryName(type) === libraryName(value);
  const written = hasOperator(target, "<>") ? (target.slice(2) as Expression[]) : [];
  const agrees = (argument: Expression, index: number): boolean => {
    const wanted = typeOf(argument, frame);
    const actual = typeArgument(value, index);
    const isOpen = isTypeParameterOf(impl, referent(argument)) || !isKnown(wanted) || !isKnown(actual);
    return isOpen || libraryName(actual[0] as Value).startsWith("{") || isSameType(wanted, actual);
  };
  return isSame && written.every(agrees);
}

function typeArgument(value: Value, index: number): Values {
  if ("items" in value) return value.items[index]?.() ?? [];
  return (isScoped(value) && value.env?.type?.(value.scope.row.typeParameters?.[index] ?? "")) || [];
}

/** A method as it is called on a value. An `impl` has names of its own for the type's arguments. */
export function boundTo(workspace: Workspace, method: Scope, receiver: Value): Scoped {
  const impl = method.parent ?? method;
  const type = matchTypeParameters(impl.row.target ?? null, receiver, frameOf(workspace, impl));
  return { kind: "function", scope: method, env: { self: [receiver], type } };
}
