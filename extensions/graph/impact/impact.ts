/** `graph_impact`: what depends on a change, and which tests to run. */
import { Lines } from "../../code/link/lines.ts";
import type { Definition } from "../../code/link/model.ts";
import { plural } from "../../text.ts";
import { DEFAULTS, type Requests } from "../declarations.ts";
import { isTestFile } from "../kinds.ts";
import { type Answer, fitted, inline, listed, MAX_GUESSES, reference, siteRow } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import { isAllRead } from "../live/unread.ts";
import { shown, type View } from "../live/view.ts";
import { findMentions, isLikelyCall, isUse, type Mention, mentionLines } from "../mentions.ts";
import { type Change, changeOfDiff, changeOfTargets } from "./change.ts";
import { type Dependant, type Reach, reachOf } from "./reach.ts";
import type { Removal } from "./removals.ts";
import { testLines } from "./test-lines.ts";
import { rankTests } from "./tests.ts";

const MAX_SUMMARY_ROWS = 15;
const MAX_NAMES_SEARCHED = 20;
const MAX_UNSEARCHED = 5;

interface LooseEnd {
  name: string;
  mentions: Mention[];
}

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
  const ends = await looseEnds(view, change, reach);

  const lines = fitted(DEFAULTS.limit, (rows) => [
    ...changeLines(view, change, rows),
    ...removalLines(view, removals, rows),
    ...uncalledLines(view, removals, ends),
    ...(definitions.length > 0 ? directLines(view, change, reach, rows) : []),
    ...deeperLines(view, reach, depth, Math.min(rows, MAX_SUMMARY_ROWS)),
    ...listed("Importers", [...importers], Math.min(rows, MAX_GUESSES), (path) => shown(view, path)),
    ...ends.flatMap(({ name, mentions }) => mentionLines(view, name, mentions, Math.min(rows, MAX_GUESSES))),
    ...unsearchedLines(change, ends),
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

/** What was removed, and what is changed and can be called, by name. */
function searchable({ definitions, removals }: Change): Map<string, Definition[]> {
  const called = definitions.filter(({ kind }) => kind !== "variable");
  return Map.groupBy([...removals.map((it) => it.definition), ...called], ({ name }) => name);
}

/** Where the graph is blind: what still names a removed definition, and what may be a call that no parser saw. */
async function looseEnds(view: View, change: Change, { dependants }: Reach): Promise<LooseEnd[]> {
  const shown = new Lines(dependants.filter(({ how }) => how !== "mentions").map(({ site }) => site));
  const removed = new Set(change.removals.map(({ definition }) => definition.name));
  const ends: LooseEnd[] = [];
  for (const [name, [first]] of searchable(change)) {
    const mayGoOn = ends.length < MAX_NAMES_SEARCHED && view.effort.maySearch;
    if (!mayGoOn || !first || !view.effort.mayLink(first, ["callers"])) continue;
    const isGone = view.graph.named(name).length === 0;
    const isLoose = (mention: Mention): boolean => {
      if (isGone) return mention.sort !== "prose";
      return removed.has(name) ? isUse(mention) : isLikelyCall(mention);
    };
    ends.push({ name, mentions: (await findMentions(view, name, { shown })).filter(isLoose) });
  }
  return ends;
}

function unsearchedLines(change: Change, ends: LooseEnd[]): string[] {
  const names = new Set(searchable(change).keys());
  for (const { name } of ends) names.delete(name);
  return names.size > 0 ? [`Too many to search for other mentions: ${inline([...names], MAX_UNSEARCHED)}`] : [];
}

function changeLines(view: View, { title, definitions, files, remarks }: Change, rows: number): string[] {
  const changed = [
    ...files.map((path) => `${shown(view, path)} (top level)`),
    ...definitions.map((each) => reference(view, each)),
  ];
  return [...listed(title, changed, Math.min(rows, MAX_SUMMARY_ROWS), String), ...remarks];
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

/** "No call left" needs proof: every file was read, and a search for the name found no use. */
function uncalledLines(view: View, removals: Removal[], ends: LooseEnd[]): string[] {
  const uncalled = removals.filter((each) => !isCalled(each));
  const titleOf = ({ definition, isFollowed }: Removal): string => {
    if (!isFollowed) return "Removed, and too many to look for their calls";
    const mentions = ends.find(({ name }) => name === definition.name)?.mentions;
    const isProven = mentions && !mentions.some(isUse) && isAllRead(view, definition);
    return isProven ? "Removed, with no call left" : "Removed, and may still be used";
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
  return graph.named(definition.name).includes(definition);
}

function deeperLines(view: View, { dependants, wholeUpTo }: Reach, depth: number, rows: number): string[] {
  const deeper = dependants.filter(({ steps, certain }) => certain && steps > 1 && steps <= depth);
  const byFile = [...Map.groupBy(deeper, ({ site }) => site.path)]
    .map(([path, inFile]) => ({ path, inFile }))
    .sort((a, b) => b.inFile.length - a.inFile.length);
  const isCut = wholeUpTo !== undefined && wholeUpTo > 0 && wholeUpTo < depth;
  return [
    ...listed(
      `Deeper dependants, to depth ${depth}, by file`,
      view.generated.last(byFile),
      rows,
      ({ path, inFile }) => {
        const names = new Set(inFile.flatMap(({ site }) => site.enclosing?.qualifiedName ?? []));
        return `${shown(view, path)}: ${plural(inFile.length, "call")}${names.size > 0 ? ` in ${inline([...names], 2)}` : ""}`;
      },
    ),
    ...(isCut ? [`Too much depends on this to follow it all: dependants past depth ${wholeUpTo} are incomplete.`] : []),
  ];
}
