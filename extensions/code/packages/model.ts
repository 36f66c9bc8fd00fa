/** What a language says of its packages, and of the places where its programs start. Paths count from the root. */
import type { Definition } from "../link/model.ts";
import type { ParsedFacts } from "../read/facts.ts";
import type { Sources } from "./sources.ts";

export interface PackageManifest {
  /** Undefined where the manifest gives none. */
  name: string | undefined;
  /** Set where the manifest says that it is not published. */
  isPrivate?: boolean;
  /** The names of the manifest's scripts, whether they run a source file or a tool. */
  scripts?: string[];
  entryPoints: EntryPoint[];
}

export interface EntryPoint {
  /**
   * A manifest installs a `binary`, runs a `script`, offers an `export` to importers, and registers a `plugin` with
   * another program. A `main` shows in the source itself.
   */
  kind: "binary" | "script" | "export" | "plugin" | "main";
  /** What the manifest calls it. Empty for a `main`. */
  name: string;
  /** A parsed file. */
  path: string;
  /** The qualified name of the definition that is started, if not the file as a whole. */
  symbol?: string | undefined;
}

export interface ParsedFile {
  path: string;
  facts: ParsedFacts;
}

export interface Packaging {
  /** The names of the files that may declare a package. */
  manifests: RegExp;
  /** Undefined if this one declares none. */
  packageOf(manifest: string, sources: Sources): PackageManifest | undefined;
  /** Whether the language starts a program at this definition. */
  isMain?(definition: Definition, facts: ParsedFacts): boolean;
  /** Whether a definition only adds to one of a library, so that to name it is not to use its file. */
  isPatch?(definition: Definition): boolean;
  /** Whether a file is written to be run from top to bottom. */
  isProgram?(file: ParsedFile, sources: Sources): boolean;
  /** Where the files of a namespace see each other, and are imported together: the one that this file is in. */
  namespaceOf?(file: ParsedFile): string | undefined;
  /** What to count a file as, where the language that reads it may not be the one that it is written in. */
  kindOf?(path: string): string | undefined;
  cycles: CycleRules;
}

/** What an import cycle is in a language. */
export interface CycleRules {
  /** What it runs between, and what closes it, in words: "between packages, by imports". */
  meaning: string;
  /** Whether code may name what it does not import, so that a use counts as an import does. */
  countsUses?: boolean;
  /** The namespace that stands for a file in a cycle, or null if the file can be in none. Default: the file itself. */
  unitOf?(file: ParsedFile): string | null | undefined;
  /** Whether this import is from file to file, whatever their namespaces. */
  isOfFile?(specifier: string): boolean;
  /** Whether an import outside of any test is compiled only for tests. `lines` end with one of its own. */
  isOnlyForTests?(lines: string[]): boolean;
  /** Whether one file's module holds another's. */
  isParent?(outer: string, inner: string): boolean;
}
