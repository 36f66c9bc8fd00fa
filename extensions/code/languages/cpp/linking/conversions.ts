/** How far an argument has to be converted to a parameter's type. */
import { type Binding, referencedName, type Scope } from "../../../link/code.ts";
import { hasUnseenBase, lineage } from "../../../link/infer/bases.ts";
import { type ArgumentPairing, EXACT, type Fit, isCertain } from "../../../link/infer/fit.ts";
import { isSameType, libraryName, parameterType } from "../../../link/infer/parameters.ts";
import { isKnown, type Scoped, UNKNOWN, type Value, type Values } from "../../../link/infer/values.ts";
import type { Workspace } from "../../../link/workspace.ts";
import type { Expression } from "../../../read/facts.ts";
import { CONSTRAINED, CONSTRUCTOR, ELLIPSIS, POINTER, plainType, ZERO } from "../forms.ts";
import { NUMBERS, SMART_POINTERS, STREAMS, STRINGS } from "../library.ts";
import { canBind } from "./overloads.ts";

/** The costs of conversions, best first. An exact function beats a template, and `vector<T>` beats a plain `T`. */
const TEMPLATE_PATTERN = 0.25;
const ANY_TYPE = 0.5;
const PROMOTION = 1;
const CONVERSION = 2;
const TO_VOID_POINTER = 3;
const TO_BOOLEAN = 4;
const USER_DEFINED = 10;
const UNTYPED = 20;

const PROMOTED = /^(?:bool|(?:(?:un)?signed )?(?:char|short))$/;

type TypeCategory =
  | "number"
  | "enum"
  | "pointer"
  | "null"
  | "string"
  | "stream"
  | "va_list"
  | "class"
  | "collection"
  | "function"
  | "other";

export function fitOf(pairing: ArgumentPairing): Fit {
  const { argument, parameter, callee, index, frame } = pairing;
  const declared = plainType(callee.row.parameters?.[index] ?? null);
  // C has no overloads, and converts more freely.
  if (frame.scope.file.facts.language === "c") return "maybe";
  if (declared === ELLIPSIS) return UNTYPED;
  if (!canBind(pairing)) return "never";
  const generic = callee.row.typeParameters ?? [];
  const isAnyType = typeof declared === "string" && generic.includes(declared);
  const fit = isAnyType ? ANY_TYPE : fitOfAll(argument, parameter, frame.workspace, true);
  if (!isCertain(fit) || !mentions(declared, generic)) return fit;
  if (callee.names?.has(CONSTRAINED)) return "maybe";
  // A template's arguments are deduced from the type that is given, not from what that converts to.
  return fit >= USER_DEFINED ? "maybe" : Math.max(fit, TEMPLATE_PATTERN);
}

function mentions(type: Expression, names: string[]): boolean {
  return Array.isArray(type)
    ? type.some((part) => mentions(part as Expression, names))
    : names.includes(referencedName(type));
}

function fitOfAll(values: Values, types: Values, workspace: Workspace, mayConstruct: boolean): Fit {
  const [first = "maybe", ...rest] = values.flatMap((value) =>
    types.map((type) => fitOfOne(value, type, workspace, mayConstruct)),
  );
  return rest.every((fit) => fit === first) ? first : "maybe";
}

function categoryOf(value: Value): TypeCategory {
  const name = libraryName(value);
  if (value.kind === "instance") return value.scope.definition?.kind === "enum" ? "enum" : "class";
  if (value.kind === "function" || value.kind === "native") return "function";
  if (name === POINTER) return "pointer";
  if ("items" in value) return name && name !== "optional" ? "collection" : "other";
  if (NUMBERS.has(name)) return "number";
  if (STRINGS.has(name)) return "string";
  if (name === "va_list") return name;
  if (STREAMS.has(name)) return "stream";
  return name === "nullptr_t" ? "null" : "other";
}

/** C++ allows one user-defined conversion, so `mayConstruct` is false for the argument of a converting constructor. */
function fitOfOne(value: Value, type: Value, workspace: Workspace, mayConstruct: boolean): Fit {
  if (value.kind === "unknown" || type.kind === "unknown") return "maybe";
  const standard = standardFit(value, type, workspace);
  if (!mayConstruct) return standard === USER_DEFINED ? "never" : standard;
  if (standard !== "never") return standard;
  const constructed = type.kind === "instance" ? fitOfConstructors(value, type, workspace) : "never";
  if (constructed !== "never") return constructed;
  return value.kind === "instance" && mayConvertItself(value, workspace) ? USER_DEFINED : "never";
}

function standardFit(value: Value, type: Value, workspace: Workspace): Fit {
  const from = categoryOf(value);
  const to = categoryOf(type);
  const name = standardName(value);
  const wanted = standardName(type);
  if (value.kind === "instance" && type.kind === "instance") return fitOfSubtype(value, type, workspace);
  if (from === "other" || to === "other") return name && name === wanted ? EXACT : "maybe";
  switch (`${from} to ${to}`) {
    case "number to number":
      return fitOfNumber(name, wanted);
    case "enum to number":
      return fitOfEnum(value as Scoped, wanted);
    case "number to pointer":
    case "number to function":
      return libraryName(value) === ZERO ? CONVERSION : "never";
    case "va_list to va_list":
    case "null to null":
      return EXACT;
    case "null to pointer":
    case "null to function":
      return CONVERSION;
    case "pointer to number":
    case "function to number":
      return wanted === "bool" ? TO_BOOLEAN : "never";
    case "pointer to pointer":
      return fitOfPointee(contentOf(value), contentOf(type), workspace);
    case "pointer to string":
      return isKnown(contentOf(value)) && libraryName(contentOf(value)[0] as Value) !== "char" ? "never" : USER_DEFINED;
    case "string to string":
      return name === wanted ? EXACT : USER_DEFINED;
    case "collection to collection":
      if (name === wanted && isSameType([value], [type])) return EXACT;
      return wanted === "span" || SMART_POINTERS.has(wanted) ? USER_DEFINED : "never";
    case "stream to stream":
      return name === wanted ? EXACT : "maybe";
    case "function to function":
    case "class to function":
    case "class to stream":
    case "null to collection":
    case "pointer to collection":
    case "pointer to function":
    case "function to pointer":
      return "maybe";
    default:
      return "never";
  }
}

function standardName(value: Value): string {
  const name = libraryName(value);
  return NUMBERS.get(name) ?? name;
}

function fitOfNumber(name: string, wanted: string): Fit {
  if (name === wanted) return EXACT;
  const isPromoted = (name === "float" && wanted === "double") || (PROMOTED.test(name) && wanted === "int");
  return isPromoted ? PROMOTION : CONVERSION;
}

function contentOf(pointer: Value): Values {
  return ("items" in pointer && pointer.items[0]?.()) || UNKNOWN;
}

function fitOfEnum({ scope }: Scoped, wanted: string): Fit {
  if (/\benum (?:class|struct)\b/.test(scope.definition?.signature ?? "")) return "never";
  return wanted === "int" ? PROMOTION : CONVERSION;
}

function fitOfSubtype(value: Scoped, type: Scoped, workspace: Workspace): Fit {
  const distance = lineage(workspace, value).findIndex(({ scope }) => scope === type.scope);
  if (distance < 0) return "never";
  return distance === 0 ? EXACT : CONVERSION + distance / 100;
}

function fitOfPointee([value]: Values, [type]: Values, workspace: Workspace): Fit {
  if (!value || !type || value.kind === "unknown") return "maybe";
  // The wanted type is unknown, as the `T` of a template's `T*` is, and so can become this one.
  if (type.kind === "unknown") return TEMPLATE_PATTERN;
  if (libraryName(type) === "void") return libraryName(value) === "void" ? EXACT : TO_VOID_POINTER;
  if (libraryName(value) === "void") return "never";
  const fit = standardFit(value, type, workspace);
  return fit === EXACT || fit === "maybe" || categoryOf(type) === "class" ? fit : "never";
}

function fitOfConstructors(value: Value, type: Scoped, workspace: Workspace): Fit {
  const members = type.scope.names;
  const inheritsSome = [...(members?.values() ?? [])].flat().some(({ kind }) => kind === "alias");
  const fits = (members?.get(`.${CONSTRUCTOR}`) ?? [])
    .filter(isImplicit)
    .flatMap(({ definition, file }) => (definition && file.scopeOf(definition)) ?? [])
    .filter(takesOne)
    .map((scope) => fitOfAll([value], parameterType(workspace, { scope, env: type.env }, 0), workspace, false));
  return inheritsSome || fits.some((fit) => fit !== "never") ? USER_DEFINED : "never";
}

function takesOne({ row: { takes } }: Scope): boolean {
  return takes !== undefined && takes.least <= 1 && takes.most !== 0;
}

function mayConvertItself(value: Scoped, workspace: Workspace): boolean {
  const members = lineage(workspace, value).flatMap(({ scope }) => [...(scope.names?.entries() ?? [])]);
  const conversions = members.flatMap(([name, bindings]) => (name.startsWith(".operator ") ? bindings : []));
  return conversions.some(isImplicit) || hasUnseenBase(workspace, value);
}

function isImplicit({ definition }: Binding): boolean {
  return !/\bexplicit\b/.test(definition?.signature ?? "");
}
