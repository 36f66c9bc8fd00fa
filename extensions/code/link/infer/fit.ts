/** How well a value fits the type of a parameter. */
import type { Expression } from "../../read/facts.ts";
import type { Scope } from "../code.ts";
import { lineage, unseenBasesOf } from "./bases.ts";
import { libraryName } from "./parameters.ts";
import {
  type Container,
  type Frame,
  isKnown,
  isScoped,
  type Lazy,
  type Scoped,
  type Value,
  type Values,
} from "./values.ts";

/** A number says that it fits, and how far the value has to be converted. */
export type Fit = number | "maybe" | "never";

export const EXACT = 0;
/** A type parameter takes anything, but a type that is named and fits is more to the point. */
export const GENERIC = 50;
const TOP_TYPE = 100;

/** An argument, and the parameter that would take it. */
export interface ArgumentPairing {
  argument: Values;
  /** Null for the receiver of an extension. */
  written: Expression;
  parameter: Values;
  callee: Scope;
  /** The parameter's. */
  index: number;
  /** The call's. */
  frame: Frame;
  typeArguments: Lazy[];
}

/** A value that may be any of several fits as the worst of them does. A parameter takes it as the best of its types does. */
export function fitOf(argument: Values, parameter: Values, frame: Frame): Fit {
  if (!isKnown(parameter)) return "maybe";
  const { protocol, library } = frame.scope.file.rules;
  const fitsAny = (value: Value): Fit => bestOf(parameter.map((type) => fitOfOne(value, type, frame)));
  const name = libraryName(parameter[0] as Value);
  if (name === protocol.topType) return TOP_TYPE;
  const isNothing = argument.length === 0;
  if (isNothing) return library.valueTypes?.has(name) ? "never" : EXACT + 1;
  const fits = argument.filter(({ kind }) => kind !== "unknown").map(fitsAny);
  if (fits.length > 0 && fits.every((fit) => fit === "never")) return "never";
  return fits.length > 0 && fits.every(isCertain) ? Math.max(...fits) : "maybe";
}

export function isCertain(fit: Fit): fit is number {
  return typeof fit === "number";
}

function bestOf(fits: Fit[]): Fit {
  if (fits.some(isCertain)) return Math.min(...fits.filter(isCertain));
  return fits.includes("maybe") ? "maybe" : "never";
}

function fitOfOne(value: Value, type: Value, frame: Frame): Fit {
  const isFinal = frame.scope.file.rules.library.finalTypes?.has(libraryName(type));
  if (type.kind === "unknown") return "maybe";
  const isFunction = value.kind === "function" || (value.kind === "native" && !value.name);
  if (isFunction) return isFinal || type.kind === "list" ? "never" : "maybe";
  if (value.kind === "instance") return fitOfWorkspaceType(value, type, frame);
  const isInstance =
    "items" in value || value.kind === "native" || (value.kind === "foreign" && value.what === "instance");
  if (!isInstance) return "maybe";
  if (isScoped(type)) return libraryName(value) === "" && value.kind === "foreign" ? "maybe" : "never";
  const outer = fitOfNames(libraryName(value), libraryName(type), frame);
  if (!("items" in value && "items" in type) || outer === "never") return outer;
  const content = fitOfContent(value, type, frame);
  if (content === "never") return content;
  return isCertain(outer) && isCertain(content) ? outer + content / TOP_TYPE : outer;
}

function fitOfWorkspaceType(value: Scoped, type: Value, frame: Frame): Fit {
  const { workspace } = frame;
  const types = lineage(workspace, value);
  const libraryBases = unseenBasesOf(workspace, value);
  if (isScoped(type)) {
    const distance = types.findIndex(({ scope }) => scope === type.scope);
    if (distance >= 0) return distance;
    return isKnown(libraryBases) || libraryBases.length === 0 ? "never" : "maybe";
  }
  if (frame.scope.file.rules.library.finalTypes?.has(libraryName(type))) return "never";
  if (libraryName(type) === "" || value.scope.definition?.kind === "enum") return "maybe";
  const fits = libraryBases.map((base) => fitOfNames(libraryName(base), libraryName(type), frame));
  return bestOf(fits.map((fit) => (isCertain(fit) ? fit + types.length : fit)));
}

function fitOfNames(name: string, wanted: string, frame: Frame): Fit {
  if (name === "" || wanted === "") return "maybe";
  if (name === wanted) return EXACT;
  const { library, protocol } = frame.scope.file.rules;
  const distance = library.conversions?.get(name)?.indexOf(wanted) ?? -1;
  if (distance >= 0) return distance + 1;
  const isClosed = name === protocol.topType || library.finalTypes?.has(name) || library.finalTypes?.has(wanted);
  const areBothListed = library.conversions?.has(name) && library.conversions.has(wanted);
  return isClosed || areBothListed ? "never" : "maybe";
}

/**
 * How well one collection's content fits another's. Only what is plain is compared, since a collection may hold itself.
 */
function fitOfContent(value: Container, type: Container, frame: Frame): Fit {
  if (value.kind !== "list" || type.kind !== "list") return "maybe";
  const held = value.items[0]?.() ?? [];
  const wanted = type.items[0]?.() ?? [];
  if (held.length === 0 || held.some((each) => "items" in each)) return "maybe";
  // A number may widen, but a collection of numbers does not.
  const isValueType = [...held, ...wanted].some((each) => value.library.valueTypes?.has(libraryName(each)));
  const fit = fitOf(held, wanted, frame);
  return isValueType && isKnown(held) && isCertain(fit) && fit !== EXACT ? "never" : fit;
}
