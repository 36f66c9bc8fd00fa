/** Where imports led before some files were moved or deleted. */
import { rulesFor } from "../../code/languages/index.ts";
import { importLinesOf } from "../../code/link/surface.ts";
import { type FileFacts, failedToParse } from "../../code/read/facts.ts";
import { Pace } from "../../workspace/pace.ts";
import type { View } from "../live/view.ts";
import { type Comparison, lostStars } from "./comparison.ts";
import { isLinked, withFiles } from "./former-files.ts";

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
  /** Those of all a module's names that an edit removed. */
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
  const created = [...edits].filter(
    ([path, { before }]) => gone.size > 0 && !before && !isLinked(view.facts.get(path)),
  );
  const suspects = await withFiles(view, new Map(created.map(([path]) => [path, undefined])), () =>
    suspectImports(view, [...gone.keys()], origins),
  );
  const unresolved = suspects.filter(({ to }) => !to);
  const diverted = await divertedAmong(view, comparison, suspects);
  const stars = [...versions].flatMap(([path, both]) => lostStars(both).map((specifier) => ({ path, specifier })));
  if (unresolved.length + stars.length === 0) return { dangling: [], stars: [], diverted };

  const formerly = new Map([...gone.keys()].map((path) => [path, edits.get(path)?.before]));
  const [dangling, lost] = await withFiles(view, formerly, async () => [
    await resolved(view, unresolved, origins),
    await resolved(view, stars, origins),
  ]);
  const found: FormerImports = { dangling: [], stars: lost ?? [], diverted };
  for (const each of dangling ?? []) {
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
  const answered = suspects.flatMap(({ to, ...rest }) => (to ? { ...rest, to } : []));
  if (answered.length === 0) return [];
  const formerly = new Map<string, FileFacts | null | undefined>();
  for (const path of gone.keys()) formerly.set(path, edits.get(path)?.before);
  for (const path of answered.flatMap(({ to }) => to)) {
    if (edits.has(path) && !edits.get(path)?.before) formerly.set(path, null);
  }
  return withFiles(view, formerly, async () => {
    const found: DivertedImport[] = [];
    const pace = new Pace(view.signal);
    for (const each of answered) {
      if (pace.due()) await pace.rest();
      const from = view.graph.resolve(each.path, each.specifier)?.find((path) => gone.has(path));
      if (from) found.push({ ...each, from });
    }
    return found;
  });
}

/** A file that has moved is taken where it was, or where it is, if it was only written there. */
async function resolved(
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
  const served = uses.filter(({ site, targets }) => site.kind === "import" && targets.length > 0);
  const lines = known && !failedToParse(known) ? importLinesOf(known, specifier) : [];
  return lines.filter((line) => !served.some(({ site }) => site.line === line));
}
