/** What a language says about the harm that an edit does: where a lost name was sought, and what else may supply it. */
import type { ParsedFacts } from "../../read/facts.ts";
import type { SourceFile } from "../file.ts";
import type { Frame, Value, Values } from "../infer/values.ts";
import type { Definition, Missing, ReferenceKind } from "../model.ts";
import type { Workspace } from "../workspace.ts";

/** Who may use a definition, and through what. */
export interface Restriction {
  /** Zero where anyone may, and higher where fewer may. */
  level: number;
  isStatic: boolean;
  /** Whether all of this file may use it. The type that holds it always may. */
  allows?(path: string): boolean;
}

/** A name that was lost, and a source that may supply it by a means which the facts do not hold. */
export interface LostNameSource {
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

export interface EditRules {
  /** The files whose names this one can use without binding them. */
  filesSeenBy?(file: SourceFile, workspace: Workspace): Iterable<string>;
  /** The full names of the namespaces whose names need no qualifier at a place. Default: those around it. */
  namespacesSeen?(frame: Frame): string[];
  /** The further values whose members are sought: for a plain name at a place, or for a member of `receiver`. */
  alsoSearched?(frame: Frame, receiver?: Value): Values;
  /** Where `lookUp`, or `memberOf` for these receivers, sought a name in vain, if they replace the common search. */
  sought?(name: string, frame: Frame, receivers?: Values): Pick<Missing, "holders" | "doubt">;
  /** Whether the platform or a build tool may supply a name that nothing binds, and that `library` does not list. */
  mayBeGlobal?(name: string, from: SourceFile, workspace: Workspace): boolean;
  /** Whether a build step may give the types of this file a member that their text lacks. */
  mayGenerate?(name: string, file: SourceFile): boolean;
  /** The members that a build step or a framework makes of a field. */
  accessorsOf?(field: Definition, facts: ParsedFacts): string[];
  maySupply?(supply: LostNameSource): boolean;
  /** Whether an import brings in all of a namespace's types, by a binding that only `lookUp` understands. */
  importsNamespaces?: boolean;
  /** Whether the import on this line is written so that it may fail. */
  isOptionalImport?(source: string, line: number): boolean;
  /** Whether only some tools take this specifier to this file. */
  needsBundler?(specifier: string, target: string): boolean;
  /** Whether a class may leave members unimplemented, or a member has to be implemented by each class that inherits it. */
  isAbstract?(definition: Definition, workspace: Workspace): boolean;
  restrictionOf?(definition: Definition): Restriction;
  /** Only for a language in which a class's own method and its instances' method of that name are unrelated. */
  isClassMethod?(definition: Definition): boolean;
  /** Whether each result of a call that is the only argument counts as an argument. */
  spreadsResults?: boolean;
  /** Whether this file may use a member that only a subtype of the receiver's declared type has. */
  isDuckTyped?(path: string): boolean;
  /** Whether the code of this file may be passed, or may pass, more arguments than a function takes. */
  dropsExtraArguments?(path: string): boolean;
}
