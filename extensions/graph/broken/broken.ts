/** What some edits left broken. `graph_impact`, the note after an edit and the check after a run all ask here. */
import { byPlace, Lines } from "../../code/link/lines.ts";
import type { Definition, Reference } from "../../code/link/model.ts";
import { testsLast } from "../kinds.ts";
import type { View } from "../live/view.ts";
import { fateOfFile } from "./causes.ts";
import { type Comparison, isHarmless } from "./comparison.ts";
import { type DanglingImport, formerImports } from "./imports.ts";
import { standIn } from "./removals.ts";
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

export interface Findings {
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
  const imports = await formerImports(view, comparison);
  const ofImports = imports.dangling.flatMap((each) => danglingLines(view, comparison, each));
  const ofNames = await staleUses(view, comparison, imports);
  const ofCalls = await misfitCalls(view, comparison);

  // A name or a file may well be in what has yet to be parsed.
  const isWhole = ![...view.pending.keys()].some((path) => comparison.edits.has(path));
  const all = [...ofNames.breaks, ...ofImports, ...ofCalls.breaks];
  const seen = new Lines();
  const listOf = (breaks: Break[]): Break[] =>
    view.generated.last(testsLast(breaks.filter((each) => seen.add(each)).sort(byPlace)));
  const broken = listOf(all.filter(({ isCertain }) => isCertain && isWhole));
  const lost = ofNames.breaks.filter(({ isCertain }) => isCertain && isWhole);
  const byName = new Map([...broken, ...lost].map((each) => [`${each.path}:${each.line} ${each.name}`, each]));
  return {
    broken,
    byName: [...byName.values()].sort(byPlace),
    doubtful: listOf(all),
    unfollowed: [...ofNames.unfollowed, ...ofCalls.unfollowed],
  };
}

function danglingLines(
  view: View,
  comparison: Comparison,
  { path, specifier, targets, lines }: DanglingImport,
): Break[] {
  const { gone, origins } = comparison;
  // If its target is still there, it is the importer that has moved.
  const culprit = targets.find((each) => gone.has(each)) ?? origins.get(path) ?? targets[0] ?? path;
  const alike = {
    name: specifier,
    path,
    cause: fateOfFile(view, comparison, culprit),
    on: standIn(specifier, culprit),
  };
  return lines.map((line) => ({
    ...alike,
    line,
    enclosing: view.graph.at(path, line),
    kind: "import",
    isCertain: true,
  }));
}

async function misfitCalls({ graph, effort }: View, { signatures, edits }: Comparison): Promise<Findings> {
  const older = new Map([...edits].map(([path, { before }]) => [path, before]));
  const found: Findings = { breaks: [], unfollowed: [] };
  for (const { after, former, isRewrapped } of signatures) {
    const on = former && graph.inFile(after.path).find(({ qualifiedName }) => qualifiedName === after.qualifiedName);
    if (!on) continue;
    if (!effort.mayLink(on, ["callers"])) {
      found.unfollowed.push(on.qualifiedName);
      continue;
    }
    const cause = `${on.qualifiedName} has a new signature`;
    const name = (on.kind === "constructor" && on.owner?.name) || on.name;
    for (const site of await graph.misfits(on, former, older)) {
      found.breaks.push({ ...site, name, kind: "call", cause, on, isCertain: !isRewrapped });
    }
  }
  return found;
}
