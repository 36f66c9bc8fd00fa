/** What differs between languages. Everything else in the linker is common to all of them. */
import type { Scope, SourceFile } from "./file.ts";
import type { Workspace } from "./workspace.ts";

export interface Module {
  /** Several for a package that spans files; none for a folder that only holds other modules. */
  paths: string[];
  /** The module inside this one that has this name. */
  child?(name: string): Module | undefined;
}

/** `foreign` is known to lie outside the workspace; `undefined` was merely not found. */
export type Resolution = Module | "foreign" | undefined;

/** What a generic type of the standard library does with its arguments. */
export type Shape =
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
  | "result"
  | "self"
  | "any";

export interface Rules {
  /** Languages of one family can call each other. */
  family: string;
  resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution;
  /** What other files see of a module: what it `exported`, all its `names`, or only its own `definitions`. */
  visible: "exported" | "names" | "definitions";
  /** Whether `run()` in a method may mean `this.run()`. */
  implicitThis?: boolean;
  /** Whether methods of one name are separate definitions, told apart by their parameters. */
  overloads?: boolean;
  /** Whether a type implements an interface just by having its methods. */
  structural?: boolean;
  /** Whether a type is a value like any other, so that a variable can be an alias or a type parameter. */
  typesAreValues?: boolean;
  /** Whether a generic type from elsewhere may stand for one of its arguments. */
  computedTypes?: boolean;
  /** Whether any function has a `this` of its own, and any object can be given methods by assignment. */
  prototypes?: boolean;
  /** Whether a type's bases are declared apart from it, perhaps in another file. */
  implBlocks?: boolean;
  /** Whether looping over a map gives its keys, not its entries. */
  iteratesKeys?: boolean;
  /** Names that need no import. */
  builtins: ReadonlySet<string>;
  /** Methods of the standard library. A method of such a name is never linked just because it is defined once. */
  commonMethods: ReadonlySet<string>;
  shapes: ReadonlyMap<string, Shape>;
  /** The module that a name means when nothing binds it. */
  ambientModule?(name: string, from: SourceFile, workspace: Workspace): Resolution;
  /** The files whose top-level definition of this name needs no import. */
  ambientFiles?(name: string, from: SourceFile, workspace: Workspace): SourceFile[];
  /** The function that supplies an untyped parameter of this name. */
  provider?(name: string, user: Scope, workspace: Workspace): Scope | undefined;
}

export function words(text: string): Set<string> {
  return new Set(text.trim().split(/\s+/));
}

export function shapes(names: Partial<Record<Shape, string>>): Map<string, Shape> {
  return new Map(
    Object.entries(names).flatMap(([shape, text]) => [...words(text)].map((name) => [name, shape as Shape] as const)),
  );
}
