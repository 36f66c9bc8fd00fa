/** What chooses among overloads besides the arguments' types: `const`, references and template arguments. */

import type { Call, Scope } from "../../../link/code.ts";
import { prepare } from "../../../link/infer/calls.ts";
import type { ArgumentPairing } from "../../../link/infer/fit.ts";
import type { Invocation } from "../../../link/infer/overloads.ts";
import { isSameType } from "../../../link/infer/parameters.ts";
import { type Frame, frameOf, type Scoped } from "../../../link/infer/values.ts";
import { hasOperator } from "../../../read/expression.ts";
import type { Expression } from "../../../read/facts.ts";
import { POINTER, plainType, REFERENCE, RVALUE_REFERENCE, unwrapped } from "../forms.ts";
import { isConst, isConstMethod, isConstType, receiverOf } from "./constness.ts";
import { isSameFunction } from "./counterparts.ts";

export function isApplicable({ scope }: Scoped, { call, given, frame }: Invocation): boolean {
  const { traits, typeParameters } = scope.row;
  const isConstruction = scope.definition?.kind === "constructor";
  if (given.types.length > 0 && !typeParameters && !isConstruction) return false;
  const mayMutateReceiver = scope.definition?.kind === "method" && !traits?.includes("static") && !isConstMethod(scope);
  return !mayMutateReceiver || isConst(receiverOf(call.callee), frame) !== true;
}

/**
 * A reference or a pointer cannot drop a `const`, and `T&&` binds no named variable unless it is a forwarding
 * reference.
 */
export function canBind({ argument, parameter, written, callee, index, frame }: ArgumentPairing): boolean {
  const declared = callee.row.parameters?.[index] ?? null;
  const moved = unwrapped(declared, RVALUE_REFERENCE);
  const isForwarded = typeof moved === "string" && callee.row.typeParameters?.includes(moved);
  const isNamed = (): boolean => isSameType(argument, parameter) && isTemporary(written, frame) === false;
  if (moved !== undefined) return isForwarded || !isNamed();
  const depth = mutableDepthOf(callee, index, frame);
  return depth === undefined || isConst(written, frame, depth) !== true;
}

/** Where a parameter lets the function change its argument: 0 for `T&`, and 1 for `T*`. */
function mutableDepthOf(callee: Scope, index: number, { workspace }: Frame): number | undefined {
  const declared = callee.row.parameters?.[index] ?? null;
  const isPointer = unwrapped(plainType(declared), POINTER) !== undefined;
  if (!isPointer && unwrapped(declared, REFERENCE) === undefined) return undefined;
  const depth = Number(isPointer);
  return isConstType(declared, frameOf(workspace, callee), depth) === false ? depth : undefined;
}

function isTemporary(written: Expression, frame: Frame): boolean | undefined {
  if (written === null) return undefined;
  if (typeof written === "string") return false;
  if (typeof written !== "number") return hasOperator(written, "is");
  const call = frame.scope.file.calls[written] as Call;
  const [callee] = prepare(frame.workspace, call).callees;
  if (callee?.kind === "function") return unwrapped(callee.scope.row.returns ?? null, REFERENCE) === undefined;
  return callee?.kind === "class" || /^(?:move|make_\w+|string|to_string)$/.test(call.name) || undefined;
}

/** Each step keeps the overloads that it prefers, if there are any. */
export function breakTie(overloads: Scoped[], call: Call, frame: Frame): Scoped[] {
  let best = overloads;
  const prefer = (isPreferred: (scope: Scope) => boolean, holds: () => boolean): void => {
    const preferred = best.filter(({ scope }) => isPreferred(scope));
    if (preferred.length > 0 && preferred.length < best.length && holds()) best = preferred;
  };
  const haveAllSameTypes = (): boolean => best.every(({ scope }) => haveSameTypes(scope, (best[0] as Scoped).scope));
  prefer(
    (scope) => !isConstMethod(scope),
    () => haveAllSameTypes() && isConst(receiverOf(call.callee), frame) === false,
  );
  for (const [index, written] of call.args.entries()) {
    prefer(
      ({ row }) => unwrapped(row.parameters?.[index] ?? null, RVALUE_REFERENCE) !== undefined,
      () => haveAllSameTypes() && isTemporary(written, frame) === true,
    );
    for (const depth of [0, 1]) {
      prefer(
        (scope) => mutableDepthOf(scope, index, frame) === depth,
        () =>
          haveAllSameTypes() &&
          isConst(written, frame, depth) === false &&
          (depth > 0 || isTemporary(written, frame) === false),
      );
    }
  }
  // Of the bodies that one declaration has in several programs, the file's own is the one that it is linked with.
  prefer(
    ({ file, row }) => file === call.file && !row.traits?.includes("signature"),
    () => best.every(({ scope }) => isSameFunction(scope, (best[0] as Scoped).scope, frame.workspace)),
  );
  return best;
}

/** Whether their parameters differ at most in `const` and in references. */
function haveSameTypes(a: Scope, b: Scope): boolean {
  const spell = (type: Expression): string => {
    const plain = plainType(type);
    const pointee = unwrapped(plain, POINTER);
    return pointee === undefined ? JSON.stringify(plain) : `${spell(pointee)}*`;
  };
  const [own, other] = [a, b].map(({ row }) => row.parameters?.map(spell).join());
  return own === other;
}
