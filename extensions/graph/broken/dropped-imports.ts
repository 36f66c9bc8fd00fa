/** The types that a file still names, though it no longer imports their namespace. */
import { rulesFor } from "../../code/languages/index.ts";
import type { ResolvedUse } from "../../code/link/model.ts";
import { failedToParse } from "../../code/read/facts.ts";
import { displayPath, type View } from "../live/view.ts";
import type { Break } from "./broken.ts";
import type { Comparison, Edits, Versions } from "./comparison.ts";
import { withFiles } from "./former-files.ts";
import { placeholderDefinition } from "./removals.ts";

export interface DroppedImport {
  path: string;
  specifier: string;
  /** The imports that the same edit added. */
  added: string[];
}

/** Where an import brings in a whole namespace, its removal takes no name from the file's own. */
export function droppedImports(edits: Edits, versions: ReadonlyMap<string, Versions>): DroppedImport[] {
  return [...versions.keys()].flatMap((path) => {
    const { before, after } = edits.get(path) ?? {};
    if (!before || !after || failedToParse(before) || failedToParse(after)) return [];
    if (!rulesFor(before).importsNamespaces) return [];
    const added = after.imports.filter((each) => !before.imports.includes(each));
    return before.imports
      .filter((each) => !after.imports.includes(each))
      .map((specifier) => ({ path, specifier, added }));
  });
}

/**
 * The lines that a dropped import has broken. This sets files in the graph for a moment, so it goes before any question
 * whose definitions are kept.
 */
export async function usesOfDropped(view: View, { dropped, edits }: Comparison): Promise<Break[]> {
  const { graph } = view;
  const breaks: Break[] = [];
  for (const { path, specifier, added } of dropped) {
    const importedFiles = new Set(graph.resolve(path, specifier));
    const suspects = importedFiles.size > 0 ? await unboundTypes(view, path, importedFiles) : [];
    if (suspects.length === 0) continue;
    const former = await withFiles(view, new Map([[path, edits.get(path)?.before]]), () => graph.usesIn(path));
    const imported = former.filter(({ targets }) => targets.some((each) => importedFiles.has(each.path)));
    const names = new Set(imported.map(({ site }) => site.name));
    // A library that is new to the file may have a type of the same name.
    const isCertain = added.every((each) => graph.resolve(path, each)?.length);
    const cause = `${displayPath(view, path)} no longer imports ${specifier}`;
    for (const { site } of suspects.filter((each) => names.has(each.site.name))) {
      const enclosing = graph.at(path, site.line);
      breaks.push({ ...site, enclosing, cause, on: placeholderDefinition(site.name, path), isCertain });
    }
  }
  return breaks;
}

/** The uses that find nothing, of the names that these files define at their top. */
async function unboundTypes({ graph }: View, path: string, importedFiles: ReadonlySet<string>): Promise<ResolvedUse[]> {
  const defined = [...importedFiles].flatMap((home) => graph.inFile(home)).filter(({ owner }) => !owner);
  const uses: ResolvedUse[][] = [];
  for (const name of new Set(defined.map((each) => each.name))) uses.push(await graph.usesIn(path, name));
  return uses.flat().filter(({ site, targets, missing }) => {
    if (targets.length > 0 || !missing?.paths.includes(path)) return false;
    // A value of that name may come from a library's base class.
    return !missing.doubt || (missing.doubt === "inherited" && site.kind !== "read" && site.kind !== "write");
  });
}
