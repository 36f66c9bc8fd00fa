/** Tells apart functions that share a name: by the number of a call's arguments, and then by their types. */
import { fits, positionOf } from "../../read/signatures.ts";
import type { Call, Scope } from "../code.ts";
import { hasUnseenBase } from "./bases.ts";
import type { CallArguments } from "./calls.ts";
import { elementOf } from "./containers.ts";
import { EXACT, type Fit, fitOf, GENERIC, isCertain } from "./fit.ts";
import { isSameType, isTypeParameterOf, mayOverride, parameterType } from "./parameters.ts";
import { type Frame, isKnown, isScoped, type Scoped, UNKNOWN, union, type Value, type Values } from "./values.ts";

export interface Invocation {
  call: Call;
  given: CallArguments;
  frame: Frame;
}

/** A function, with the type of the parameter that takes each argument and how well it does. */
interface Candidate {
  callee: Scoped;
  types: Values[];
  fits: Fit[];
}

const isFunction = (value: Value): value is Scoped => value.kind === "function";
const isExtension = ({ env }: Scoped): boolean => env?.passesSelf === true;

export function accepts({ row: { arity } }: Scope, count: number): boolean {
  if (!arity) return true;
  const [least, most] = arity;
  return least <= count && (count <= most || most < 0);
}

/** Whether the number and the keywords of the arguments allow it. With `passesSelf`, the receiver is one more. */
export function canTake(callee: Scope, { passes }: Call, passesSelf = false): boolean {
  if (passes === null) return true;
  const [written = 0, ...keywords] = [passes].flat() as [number, ...string[]];
  const count = written + Number(passesSelf);
  const { takes } = callee.row;
  if (!takes) return accepts(callee, count + keywords.length);
  return fits(takes, count, keywords);
}

/** What a call means of all that its callee may be. A tie leaves several overloads, and an unknown value beside them. */
export function resolveOverloads(callees: Values, invocation: Invocation): Values {
  const functions = callees.filter(isFunction);
  const others = callees.filter((callee) => !isFunction(callee));
  // Each type that the receiver may have has overloads of its own.
  const byReceiver = Map.groupBy(functions, ({ env }) => env?.self?.find(isScoped)?.scope);
  const chosen = [...byReceiver.values()].flatMap((overloads) => chooseAmong(overloads, invocation));
  // A library's type seems to have every member, until an extension of ours supplies it.
  const isExtended = chosen.some((callee) => isFunction(callee) && isExtension(callee));
  const rest = isExtended ? others.filter(({ kind }) => kind !== "foreign" && kind !== "native") : others;
  return [...chosen, ...rest];
}

function chooseAmong(overloads: Scoped[], invocation: Invocation): Values {
  const members = overloads.filter((each) => !isExtension(each));
  const extensions = overloads.filter(isExtension);
  const isAlone = overloads.length === 1 && members.length === 1 && !mayBeInherited(members[0] as Scoped, invocation);
  // A function with no other overload is meant even by a call whose arguments no longer fit it.
  if (isAlone) return overloads;
  // An extension counts only where no member will do.
  const own = bestOverloads(members, invocation);
  const isSure = own.length > 0 && (extensions.length === 0 || own.some((each) => surelyFits(each, invocation)));
  const best = isSure ? own : [...own, ...bestOverloads(extensions, invocation)];
  if (best.length === 0) return members.length > 0 ? UNKNOWN : [];
  return isOneFunction(best, invocation.frame) ? best : [...best, TIE];
}

export function surelyFits(callee: Scoped, invocation: Invocation): boolean {
  return candidateOf(callee, invocation).fits.every(isCertain);
}

/** Stands beside the overloads that the types did not decide among. */
export const TIE: Value = { kind: "unknown" };

/** Whether the receiver may have an overload that we cannot see: that of a library's base, or of every object. */
function mayBeInherited({ env }: Scoped, { call, frame }: Invocation): boolean {
  const receiver = env?.self?.find(isScoped);
  if (!receiver) return false;
  return call.file.rules.library.commonMethods.has(call.name) || hasUnseenBase(frame.workspace, receiver);
}

/** Whether they are one function that is written more than once: declared and defined, or once for each platform. */
function isOneFunction([first, ...rest]: Scoped[], { workspace }: Frame): boolean {
  const isSameFunction = first?.scope.file.rules.isSameFunction;
  if (isSameFunction) return rest.every(({ scope }) => isSameFunction(scope, first.scope, workspace));
  const { definition, file, row } = (first as Scoped).scope;
  const known = (definition && file.rules.counterpartsOf?.(definition, workspace)) ?? [];
  // Types that are not wholly known look the same, so they must also be spelled the same.
  const isCounterpart = ({ scope }: Scoped): boolean =>
    known.some((counterpart) => counterpart === scope.definition) ||
    (scope.definition?.qualifiedName === definition?.qualifiedName &&
      String(scope.row.parameters) === String(row.parameters));
  return rest.every(isCounterpart);
}

/**
 * The overloads that no other fits better. They are given nearest first, and none is left if the arguments fit none.
 */
export function bestOverloads(overloads: Scoped[], invocation: Invocation): Scoped[] {
  const { call, frame } = invocation;
  const counted = overloads.filter(
    (callee) =>
      canTake(callee.scope, call, isExtension(callee)) && (call.file.rules.isApplicable?.(callee, invocation) ?? true),
  );
  const applicable = counted
    .map((callee) => candidateOf(callee, invocation))
    .filter(({ fits }) => !fits.includes("never"));
  const unhidden = applicable.filter(
    (each, at) => !applicable.slice(0, at).some((nearer) => hides(nearer, each, frame)),
  );
  const best = unhidden.filter((each) => !unhidden.some((other) => isBetter(other, each))).map(({ callee }) => callee);
  return best.length > 1 ? (call.file.rules.breakTie?.(best, call, frame) ?? best) : best;
}

function candidateOf(callee: Scoped, { call, given, frame }: Invocation): Candidate {
  const { scope, env } = callee;
  const { parameters = [], takes } = scope.row;
  const [, ...keywords] = [call.passes ?? []].flat();
  const passed = given.args.map((value, at) => ({ value, written: call.args[at] ?? null }));
  if (isExtension(callee)) passed.unshift({ value: () => env?.self ?? UNKNOWN, written: null });

  const candidate: Candidate = { callee, types: [], fits: [] };
  for (const [at, { value, written }] of passed.entries()) {
    const keyword = keywords[at - (passed.length - keywords.length)];
    const position = positionOf(takes, at, keyword?.toString());
    const index = isVariadic(scope) ? Math.min(position, parameters.length - 1) : position;
    const isRest = isVariadic(scope) && index === (takes?.rest ?? parameters.length - 1);
    const argument = value();
    const declared = parameterType(frame.workspace, callee, index);
    // The rest may also be passed as one collection.
    const isWhole = passed.length === parameters.length && argument.some(({ kind }) => kind === "list");
    const parameter = isRest && !isWhole ? union(declared, (rest) => elementOf(rest, frame)) : declared;
    const takesAnything =
      !isKnown(parameter) && [scope, scope.parent].some((it) => isTypeParameterOf(it, parameters[index]));
    const usual = takesAnything ? GENERIC : fitOf(argument, parameter, frame);
    const pairing = { argument, written, parameter, callee: scope, index, frame, typeArguments: given.types };
    candidate.types.push(parameter);
    candidate.fits.push(call.file.rules.fitOf?.(pairing, usual) ?? usual);
  }
  return candidate;
}

function isVariadic({ row }: Scope): boolean {
  const [, most] = row.arity ?? [];
  return (row.takes?.most ?? most) === -1;
}

/** A method hides the one that it overrides, and in some languages all others of its bases, if it fits. */
function hides({ callee: nearer, fits }: Candidate, { callee: farther }: Candidate, { workspace }: Frame): boolean {
  const isInherited = nearer.scope.definition?.qualifiedName !== farther.scope.definition?.qualifiedName;
  const areMembers = nearer.env?.self !== undefined && !isExtension(nearer);
  if (!areMembers) return false;
  const outranks = fits.every(isCertain) && nearer.scope.file.rules.outranks?.(nearer.scope, farther.scope, workspace);
  return outranks || (isInherited && mayOverride(workspace, nearer.scope, farther.scope));
}

/** Whether `a` is sure to be chosen over `b`, whatever the arguments of unknown type turn out to be. */
function isBetter(a: Candidate, b: Candidate): boolean {
  const advantages = a.fits.map((own, at) =>
    advantageOf(own, b.fits[at] as Fit, takeTheSame(a.types[at] ?? [], b.types[at] ?? [])),
  );
  if (advantages.some((advantage) => advantage === undefined || advantage < 0)) return false;
  return advantages.some((advantage) => advantage !== 0) || tieBreakPenalty(a) < tieBreakPenalty(b);
}

/** Two types of function may differ in nothing but their results. */
function takeTheSame(a: Values, b: Values): boolean {
  const [own, other] = [a, b].map(([type]) => (type?.kind === "native" ? type.result([]) : []));
  const itemsOf = ([result]: Values = []): number => (result && "items" in result ? result.items.length : 0);
  return isSameType(a, b) && isSameType(own ?? [], other ?? []) && itemsOf(own) === itemsOf(other);
}

/** By how much one parameter takes an argument better than another. Undefined if that cannot be told. */
function advantageOf(own: Fit, other: Fit, isSame: boolean): number | undefined {
  if (isCertain(own) && isCertain(other)) return other - own;
  if (own === EXACT) return 1;
  return isSame && own === other ? 0 : undefined;
}

/**
 * Ranks overloads that fit equally well. Of equal fits, languages prefer a fixed list of parameters, then no type
 * parameters, then no defaults to fill in.
 */
function tieBreakPenalty({ callee: { scope }, fits }: Candidate): number {
  const { typeParameters, parameters = [] } = scope.row;
  const forRest = isVariadic(scope) ? 4 : 0;
  const forTypeParameters = typeParameters ? 2 : 0;
  const forDefaults = parameters.length > fits.length ? 1 : 0;
  return forRest + forTypeParameters + forDefaults;
}
