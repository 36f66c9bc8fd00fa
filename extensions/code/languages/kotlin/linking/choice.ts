/** Of the levels that offer a name, the first with a candidate that fits is meant. */

import { evaluate, valuesOf } from "../../../link/infer/evaluate.ts";
import { type Fit, fitOf, isCertain } from "../../../link/infer/fit.ts";
import { findMember, ownMembers } from "../../../link/infer/members.ts";
import { bestOverloads, type Invocation, surelyFits, TIE } from "../../../link/infer/overloads.ts";
import { parameterType } from "../../../link/infer/parameters.ts";
import { typeOf } from "../../../link/infer/types.ts";
import {
  type Frame,
  isBound,
  isScoped,
  lazyValues,
  type Meaning,
  type Scoped,
  type Use,
  type Value,
} from "../../../link/infer/values.ts";
import { hasOperator, operandsIn } from "../../../read/expression.ts";
import { CONSTRUCTOR } from "../../jvm/keys.ts";
import { isExtension, type Level, scopeBehind } from "./levels.ts";

/** The call whose name stands at this place. Undefined for a reference or an import. */
export function invocationAt(name: string, use: Use, frame: Frame): Invocation | undefined {
  if (use !== "call") return undefined;
  const { file } = frame.scope;
  const calls = file.inferred.get("calls by place", file, () => new Map(file.calls.map((each) => [each.at, each])));
  const call = calls.get(frame.at);
  if (call?.name !== name) return undefined;
  const [, ...types] = hasOperator(call.callee, "<>") ? operandsIn(call.callee) : [];
  const given = {
    args: call.args.map((arg) => lazyValues(() => evaluate(arg, frame))),
    types: types.map((type) => lazyValues(() => typeOf(type, frame))),
  };
  return { call, given, frame };
}

function functionBehind(meaning: Meaning): Scoped | undefined {
  const scope = scopeBehind(meaning);
  return scope?.row.kind === "function" && isBound(meaning) ? { kind: "function", scope, env: meaning.env } : undefined;
}

function constructorsOf(meaning: Meaning, { workspace }: Frame): Scoped[] {
  const type = scopeBehind(meaning);
  const bindings = type ? ownMembers(workspace, type, CONSTRUCTOR, "call") : [];
  return bindings.flatMap((binding) => functionBehind({ binding, env: undefined }) ?? []);
}

function canConstruct(type: Meaning, invocation: Invocation): boolean {
  const scope = scopeBehind(type);
  if (scope?.row.kind !== "class") return scope?.row.kind === "alias";
  const { length } = invocation.given.args;
  if (scope.definition?.kind === "interface") return length === 1 && scope.names?.has(".()") === true;
  const constructors = constructorsOf(type, invocation.frame);
  return constructors.length > 0 ? bestOverloads(constructors, invocation).length > 0 : length === 0;
}

/** Whether a variable holds a function, or something with an `invoke`. */
function isInvocable(variable: Meaning, { workspace }: Frame): boolean {
  const canBeCalled = (value: Value): boolean =>
    value.kind === "native" ||
    value.kind === "function" ||
    (isScoped(value) && findMember(workspace, value, "invoke", "call").length > 0);
  return !scopeBehind(variable) && valuesOf(workspace, variable, "value").some(canBeCalled);
}

/** Functions come before constructors, and those before variables. */
function fitForCall(level: Level, invocation: Invocation): Level {
  const functions = level.map(functionBehind);
  const best = bestOverloads(
    functions.filter((each) => each !== undefined),
    invocation,
  );
  if (best.length > 0) return level.filter((_, at) => best.some((each) => each === functions[at]));
  const isUnseen = (each: Meaning): boolean => !isBound(each) || each.binding.kind === "alias";
  const types = level.filter((each) => isUnseen(each) || canConstruct(each, invocation));
  return types.length > 0 ? types : level.filter((each) => isInvocable(each, invocation.frame));
}

/** How well an extension takes its receiver. */
export function fitOfReceiver(extension: Meaning, frame: Frame): Fit {
  const callee = functionBehind(extension);
  return callee?.env?.self ? fitOf(callee.env.self, parameterType(frame.workspace, callee, 0), frame) : "maybe";
}

/** With no arguments, only an extension's receiver can rule something out. */
function fitForUse(level: Level, frame: Frame): Level {
  if (!level.some(isExtension)) return level;
  const fits = level.map((each) => fitOfReceiver(each, frame));
  const best = Math.min(...fits.filter(isCertain));
  const fitting = level.filter((_, at) => fits[at] === best || (fits[at] === "maybe" && !Number.isFinite(best)));
  return fitting.length > 1 ? [TIE] : fitting;
}

/** The candidates' parameter types as text, for comparing two levels. An extension's receiver is left out. */
function parameterListsOf(level: Level): string {
  return level.map((each) => scopeBehind(each)?.row.parameters?.slice(Number(isExtension(each)))).join(";");
}

/**
 * The candidates of the first level that fits, or undefined. Gives a tie if an unknown type would decide between
 * levels.
 */
export function chosenAmong(
  levels: Iterable<Level>,
  invocation: Invocation | undefined,
  frame: Frame,
): Level | undefined {
  let chosen: Level | undefined;
  for (const level of levels) {
    const fitting = invocation && level.length > 0 ? fitForCall(level, invocation) : fitForUse(level, frame);
    if (fitting.length === 0) continue;
    if (chosen && fitting.some(functionBehind) && parameterListsOf(fitting) !== parameterListsOf(chosen)) return [TIE];
    chosen ??= fitting;
    const functions = chosen.flatMap((each) => functionBehind(each) ?? []);
    if (!invocation || functions.every((each) => surelyFits(each, invocation))) break;
  }
  return chosen;
}
