/** What a language's folder offers to the parser, to the linker and to the tools. */
import type { Definition } from "../link/model.ts";
import type { Rules } from "../link/rules.ts";
import type { Dialect } from "../read/dialect.ts";

export interface Language {
  /** The kinds of file that it reads, and that `rules` link. */
  dialects: Dialect[];
  /** Languages without rules of their own that can call this one, and be called by it. */
  relatives?: string[];
  rules: Rules;
  /** The names of the files that say how imports resolve. */
  manifests?: RegExp;
  /** The names of what the language itself calls, so that no use of it spells the name. */
  hooks?: RegExp;
  tests: TestConventions;
}

/** What a language adds to the names that tests have everywhere. */
export interface TestConventions {
  /** The source files that these conventions hold for. A test is named after one of them only. */
  sources: RegExp;
  /** The files that the runner takes as tests, whatever their names. */
  alwaysTests?: RegExp;
  /** The files that only tests use, wherever they lie. */
  support?: RegExp;
  /** The file names, without extension, that stand for their folder. */
  folderModules?: string[];
  /** Whether a definition in an ordinary source file is part of a test. */
  isInlineTest?(definition: Definition): boolean;
  /** The tests that load this file without importing it: those in its own `folder`, or all in the `tree` below that. */
  loadedBy?(path: string): "folder" | "tree" | undefined;
  runner: Runner;
}

export interface Runner {
  /** The test files that it takes, if not all of the language's. */
  takes?: RegExp;
  /** The nearest folder with one of these files is where the command runs. */
  markers: string[];
  /** The command's words. `files` are relative to `folder`. Undefined if the project names no runner that we know. */
  command(files: string[], folder: Folder): string[] | undefined;
}

/** The folder in which a command runs. A file that cannot be read is empty. */
export interface Folder {
  has(name: string): boolean;
  read(name: string): string;
  /** The file of this name here, then in each folder above, up to the workspace's root. */
  readUpwards(name: string): string[];
}
