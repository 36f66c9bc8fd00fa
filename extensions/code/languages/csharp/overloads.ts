/** What C# adds to the choice among overloads: lambdas, constants, `null`, conversions of our own and accessibility. */
import { type Call, lastName, type Scope } from "../../link/code.ts";
import { valuesOf } from "../../link/infer/evaluate.ts";
import { EXACT, type Fit, type Pairing, fitOf as usualFit } from "../../link/infer/fit.ts";
import { findMember, instanceOf, lineage, unseenBasesOf } from "../../link/infer/members.ts";
import { partsOf } from "../../link/infer/namespaces.ts";
import type { Invocation } from "../../link/infer/overloads.ts";
import { libraryName, parameterType } from "../../link/infer/parameters.ts";
import { typeOf } from "../../link/infer/types.ts";
import { type Frame, frameOf, isScoped, type Scoped, type Value, type Values } from "../../link/infer/values.ts";
import { words } from "../../link/library.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { Expression } from "../../read/facts.ts";
import { CONVERSION, REFERENCE } from "./keys.ts";
import { distanceTo } from "./lookup.ts";
import { hasModifier, isPrivate } from "./modifiers.ts";
import { isInterface, isOwnStruct } from "./standard.ts";

/** After every standard conversion, and before that to `object`. */
const USER_DEFINED = 80;
/** After every widening of an `int`. */
const NARROWED_CONSTANT = 20;
const NARROW_INTEGERS = words("byte sbyte short uint ulong ushort");
/** A type has these without saying so. */
const UNIVERSAL_BASES = words("Delegate Enum object ValueType");

export function isApplicable({ scope }: Scoped, { given, frame }: Invocation): boolean {
  if (isHidden(scope, frame)) return false;
  // The type arguments in a constructor's call are those of its class.
  if (scope.definition?.kind === "constructor") return true;
  const { typeParameters = [], parameters = [] } = scope.row;
  if (given.types.length > 0) return given.types.length === typeParameters.length;
  const mentioned: unknown[] = (parameters as unknown[]).flat(Number.POSITIVE_INFINITY);
  return typeParameters.every((name) => mentioned.includes(name));
}

export function fitOf(pairing: Pairing, usual: Fit): Fit {
  const { argument, written, parameter, callee, index, frame } = pairing;
  const [value] = argument;
  const [type] = parameter;
  const declared = callee.row.parameters?.[index] ?? null;
  // An `in` or `ref readonly` parameter takes its argument either way.
  const takesEither = /[(,] ?(?:in|ref readonly) /.test(callee.definition?.signature ?? "");
  if (isReference(declared) !== isReference(written) && !takesEither) return "never";
  if (!type) return usual;
  if (!value && isNullable(declared)) return EXACT + 1;
  if (!value) return isOwnStruct(type) ? "never" : usual;
  if (isLifted(argument)) return usual === "never" ? usual : "maybe";
  if (value.kind === "function" && value.scope.row.kind === "closure")
    return fitOfLambda(value.scope, pairing) ?? usual;
  // An extension that passes its work on under its own name is far more often a wrapper than a recursion.
  if (usual === "maybe" && written === null && index === 0 && frame.scope === callee && value.kind === "foreign")
    return "never";
  if (usual !== "never" && !isUnrelatedClass(value, type, frame)) return usual;
  const isIntConstant = Array.isArray(written) && written[0] === "is" && written[1] === "int";
  if (isIntConstant && NARROW_INTEGERS.has(libraryName(type))) return NARROWED_CONSTANT;
  if (isIntConstant && isScoped(type) && type.scope.definition?.kind === "enum") return NARROWED_CONSTANT;
  return hasConversion(value, type, frame) ? USER_DEFINED : "never";
}

function isReference(expression: Expression): boolean {
  return Array.isArray(expression) && expression[0] === "<>" && expression.includes(REFERENCE);
}

function isNullable(type: Expression): boolean {
  return lastName(type) === "Nullable";
}

/** Whether it is `int?` or `int`, say. `a ?? b` then gives the one, and `c ? a : b` the other. */
function isLifted(argument: Values): boolean {
  const names = argument.map(libraryName);
  return names.some((name) => names.includes(`${name}?`));
}

/** A type of ours that takes only interfaces from the library extends none of its classes. */
function isUnrelatedClass(value: Value, type: Value, { workspace }: Frame): boolean {
  const isLibraryClass =
    type.kind === "foreign" && type.name !== "" && !isInterface(type) && !UNIVERSAL_BASES.has(type.name);
  if (value.kind !== "instance" || !isLibraryClass) return false;
  return unseenBasesOf(workspace, value).every(isInterface);
}

/** Whether it is private to a type that the call lies outside of, or implements an interface's method explicitly. */
function isHidden({ definition, parent }: Scope, frame: Frame): boolean {
  const owner = parent?.definition;
  if (!owner || parent.row.kind !== "class" || !definition) return false;
  if (
    definition.signature
      .split("(", 1)[0]
      ?.replace(/<[^.]*>$/, "")
      .endsWith(`.${definition.name}`)
  )
    return true;
  if (!isPrivate(definition)) return false;
  for (let scope: Scope | undefined = frame.scope; scope; scope = scope.parent) {
    if (scope.definition?.qualifiedName === owner.qualifiedName) return false;
  }
  return true;
}

/** A lambda fits only a delegate that takes as many parameters as it has. */
function fitOfLambda(lambda: Scope, { parameter: [type], frame }: Pairing): Fit | undefined {
  const count = lambda.row.takes ? lambda.row.parameters?.length : lambda.row.parameters?.length || undefined;
  if (type?.kind === "native") return count === undefined || type.arity === count ? EXACT + 1 : "never";
  if (type?.kind !== "instance") return undefined;
  const [signature] = methodsOf(type, "()", frame);
  return signature && (count === undefined || signature.scope.row.parameters?.length === count) ? EXACT + 1 : "never";
}

function methodsOf(type: Value, name: string, { workspace }: Frame): Scoped[] {
  if (!isScoped(type)) return [];
  return findMember(workspace, type, name, "call")
    .flatMap((meaning) => valuesOf(workspace, meaning, "call"))
    .filter(isScoped);
}

/** Whether one of the two types has an `implicit operator` that leads from the first to the second. */
function hasConversion(value: Value, type: Value, frame: Frame): boolean {
  const { workspace } = frame;
  return [value, type]
    .flatMap((each) => methodsOf(each, CONVERSION, frame))
    .some((operator) => {
      const result = typeOf(operator.scope.row.returns ?? null, frameOf(workspace, operator.scope, operator.env));
      const fits = [usualFit([value], parameterType(workspace, operator, 0), frame), usualFit(result, [type], frame)];
      return !fits.includes("never");
    });
}

/** An override counts as a method of the base that first declares it. */
export function outranks({ definition, parent }: Scope, inherited: Scope, workspace: Workspace): boolean {
  if (!definition || !parent || hasModifier(definition, "override")) return false;
  const bases = lineage(workspace, instanceOf(parent)).slice(partsOf(workspace, parent).length);
  return bases.some(({ scope }) => scope === inherited.parent);
}

/** Of extensions, those in the nearest namespace. */
export function breakTie(overloads: Scoped[], _call: Call, frame: Frame): Scoped[] {
  if (!overloads.every(({ env }) => env?.passesSelf)) return overloads;
  const byDistance = Map.groupBy(overloads, ({ scope }) => distanceTo(scope, frame) ?? 0);
  return byDistance.get(Math.min(...byDistance.keys())) ?? overloads;
}
