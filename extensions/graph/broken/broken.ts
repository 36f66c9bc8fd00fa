/** What some edits left broken. `graph_impact`, the note after an edit and the check after a run all ask here. */

import { rulesFor } from "../../code/languages/index.ts";
import { byPlace, Lines } from "../../code/link/lines.ts";
import type { Definition, Reference } from "../../code/link/model.ts";
import { importLinesOf } from "../../code/link/surface.ts";
import { isParsed } from "../../code/read/facts.ts";
import { testsLast } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { callsLeftToBases, callsWithWrongArguments } from "./calls.ts";
import { describeFileChange } from "./causes.ts";
import { type Comparison, isHarmless } from "./comparison.ts";
import { orphanedCounterparts } from "./counterparts.ts";
import { usesOfDropped } from "./dropped-imports.ts";
import { type DanglingImport, type DivertedImport, formerImports } from "./imports.ts";
import { usesOfLostKeys } from "./keys.ts";
import { placeholderDefinition } from "./removals.ts";
import { restrictedUses } from "./restrictions.ts";
import { staleUses } from "./stale-uses.ts";

/** A line that an edit broke. Its `name` is the one that was removed or changed, or an import's specifier. */
export interface Break extends Reference {
  /** What happened, as a clause: "total is gone from prices.py". */
  cause: string;
  /** What the line relies on, as it is or was. */
  on: Definition;
  /** False where something that the graph cannot see may keep the line working. */
  isCertain: boolean;
}

export interface BreakFindings {
  breaks: Break[];
  /** The names whose uses were too many to link. */
  unfollowed: string[];
}

export interface Breakage {
  /** Each line once. */
  broken: Break[];
  doubtful: Break[];
  /** As `broken`, but a line is there once for each name that it has lost. */
  byName: Break[];
  unfollowed: string[];
}

export async function findBreakage(view: View, comparison: Comparison): Promise<Breakage> {
  if (isHarmless(comparison)) return { broken: [], doubtful: [], byName: [], unfollowed: [] };
  const ofDropped = await usesOfDropped(view, comparison);
  const imports = await formerImports(view, comparison);
  const ofImports = imports.dangling.flatMap((each) => danglingLines(view, comparison, each));
  const ofNames = await staleUses(view, comparison, imports);
  const ofCalls = await callsWithWrongArguments(view, comparison);
  const ofOverrides = await callsLeftToBases(view, comparison);
  const ofRestrictions = await restrictedUses(view, comparison.restrictions);
  const ofCounterparts = await orphanedCounterparts(view, comparison);
  const ofKeys = await usesOfLostKeys(view, comparison.keys);
  const ofBundlers = imports.diverted.flatMap((each) => bundledLines(view, comparison, each));
  const findings = [ofCalls, ofOverrides, ofRestrictions, ofCounterparts];

  // A name or a file may well be in what has yet to be parsed.
  const isAllParsed = ![...view.pending.keys()].some((path) => comparison.edits.has(path));
  const others = [...ofImports, ...ofDropped, ...findings.flatMap(({ breaks }) => breaks), ...ofKeys, ...ofBundlers];
  const softenOptional = softenerOfOptionalImports(view, [...ofNames.breaks, ...ofImports]);
  const all = [...ofNames.breaks, ...others].map(softenOptional);
  const seen = new Lines();
  const listOf = (breaks: Break[]): Break[] =>
    view.generated.last(testsLast(breaks.filter((each) => seen.add(each)).sort(byPlace)));
  // `listOf` gives each line only once, so the doubtful list below leaves out the broken lines.
  const broken = listOf(all.filter(({ isCertain }) => isCertain && isAllParsed));
  const lost = ofNames.breaks.map(softenOptional).filter(({ isCertain }) => isCertain && isAllParsed);
  const byName = new Map([...broken, ...lost].map((each) => [`${each.path}:${each.line} ${each.name}`, each]));
  return {
    broken,
    byName: [...byName.values()].sort(byPlace),
    doubtful: listOf(all),
    unfollowed: [ofNames, ...findings].flatMap(({ unfollowed }) => unfollowed),
  };
}

function danglingLines(
  view: View,
  comparison: Comparison,
  { path, specifier, targets, lines }: DanglingImport,
): Break[] {
  const { gone, origins } = comparison;
  // If its target is still there, it is the importer that has moved.
  const movedOrDeleted = targets.find((each) => gone.has(each)) ?? origins.get(path) ?? targets[0] ?? path;
  const group = {
    name: specifier,
    path,
    cause: describeFileChange(view, comparison, movedOrDeleted),
    on: placeholderDefinition(specifier, movedOrDeleted),
  };
  return lines.map((line) => ({
    ...group,
    line,
    enclosing: view.graph.at(path, line),
    kind: "import",
    isCertain: true,
  }));
}

/** The lines of an import that now leads to a file which only a bundler would find. They may be broken. */
function bundledLines(view: View, comparison: Comparison, { path, specifier, from, to }: DivertedImport): Break[] {
  const facts = view.facts.get(path);
  if (!isParsed(facts) || !to.some((each) => rulesFor(facts).needsBundler?.(specifier, each))) return [];
  const lines = danglingLines(view, comparison, {
    path,
    specifier,
    targets: [from],
    lines: importLinesOf(facts, specifier),
  });
  return lines.map((each) => ({ ...each, isCertain: false }));
}

/** A file that lets an import fail may work without it. Returns a function that marks such breaks as uncertain. */
function softenerOfOptionalImports({ facts, texts }: View, breaks: Break[]): (each: Break) => Break {
  const keyOf = ({ path, cause }: Break): string => `${path} ${cause}`;
  const isOptional = ({ path, line }: Break): boolean => {
    const known = facts.get(path);
    return (known && rulesFor(known).isOptionalImport?.(texts.content(path).toString(), line)) ?? false;
  };
  const imports = Map.groupBy(
    breaks.filter(({ kind }) => kind === "import"),
    keyOf,
  );
  const optional = new Set([...imports].flatMap(([key, alike]) => (alike.every(isOptional) ? key : [])));
  return (each) => (optional.has(keyOf(each)) ? { ...each, isCertain: false } : each);
}
