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
import { hasOperator, operandsIn } from "../../read/expression.ts";
import { DEFINITION, type DefinitionRow, type Expression } from "../../read/facts.ts";
import { referent, targetName } from "./vocabulary.ts";

/** The name of a `trait` block, or of the trait that an `impl` implements. Empty for an inherent `impl`. */
export function traitNameOf(block: Scope | undefined): string {
  if (block?.definition?.kind === "trait") return block.definition.name;
  return referencedName(block?.row.bases?.[0] ?? null);
}

export function isTrait(value: Value): boolean {
  return isScoped(value) && value.scope.definition?.kind === "trait";
}

/** Whether an `impl` is for every type that meets some bound, as `impl<T: Display> Show for T` is. */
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

/** The functions of this name in the workspace's `impl` blocks for a library's type. */
export function functionsAddedTo(workspace: Workspace, type: string, name: string): Scope[] {
  const isMember = (row: DefinitionRow): boolean => row[DEFINITION.name] === name && row[DEFINITION.qualifier] === type;
  return workspace.adding
    .sorted(name, "rust")
    .filter(({ facts }) => facts.definitions.some(isMember))
    .flatMap((file) => file.sharedScopes)
    .filter(({ definition, parent }) => definition?.name === name && targetName(parent?.row.target) === type);
}

/** Whether a block is for the type of this value, as far as the type arguments of both are known. */
export function isImplFor(workspace: Workspace, impl: Scope, value: Value): boolean {
  const target = referent(impl.row.target);
  const frame = frameOf(workspace, impl);
  const [type] = typeOf(target, frame);
  if (!type || isScoped(type) !== isScoped(value)) return false;
  const isSame =
    isScoped(type) && isScoped(value) ? type.scope === value.scope : libraryName(type) === libraryName(value);
  const [, ...typeArguments] = hasOperator(target, "<>") ? operandsIn(target) : [];
  const agrees = (argument: Expression, index: number): boolean => {
    const wanted = typeOf(argument, frame);
    const actual = typeArgument(value, index);
    const isOpen = isTypeParameterOf(impl, referent(argument)) || !isKnown(wanted) || !isKnown(actual);
    return isOpen || isUnsuffixedNumber(actual) || isSameType(wanted, actual);
  };
  return isSame && typeArguments.every(agrees);
}

/** `{integer}` or `{float}`, the type of a literal that may still become any number. */
function isUnsuffixedNumber([type]: Values): boolean {
  return type !== undefined && libraryName(type).startsWith("{");
}

function typeArgument(value: Value, index: number): Values {
  if ("items" in value) return value.items[index]?.() ?? [];
  if (!isScoped(value)) return [];
  const parameter = value.scope.row.typeParameters?.[index] ?? "";
  return value.env?.type?.(parameter) ?? [];
}

/** A method as it is called on a value, with the type parameters of its `impl` matched to that value. */
export function boundTo(workspace: Workspace, method: Scope, receiver: Value): Scoped {
  const impl = method.parent ?? method;
  const type = matchTypeParameters(impl.row.target ?? null, receiver, frameOf(workspace, impl));
  return { kind: "function", scope: method, env: { self: [receiver], type } };
}
