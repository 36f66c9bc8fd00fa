/** Overloads that differ in the delegate which they take: `Action`, `Func<T>`, `Func<Task>` or `Func<Task<T>>`. */
import type { Call } from "../../../link/code.ts";
import { invoke } from "../../../link/infer/calls.ts";
import { evaluate, valuesOf } from "../../../link/infer/evaluate.ts";
import { type ArgumentPairing, type Fit, fitOf, isCertain } from "../../../link/infer/fit.ts";
import { findMember } from "../../../link/infer/members.ts";
import { isTypeParameterOf, libraryName, parameterType } from "../../../link/infer/parameters.ts";
import {
  type Frame,
  isKnown,
  isScoped,
  type Scoped,
  UNKNOWN,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";

type Delegate = Extract<Value, { kind: "native" }>;

/** How a function's result suits a delegate, from best to worst. */
const SAME_RESULT = 0;
const INFERRED_RESULT = 1;
const CONVERTED_RESULT = 2;
const DROPPED_RESULT = 3;

const isLambda = (value: Value | undefined): value is Scoped =>
  value?.kind === "function" && value.scope.row.kind === "closure";

export function methodsOf(type: Value, name: string, { workspace }: Frame): Scoped[] {
  if (!isScoped(type)) return [];
  return findMember(workspace, type, name, "call")
    .flatMap((meaning) => valuesOf(workspace, meaning, "call"))
    .filter(isScoped);
}

/** How a lambda, a method group or a delegate fits a parameter. Undefined where the common rules decide. */
export function fitOfDelegate({ argument, parameter, callee, index, frame }: ArgumentPairing): Fit | undefined {
  const [value, ...others] = argument;
  const [type] = parameter;
  if (!value || !type || others.length > 0) return undefined;
  if (value.kind === "native" && value.name && type.kind === "native") return fitOfStandard(value, type, frame);
  if (value.kind !== "function") return undefined;
  // A lambda with untyped parameters has no type of its own that a type parameter could stand for.
  const takesTypeParameter = [callee, callee.parent].some((scope) =>
    isTypeParameterOf(scope, callee.row.parameters?.[index]),
  );
  const isUntyped = isLambda(value) && value.scope.row.parameters?.every((each) => each === null);
  if (type.kind === "unknown" && takesTypeParameter && isUntyped) return "never";
  if (type.kind !== "native" && type.kind !== "instance") return undefined;
  const wanted = type.kind === "native" ? type.arity : methodsOf(type, "()", frame)[0]?.scope.row.parameters?.length;
  const { takes, parameters = [] } = value.scope.row;
  // `delegate { … }` takes any parameters.
  const takesAny = !takes && parameters.length === 0;
  // What a lambda returns may depend on the overload that it is passed to, so that is asked only in a tie.
  return wanted !== undefined && (takesAny || wanted === parameters.length) ? "maybe" : "never";
}

function fitOfStandard(given: Delegate, wanted: Delegate, frame: Frame): Fit {
  if (given.name !== wanted.name || given.arity !== wanted.arity) return "never";
  for (let index = 0; index < (given.arity ?? 0); index++) {
    const [passed = UNKNOWN, taken = UNKNOWN] = [wanted.parameter?.(index), given.parameter?.(index)];
    if (fitOf(passed, taken, frame) === "never") return "never";
  }
  return given.name === "Func" ? fitOfResult(given.result([]), wanted, frame) : SAME_RESULT;
}

function fitOfResult(results: Values, delegate: Delegate, frame: Frame): Fit {
  const [given] = results;
  const [wanted] = delegate.result([]);
  if (!given || !wanted || !isKnown(results)) return "maybe";
  const isVoid = libraryName(given) === "void";
  if (delegate.name === "Action") return isVoid ? SAME_RESULT : DROPPED_RESULT;
  if (isVoid) return "never";
  if (wanted.kind === "unknown") return INFERRED_RESULT;
  if (wanted.kind === "box" && given.kind === "box") {
    if (given.items.length === wanted.items.length) return SAME_RESULT;
    return given.items.length > 0 ? CONVERTED_RESULT : "never";
  }
  // Of the library's types, only one whose name we do not know may be a task.
  if (wanted.kind === "box") return given.kind === "foreign" && given.name === "" ? "maybe" : "never";
  const fit = fitOf(results, [wanted], frame);
  return isCertain(fit) && fit > 0 ? CONVERTED_RESULT : fit;
}

/** Of overloads that tie, those that suit what the call's first lambda returns. */
export function bestForLambdaResult(overloads: Scoped[], { args, passes }: Call, frame: Frame): Scoped[] {
  const values = args.map((arg) => evaluate(arg, frame)[0]);
  const lambda = values.find(isLambda);
  if (!lambda || typeof passes !== "number") return overloads;
  const delegates = overloads.map((overload) => {
    const index = values.indexOf(lambda) + Number(overload.env?.passesSelf === true);
    return parameterType(frame.workspace, overload, index)[0];
  });
  if (!delegates.every((type) => type?.kind === "native")) return overloads;
  const results = invoke(frame.workspace, lambda);
  const fits = delegates.map((type) => fitOfResult(results, type, frame));
  const best = Math.min(...fits.filter(isCertain));
  const suiting = overloads.filter((_, at) => fits[at] === best || fits[at] === "maybe");
  return suiting.length > 0 ? suiting : overloads;
}
