/** For any language: a name means what the same file defines, else what an imported file does, else its only definition. */
import { posix } from "node:path";
import { words } from "../../../text.ts";
import type { SourceFile } from "../../link/file.ts";
import type { Library } from "../../link/library.ts";
import type { Module, Rules } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";

const COMMON_METHODS = words(`
  add all any append apply at begin call cast clear clone close collect compare concat contains copy count data delete
  each empty end equals erase filter find first flush fold forEach format get has hash id include index insert isEmpty
  join keys last length let lock log map match max merge min name new next open parse pop print push push_back put read
  reduce remove replace reset run select send set size slice sort split start stop sum to_s toString trim update value
  values write Add Any Clear Close Contains Count Dispose Equals First Format Get Read Remove Select ToString Where Write
`);
const LIBRARY: Library = { builtins: new Set(), commonMethods: COMMON_METHODS, shapes: new Map() };

/** `Foo.BarBaz`, `foo/bar_baz.rb` and `Foo\BarBaz` all end in the same two words. */
function segments(name: string): string[] {
  return name
    .toLowerCase()
    .replaceAll(/[_-]/g, "")
    .split(/[./\\:]+/)
    .filter(Boolean);
}

const stemOf = (path: string): string[] => segments(path.slice(0, path.length - posix.extname(path).length));

/** How many words two lists have in common at their start. */
function sharedLength(a: string[], b: string[]): number {
  const firstDifference = a.findIndex((word, index) => word !== b[index]);
  return firstDifference < 0 ? a.length : firstDifference;
}

/** The files whose paths share the longest ending with the specifier. */
function resolve(specifier: string, from: SourceFile, workspace: Workspace): Module | undefined {
  const byStem = workspace.grouped("stem", ({ path }) => stemOf(path).at(-1));
  const written = segments(specifier);
  // The last word may be a file extension, or a name inside the file.
  for (const wanted of [written, written.slice(0, -1)].map((parts) => parts.toReversed())) {
    const shared = (path: string): number => sharedLength(wanted, stemOf(path).reverse());
    const paths = (byStem.get(wanted[0]) ?? []).filter(
      (path) => path !== from.path && workspace.files.get(path)?.rules.family === from.rules.family,
    );
    const best = Math.max(...paths.map(shared));
    if (paths.length > 0) return { paths: paths.filter((path) => shared(path) === best) };
  }
  return undefined;
}

function ambientFiles(name: string, from: SourceFile, workspace: Workspace): SourceFile[] {
  const definers = workspace.definers(name).filter((file) => file.rules.family === from.rules.family);
  if (definers.length === 0) return [];
  const imported = workspace.inferred.get("imported", from, () => {
    return new Set(from.facts.imports.flatMap((specifier) => resolve(specifier, from, workspace)?.paths ?? []));
  });
  const viaImport = definers.filter(({ path }) => imported.has(path));
  if (viaImport.length > 0) return viaImport;
  return definers.length === 1 && !COMMON_METHODS.has(name) ? definers : [];
}

export function rulesOfOther(language: string): Rules {
  return {
    family: language,
    resolve,
    ambientFiles,
    visible: "definitions",
    implicitThis: true,
    protocol: {},
    library: LIBRARY,
  };
}
