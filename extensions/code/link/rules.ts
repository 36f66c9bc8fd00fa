/** What the linker asks of a language. Everything else in the linker is common to all of them. */
import type { ParsedFacts } from "../read/facts.ts";
import type { Binding, Call, Scope } from "./code.ts";
import type { SourceFile } from "./file.ts";
import type { Prepared } from "./infer/calls.ts";
import type { Fit, Pairing } from "./infer/fit.ts";
import type { Invocation } from "./infer/overloads.ts";
import type { Frame, Meaning, Scoped, Use, Value, Values } from "./infer/values.ts";
import type { Library } from "./library.ts";
import type { Definition, Missing, ReferenceKind } from "./model.ts";
import type { Workspace } from "./workspace.ts";

export interface Module {
  /** Several for a package that spans files; none for a folder that only holds other modules. */
  paths: string[];
  /** The module inside this one that has this name. */
  child?(name: string): Module | undefined;
  /** What it offers under a name, where that is not simply what its files do. */
  member?(name: string, use: Use): readonly Meaning[];
}

/** One step in the search for a plain name, from the place of its use outwards. */
export interface Lookup {
  name: string;
  use: Use;
  /** The scope that is being searched. */
  scope: Scope;
  frame: Frame;
  /** What the common rules find there. */
  usual: readonly Meaning[];
}

/** The search for a member of one value. */
export interface Access extends Omit<Lookup, "scope"> {
  receiver: Value;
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

/** Who may use a definition, and through what. */
export interface Restriction {
  /** Zero where anyone may, and higher where fewer may. */
  level: number;
  isStatic: boolean;
  /** Whether all of this file may use it. The type that holds it always may. */
  allows?(path: string): boolean;
}

/** A name that was lost, and a source that may supply it by a means which the facts do not hold. */
export interface Supply {
  name: string;
  /** Absent where the name was only imported or exported. */
  lost: Definition | undefined;
  source: string;
  /** Whether `source` is that of the file which lost the name. */
  isHome: boolean;
  /** How it is used, and whether in that same file. */
  use: { kind: ReferenceKind; isAtHome: boolean };
  /** Whether its type has a base in a library. */
  hasUnseenBase: boolean;
}

export interface Rules {
  /** Languages of one family can call each other. */
  family: string;
  protocol: Protocol;
  library: Library;
  resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution;
  /** Whether a specifier leads to the same place from every file of a folder. */
  importsByFolder?: boolean;
  /** Whether `resolve` looks at definitions, so that any edit may change its answer. */
  importsDependOnCode?: boolean;
  /** Whether an import brings in all of a namespace's types, by a binding that only `lookUp` understands. */
  importsNamespaces?: boolean;
  /** What other files see of a module: what it `exported`, all its `names`, or only its own `definitions`. */
  visible: "exported" | "names" | "definitions";
  /** Whether `run()` in a method may mean `this.run()`. */
  implicitThis?: boolean;
  /** Whether methods of one name are separate definitions, told apart by their parameters. */
  overloads?: boolean;
  /** What a call reaches, where more than its receiver decides that. Undefined leaves the `usual` callees. */
  dispatch?(invocation: Invocation, usual: Values): Values | undefined;
  /** Whether a call can mean this overload, by what the language asks beyond its arguments. */
  isApplicable?(overload: Scoped, invocation: Invocation): boolean;
  /** How well an argument fits a parameter, where the language knows better than the `usual` answer. */
  fitOf?(pairing: Pairing, usual: Fit): Fit;
  /** Whether a method that fits comes before an inherited one, however well that fits. */
  outranks?(method: Scope, inherited: Scope, workspace: Workspace): boolean;
  /** Those that the language prefers among overloads which the arguments fit equally well. */
  breakTie?(overloads: Scoped[], call: Call, frame: Frame): Scoped[];
  /** Of the inherited methods with its name and parameters, those that a method overrides and does not merely hide. */
  overriddenAmong?(inherited: Definition[], method: Definition, hasUnseenBase: boolean): Definition[];
  /** The other definitions that are the same thing as this one, as a declaration and its body are. */
  twinsOf?(definition: Definition, workspace: Workspace): Definition[];
  /** The names by which another language of the family uses it, as one reads a getter as a property. */
  namesAbroad?(definition: Definition, workspace: Workspace): string[];
  /** Whether it only announces what a twin of it defines. */
  isDeclaration?(definition: Definition, workspace: Workspace): boolean;
  /** Whether two overloads that tie are one function, where their names and their parameters' types do not tell. */
  isSameFunction?(a: Scope, b: Scope, workspace: Workspace): boolean;
  /** The files whose names this one can use without binding them. */
  filesSeenBy?(file: SourceFile, workspace: Workspace): Iterable<string>;
  /** Whether every value has a declared type, so that a type which the workspace does not define is a library's. */
  staticTypes?: boolean;
  /** Whether the name of a function may start with a capital, which elsewhere marks a type. */
  capitalizesFunctions?: boolean;
  /** Whether the code in namespace `a.b` sees the names of `a`, and the global ones. */
  nestedNamespaces?: boolean;
  /** Of the namesakes in one namespace, or the parts of a type, those that a file can mean. */
  visibleAmong?<T extends Binding | Scope>(namesakes: T[], from: SourceFile, workspace: Workspace): T[];
  /** The full names of the namespaces whose names need no qualifier at a place. Default: those around it. */
  namespacesSeen?(frame: Frame): string[];
  /** What a name means in one scope, where the language knows better than the `usual` answer. */
  lookUp?(lookup: Lookup): readonly Meaning[] | undefined;
  /** Likewise what a name means after a dot. */
  memberOf?(access: Access): readonly Meaning[] | undefined;
  /** The further values whose members are sought: for a plain name at a place, or for a member of `receiver`. */
  alsoSearched?(frame: Frame, receiver?: Value): Values;
  /** Where `lookUp`, or `memberOf` for these receivers, sought a name in vain, if they replace the common search. */
  sought?(name: string, frame: Frame, receivers?: Values): Pick<Missing, "holders" | "doubt">;
  /** The methods that this one overrides, where the declared bases do not tell. */
  overridden?(method: Definition, workspace: Workspace): Definition[];
  /** What a name before a dot stands for, where nothing binds it and no type of the workspace has it. */
  unboundReceiver?(name: string, frame: Frame): Values;
  /** What a call gives that reaches no function of ours, where `library` cannot say it. */
  libraryResult?(call: Call, prepared: Prepared): Values | undefined;
  /** Whether the code at this place can call an `extension` function. */
  seesExtension?(extension: Scope, frame: Frame): boolean;
  /** Whether a call on an unknown receiver may be linked to this method for being the only one of its name. */
  mayBeGuessed?(method: Definition, from: SourceFile): boolean;
  /** Whether an alias that a definition gets in its own file can be used in any other. */
  sharesAliases?: boolean;
  /** Whether a type implements an interface just by having its methods. */
  structural?: boolean;
  /** Whether a type is a value like any other, so that a variable can be an alias or a type parameter. */
  typesAreValues?: boolean;
  /** Whether a generic type from elsewhere may stand for one of its arguments. */
  computedTypes?: boolean;
  /** Whether any function has a `this` of its own, and any object can be given methods by assignment. */
  openObjects?: boolean;
  /** Whether a key is an argument of what is called, and so no member of a value that is wanted. */
  keywordArguments?: boolean;
  /** Whether all that a type's first base inherits comes before its second base. */
  depthFirst?: boolean;
  /** Whether a type's bases are declared apart from it, perhaps in another file. */
  detachedBases?: boolean;
  /** Whether an iterator gives each element in a box, which is empty at the end. */
  boxesElements?: boolean;
  /** Whether looping over a map gives its keys, not its entries. */
  iteratesKeys?: boolean;
  /** Whether a class may leave members unimplemented, or a member has to be implemented by each class that inherits it. */
  isAbstract?(definition: Definition, workspace: Workspace): boolean;
  /** Whether a build step may give the types of this file a member that their text lacks. */
  mayGenerate?(name: string, file: SourceFile): boolean;
  /** The members that a build step or a framework makes of a field. */
  accessorsOf?(field: Definition, facts: ParsedFacts): string[];
  maySupply?(supply: Supply): boolean;
  /** Whether the import on this line is written so that it may fail. */
  isOptionalImport?(source: string, line: number): boolean;
  /** Whether only some tools take this specifier to this file. */
  needsBundler?(specifier: string, target: string): boolean;
  restrictionOf?(definition: Definition): Restriction;
  /** Only for a language in which a class's own method and its instances' method of that name are unrelated. */
  isClassMethod?(definition: Definition): boolean;
  /** Whether each result of a call that is the only argument counts as an argument. */
  spreadsResults?: boolean;
  /** Whether this file may use a member that only a subtype of the receiver's declared type has. */
  isDuckTyped?(path: string): boolean;
  /** Whether the code of this file may be passed, or may pass, more arguments than a function takes. */
  dropsExtraArguments?(path: string): boolean;
  /** Whether the platform or a build tool may supply a name that nothing binds, and that `library` does not list. */
  mayBeGlobal?(name: string, from: SourceFile, workspace: Workspace): boolean;
  /** The module that a name means when nothing binds it. */
  ambientModule?(name: string, from: SourceFile, workspace: Workspace): Resolution;
  /** The files whose top-level definition of this name needs no import. */
  ambientFiles?(name: string, from: SourceFile, workspace: Workspace): SourceFile[];
  /** A quick test that rules out most of the imports which cannot lead to one of these files. */
  mayLeadTo?(specifier: string, paths: string[]): boolean;
  /** Whether an import that leads to no file can only be a library's. */
  isLibrary?(specifier: string, workspace: Workspace): boolean;
  /** Whether a library's function may give an object of ours that it was not handed, as a framework's container does. */
  librariesGiveOurs?: boolean;
  /** What a framework passes for an untyped parameter of this name. */
  injected?(name: string, user: Scope, workspace: Workspace): Values | undefined;
}
