/** How a language describes its standard library: just enough to follow a value into a collection and out again. */
import { words } from "../../text.ts";

/** What a generic type does with its arguments. */
export type GenericShape =
  | "list"
  | "map"
  | "tuple"
  /** Holds one value, now or later: a promise, an option, a context manager. */
  | "box"
  /** Stands for its first argument. */
  | "same"
  | "union"
  | "class"
  | "callable"
  /** A function that takes its first argument. */
  | "consumer"
  /** A function that takes all its arguments but the last, which it gives. */
  | "function"
  /** A function that takes all its arguments. */
  | "procedure"
  | "result"
  | "self"
  | "any";

/** What a method makes of its collection, or a function of its first argument. */
export type MethodResult =
  | "element"
  /** A collection like the given one. */
  | "same"
  /** A list of its elements, which for a map may be its keys. */
  | "elements"
  /** A list of its values. */
  | "values"
  /** A list of pairs: a key or a position, and a value. */
  | "pairs"
  /** A collection of a callback's results. */
  | "mapped";

export type Inherited =
  /** A method that gives an instance of the class. */
  | "instance"
  /** A method that makes an instance of the class from the values of its fields. */
  | "builder"
  /** A method that gives a list of them. */
  | "instances"
  /** A field that holds such a list. */
  | "collection";

export interface Library {
  /** Names that need no import. */
  builtins: ReadonlySet<string>;
  /** A method of such a name is never linked just because it is defined once. */
  commonMethods: ReadonlySet<string>;
  shapes: ReadonlyMap<string, GenericShape>;
  functions?: ReadonlyMap<string, MethodResult>;
  /** The methods of its collections. */
  methods?: ReadonlyMap<string, MethodResult>;
  /** The methods whose callback takes one element, two to compare, or one after a total, and those that take elements. */
  callbacks?: ReadonlyMap<string, "visits" | "compares" | "folds" | "stores">;
  /** What a class gets under a name from a base that lies in a library. */
  inherited?: ReadonlyMap<string, Inherited>;
  /** The type of a method or a property, under `Type.name`, or under its name alone if that holds for all types. */
  results?: ReadonlyMap<string, string>;
  /** For a type, the others that can take its values, the nearest first. Of the types in here, no other can. */
  conversions?: ReadonlyMap<string, string[]>;
  /** The types that nothing extends, and whose `conversions` are all listed. */
  finalTypes?: ReadonlySet<string>;
  /** The types that cannot hold the protocol's `nothing`. */
  valueTypes?: ReadonlySet<string>;
  /** Set where a map's keys can be written as members: the members that are not keys. */
  mapProperties?: ReadonlySet<string>;
}

/** Inverts a table that lists the names of each kind, so that it gives the kind of each name. */
export function table<Kind extends string>(names: Partial<Record<Kind, string>>): Map<string, Kind> {
  const rows = Object.entries(names) as [Kind, string][];
  return new Map(rows.flatMap(([kind, text]) => [...words(text)].map((name) => [name, kind] as const)));
}

/** Splits each row's value into its words. */
export function lists(rows: Record<string, string>): Map<string, string[]> {
  return new Map(Object.entries(rows).map(([name, text]) => [name, text ? [...words(text)] : []]));
}
