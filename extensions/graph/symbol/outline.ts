/** What a file defines, or which files a folder holds. */

import { isTopLevel } from "../../code/link/dependencies.ts";
import { type Definition, isField } from "../../code/link/model.ts";
import { clip, plural } from "../../text.ts";
import { isNested, isType, qualifierOf } from "../kinds.ts";
import { characterCount, titledList } from "../layout.ts";
import { whyIncomplete } from "../live/gaps.ts";
import { displayPath, type View } from "../live/view.ts";
import { Tally } from "../map/tally.ts";

const MAX_SIGNATURE = 120;
/** Of the room, for naming the definitions that get no row. */
const NAMES_SHARE = 0.75;
/** Past this many lines, a longer definition is no more central. */
const FULL_LENGTH = 400;

/** Fields, and the variables inside a function, would bury a file's shape. */
export function outlineOf(view: View, path: string): Definition[] {
  const isLocal = (each: Definition): boolean => each.kind === "variable" && isNested(each);
  return view.graph.inFile(path).filter((each) => !isField(each) && !isLocal(each));
}

/** `room` is for an outline of more than `rows` definitions, which is rolled up. */
export function outlineLines(view: View, paths: string[], rows: number, room: number): string[] {
  const [path = ""] = paths;
  if (paths.length > 1) {
    const row = (file: string): string =>
      `${displayPath(view, file)} (${plural(outlineOf(view, file).length, "definition")})`;
    return titledList("Files", paths, rows, row);
  }
  const all = outlineOf(view, path);
  if (all.length <= rows) return [titleOf(view, path, all.length, all.length), ...all.map((each) => rowOf(each))];
  return rolledUpOutline(view, path, room, ({ name }) => view.graph.countUsers(name), rows);
}

/** Rows for the central definitions, outer ones first. Those of the top level that get none are still named. */
export function rolledUpOutline(
  view: View,
  path: string,
  room: number,
  usersOf: (definition: Definition) => number,
  mostRows = Infinity,
): string[] {
  const all = outlineOf(view, path);
  const isInlineTest = (each: Definition): boolean => view.tests.holds({ path, enclosing: each });
  const depthOf = (each: Definition): number => nestingOf(each) + Number(isInlineTest(each));
  const ranked = all
    .map((each) => ({ each, depth: depthOf(each), score: (1 + usersOf(each)) * weightOf(each) }))
    .sort((a, b) => a.depth - b.depth || b.score - a.score);
  const members = Tally.of(all.map(qualifierOf));
  const outer = new Set(ranked.filter(({ depth }) => depth === ranked[0]?.depth).map(({ each }) => each));
  const nameSize = (each: Definition): number => (outer.has(each) ? each.qualifiedName.length + 2 : 0);

  const longestTitle = titleOf(view, path, all.length - 1, all.length);
  let left = room - characterCount([longestTitle, `  also:  and ${outer.size} more`]);
  const named = new Set<Definition>();
  const floor = left * (1 - NAMES_SHARE);
  for (const each of outer) {
    if (left - nameSize(each) < floor) break;
    left -= nameSize(each);
    named.add(each);
  }
  const kept = new Set<Definition>();
  for (const { each } of ranked) {
    // A definition that gets a row leaves the list of names, which gives that room back.
    const freed = named.has(each) ? nameSize(each) : 0;
    const size = characterCount([rowOf(each, members.get(each.qualifiedName))]) - freed;
    if (size > left || kept.size >= mostRows) break;
    left -= size;
    kept.add(each);
    named.delete(each);
  }

  const shownMembers = Tally.of([...kept].map(qualifierOf));
  const hiddenIn = ({ qualifiedName }: Definition): number =>
    members.get(qualifiedName) - shownMembers.get(qualifiedName);
  const unnamed = [...outer].filter((each) => !kept.has(each) && !named.has(each)).length;
  const names = all.filter((each) => named.has(each)).map(({ qualifiedName }) => qualifiedName);
  return [
    titleOf(view, path, kept.size, all.length),
    ...all.filter((each) => kept.has(each)).map((each) => rowOf(each, hiddenIn(each))),
    ...(names.length + unnamed > 0 ? [`  also: ${names.join(", ")}${unnamed > 0 ? ` and ${unnamed} more` : ""}`] : []),
  ];
}

/** A method may be written outside of its type. */
function nestingOf(definition: Definition): number {
  if (isTopLevel(definition)) return 0;
  return definition.owner ? nestingOf(definition.owner) + 1 : 1;
}

/** How much there is to a definition. A type stands for more than a function of its length does. */
export function weightOf(definition: Definition): number {
  const length = Math.min(definition.endLine - definition.startLine + 1, FULL_LENGTH);
  return Math.sqrt(length) * (isType(definition) ? 2 : 1);
}

function titleOf(view: View, path: string, rows: number, total: number): string {
  const doubt = whyIncomplete(view, path);
  const count = `${rows < total ? `${rows} of ` : ""}${plural(total, "definition")}`;
  return `${displayPath(view, path)} (${count}${doubt ? `; ${doubt}, so some may be missing` : ""})`;
}

function rowOf({ line, qualifiedName, signature }: Definition, hidden = 0): string {
  return `  ${line} ${qualifiedName}${hidden > 0 ? ` (${hidden} more inside)` : ""} | ${clip(signature, MAX_SIGNATURE)}`;
}
