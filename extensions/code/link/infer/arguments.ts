/** What a call wants for an argument, and what a function's parameters hold. */
import { hasOperator } from "../../read/expression.ts";
import type { Expression } from "../../read/facts.ts";
import type { Call, Scope } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { constructorsOf, envFor, membersNamed, NO_ARGUMENTS, parameterFor, prepare } from "./calls.ts";
import { elementOf } from "./containers.ts";
import { evaluate } from "./evaluate.ts";
import { bounded, remembered } from "./limits.ts";
import { typeOf } from "./types.ts";
import {
  type Frame,
  frameAround,
  frameOf,
  isKnown,
  isScoped,
  lazyValues,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values.ts";

/** A value of the type that a call wants at this position. */
export function expectedArgument(workspace: Workspace, call: Call, index: number, wanted: Expression = null): Values {
  return remembered(call.file.inferred, `argument ${index}`, call, UNKNOWN, () => {
    const { callees, given, isNew, frame } = prepare(workspace, call);
    const functions = union(callees, (callee) => {
      if (callee.kind !== "class" && callee.kind !== "instance") return [callee];
      // A class whose constructor lies in a library may say itself what that takes.
      if (callee.kind === "class" && callee.scope.row.parameters) return [{ ...callee, kind: "function" }];
      if (isNew || callee.kind === "class") return constructorsOf(workspace, callee, given);
      return membersNamed(workspace, callee, ["()", callee.scope.file.rules.protocol.call], given);
    });
    // The argument in question cannot tell what is expected of it.
    const args = given.args.toSpliced(index, 1, () => UNKNOWN);
    const others = { ...given, args, result: lazyValues(() => evaluate(wanted, frame)) };
    return union(functions, (callee) =>
      declaredParameter(
        workspace,
        callee.kind === "function" ? { ...callee, env: envFor(workspace, callee, others) } : callee,
        isScoped(callee) ? parameterFor(callee.scope, callee.env, given, index) : index,
      ),
    );
  });
}

function declaredParameter(workspace: Workspace, callee: Value, index: number): Values {
  if (callee.kind === "native") return callee.parameter?.(index) ?? UNKNOWN;
  if (callee.kind === "instance") {
    const [signature] = membersNamed(workspace, callee, ["()"], NO_ARGUMENTS);
    return signature?.kind === "function" ? declaredParameter(workspace, signature, index) : [];
  }
  if (callee.kind !== "function") return UNKNOWN;
  const { parameters = [], arity } = callee.scope.row;
  const frame = frameOf(workspace, callee.scope, callee.env);
  if (parameters.length === 0 && callee.scope.row.expected !== undefined)
    return bounded(UNKNOWN, () => parameterValue(frame, index));
  const [, most] = arity ?? [];
  const isRest = most === -1 && index >= parameters.length - 1;
  if (!isRest) return typeOf(parameters[index] ?? null, frame);
  return union(typeOf(parameters.at(-1) ?? null, frame), (rest) => elementOf(rest, frame));
}

/**
 * What a parameter holds: from its declared type, else from the place where the function is passed, else from a
 * framework.
 */
export function parameterValue(frame: Frame, index: number): Values {
  const { workspace, scope } = frame;
  const declared = scope.row.parameters?.[index] ?? null;
  if (declared !== null) return typeOf(declared, frame);
  if (scope.row.expected !== undefined) {
    const wanted = evaluate(scope.row.expected, frameAround(workspace, scope));
    const values = union(wanted, (type) => declaredParameter(workspace, type, index));
    return isKnown(values) ? values : UNKNOWN;
  }
  return scope.file.rules.injected?.(parameterName(scope, index), scope, workspace) ?? UNKNOWN;
}

/** Empty for a parameter that binds no name. */
function parameterName(scope: Scope, index: number): string {
  for (const [name, [first]] of scope.names ?? []) {
    if (!first || !hasOperator(first.value, "parameter")) continue;
    const [, , position] = first.value;
    if (position === index) return name;
  }
  return "";
}
