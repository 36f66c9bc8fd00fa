/** What Kotlin adds to the common choice among overloads. */

import { words } from "../../../../text.ts";
import type { Scope } from "../../../link/code.ts";
import { overridden } from "../../../link/hierarchy.ts";
import { lineage, unseenBasesOf } from "../../../link/infer/bases.ts";
import { type ArgumentPairing, EXACT, type Fit, isCertain, fitOf as usualFit } from "../../../link/infer/fit.ts";
import { canTake, type Invocation } from "../../../link/infer/overloads.ts";
import { libraryName } from "../../../link/infer/parameters.ts";
import {
  type Frame,
  isKnown,
  isScoped,
  type Scoped,
  UNKNOWN,
  type Value,
  type Values,
} from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { FUNCTION_WITH_RECEIVER, REFERENCE } from "../../jvm/keys.ts";
import { isKotlin } from "../../jvm/packages.ts";
import { KOTLIN_NAMES } from "../../jvm/types.ts";
import { library } from "../library.ts";
import { counterpartsOf, hasModifier } from "./modifiers.ts";

/** A lambda becomes an instance of an interface only if no function type takes it. */
const SAM_CONVERSION = 2;
const FUNCTIONAL_INTERFACES = words(
  "AutoCloseable Callable Closeable Comparator Consumer Function Predicate Runnable Supplier",
);

export function fitOf({ argument, parameter, callee, index, frame }: ArgumentPairing, usual: Fit): Fit {
  const [value] = argument;
  const [type] = parameter;
  if (!value || !type || type.kind === "unknown" || libraryName(type) === "Any") return usual;
  if (value.kind === "function") return fitOfFunction(type, value.scope.row.arity);
  if (libraryName(value) === REFERENCE) return fitOfFunction(type, undefined);
  if (value.kind === "native" && type.kind === "native") return value.arity === type.arity ? EXACT : "never";
  if (type.kind === "native") return value.kind === "foreign" && library.conversions?.has(value.name) ? "never" : usual;
  // An array may be given by name for a whole `vararg`, and Java's arrays have no name that says what they hold.
  const isForVararg = libraryName(value) === "Array" && callee.row.takes?.rest === index;
  if (isForVararg || [value, type].some((each) => libraryName(each) === "[]")) return "maybe";
  if (isScoped(value) && isScoped(type) && isCertain(usual)) return fitOfTypeArguments(value, type, frame) ?? usual;
  const hasJavaName = [value, type].some((each) => KOTLIN_NAMES.has(libraryName(each)));
  const fit = hasJavaName ? usualFit(withKotlinNames(argument), withKotlinNames(parameter), frame) : usual;
  const isRuledOut =
    fit === "maybe" && libraryName(type) !== "" && argument.every((each) => hasKnownBases(each, frame));
  return isRuledOut && !library.conversions?.has(libraryName(type)) ? "never" : fit;
}

/** Whether every library type that a value has is one whose supertypes are all listed. */
function hasKnownBases(value: Value, { workspace }: Frame): boolean {
  const types = value.kind === "instance" ? unseenBasesOf(workspace, value) : [value];
  return types.every((type) => library.conversions?.has(libraryName(type)));
}

/**
 * "never" if a type argument rules the value out, else undefined. Variance is not read, so either may extend the other.
 */
function fitOfTypeArguments(value: Scoped, type: Scoped, frame: Frame): Fit | undefined {
  const given = lineage(frame.workspace, value).find(({ scope }) => scope === type.scope);
  const fits = (type.scope.row.typeParameters ?? []).map((name) => {
    const held = given?.env?.type?.(name) ?? UNKNOWN;
    const wanted = type.env?.type?.(name) ?? UNKNOWN;
    if (!isKnown(wanted) || !isKnown(held)) return EXACT;
    return usualFit(held, wanted, frame) === "never" ? usualFit(wanted, held, frame) : EXACT;
  });
  return fits.includes("never") ? "never" : undefined;
}

function withKotlinNames(values: Values): Values {
  return values.map((each) =>
    each.kind === "foreign" ? { ...each, name: KOTLIN_NAMES.get(each.name) ?? each.name } : each,
  );
}

function fitOfFunction(type: Value, arity: [least: number, most: number] | undefined): Fit {
  if (type.kind === "native") {
    const wanted = (type.arity ?? 0) - Number(type.name === FUNCTION_WITH_RECEIVER);
    if (!arity) return EXACT;
    const [least, most] = arity;
    return least <= wanted && wanted <= most ? EXACT : "never";
  }
  if (isScoped(type))
    return type.scope.definition?.kind === "interface" && isFunctional(type.scope) ? SAM_CONVERSION : "never";
  const name = libraryName(type);
  if (FUNCTIONAL_INTERFACES.has(name)) return SAM_CONVERSION;
  return type.kind !== "foreign" || library.conversions?.has(name) || KOTLIN_NAMES.has(name) ? "never" : "maybe";
}

/** A Java interface may inherit its one method. */
function isFunctional({ names, file }: Scope): boolean {
  return !isKotlin(file) || names?.has(".()") === true;
}

export function isApplicable(callee: Scoped, invocation: Invocation): boolean {
  const { definition, row } = callee.scope;
  if (!definition || definition.kind === "constructor") return true;
  const { length } = invocation.given.types;
  return (length === 0 || length === row.typeParameters?.length) && hasDefaultsFor(callee, invocation);
}

/**
 * Whether the arguments that a call omits have defaults. An override's are declared by the method that it overrides.
 */
function hasDefaultsFor({ scope, env }: Scoped, { call, given, frame: { workspace } }: Invocation): boolean {
  const { definition, row } = scope;
  const isComplete = given.args.length + Number(env?.passesSelf === true) >= (row.parameters?.length ?? 0);
  if (isComplete || !definition || !hasModifier(definition, "override")) return true;
  const originals = overridden(workspace, definition).filter((each) => !hasModifier(each, "override"));
  const scopes = originals.flatMap((each) => workspace.scopeOf(each) ?? []);
  return scopes.length === 0 || scopes.some((each) => canTake(each, call, env?.passesSelf));
}

/** Equal parameter types do not prove it, since overloads may differ only in nullability, which the facts omit. */
export function isSameFunction(a: Scope, b: Scope, workspace: Workspace): boolean {
  if (a === b) return true;
  return a.definition !== undefined && counterpartsOf(a.definition, workspace).some((each) => each === b.definition);
}

/** Of overloads that differ only in further parameters, the one with the fewest defaults to fill in. */
export function breakTie(overloads: Scoped[]): Scoped[] {
  const spelled = ({ scope }: Scoped): string => `${scope.row.parameters},`;
  const isStartOfAll = (each: Scoped): boolean => overloads.every((other) => spelled(other).startsWith(spelled(each)));
  const shortest = overloads.filter(isStartOfAll);
  return shortest.length > 0 ? shortest : overloads;
}
