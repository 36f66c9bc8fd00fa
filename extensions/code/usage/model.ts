/** What a language and its frameworks use without naming it, so that it is never called unused. */
import type { Definition } from "../link/model.ts";
import type { PackageManifest, ParsedFile } from "../packages/model.ts";
import type { Sources } from "../packages/sources.ts";

export interface SourceWithDefinitions extends ParsedFile {
  /** With no BOM and with LF. */
  text: string;
  lines: string[];
  definitions: Definition[];
}

/** Lines, counted from 1, both included. */
export type LineSpan = [first: number, last: number];

/** What shows whether a package is published for others to import. */
export interface PublicationEvidence extends PackageManifest {
  folder: string;
  /** The text of its manifest. Empty for code that has none. */
  manifest: string;
  /** The programs that the workspace has in this language, tests and examples aside, by path. */
  programs: string[];
}

export interface UsageConventions {
  /** Whether a framework or a tool loads this file, and may use all that it does not keep private. */
  isLoaded?(file: SourceWithDefinitions, sources: Sources): boolean;
  /** Whether a file does its work by being run, so that nothing needs to import it. */
  isScript?(file: SourceWithDefinitions): boolean;
  /** Whether the language or a framework may use this definition without its name being written. */
  isImplicit(definition: Definition, file: SourceWithDefinitions, sources: Sources): boolean;
  /** Whether neither a framework nor another package is meant to reach it. */
  isPrivate(definition: Definition, file: SourceWithDefinitions): boolean;
  /** Whether a field is a constant. Any other field may be serialized, and is never listed. */
  isConstant?(field: Definition): boolean;
  /** Whether nothing runs for a variable that is never read. */
  hasInertVariables?: boolean;
  /** The other words by which it may be used. */
  spellingsOf?(definition: Definition): string[];
  /** The lines outside its text that are part of it, and so no use of it. */
  partsOf?(definition: Definition, file: SourceWithDefinitions): LineSpan[];

  /** Whether the package is a library, and then which of its files other packages may use. */
  publishedBy(evidence: PublicationEvidence, sources: Sources): ((file: SourceWithDefinitions) => boolean) | undefined;
  /** Whether the build or the order of loading chooses among namesakes that lie in no module. */
  hasGlobalNames?: boolean;
  /** Set where a file's definitions are reached by importing that file. */
  modules?: Modules;
  decorators?: Decorators;
  inheritance?: InheritanceConventions;
  reflection?: Reflection;
}

export interface Modules {
  /** False for a file whose definitions are global. */
  isModule(file: SourceWithDefinitions): boolean;
  /** The word by which a path or an import names this file. */
  nameOf(path: string): string;
  /** The words by which it may be used with no import. */
  spellingsOf?(file: SourceWithDefinitions): string[];
  /** The imports whose module the file uses as one value, so that any of its exports may be used. */
  usedWhole(file: SourceWithDefinitions): string[];
  /** Whether a package offers only what its entry points export, and not each of its files. */
  exportsByEntryPoint?: boolean;
}

/** Decorators, annotations or attributes. */
export interface Decorators {
  /** The names of those in the text before a definition's name. */
  namesIn(heading: string): string[];
  /** Those that register nothing. */
  inert: ReadonlySet<string>;
}

export interface InheritanceConventions {
  /** Whether this method could override one of a base that lies outside the workspace. */
  mayOverride(method: Definition): boolean;
  /** The bases from outside that we know, each with the names of the methods that it calls. */
  knownBases?: [base: RegExp, hooks: RegExp][];
  /** Whether extending any other base from outside may register a type. */
  basesRegister?: boolean;
  /** Whether an object can stand in for a type that it does not declare. */
  isDuckTyped?: boolean;
}

/** Each pattern finds code that reaches something by a name which it computes. */
export interface Reflection {
  /** Looks up a member or a function. */
  lookup: RegExp;
  /** Joins two parts of a name outside of any string. Its groups are a name's start and a name's end. */
  pasted?: RegExp;
  /** Calls any method of its own object. */
  dispatch?: RegExp;
  /** Calls any method of some other object. */
  invocation?: RegExp;
  /** Loads a file. */
  load?: RegExp;
  /** Lists the files of its own folder, or of one that the line names. */
  listing?: RegExp;
  /** Lists the subtypes of a type. */
  subtypes?: RegExp;
  /** What parts the folders of a module's name, if not a slash. */
  separator?: string;
}
