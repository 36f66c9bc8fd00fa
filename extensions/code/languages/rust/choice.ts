/** The choice among the functions of one name that several `impl` blocks give a type. */

import { bare, type Scope } from "../../link/code.ts";
import { fitOf, isCertain } from "../../link/infer/fit.ts";
import { meaningsOf } from "../../link/infer/names.ts";
import { bestOverloads, type Invocation, TIE } from "../../link/infer/overloads.ts";
import { parameterType } from "../../link/infer/parameters.ts";
import {
  type Frame,
  isBound,
  isScoped,
  type Scoped,
  UNKNOWN,
  type Value,
  type Values,
} from "../../link/infer/values.ts";
import { hasOperator, objectOf } from "../../read/expression.ts";
import { seesTrait, traitNameOf } from "./impls.ts";
import { isReference } from "./vocabulary.ts";

export function chooseImpl(methods: Scoped[], receiver: Value, invocation: Invocation): Values {
  const { frame } = invocation;
  const inherent = preferring(methods, ({ scope }) => traitNameOf(scope.parent) === "");
  if (inherent.length === 1 && isScoped(receiver)) return inherent;
  const visible = preferring(inherent, ({ scope }) => seesTrait(traitNameOf(scope.parent), frame));
  const withoutSelf = withoutReceiver(invocation, visible[0] as Scoped);
  const fitting = bestOverloads(visible, withoutSelf);
  const isBorrowed = isBorrowedReceiver(invocation, withoutSelf !== invocation);
  const best = preferring(fitting, ({ scope }) => isReference(scope.parent?.row.target) === isBorrowed);
  const [first] = best;
  if (!first) return isScoped(receiver) ? UNKNOWN : [];
  if (!isScoped(receiver) && mayBeLibraryImpl(first, withoutSelf)) return UNKNOWN;
  // Blocks can only have the same header if each is under a `#[cfg]` of its own, and then the call means them all.
  const areCounterparts = best.every(({ scope }) => implHeaderOf(scope) === implHeaderOf(first.scope));
  return areCounterparts ? best : [...best, TIE];
}

/** The methods that pass, or all if none does. */
function preferring(methods: Scoped[], passes: (method: Scoped) => boolean): Scoped[] {
  const preferred = methods.filter(passes);
  return preferred.length > 0 ? preferred : methods;
}

function implHeaderOf({ parent }: Scope): string {
  return JSON.stringify([parent?.row.target, parent?.row.bases]);
}

/** Drops the first argument of `Type::method(receiver, …)`, so that the others line up with the parameters. */
function withoutReceiver(invocation: Invocation, { scope }: Scoped): Invocation {
  const { call, given } = invocation;
  const passesReceiver = call.passes === call.args.length && !scope.row.traits?.includes("static");
  return passesReceiver ? { ...invocation, given: { ...given, args: given.args.slice(1) } } : invocation;
}

/** A library implements its generic traits for its own types too, so ours is meant only if the arguments say so. */
function mayBeLibraryImpl(method: Scoped, { given, frame }: Invocation): boolean {
  const [trait] = method.scope.parent?.row.bases ?? [];
  const isGeneric = hasOperator(trait, "<>");
  if (!isGeneric || frame.workspace.named(traitNameOf(method.scope.parent)).length > 0) return false;
  return given.args.some(
    (arg, index) => !isCertain(fitOf(arg(), parameterType(frame.workspace, method, index), frame)),
  );
}

/** Whether the receiver is a reference. It is known only for `self` and for what is declared with a type. */
function isBorrowedReceiver({ call, frame }: Invocation, isArgument: boolean): boolean | undefined {
  const receiver = isArgument ? undefined : objectOf(bare(call.callee));
  if (hasOperator(receiver, "this")) return isSelfBorrowed(frame.scope);
  return typeof receiver === "string" ? isVariableBorrowed(receiver, frame) : undefined;
}

function isSelfBorrowed({ definition, parent }: Scope): boolean | undefined {
  if (definition?.kind !== "method") return parent && isSelfBorrowed(parent);
  return isReference(parent?.row.target) || /\(&[^,)]*\bself\b/.test(definition.signature);
}

function isVariableBorrowed(name: string, frame: Frame): boolean | undefined {
  const [meaning] = meaningsOf(name, frame, "value");
  if (!meaning || !isBound(meaning)) return undefined;
  const { value, scope } = meaning.binding;
  if (!hasOperator(value, "parameter")) return undefined;
  const [, , index] = value;
  const declared = scope.row.parameters?.[index];
  return declared ? isReference(declared) : undefined;
}
