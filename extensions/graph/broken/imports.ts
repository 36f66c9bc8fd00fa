/** Where imports led before some files were moved or deleted. */

import { rulesFor } from "../../code/languages/index.ts";
import { importLinesOf } from "../../code/link/surface.ts";
import { type FileFacts, failedToParse, isParsed } from "../../code/read/facts.ts";
import { Pace } from "../../workspace/pace.ts";
import type { View } from "../live/view.ts";
import { type Comparison, lostStars } from "./comparison.ts";
import { withFiles } from "./former-files.ts";

export interface FormerImport {
  path: string;
  specifier: string;
  /** The files that it led to. */
  targets: string[];
}

export interface DanglingImport extends FormerImport {
  lines: number[];
}

export interface DivertedImport extends UnresolvedFormerImport {
  from: string;
  /** Empty for a mere folder. */
  to: string[];
}

export interface FormerImports {
  /** Those that now lead nowhere. */
  dangling: DanglingImport[];
  /** The star imports that an edit removed. */
  stars: FormerImport[];
  /** Those that led to a file which is gone, and lead elsewhere now. */
  diverted: DivertedImport[];
}

type UnresolvedFormerImport = Omit<FormerImport, "targets">;
/** With where it leads now. */
type Suspect = UnresolvedFormerImport & { to: string[] | undefined };

/**
 * Where imports led before the edits. This sets files in the graph for a moment, which replaces their definitions, so
 * it goes before any other question.
 */
export async function formerImports(view: View, comparison: Comparison): Promise<FormerImports> {
  const { edits, gone, origins, versions } = comparison;
  // An import may now lead to a new file that has no facts, such as a style sheet that was moved.
  const newWithoutFacts = new Map<string, undefined>();
  for (const [path, { before }] of gone.size > 0 ? edits : []) {
    if (!before && !isParsed(view.facts.get(path))) newWithoutFacts.set(path, undefined);
  }
  const suspects = await withFiles(view, newWithoutFacts, () => suspectImports(view, [...gone.keys()], origins));
  const unresolved = suspects.filter(({ to }) => !to);
  const diverted = await divertedAmong(view, comparison, suspects);
  const stars = [...versions].flatMap(([path, both]) => lostStars(both).map((specifier) => ({ path, specifier })));
  if (unresolved.length + stars.length === 0) return { dangling: [], stars: [], diverted };

  const formerFiles = new Map([...gone.keys()].map((path) => [path, edits.get(path)?.before]));
  const former = await withFiles(view, formerFiles, async () => ({
    unresolved: await resolveAsBefore(view, unresolved, origins),
    stars: await resolveAsBefore(view, stars, origins),
  }));
  const found: FormerImports = { dangling: [], stars: former.stars, diverted };
  for (const each of former.unresolved) {
    const lines = await linesOf(view, each);
    if (lines.length > 0) found.dangling.push({ ...each, lines });
  }
  return found;
}

export function lastWordOf(specifier: string): string {
  return specifier.match(/[\p{L}\p{N}_]*$/u)?.[0] ?? "";
}

/** The imports that may have led to a file that is gone, and all in a file that has moved. */
async function suspectImports(view: View, gone: string[], origins: Map<string, string>): Promise<Suspect[]> {
  const found: Suspect[] = [];
  const pace = new Pace(view.signal);
  for (const [path, facts] of gone.length > 0 ? view.facts : []) {
    if (failedToParse(facts)) continue;
    const { mayLeadTo } = rulesFor(facts);
    for (const specifier of facts.imports) {
      if (pace.due()) await pace.rest();
      if (!origins.has(path) && mayLeadTo?.(specifier, gone) === false) continue;
      const to = view.graph.resolve(path, specifier);
      // A declared package is the same one, whichever files it has.
      if (!to || facts.package === undefined) found.push({ path, specifier, to });
    }
  }
  return found;
}

async function divertedAmong(view: View, { edits, gone }: Comparison, suspects: Suspect[]): Promise<DivertedImport[]> {
  const resolvable = suspects.flatMap(({ to, ...rest }) => (to ? { ...rest, to } : []));
  if (resolvable.length === 0) return [];
  const formerFiles = new Map<string, FileFacts | null | undefined>();
  for (const path of gone.keys()) formerFiles.set(path, edits.get(path)?.before);
  for (const path of resolvable.flatMap(({ to }) => to)) {
    if (edits.has(path) && !edits.get(path)?.before) formerFiles.set(path, null);
  }
  return withFiles(view, formerFiles, async () => {
    const found: DivertedImport[] = [];
    const pace = new Pace(view.signal);
    for (const each of resolvable) {
      if (pace.due()) await pace.rest();
      const from = view.graph.resolve(each.path, each.specifier)?.find((path) => gone.has(path));
      if (from) found.push({ ...each, from });
    }
    return found;
  });
}

/** A moved file's import is resolved from the file's old place, or else from its new one, where it may have been added. */
async function resolveAsBefore(
  view: View,
  imports: UnresolvedFormerImport[],
  origins: Map<string, string>,
): Promise<FormerImport[]> {
  const found: FormerImport[] = [];
  const pace = new Pace(view.signal);
  for (const { path, specifier } of imports) {
    if (pace.due()) await pace.rest();
    const targets = view.graph.resolve(origins.get(path) ?? path, specifier) ?? view.graph.resolve(path, specifier);
    if (targets?.length) found.push({ path, specifier, targets });
  }
  return found;
}

/** What was imported as a module of a package may now be a name that the package defines. */
async function linesOf({ facts, graph }: View, { path, specifier }: UnresolvedFormerImport): Promise<number[]> {
  const known = facts.get(path);
  const uses = await graph.usesIn(path, lastWordOf(specifier));
  const stillLinked = uses.filter(({ site, targets }) => site.kind === "import" && targets.length > 0);
  const lines = isParsed(known) ? importLinesOf(known, specifier) : [];
  return lines.filter((line) => !stillLinked.some(({ site }) => site.line === line));
}
