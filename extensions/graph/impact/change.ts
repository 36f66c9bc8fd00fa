/** What `graph_impact` starts from: named targets, or the definitions that the working diff touches. */

import type { Definition } from "../../code/link/model.ts";
import type { FileFacts } from "../../code/read/facts.ts";
import type { Route } from "../../code/routes/model.ts";
import { plural } from "../../text.ts";
import { waitFor } from "../../waiting.ts";
import { contentKindOf } from "../../workspace/content.ts";
import { Pace } from "../../workspace/pace.ts";
import { findBreakage } from "../broken/broken.ts";
import { compareEdits } from "../broken/comparison.ts";
import { editsIn } from "../broken/edits.ts";
import type { Removal } from "../broken/removals.ts";
import { inline } from "../layout.ts";
import { whyAbsent } from "../live/gaps.ts";
import type { FormerFacts } from "../live/snapshot.ts";
import { displayPath, type View } from "../live/view.ts";
import { explainMiss } from "../names/miss.ts";
import { resolveNameOrRoute } from "../names/routes.ts";
import { handlerAround, routeAsDefinition } from "../routes/definitions.ts";
import { outlineOf } from "../symbol/outline.ts";
import { changedPaths, type Diff } from "./diff.ts";
import { findGoneRoutes, type GoneRoutes } from "./gone-routes.ts";
import { type Hunk, undo } from "./patch.ts";
import type { Review } from "./review.ts";

const MAX_NAMED_FILES = 5;

export interface Change {
  title: string;
  definitions: Definition[];
  /** Files changed outside any definition, which can affect whatever imports them. */
  files: string[];
  /** Where each of them was, if it has moved. */
  origins?: Map<string, string>;
  removals: Removal[];
  /** Only for a diff. */
  review?: Review;
  gone?: GoneRoutes;
  /** What could not be taken into account, and why. */
  remarks: string[];
}

export async function changeOfTargets(view: View, targets: string[]): Promise<Change> {
  const definitions = new Set<Definition>();
  const files = new Set<string>();
  const remarks: string[] = [];
  for (const target of targets) {
    const found = await resolveNameOrRoute(view, target);
    if (found.kind === "definitions") for (const definition of found.definitions) definitions.add(definition);
    else if (found.kind === "files") for (const path of found.paths) files.add(path);
    else if (found.kind === "routes") {
      for (const route of found.routes) definitions.add(routeAsDefinition(route));
      remarks.push(...found.remarks);
    } else remarks.push(...(await explainMiss(view, found)));
  }
  for (const path of files) for (const definition of outlineOf(view, path)) definitions.add(definition);
  for (const route of files.size > 0 ? await routesWithin(view, files) : []) definitions.add(routeAsDefinition(route));
  return { title: "Targets", definitions: [...definitions], files: [...files], removals: [], remarks };
}

/** The routes in these files whose handler has no name. A named handler is in its file's outline already. */
async function routesWithin({ graph }: View, paths: Set<string>): Promise<Route[]> {
  const routes: Route[] = [];
  for (const path of paths)
    routes.push(...(await graph.routesAround({ path, line: 1, endLine: Number.POSITIVE_INFINITY })));
  return routes;
}

export async function changeOfDiff(view: View, diff: Diff): Promise<Change> {
  const { graph, facts, signal } = view;
  const oldTexts = await oldTextsOf(view, diff);
  const parsed = await waitFor(view.parser.factsOf(oldTexts), view.deadline - Date.now(), signal);
  const older = formerFactsOf(view, diff, parsed);
  const goneRoutes = await findGoneRoutes(view, older);
  const comparison = await compareEdits(
    editsIn(view, older, (path) => diff.deleted.has(path)),
    signal,
  );
  // First, because it may replace the graph's definitions.
  const review = { comparison, ...(await findBreakage(view, comparison)) };

  const { origins, removals } = comparison;
  const definitions = new Set<Definition>();
  const files = new Set<string>();
  const pace = new Pace(signal);
  for (const [path, old] of [...older].filter(([path]) => facts.has(path))) {
    if (pace.due()) await pace.rest();
    const origin = origins.get(path);
    // Undefined stands for a change outside of any definition.
    let found: (Definition | undefined)[];
    if (old) found = await touchedDefinitions(view, path, diff.hunks.get(path) ?? [], graph.outline(path, old));
    else if (origin) found = [undefined, ...rewrittenDefinitions(view, path, oldTexts.get(origin))];
    else found = [undefined, ...outlineOf(view, path)];
    for (const each of found) {
      if (each) definitions.add(each);
      else files.add(path);
    }
  }

  const count = changedPaths(diff).length;
  const remarks = [...(diff.caveat ? [diff.caveat] : []), ...unfollowedLines(view, diff, parsed ?? oldTexts)];
  if (!parsed) remarks.push("The old versions are still parsing, so removals are missing. Ask again.");
  if (count === 0) {
    const nothing = view.narrowedBecause ? "Nothing in this folder" : "Nothing";
    remarks.push(`${nothing} differs from ${diff.base}. Give targets, or an earlier base.`);
  }
  const title = `Changed ${diff.head ? `in ${diff.head} ` : ""}since ${diff.base}, in ${plural(count, "file")}`;
  return {
    title,
    definitions: view.generated.last([...definitions]),
    files: [...files],
    origins,
    removals,
    review,
    gone: { routes: goneRoutes, requests: await graph.clientsOfFormer(goneRoutes) },
    remarks,
  };
}

async function oldTextsOf(view: View, { hunks, added, deleted }: Diff): Promise<Map<string, Buffer>> {
  const oldTexts = new Map<string, Buffer>();
  const pace = new Pace(view.signal);
  for (const [path, inFile] of hunks) {
    if (pace.due()) await pace.rest();
    const isRead = view.facts.has(path) || (deleted.has(path) && !view.isHidden(path));
    if (!isRead || added.has(path)) continue;
    const old = Buffer.from(undo(view.texts.lines(path, 1, Number.POSITIVE_INFINITY), inFile));
    if (view.facts.has(path) || contentKindOf(old) !== "minified") oldTexts.set(path, old);
  }
  return oldTexts;
}

/** Files that are no source are in it too, since an import can lead to one. */
function formerFactsOf(view: View, diff: Diff, parsed: ReadonlyMap<string, FileFacts> | undefined): FormerFacts {
  const unparsed: FileFacts = { language: "", error: parsed ? "it is not parsed" : "it is still parsing" };
  const older = new Map<string, FileFacts | undefined>();
  for (const path of [...diff.untracked, ...diff.added]) older.set(path, undefined);
  for (const path of [...diff.hunks.keys(), ...diff.deleted]) {
    if (!older.has(path) && !view.isHidden(path)) older.set(path, parsed?.get(path) ?? unparsed);
  }
  return older;
}

/** `compared` are the files whose old version was read. */
function unfollowedLines(view: View, diff: Diff, compared: ReadonlyMap<string, unknown>): string[] {
  const whyNotFollowed = (path: string): string | undefined => {
    if (diff.opaque.has(path)) return diff.opaque.get(path);
    if (!diff.deleted.has(path)) return whyAbsent(view, path);
    return compared.has(path) ? undefined : "a deleted file that was not in the graph";
  };
  return [...Map.groupBy(changedPaths(diff), whyNotFollowed)].flatMap(([why, paths]) => {
    const names = paths.map((path) => displayPath(view, path));
    return why ? [`Changed but not followed, as ${why}: ${inline(names, MAX_NAMED_FILES)}`] : [];
  });
}

/** The definitions of a moved file that do not read as they did. */
function rewrittenDefinitions(view: View, path: string, oldText: Buffer | undefined): Definition[] {
  const old = oldText?.toString() ?? "";
  const textOf = ({ startLine, endLine }: Definition): string => view.texts.lines(path, startLine, endLine).join("\n");
  return outlineOf(view, path).filter((each) => !old.includes(textOf(each)));
}

/** The present definition or nameless handler around each line that was added or removed, or undefined for a line outside all. */
async function touchedDefinitions(
  view: View,
  path: string,
  hunks: Hunk[],
  before: Definition[],
): Promise<(Definition | undefined)[]> {
  const { graph } = view;
  const present = new Map(graph.inFile(path).map((each) => [each.qualifiedName, each]));
  const numbers = (first: number, lines: string[]): number[] =>
    lines.flatMap((text, at) => (text.trim() ? [first + at] : []));
  const found: (Definition | undefined)[] = [];
  for (const { oldLine, newLine, removed, added } of hunks) {
    for (const line of numbers(newLine, added))
      found.push((await handlerAround(view, path, line)) ?? graph.at(path, line));
    const handler = await handlerAround(view, path, newLine);
    const isInHandler = handler !== undefined && (added.length > 0 || handler.line < newLine);
    for (const line of numbers(oldLine, removed)) {
      const old = before.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
      if (isInHandler) found.push(handler);
      else if (!old || present.has(old.qualifiedName)) found.push(old && present.get(old.qualifiedName));
    }
  }
  return found;
}
