/** What the linker asks of a language. Everything else in the linker is common to all of them. */
import type { ImportRow } from "../read/facts.ts";
import type { SourceFile } from "./file.ts";
import type { Meaning, Use } from "./infer/values.ts";
import type { Library } from "./library.ts";
import type { Load } from "./model.ts";
import type { CallRules } from "./rules/calls.ts";
import type { EditRules } from "./rules/edits.ts";
import type { LookupRules } from "./rules/lookup.ts";
import type { Workspace } from "./workspace.ts";

export type { LostNameSource, Restriction } from "./rules/edits.ts";
export type { Lookup, MemberAccess } from "./rules/lookup.ts";

export interface Module {
  /** Several for a package that spans files; none for a folder that only holds other modules. */
  paths: string[];
  /** The module inside this one that has this name. */
  child?(name: string): Module | undefined;
  /** What it offers under a name, where that is not simply what its files do. */
  member?(name: string, use: Use): readonly Meaning[];
}

/** `foreign` is known to lie outside the workspace; `undefined` was merely not found. */
export type Resolution = Module | "foreign" | undefined;

/** The names to which the language itself gives a meaning. Where several are listed, a type may have any of them. */
export interface Protocol {
  /** The name that stands for no value at all. */
  nothing?: string;
  /** What a method calls its receiver, where that is an ordinary parameter. */
  receiver?: string;
  /** The type of which every other is a subtype. */
  topType?: string;
  /** The member that leads from an instance to its class. */
  classOf?: string;
  /** The member of a class that holds what its instances inherit. */
  instanceOf?: string;
  /** The method that runs when a class is constructed. */
  construct?: string;
  /** The name under which the reader records a constructor's call of another, where the source spells none. */
  delegate?: string;
  /** The name under which the reader records a construction that leaves its type to be inferred. */
  inferredType?: string;
  /** The member that the reader puts between a type and a name that it qualifies. A call through it is not dispatched. */
  qualifier?: string;
  /** The method that runs when an instance is called. */
  call?: string;
  /** The member of a type or a module that makes up those which it lacks. */
  fallback?: string;
  /** The methods that give `value[key]`. */
  index?: string[];
  /** The methods that give the value which a block is entered with. */
  enter?: string[];
  /** The methods that give an iterator, and those of the iterator that give an element. */
  iterate?: string[];
  next?: string[];
  /** The export that each importer names as it likes. */
  defaultExport?: string;
  /** The export that takes the place of its whole module. */
  moduleExport?: string;
  /** The variable that lists what an import of all a module's names gives. */
  exportList?: string;
}

/** One language's rules. Those for its imports and its types are here; the rest are optional, and in `rules/`. */
export interface Rules extends LookupRules, CallRules, EditRules {
  /** Languages of one family can call each other. */
  family: string;
  protocol: Protocol;
  library: Library;
  resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution;
  /** What an import loads, where that is not simply the files that it resolves to, at the time that its row gives. */
  loads?(row: ImportRow, from: SourceFile, workspace: Workspace): Load[];
  /** Whether a specifier leads to the same place from every file of a folder. */
  importsByFolder?: boolean;
  /** Whether `resolve` looks at definitions, so that any edit may change its answer. */
  importsDependOnCode?: boolean;
  /** What other files see of a module: what it `exported`, all its `names`, or only its own `definitions`. */
  visible: "exported" | "names" | "definitions";
  /** Whether every value has a declared type, so that a type which the workspace does not define is a library's. */
  staticTypes?: boolean;
  /** Whether a type is a value like any other, so that a variable can be an alias or a type parameter. */
  typesAreValues?: boolean;
  /** Whether a generic type from elsewhere may stand for one of its arguments. */
  computedTypes?: boolean;
  /** Whether any function has a `this` of its own, and any object can be given methods by assignment. */
  openObjects?: boolean;
  /** Whether a key is an argument of what is called, and so no member of a value that is wanted. */
  keywordArguments?: boolean;
  /** Whether an iterator gives each element in a box, which is empty at the end. */
  boxesElements?: boolean;
  /** Whether looping over a map gives its keys, not its entries. */
  iteratesKeys?: boolean;
  /** A quick test that rules out most of the imports which cannot lead to one of these files. */
  mayLeadTo?(specifier: string, paths: string[]): boolean;
  /** Whether an import that leads to no file can only be a library's. */
  isLibrary?(specifier: string, workspace: Workspace): boolean;
}
