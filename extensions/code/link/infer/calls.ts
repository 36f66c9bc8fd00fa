/** What a call reaches, and what it gives back. */
import { hasOperator, objectOf, operandOf, operandsIn } from "../../read/expression.ts";
import { positionOf } from "../../read/signatures.ts";
import { bare, type Call, type Scope } from "../code.ts";
import type { Workspace } from "../workspace.ts";
import { standardCall, standardMember } from "./containers.ts";
import { evaluate, receiversOf, valuesOf } from "./evaluate.ts";
import { bounded, remembered } from "./limits.ts";
import { findMember, instanceOf } from "./members.ts";
import { accepts, resolveOverloads } from "./overloads.ts";
import { inferTypeArguments, typeOf } from "./types.ts";
import {
  containerOf,
  type Env,
  type Frame,
  foreignInstance,
  frameAt,
  frameOf,
  isKnown,
  isScoped,
  type Lazy,
  lazyValues,
  type Scoped,
  UNKNOWN,
  union,
  type Value,
  type Values,
} from "./values.ts";

/** What a call passes: its arguments, and the type arguments that it spells out. */
export interface CallArguments {
  args: Lazy[];
  types: Lazy[];
  /** Those of the last arguments. */
  keywords?: string[];
  /** What the call is wanted to give. */
  result?: Lazy;
}

export const NO_ARGUMENTS: CallArguments = { args: [], types: [] };

export function resultOf(workspace: Workspace, call: Call): Values {
  return remembered(call.file.inferred, "result", call, UNKNOWN, () => {
    const prepared = prepare(workspace, call);
    const { callees, given, isNew, frame } = prepared;
    const { library, capitalizesFunctions, libraryResult, staticTypes } = call.file.rules;
    const special = isNew || callees.some(isScoped) ? undefined : libraryResult?.(call, prepared);
    if (special) return special;
    if (isNew && staticTypes && !isKnown(callees)) return typeOf(operandOf(call.callee, "new") ?? null, frame);
    const standard =
      callees[0]?.kind === "foreign" ? standardCall(call.name, given.args, given.types, frame) : undefined;
    if (standard) return standard;
    if (isNew) return union(callees, (callee) => construct(workspace, callee, given));
    const isUnseen = (callee: Value): boolean => callee.kind === "foreign" && capitalizesFunctions === true;
    const results = union(callees, (callee) => (isUnseen(callee) ? UNKNOWN : invoke(workspace, callee, given)));
    if (isKnown(results) || !library.results || callees.some(isScoped)) return results;
    const owner = objectOf(bare(call.callee));
    return standardMember(owner === undefined ? UNKNOWN : receiversOf(owner, frame), call.name, frame);
  });
}

export interface Prepared {
  /** Of overloads, only those that the arguments choose. */
  callees: Values;
  /** Whether they were chosen among the definitions that the callee's name leads to, or beyond those. */
  isDecided: boolean;
  given: CallArguments;
  isNew: boolean;
  frame: Frame;
}

export function prepare(workspace: Workspace, call: Call): Prepared {
  const frame = frameAt(workspace, call.file, call.at);
  const constructed = operandOf(call.callee, "new");
  const isNew = constructed !== undefined;
  const callee = isNew ? constructed : call.callee;
  const [, ...types] = hasOperator(callee, "<>") ? operandsIn(callee) : [];
  const given = {
    args: call.args.map((arg) => lazyValues(() => evaluate(arg, frame))),
    types: types.map((type) => lazyValues(() => typeOf(type, frame))),
    keywords: Array.isArray(call.passes) ? (call.passes.slice(1) as string[]) : [],
  };
  const all = evaluate(callee, frame, call.use);
  const { dispatch, overloads } = call.file.rules;
  const invocation = { call, given, frame };
  const decided = overloads ? resolveOverloads(all, invocation) : dispatch?.(invocation, all);
  return {
    callees: decided ?? chooseByCount(all, call.args.length),
    isDecided: decided !== undefined,
    given,
    isNew,
    frame,
  };
}

/** Chooses the first of a function's signatures that takes this many arguments. */
function chooseByCount(callees: Values, count: number): Values {
  if (callees.length < 2) return callees;
  const fitting = callees.filter((callee) => callee.kind !== "function" || accepts(callee.scope, count));
  const signatures = fitting
    .filter(isScoped)
    .filter(({ scope }) => scope.row.arity && scope.row.traits?.includes("signature"));
  const isFirst = (callee: Scoped): boolean =>
    (signatures.find(({ scope }) => scope.definition === callee.scope.definition) ?? callee) === callee;
  return fitting.length > 0 ? fitting.filter((callee) => !isScoped(callee) || isFirst(callee)) : callees;
}

export function membersNamed(
  workspace: Workspace,
  value: Value,
  names: (string | undefined)[],
  { args }: CallArguments,
): Values {
  const meanings = names.flatMap((name) => (name ? findMember(workspace, value, name, "call") : []));
  return chooseByCount(
    union(meanings, (meaning) => valuesOf(workspace, meaning, "call")),
    args.length,
  );
}

export function envFor(workspace: Workspace, { scope, env }: Scoped, given: CallArguments): Env | undefined {
  const { typeParameters, parameters } = scope.row;
  const mayBeGeneric = typeParameters || (parameters && scope.file.rules.typesAreValues);
  if (!mayBeGeneric) return env;
  const args: Lazy[] = env?.passesSelf ? [() => env.self ?? UNKNOWN] : [];
  for (const [index, arg] of given.args.entries()) args[parameterFor(scope, env, given, index)] ??= arg;
  return inferTypeArguments(frameOf(workspace, scope, env), { ...given, args }, typeParameters);
}

/** The position of the parameter that takes an argument. */
export function parameterFor(
  { row }: Scope,
  env: Env | undefined,
  { args, keywords = [] }: CallArguments,
  index: number,
): number {
  const keyword = row.takes ? keywords[index - (args.length - keywords.length)] : undefined;
  return positionOf(row.takes, env?.passesSelf ? index + 1 : index, keyword);
}

export function invoke(workspace: Workspace, callee: Value, given = NO_ARGUMENTS): Values {
  if (callee.kind === "native") return callee.result(given.args);
  // An import may give both a module and the export that takes its place. Only the latter can be called.
  if (callee.kind === "module") return [];
  if (callee.kind === "class") return construct(workspace, callee, given);
  // By convention a capital starts the name of a type, and what a foreign type makes is foreign.
  if (callee.kind === "foreign") return /^[A-Z][a-z]/.test(callee.name) ? construct(workspace, callee, given) : UNKNOWN;
  if (callee.kind === "instance") {
    const methods = membersNamed(workspace, callee, ["()", callee.scope.file.rules.protocol.call], given);
    return methods.length > 0
      ? bounded(UNKNOWN, () => union(methods, (each) => invoke(workspace, each, given)))
      : UNKNOWN;
  }
  if (callee.kind !== "function") return UNKNOWN;
  const { scope } = callee;
  if (scope.row.returns !== undefined) {
    return typeOf(scope.row.returns, frameOf(workspace, scope, envFor(workspace, callee, given)));
  }
  const { receiver } = scope.file.rules.protocol;
  const valuesAt = (name: string): Values =>
    union(scope.names?.get(name) ?? [], (binding) => {
      const isSelf = binding.value === receiver || hasOperator(binding.value, "this");
      return (isSelf && callee.env?.self) || valuesOf(workspace, { binding, env: undefined }, "value");
    });
  if (scope.names?.has("yield")) {
    // A generator that is entered, as a fixture or a context manager is, gives what it yields.
    return containerOf("box", [lazyValues(() => valuesAt("yield"))], callee);
  }
  return scope.names?.has("return") ? valuesAt("return") : UNKNOWN;
}

export function construct(workspace: Workspace, type: Value, given = NO_ARGUMENTS): Values {
  if (type.kind === "foreign") return foreignInstance(type.name, given.types.length > 0);
  if (type.kind === "module") return [];
  if (!isScoped(type)) return UNKNOWN;
  const { scope, env } = type;
  if (type.kind === "instance") {
    const signatures = membersNamed(workspace, type, ["new()"], given);
    return signatures.length > 0 ? union(signatures, (each) => invoke(workspace, each, given)) : UNKNOWN;
  }
  if (type.kind === "function" && scope.row.returns !== undefined) return invoke(workspace, type, given);
  if (scope.row.kind === "alias" && scope.file.rules.staticTypes)
    return bounded(UNKNOWN, () => typeOf(scope.row.returns ?? null, frameOf(workspace, scope, env)));
  if (env?.type) return [{ kind: "instance", scope, env }];
  const maker = scope.row.typeParameters && constructorsOf(workspace, type, given)[0];
  if (!maker) return [instanceOf(scope)];
  const { type: argument } = inferTypeArguments(frameOf(workspace, maker.scope), given, scope.row.typeParameters);
  return [{ kind: "instance", scope, env: { type: argument } }];
}

export function constructorsOf(workspace: Workspace, type: Scoped, given: CallArguments): Scoped[] {
  const { construct, delegate } = type.scope.file.rules.protocol;
  return membersNamed(workspace, type, [construct ?? delegate, "new()"], given).filter(isScoped);
}
