/** `graph_impact`: what depends on a change, and which tests to run. */
import { plural } from "../../text.ts";
import { DEFAULTS, type Requests } from "../declarations.ts";
import { isTestFile } from "../kinds.ts";
import { type Answer, fitted, inline, listed, MAX_GUESSES, reference, siteRow } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import { shown, type View } from "../live/view.ts";
import { mentionLines } from "../mentions.ts";
import { type Change, changeOfDiff, changeOfTargets } from "./change.ts";
import { findLooseEnds, isUnused, type LooseEnds } from "./loose-ends.ts";
import { type Dependant, type Reach, reachOf } from "./reach.ts";
import type { Removal } from "./removals.ts";
import { testLines } from "./test-lines.ts";
import { rankTests } from "./tests.ts";

const MAX_SUMMARY_ROWS = 15;
const MAX_UNSEARCHED = 5;

export async function answerImpact(view: View, request: Requests["impact"]): Promise<Answer> {
  const { targets = [], base, depth = DEFAULTS.depth } = request;
  const change = targets.length > 0 ? await changeOfTargets(view, targets) : await changeOfDiff(view, base);
  const { definitions, files, removals } = change;
  if (definitions.length + files.length + removals.length === 0) {
    return {
      lines: change.remarks.length > 0 ? change.remarks : [`${change.title}: no code.`],
      details: { tests: [] },
      subjects: targets.length > 0 ? undefined : [],
    };
  }
  const reach = await reachOf(view, definitions, removals.flatMap(brokenBy));
  const changed = new Set([...files, ...[...definitions, ...removals.map((it) => it.definition)].map((it) => it.path)]);
  const orphans = removals.flatMap(({ importers }) => importers);
  const tests = await rankTests(view, [...changed], orphans, reach.dependants);
  const importers = new Set(orphans);
  for (const path of files) for (const importer of await view.graph.importers(path)) importers.add(importer);
  const ends = await findLooseEnds(view, change, reach);

  const lines = fitted(DEFAULTS.limit, (rows) => [
    ...changeLines(view, change, rows),
    ...removalLines(view, removals, rows),
    ...uncalledLines(view, removals, ends),
    ...(definitions.length > 0 ? directLines(view, change, reach, rows) : []),
    ...deeperLines(view, reach, depth, Math.min(rows, MAX_SUMMARY_ROWS)),
    ...listed("Importers", [...importers], Math.min(rows, MAX_GUESSES), (path) => shown(view, path)),
    ...looseEndLines(view, ends, Math.min(rows, MAX_GUESSES)),
    ...testLines(view, tests, rows),
  ]);
  return {
    lines,
    details: { tests: [...tests.near.map(({ path }) => path), ...tests.far].map((path) => shown(view, path)) },
    subjects: [...definitions, ...removals.map((it) => it.definition), ...files.map((path) => ({ name: "", path }))],
  };
}

function brokenBy({ definition: on, callers, byName }: Removal): Dependant[] {
  return [
    ...callers.map((site): Dependant => ({ site, on, how: "calls", steps: 1, certain: true })),
    ...byName.map((site): Dependant => ({ site, on, how: "may call", steps: 2, certain: false })),
  ];
}

function looseEndLines(view: View, { byName, unsearched }: LooseEnds, rows: number): string[] {
  return [
    ...[...byName].flatMap(([name, mentions]) => mentionLines(view, name, mentions, rows)),
    ...(unsearched.length > 0 ? [`Too many to search for other mentions: ${inline(unsearched, MAX_UNSEARCHED)}`] : []),
  ];
}

function changeLines(view: View, { title, definitions, files, remarks }: Change, rows: number): string[] {
  const changed = view.generated.last([
    ...files.map((path) => ({ path, label: `${shown(view, path)} (top level)` })),
    ...definitions.map((each) => ({ path: each.path, label: reference(view, each) })),
  ]);
  return [...listed(title, changed, Math.min(rows, MAX_SUMMARY_ROWS), ({ label }) => label), ...remarks];
}

function isCalled({ callers, byName }: Removal): boolean {
  return callers.length + byName.length > 0;
}

function removalLines(view: View, removals: Removal[], rows: number): string[] {
  const called = removals.filter(isCalled).sort((a, b) => b.callers.length - a.callers.length);
  const others = called.slice(rows).map(({ definition }) => definition.qualifiedName);
  return [
    ...called.slice(0, rows).flatMap(({ definition, successor, callers, byName }) => {
      const now = successor ? `, now ${reference(view, successor)}` : "";
      const title = `${definition.qualifiedName} (gone from ${shown(view, definition.path)}${now})`;
      return [
        ...listed(`Former callers of ${title}`, callers, rows, (site) => siteRow(view, site)),
        ...listed(`Calls by name only of ${title}`, byName, Math.min(rows, MAX_GUESSES), (it) => siteRow(view, it)),
      ];
    }),
    ...(others.length > 0 ? [`Also removed and still called: ${inline(others, MAX_SUMMARY_ROWS)}`] : []),
  ];
}

function uncalledLines(view: View, removals: Removal[], ends: LooseEnds): string[] {
  const uncalled = removals.filter((each) => !isCalled(each));
  const titleOf = ({ definition, isFollowed }: Removal): string => {
    if (!isFollowed) return "Removed, and too many to look for their calls";
    return isUnused(view, ends, definition) ? "Removed, with no call left" : "Removed, and may still be used";
  };
  return [...Map.groupBy(uncalled, titleOf)].map(([title, all]) => {
    const names = all.map(({ definition }) => definition.qualifiedName);
    return `${title}: ${inline(names, MAX_SUMMARY_ROWS)}`;
  });
}

function directLines(view: View, { definitions }: Change, { dependants, wholeUpTo }: Reach, rows: number): string[] {
  const changed = new Set(definitions);
  // A caller that is itself part of the change is the least news.
  const lateness = ({ site: { path, enclosing } }: Dependant): number =>
    enclosing && changed.has(enclosing) ? 2 : Number(isTestFile(path));
  const isGenerated = ({ site }: Dependant): number => Number(view.generated.has(site.path));
  const onChange = dependants
    .filter(({ on, steps, certain }) => (certain ? steps === 1 && isLive(view, on) : changed.has(on)))
    .sort((a, b) => isGenerated(a) - isGenerated(b) || lateness(a) - lateness(b));
  const row = ({ site, on, how }: Dependant): string =>
    siteRow(view, site, how === "calls" && changed.size === 1 && changed.has(on) ? "" : `${how} ${on.qualifiedName}`);
  const [certain, guessed] = [onChange.filter((it) => it.certain), onChange.filter((it) => !it.certain)];
  const isWhole = wholeUpTo !== 0;
  return [
    ...listed("Direct dependants", certain, rows, row),
    ...(isWhole && certain.length === 0 ? [`No linked dependants in ${scopeOf(view)}.`] : []),
    ...(isWhole ? [] : ["Incomplete: the change is too wide to follow all of it. Name fewer targets for the rest."]),
    ...listed("By name only", guessed, Math.min(rows, MAX_GUESSES), row),
  ];
}

/** False for a removed definition, whose callers have a list of their own. */
function isLive({ graph }: View, definition: Dependant["on"]): boolean {
  return graph.inFile(definition.path).includes(definition);
}

function deeperLines(view: View, { dependants, wholeUpTo }: Reach, depth: number, rows: number): string[] {
  const deeper = dependants.filter(({ steps, certain }) => certain && steps > 1 && steps <= depth);
  const byFile = [...Map.groupBy(deeper, ({ site }) => site.path)]
    .map(([path, inFile]) => ({ path, inFile }))
    .sort((a, b) => b.inFile.length - a.inFile.length);
  const isCut = wholeUpTo !== undefined && wholeUpTo > 0 && wholeUpTo < depth;
  const row = ({ path, inFile }: (typeof byFile)[number]): string => {
    const names = new Set(inFile.flatMap(({ site }) => site.enclosing?.qualifiedName ?? []));
    return `${shown(view, path)}: ${plural(inFile.length, "call")}${names.size > 0 ? ` in ${inline([...names], 2)}` : ""}`;
  };
  return [
    ...listed(`Deeper dependants, to depth ${depth}, by file`, view.generated.last(byFile), rows, row),
    ...(isCut ? [`Too much depends on this to follow it all: dependants past depth ${wholeUpTo} are incomplete.`] : []),
  ];
}
