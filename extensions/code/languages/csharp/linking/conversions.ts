/** How an argument fits a parameter in C#: constants, `null`, `ref`, type parameters and operators of our own. */

import { words } from "../../../../text.ts";
import { referencedName } from "../../../link/code.ts";
import { collectionBehind, unseenBasesOf } from "../../../link/infer/bases.ts";
import { type ArgumentPairing, EXACT, type Fit, isCertain, fitOf as usualFit } from "../../../link/infer/fit.ts";
import { libraryName, parameterType } from "../../../link/infer/parameters.ts";
import { typeOf } from "../../../link/infer/types.ts";
import { type Frame, frameOf, isKnown, isScoped, type Value, type Values } from "../../../link/infer/values.ts";
import { hasOperator, operandOf } from "../../../read/expression.ts";
import type { Expression } from "../../../read/facts.ts";
import { CONVERSION, REFERENCE } from "../keys.ts";
import { fitOfDelegate, methodsOf } from "./delegates.ts";
import { isInterface, isOwnStruct } from "./standard.ts";

/** The cost of an `implicit operator`: more than any standard conversion, and less than that to `object`. */
const USER_DEFINED = 80;
/** The cost of passing an `int` constant as a narrower type: more than any widening of it. */
const NARROWED_CONSTANT = 20;
const NARROW_INTEGERS = words("byte sbyte short uint ulong ushort");
/** The bases that a type may have without declaring them. */
const UNIVERSAL_BASES = words("Delegate Enum object ValueType");

export function fitOf(pairing: ArgumentPairing, usual: Fit): Fit {
  const { argument, written, parameter, callee, index, frame, typeArguments } = pairing;
  const [value] = argument;
  const [type] = parameter;
  const declared = callee.row.parameters?.[index] ?? null;
  // An `in` or `ref readonly` parameter takes its argument either way.
  const takesEither = /[(,] ?(?:in|ref readonly) /.test(callee.definition?.signature ?? "");
  if (isReference(declared) !== isReference(written) && !takesEither) return "never";
  if (!type) return usual;
  if (!value && isNullable(declared)) return EXACT + 1;
  if (!value) return isOwnStruct(type) ? "never" : usual;
  if (mixesNullability(argument)) return usual === "never" ? usual : "maybe";
  const asDelegate = fitOfDelegate(pairing);
  if (asDelegate !== undefined) return asDelegate;

  const position = typeof declared === "string" ? (callee.row.typeParameters?.indexOf(declared) ?? -1) : -1;
  const typeArgument = typeArguments[position]?.();
  if (typeArgument && isKnown(typeArgument)) {
    return withCSharpConversions({ ...pairing, parameter: typeArgument }, usualFit(argument, typeArgument, frame));
  }
  // A type parameter that is inferred becomes the argument's very type.
  const isInferred = position >= 0 && !typeArgument;
  const hasNamedType = (): boolean => isScoped(value) || libraryName(value) !== "";
  return isInferred && isCertain(usual) && hasNamedType() ? EXACT : withCSharpConversions(pairing, usual);
}

/** Corrects the `usual` fit: adds the conversions that only C# has, and rejects those that it forbids. */
function withCSharpConversions(
  { argument: [value], parameter: [type], written, frame }: ArgumentPairing,
  usual: Fit,
): Fit {
  if (!value || !type) return usual;
  // `EventHandler` is not `EventHandler<T>`, though `ILogger<T>` is an `ILogger`.
  const areNamesakes =
    value.kind === "foreign" && type.kind === "foreign" && value.name !== "" && value.name === type.name;
  if (areNamesakes && !value.isGeneric && type.isGeneric) return "never";
  if (areNamesakes && value.isGeneric && !type.isGeneric) return EXACT + 1;
  if (usual !== "never" && !isUnrelatedClass(value, type, frame)) return usual;
  // `[a, b]` can become a collection of ours.
  if (hasOperator(written, "list") && isScoped(type) && collectionBehind(frame.workspace, type)) return "maybe";
  const mayBeConstant = operandOf(written, "is") === "int";
  const isEnum = isScoped(type) && type.scope.definition?.kind === "enum";
  if (mayBeConstant && (isEnum || NARROW_INTEGERS.has(libraryName(type)))) return NARROWED_CONSTANT;
  return hasConversion(value, type, frame) ? USER_DEFINED : "never";
}

function isReference(expression: Expression): boolean {
  return hasOperator(expression, "<>") && expression.includes(REFERENCE);
}

function isNullable(type: Expression): boolean {
  return referencedName(type) === "Nullable";
}

/** Whether an argument may be both a struct and its nullable form, as `a ?? b` may be `int?` or `int`. */
function mixesNullability(argument: Values): boolean {
  const names = argument.map(libraryName);
  return names.some((name) => names.includes(`${name}?`));
}

/** Whether a library class is wanted of a workspace type whose only library bases are interfaces. */
function isUnrelatedClass(value: Value, type: Value, { workspace }: Frame): boolean {
  const isLibraryClass =
    type.kind === "foreign" && type.name !== "" && !isInterface(type) && !UNIVERSAL_BASES.has(type.name);
  if (value.kind !== "instance" || !isLibraryClass) return false;
  return unseenBasesOf(workspace, value).every(isInterface);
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
