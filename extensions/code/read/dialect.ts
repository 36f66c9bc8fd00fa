/** The kinds of source file, and how a file's kind is told. */
import { basename, extname } from "node:path";

export interface FileKind {
  /** As the facts give it. */
  language: string;
  /** In lower case, each with its dot. */
  extensions: string[];
  /** The whole names of the files that have none of these, in lower case. */
  fileNames?: string[];
  /** Programs that run it, as a script's `#!` line names them, without a version. */
  interpreters?: string[];
}

/** A kind that we read ourselves. It only names its grammar and its reader, which load in a worker thread. */
export interface Dialect extends FileKind {
  /** The specifier of a `.wasm` file in one of our dependencies, or the path of one that we ship. */
  grammar: string;
  /** The path of a module that exports a `Syntax` as `syntax`. */
  reader: string;
}

/** Whether the file's kind depends on its first line. A template or a backup keeps a script's `#!`, and is no script. */
function mayBeScript(path: string): boolean {
  return /^(\.\d+|\.f?cgi|\.wsgi)?$/i.test(extname(path));
}

/**
 * Tells a file's kind by the file's whole name or its extension, in any letter case, or else by the `#!` on its first
 * line.
 */
export function kindOf<Kind extends FileKind>(kinds: Kind[], path: string, firstLine = ""): Kind | undefined {
  const fileName = basename(path).toLowerCase();
  const named = kinds.find(({ fileNames }) => fileNames?.includes(fileName));
  if (named) return named;
  if (!mayBeScript(path)) {
    const extension = extname(path).toLowerCase();
    return kinds.find(({ extensions }) => extensions.includes(extension));
  }
  // The interpreter need not come first: `#!/usr/bin/env -S npx tsx`.
  const programs = programsIn(firstLine);
  return kinds.find(({ interpreters }) => interpreters?.some((name) => programs.includes(name)));
}

/** The words of a `#!` line, each without its folder and its version. */
function programsIn(firstLine: string): string[] {
  const command = /^\uFEFF?#!(.*)/.exec(firstLine)?.[1];
  return command?.split(/\s+/).map((word) => word.replace(/^.*\/|[\d.]+$/g, "")) ?? [];
}
