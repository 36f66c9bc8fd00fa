/** `graph_impact`: what a change broke, what depends on it, and which tests to run. */

import { Lines } from "../../code/link/lines.ts";
import type { ClientRequest } from "../../code/routes/model.ts";
import { plural } from "../../text.ts";
import type { Break } from "../broken/broken.ts";
import { DEFAULTS, type Requests } from "../declarations.ts";
import { isTestFile } from "../kinds.ts";
import { formatDefinition, inline, MAX_GUESSES, shrinkToFit, siteRow, type ToolAnswer, titledList } from "../layout.ts";
import { scopeOf } from "../live/gaps.ts";
import { displayPath, type View } from "../live/view.ts";
import { mentionLines } from "../mentions.ts";
import { routeAsDefinition } from "../routes/definitions.ts";
import { routeRow } from "../routes/rows.ts";
import { siteList } from "../site-lists.ts";
import { type Change, changeOfDiff, changeOfTargets } from "./change.ts";
import { pastDiff, workingDiff } from "./diff.ts";
import { goneRouteLines } from "./gone-routes.ts";
import { viewAt } from "./past.ts";
import { type Dependant, type ImpactReach, impactReachOf } from "./reach.ts";
import { brokenLines, signatureLines, untestedLines, unusedLines } from "./review.ts";
import { testLines } from "./test-lines.ts";
import { rankTests } from "./tests.ts";
import { findUnlinkedMentions, hasUnlinkedMentions, type UnlinkedMentions } from "./unlinked-mentions.ts";
import { findUntested } from "./untested.ts";

const MAX_SUMMARY_ROWS = 15;
const MAX_UNSEARCHED = 5;

export async function answerImpact(currentView: View, request: Requests["impact"]): Promise<ToolAnswer> {
  const { targets = [], base, depth = DEFAULTS.depth } = request;
  const head = request.head?.trim();
  const view = head ? await viewAt(currentView, head) : currentView;
  const diffOf = () => (head ? pastDiff(view, base, head) : workingDiff(view, base));
  const change = targets.length > 0 ? await changeOfTargets(view, targets) : await changeOfDiff(view, await diffOf());
  const { definitions, files, removals, review, gone = { routes: [], requests: [] } } = change;
  const { broken = [], doubtful = [], byName = [] } = review ?? {};
  const brokenDetails = byName.map(({ path, line, name }) => ({ path: displayPath(view, path), line, name }));
  const hasNoCode = [definitions, files, removals, broken, gone.routes].every((list) => list.length === 0);
  if (hasNoCode) {
    return {
      lines: change.remarks.length > 0 ? change.remarks : [`${change.title}: no code.`],
      details: { broken: [], tests: [] },
      subjects: targets.length > 0 ? undefined : [],
      view,
    };
  }
  const reach = await impactReachOf(view, definitions, [
    ...[...broken, ...doubtful].map(dependantOf),
    ...gone.requests.map(senderOf),
  ]);
  const changedOrRemoved = [...definitions, ...removals.map(({ definition }) => definition)];
  const changed = new Set([...files, ...changedOrRemoved.map(({ path }) => path)]);
  const brokenFiles = new Set(broken.map(({ path }) => path));
  const tests = await rankTests(view, [...changed], [...brokenFiles], reach.dependants);
  const importers = new Set<string>();
  for (const path of files) for (const importer of await view.graph.importers(path)) importers.add(importer);
  const mentions = await findUnlinkedMentions(view, change, reach);
  const untested = await findUntested(view, review ? definitions : []);

  const lines = shrinkToFit(DEFAULTS.limit, (rows) => [
    ...(review ? brokenLines(view, review, gone.routes.length > 0 || hasUnlinkedMentions(review, mentions), rows) : []),
    ...goneRouteLines(view, gone, rows),
    ...(review ? signatureLines(view, review, Math.min(rows, MAX_GUESSES)) : []),
    ...untestedLines(view, untested, Math.min(rows, MAX_GUESSES)),
    ...changeLines(view, change, rows),
    ...(review ? unusedLines(view, review, mentions) : []),
    ...titledList("Routes affected", [...reach.routes], Math.min(rows, MAX_SUMMARY_ROWS), (route) =>
      routeRow(view, route),
    ),
    ...(definitions.length > 0 ? directLines(view, change, reach, rows) : []),
    ...deeperLines(view, reach, depth, Math.min(rows, MAX_SUMMARY_ROWS)),
    ...titledList("Importers", [...importers], Math.min(rows, MAX_GUESSES), (path) => displayPath(view, path)),
    ...unlinkedMentionLines(view, mentions, Math.min(rows, MAX_GUESSES)),
    ...testLines(view, tests, rows),
  ]);
  return {
    lines,
    details: {
      broken: brokenDetails,
      tests: [...tests.near.map(({ path }) => path), ...tests.far].map((path) => displayPath(view, path)),
    },
    subjects: [...changedOrRemoved, ...files.map((path) => ({ name: "", path }))],
    view,
  };
}

function dependantOf(site: Break): Dependant {
  const { on, kind, isCertain } = site;
  if (!isCertain) return { site, on, how: "may call", steps: 2, certain: false };
  return { site, on, how: kind === "call" ? "calls" : "uses", steps: 1, certain: true };
}

function senderOf(site: ClientRequest): Dependant {
  return { site, on: routeAsDefinition(site.route), how: "sends", remark: "matched by URL", steps: 1, certain: true };
}

function unlinkedMentionLines(view: View, { byName, unsearched }: UnlinkedMentions, rows: number): string[] {
  return [
    ...[...byName].flatMap(([name, mentions]) => mentionLines(view, name, mentions, rows)),
    ...(unsearched.length > 0 ? [`Too many to search for other mentions: ${inline(unsearched, MAX_UNSEARCHED)}`] : []),
  ];
}

function changeLines(view: View, { title, definitions, files, origins, remarks }: Change, rows: number): string[] {
  const remarkOn = (origin: string | undefined): string =>
    origin ? `moved from ${displayPath(view, origin)}` : "top level";
  const changed = view.generated.last([
    ...files.map((path) => ({ path, label: `${displayPath(view, path)} (${remarkOn(origins?.get(path))})` })),
    ...definitions.map((each) => ({ path: each.path, label: formatDefinition(view, each) })),
  ]);
  return [...titledList(title, changed, Math.min(rows, MAX_SUMMARY_ROWS), ({ label }) => label), ...remarks];
}

function directLines(
  view: View,
  { definitions, review, gone }: Change,
  { dependants, routes, wholeUpTo }: ImpactReach,
  rows: number,
): string[] {
  const broken = new Lines([...(review?.broken ?? []), ...(review?.doubtful ?? []), ...(gone?.requests ?? [])]);
  const changed = new Set(definitions);
  // Product code comes first, then tests, and last the callers that are themselves part of the change.
  const rankOf = ({ site: { path, enclosing } }: Dependant): number =>
    enclosing && changed.has(enclosing) ? 2 : Number(isTestFile(path));
  const isGenerated = ({ site }: Dependant): number => Number(view.generated.has(site.path));
  const onChange = dependants
    .filter(({ site, on, steps, certain }) => !broken.has(site) && (certain ? steps === 1 : changed.has(on)))
    .sort((a, b) => isGenerated(a) - isGenerated(b) || rankOf(a) - rankOf(b));
  const row = ({ site, on, how, remark }: Dependant): string => {
    const isObvious = how === "calls" && changed.size === 1 && changed.has(on);
    return siteRow(view, site, isObvious ? "" : `${how} ${on.qualifiedName}${remark ? `, ${remark}` : ""}`);
  };
  const certain = onChange.filter((each) => each.certain).map((each) => ({ ...each, ...each.site }));
  const guessed = onChange.filter((each) => !each.certain);
  const isWhole = wholeUpTo !== 0;
  const hasNone = isWhole && certain.length === 0 && !review?.broken.length && !gone?.requests.length;
  const unseen = routes.size > 0 ? " A route may have clients elsewhere, or with a computed URL." : "";
  return [
    ...siteList(view, "Direct dependants", certain, { rows, isAsked: false }, row),
    ...(hasNone ? [`No linked dependants in ${scopeOf(view)}.${unseen}`] : []),
    ...(isWhole ? [] : ["Incomplete: the change is too wide to follow all of it. Name fewer targets for the rest."]),
    ...titledList("By name only", guessed, Math.min(rows, MAX_GUESSES), row),
  ];
}

function deeperLines(view: View, { dependants, wholeUpTo }: ImpactReach, depth: number, rows: number): string[] {
  const deeper = dependants.filter(({ steps, certain }) => certain && steps > 1 && steps <= depth);
  const byFile = [...Map.groupBy(deeper, ({ site }) => site.path)]
    .map(([path, inFile]) => ({ path, inFile }))
    .sort((a, b) => b.inFile.length - a.inFile.length);
  const isCut = wholeUpTo !== undefined && wholeUpTo > 0 && wholeUpTo < depth;
  const row = ({ path, inFile }: (typeof byFile)[number]): string => {
    const names = new Set(inFile.flatMap(({ site }) => site.enclosing?.qualifiedName ?? []));
    const uses = plural(inFile.length, inFile.every(({ remark }) => remark) ? "request" : "use");
    const byUrl = inFile.some(({ remark }) => remark) ? " (matched by URL)" : "";
    return `${displayPath(view, path)}: ${uses}${names.size > 0 ? ` in ${inline([...names], 2)}` : ""}${byUrl}`;
  };
  return [
    ...titledList(`Deeper dependants, to depth ${depth}, by file`, view.generated.last(byFile), rows, row),
    ...(isCut ? [`Too much depends on this to follow it all: dependants past depth ${wholeUpTo} are incomplete.`] : []),
  ];
}
