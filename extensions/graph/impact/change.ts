/** What `graph_impact` starts from: named targets, or the definitions that the working diff touches. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Definition } from "../../code/link/model.ts";
import { plural } from "../../text.ts";
import { waitFor } from "../../waiting.ts";
import { formOf } from "../../workspace/content.ts";
import { Pace } from "../../workspace/pace.ts";
import { inline } from "../layout.ts";
import { absenceOf } from "../live/gaps.ts";
import { shown, type View } from "../live/view.ts";
import { explainMiss } from "../names/miss.ts";
import { resolveName } from "../names/resolve.ts";
import { outlineOf } from "../symbol/outline.ts";
import { changedPaths, type Diff, workingDiff } from "./diff.ts";
import { type Hunk, undo } from "./patch.ts";
import { findRemovals, type Removal } from "./removals.ts";

const MAX_NAMED_FILES = 5;

export interface Change {
  title: string;
  definitions: Definition[];
  /** Files changed outside any definition, which can affect whatever imports them. */
  files: string[];
  removals: Removal[];
  /** What could not be taken into account, and why. */
  remarks: string[];
}

export async function changeOfTargets(view: View, targets: string[]): Promise<Change> {
  const [definitions, files, remarks] = [new Set<Definition>(), new Set<string>(), [] as string[]];
  for (const target of targets) {
    const found = await resolveName(view, target);
    if (found.kind === "definitions") for (const definition of found.definitions) definitions.add(definition);
    else if (found.kind === "files") for (const path of found.paths) files.add(path);
    else remarks.push(...(await explainMiss(view, found)));
  }
  for (const path of files) for (const definition of outlineOf(view, path)) definitions.add(definition);
  return { title: "Targets", definitions: [...definitions], files: [...files], removals: [], remarks };
}

export async function changeOfDiff(view: View, base: string | undefined): Promise<Change> {
  const { graph, facts, parser, texts, signal } = view;
  const diff = await workingDiff(view, base);
  const edited = [...diff.hunks].filter(([path]) => facts.has(path) || (isGone(view, path) && !view.isHidden(path)));
  const created = diff.untracked.filter((path) => facts.has(path));

  const pace = new Pace(signal);
  const oldTexts = new Map<string, Buffer>();
  for (const [path, hunks] of edited) {
    if (pace.due()) await pace.rest();
    const old = Buffer.from(undo(texts.lines(path, 1, Number.POSITIVE_INFINITY), hunks));
    if (facts.has(path) || formOf(old) !== "minified") oldTexts.set(path, old);
  }
  const parsed = await waitFor(parser.factsOf(oldTexts), view.deadline - Date.now(), signal);
  const older = new Map(parsed);
  for (const path of created) older.set(path, { language: "", error: "it did not exist" });
  // First, because it sets files again, which replaces their definitions.
  const removals = await findRemovals(view, older);

  const definitions = new Set(created.flatMap((path) => outlineOf(view, path)));
  const files = new Set(created);
  for (const [path, hunks] of edited.filter(([path]) => facts.has(path))) {
    if (pace.due()) await pace.rest();
    const old = older.get(path);
    for (const each of touched(view, path, hunks, old ? graph.outline(path, old) : [])) {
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
  const title = `Changed since ${diff.base}, in ${plural(count, "file")}`;
  return { title, definitions: view.generated.last([...definitions]), files: [...files], removals, remarks };
}

function isGone({ root }: View, path: string): boolean {
  return !existsSync(join(root, path));
}

/** `compared` are the files whose old version was read. */
function unfollowedLines(view: View, diff: Diff, compared: ReadonlyMap<string, unknown>): string[] {
  const whyOf = (path: string): string | undefined => {
    if (diff.opaque.has(path)) return diff.opaque.get(path);
    if (view.files.has(path) || !isGone(view, path)) return absenceOf(view, path);
    return compared.has(path) ? undefined : "a deleted file that was not in the graph";
  };
  return [...Map.groupBy(changedPaths(diff), whyOf)].flatMap(([why, paths]) => {
    const names = paths.map((path) => shown(view, path));
    return why ? [`Changed but not followed, as ${why}: ${inline(names, MAX_NAMED_FILES)}`] : [];
  });
}

/** The present definition around each line that was added or removed, or undefined for a line outside all. */
function touched({ graph }: View, path: string, hunks: Hunk[], before: Definition[]): (Definition | undefined)[] {
  const present = new Map(graph.inFile(path).map((each) => [each.qualifiedName, each]));
  const numbers = (first: number, lines: string[]): number[] =>
    lines.flatMap((text, at) => (text.trim() ? [first + at] : []));
  return hunks.flatMap(({ oldLine, newLine, removed, added }) => [
    ...numbers(newLine, added).map((line) => graph.at(path, line)),
    ...numbers(oldLine, removed).flatMap((line) => {
      const old = before.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
      return old ? (present.get(old.qualifiedName) ?? []) : [undefined];
    }),
  ]);
}
