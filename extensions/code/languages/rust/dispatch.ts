/** Which function a Rust call reaches, among a type's own and those of the traits that it implements. */

import { bare, type Call, referencedName, type Scope } from "../../link/code.ts";
import { invoke } from "../../link/infer/calls.ts";
import { evaluate, receiversOf, valuesOf } from "../../link/infer/evaluate.ts";
import { findMember } from "../../link/infer/members.ts";
import type { Invocation } from "../../link/infer/overloads.ts";
import { libraryName } from "../../link/infer/parameters.ts";
import {
  isBound,
  isScoped,
  isUnknownValue,
  type Scoped,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "../../link/infer/values.ts";
import { hasOperator, objectOf, operandOf } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import { chooseImpl } from "./choice.ts";
import { boundTo, functionsAddedTo, implsOf, isBlanket, isImplFor, isTrait, seesTrait } from "./impls.ts";
import { DEREFERENCES } from "./library.ts";
import { expectedValueKey } from "./vocabulary.ts";

const MAX_DEREFERENCES = 3;

const isFunction = (value: Value): value is Scoped => value.kind === "function";
const isMacro = (value: Value): boolean => isScoped(value) && value.scope.definition?.kind === "macro";

export function dispatch(invocation: Invocation, usual: Values): Values | undefined {
  const { call, frame } = invocation;
  const callee = bare(call.callee);
  const callsMacro = hasOperator(call.callee, "new");
  if (callsMacro) return usual.some(isMacro) ? usual.filter(isMacro) : macrosNamed(invocation);
  if (usual.some(isMacro)) return usual.filter((each) => !isMacro(each));
  if (!hasOperator(callee, ".")) return undefined;

  const [, owner] = callee;
  const receivers = receiversOf(owner, frame);
  const trait = isPathCall(call) ? namedTrait(owner, receivers, invocation) : undefined;
  const found = trait
    ? calleesInTrait(trait, invocation)
    : receivers.flatMap((each) => calleesOnType(each, invocation));
  // Several receivers are the bounds of one type, and one of those that has the function is enough.
  const known = found.some(isFunction) ? found.filter((each) => !isUnknownValue(each)) : found;
  return known.length > 0 ? known : undefined;
}

/** The file's macros that a function of their name has hidden. */
function macrosNamed({ call: { file, name } }: Invocation): Values | undefined {
  if (!file.definitions.some((each) => each.name === name)) return undefined;
  const macros = file.ownScopes.filter(({ definition }) => definition?.name === name && definition.kind === "macro");
  return macros.map((scope) => ({ kind: "function", scope, env: undefined }));
}

/** Whether a call is written `Type::name(…)`. A method call also passes its receiver, so its count is one higher. */
function isPathCall({ passes, args, callee }: Call): boolean {
  const owner = objectOf(bare(callee));
  return hasOperator(owner, "is") && (passes === null || passes === args.length);
}

/** The trait in `Trait::name(…)`, if the workspace implements it. In `T::name(…)`, the bound of `T` does not count. */
function namedTrait(owner: Expression, [named]: Values, { frame }: Invocation): string | undefined {
  const name = referencedName(operandOf(owner, "is") ?? null);
  const isType = named !== undefined && isScoped(named) && (!isTrait(named) || named.scope.definition?.name !== name);
  return !isType && implsOf(frame.workspace, name).length > 0 ? name : undefined;
}

/**
 * What `Trait::name(…)` reaches. The `impl` is chosen by the type of the first argument, or by the expected result if
 * the function takes no `self`.
 */
function calleesInTrait(trait: string, invocation: Invocation): Values {
  const { call, given, frame } = invocation;
  const { workspace } = frame;
  const functions = implsOf(workspace, trait).flatMap((impl) => functionsIn(impl, call.name));
  if (functions.length === 0) return [];
  const isStatic = functions.some(({ row }) => row.traits?.includes("static"));
  const expected = frame.scope.names?.get(expectedValueKey(call.at))?.[0];
  const [type] = isStatic ? evaluate(expected?.value ?? null, frame) : (given.args[0]?.() ?? UNKNOWN);
  const isOurTrait = workspace.named(call.name, call.file).some(({ owner }) => owner?.name === trait);
  // It may be any of the trait's implementations, which only a trait of ours can stand for.
  if (!type || type.kind === "unknown") return isOurTrait ? [] : UNKNOWN;
  const own = functions.filter(({ parent }) => parent && !isTrait(type) && isImplFor(workspace, parent, type));
  const methods = own.map((method) => boundTo(workspace, method, type));
  return methods.length > 0 ? chooseImpl(methods, type, invocation) : [];
}

function functionsIn(block: Scope, name: string): Scope[] {
  return block.file.ownScopes.filter(({ parent, definition }) => parent === block && definition?.name === name);
}

/** What a call on this receiver reaches. Empty where the usual lookup is right. */
function calleesOnType(receiver: Value, invocation: Invocation, depth = 0): Values {
  const { call, frame } = invocation;
  const { workspace } = frame;
  if (receiver.kind === "unknown" || receiver.kind === "module") return [];
  const members = isScoped(receiver) ? membersOf(receiver, invocation) : [];
  // A variant or a field that holds a closure is left to the usual lookup.
  if (!members.every(isFunction)) return [];
  const isTraitFunction = members.some(({ scope }) => scope.parent?.row.kind !== "extension");
  if (isTraitFunction) return members;
  const added = isScoped(receiver)
    ? members.map(({ scope }) => scope)
    : functionsAddedTo(workspace, libraryName(receiver), call.name);
  const fitting = added.filter(({ parent }) => parent && (isBlanket(parent) || isImplFor(workspace, parent, receiver)));
  const methods = fitting.map((method) => boundTo(workspace, method, receiver));
  if (methods.length > 0) return chooseImpl(methods, receiver, invocation);

  const targets = depth < MAX_DEREFERENCES && !isPathCall(call) ? dereferenced(receiver, invocation) : [];
  const reached = targets.flatMap((each) => calleesOnType(each, invocation, depth + 1));
  return reached.length > 0 ? reached : calleesInVisibleTraits(receiver, invocation);
}

function membersOf(receiver: Scoped, { call, frame: { workspace } }: Invocation): Values {
  return union(findMember(workspace, receiver, call.name, "call"), (each) => valuesOf(workspace, each, "call"));
}

/** What `*receiver` gives, on which Rust also looks for a method. */
function dereferenced(receiver: Value, { frame: { workspace } }: Invocation): Values {
  if (isScoped(receiver)) {
    const [deref] = findMember(workspace, receiver, "deref", "call");
    const method = deref && isBound(deref) ? boundTo(workspace, deref.binding.scope, receiver) : undefined;
    return method ? invoke(workspace, method) : [];
  }
  const name = DEREFERENCES.get(libraryName(receiver));
  return name && (receiver.kind === "foreign" || "items" in receiver) ? [{ ...receiver, name }] : [];
}

/** A trait of ours gives its functions to the types that it is implemented for, which may be a library's, or all. */
function calleesInVisibleTraits(receiver: Value, invocation: Invocation): Values {
  const { call, frame } = invocation;
  const { workspace } = frame;
  return workspace.named(call.name, call.file).flatMap((declared): Values => {
    const trait = declared.owner?.kind === "trait" ? declared.owner.name : undefined;
    if (!trait || !seesTrait(trait, frame)) return [];
    const impls = implsOf(workspace, trait);
    const isCommon = call.file.rules.library.commonMethods.has(call.name);
    const impl =
      impls.find((each) => isImplFor(workspace, each, receiver)) ?? (isCommon ? undefined : impls.find(isBlanket));
    // A macro may have written the `impl`.
    if (!impl) return isCommon ? [] : UNKNOWN;
    const inherited = workspace.files
      .get(declared.path)
      ?.sharedScopes.find(({ definition }) => definition === declared);
    const method = functionsIn(impl, call.name)[0] ?? inherited;
    return method ? [boundTo(workspace, method, receiver)] : UNKNOWN;
  });
}
