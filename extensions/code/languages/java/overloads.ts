/** What Java adds to the common choice among overloads, and to the members of the standard types. */

import { words } from "../../../text.ts";
import { type ArgumentPairing, type Fit, isCertain, fitOf as usualFit } from "../../link/infer/fit.ts";
import { libraryName } from "../../link/infer/parameters.ts";
import { isScoped, type Meaning, type Value } from "../../link/infer/values.ts";
import type { MemberAccess } from "../../link/rules.ts";
import { REFERENCE } from "../jvm/keys.ts";
import { isKotlin } from "../jvm/packages.ts";
import { CONVERSIONS, KOTLIN_NAMES, PRIMITIVES } from "../jvm/types.ts";

/** Java boxes an argument only if no overload fits without, so this outweighs every other conversion. */
const BOXING_COST = 1000;
const FUNCTIONAL_INTERFACES = words("AutoCloseable Callable Closeable Comparable Comparator Iterable Runnable");
const FUNCTIONAL_METHODS = words("accept apply call get test");

export function fitOf(pairing: ArgumentPairing, usual: Fit): Fit {
  const [argument] = pairing.argument;
  const [parameter] = pairing.parameter;
  if (!isKotlin(pairing.callee.file)) return fitInJava(argument, parameter, usual);
  if (parameter?.kind === "foreign") {
    const inJava = { ...parameter, name: javaNameOf(parameter.name) };
    return fitInJava(argument, inJava, usualFit(pairing.argument, [inJava], pairing.frame));
  }
  // Kotlin has names of its own for the collections too.
  const areCollections = [argument, parameter].every((each) => each && "items" in each);
  return areCollections ? "maybe" : fitInJava(argument, parameter, usual);
}

function javaNameOf(kotlinName: string): string {
  return [...KOTLIN_NAMES.keys()].find((java) => KOTLIN_NAMES.get(java) === kotlinName) ?? kotlinName;
}

function fitInJava(argument: Value | undefined, parameter: Value | undefined, usual: Fit): Fit {
  if (!argument || !parameter) return usual;
  if (argument.kind === "function") {
    const [parameterCount] = argument.scope.row.arity ?? [];
    return takesLambda(parameter, parameterCount) ? "maybe" : "never";
  }
  const given = libraryName(argument);
  const wanted = libraryName(parameter);
  if (given === REFERENCE) return takesLambda(parameter, undefined) ? "maybe" : "never";
  if (argument.kind === "unknown") return wanted === "Object" ? "maybe" : usual;
  const isBoxed = given !== "" && PRIMITIVES.has(given) !== PRIMITIVES.has(wanted);
  return isBoxed && isCertain(usual) ? usual + BOXING_COST : usual;
}

function takesLambda(type: Value, arity: number | undefined): boolean {
  if (isScoped(type)) return type.scope.definition?.kind === "interface";
  if (type.kind === "native") return arity === undefined || !type.arity || type.arity === arity;
  const name = libraryName(type);
  return FUNCTIONAL_INTERFACES.has(name) || (name !== "Object" && !CONVERSIONS.has(name));
}

/** A `Function` is called through its one method, and a map's entry holds a key and a value. */
export function memberOf({ receiver, name, use }: MemberAccess): readonly Meaning[] | undefined {
  if (use !== "call") return undefined;
  if (receiver.kind === "native") return FUNCTIONAL_METHODS.has(name) ? [receiver] : undefined;
  if (receiver.kind !== "tuple") return undefined;
  const [key, value] = receiver.items;
  if (name !== "getKey" && name !== "getValue") return undefined;
  const result = name === "getKey" ? key : value;
  return result && [{ kind: "native", result }];
}
