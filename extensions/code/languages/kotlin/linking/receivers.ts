/** The values whose members need no qualifier: `this` of each class, extension and lambda with a receiver. */

import { type Call, type Scope, scopesAround } from "../../../link/code.ts";
import { lineage } from "../../../link/infer/bases.ts";
import { prepare } from "../../../link/infer/calls.ts";
import { evaluate, valuesOf } from "../../../link/infer/evaluate.ts";
import { remembered } from "../../../link/infer/limits.ts";
import { instanceOf } from "../../../link/infer/members.ts";
import {
  type Frame,
  frameAround,
  isScoped,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import { reachingBindings } from "../../../link/infer/visibility.ts";
import { callIndexOfArgument } from "../../../read/expression.ts";
import { COMPANION, FUNCTION_WITH_RECEIVER } from "../../jvm/keys.ts";
import { hasModifier, isObject } from "./modifiers.ts";

type FunctionType = Extract<Value, { kind: "native" }>;

/** The type that is wanted where a lambda stands, if that is known to be a function's. */
export function typeOfLambda(lambda: Scope, { workspace }: Frame): FunctionType | undefined {
  const wanted = evaluate(lambda.row.expected ?? null, frameAround(workspace, lambda));
  return wanted.find((type): type is FunctionType => type.kind === "native" && type.arity !== undefined);
}

function callTaking({ row: { expected }, file }: Scope): Call | undefined {
  const index = callIndexOfArgument(expected);
  return index === undefined ? undefined : file.calls[index];
}

/** Whether the lambda goes to an unresolved call, and a workspace function of that name takes an `A.() -> B`. */
function mayGetWorkspaceReceiver(lambda: Scope, { workspace }: Frame): boolean {
  const call = callTaking(lambda);
  if (!call || !workspace.named(call.name, lambda.file).some(({ signature }) => signature.includes(".("))) return false;
  return prepare(workspace, call).callees.some(({ kind }) => kind === "unknown");
}

/** The `this` that a scope introduces, after any smart cast. Empty if it introduces none. */
export function receiverOf(scope: Scope, frame: Frame): Values {
  const { workspace } = frame;
  const bound = reachingBindings(scope.names?.get("this") ?? [], frame.at, frame.at, false);
  if (bound.length > 0) return union(bound, (binding) => valuesOf(workspace, { binding, env: undefined }, "value"));
  if (scope.row.kind === "class") {
    return [hasInstanceOf(scope, frame) ? instanceOf(scope) : { kind: "class", scope, env: undefined }];
  }
  if (scope.row.expected === undefined) return [];
  return remembered(scope.file.inferred, "receiver", scope, [], () => {
    const type = typeOfLambda(scope, frame);
    if (!type) return mayGetWorkspaceReceiver(scope, frame) ? UNKNOWN : [];
    return type.name === FUNCTION_WITH_RECEIVER ? (type.parameter?.((type.arity ?? 0) - 1) ?? UNKNOWN) : [];
  });
}

export function companionsOf(type: Value, { workspace }: Frame): Values {
  const bindings = isScoped(type) ? (type.scope.names?.get(`.${COMPANION}`) ?? []) : [];
  return union(bindings, (binding) => valuesOf(workspace, { binding, env: undefined }, "value"));
}

/** The receivers of one scope, in the order of lookup. A class also sees its own companion and those of its bases. */
export function receiversIn(scope: Scope, frame: Frame): Values[] {
  const types = scope.row.kind === "class" ? lineage(frame.workspace, instanceOf(scope)) : [];
  const companions = types.map((type) => companionsOf(type, frame));
  return [receiverOf(scope, frame), ...companions].filter(({ length }) => length > 0);
}

/** The code in a nested class or a companion has no instance of the class around it, unless that is an object. */
function hasInstanceOf(type: Scope, frame: Frame): boolean {
  if (isObject(type.definition)) return true;
  const nested = scopesAround(frame.scope).find(({ parent }) => parent === type);
  return nested?.row.kind !== "class" || !nested.definition || hasModifier(nested.definition, "inner");
}

/** Whether it is a lambda that a library's function may give a receiver which we do not know. */
export function mayHaveUnseenReceiver(scope: Scope, frame: Frame): boolean {
  return scope.row.expected !== undefined && !typeOfLambda(scope, frame);
}

/** What `this` or `this@label` means. A lambda is labelled by the function that it is passed to. */
export function thisAt(written: string, frame: Frame): Values {
  const [, label] = written.split("@");
  for (const scope of scopesAround(frame.scope)) {
    if (label && label !== (scope.definition ?? callTaking(scope))?.name) continue;
    const receiver = receiverOf(scope, frame);
    if (receiver.length > 0) return receiver;
  }
  return UNKNOWN;
}

export function alsoSearched(frame: Frame, receiver?: Value): Values {
  if (receiver) return receiver.kind === "class" ? companionsOf(receiver, frame) : [];
  return scopesAround(frame.scope).flatMap((scope) => receiversIn(scope, frame).flat().filter(isScoped));
}
