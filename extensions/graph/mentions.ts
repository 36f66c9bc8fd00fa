/** Where a name is written without a call that the graph knows: a callback, a string, a template, an unparsed file. */
import { COMMENT, DECORATION, IMPORT, INTERPOLATION, PROSE } from "../code/languages/other/looks.ts";
import type { Line, Lines } from "../code/link/lines.ts";
import type { Callee, Definition } from "../code/link/model.ts";
import { failedToParse } from "../code/read/facts.ts";
import { Pace } from "../workspace/pace.ts";
import { isTestFile } from "./kinds.ts";
import { listed, siteRow } from "./layout.ts";
import { holdsNoCalls, isDocument } from "./live/file-types.ts";
import { isMinified } from "./live/files.ts";
import { canCallInto, doubtAbout } from "./live/gaps.ts";
import { callPattern, counterOf, finderOf, type Hit, namePattern } from "./live/texts.ts";
import type { View } from "./live/view.ts";

/** Likely calls are not held to this. */
const MAX_MENTIONS = 5;
const MAX_GENERATED = 2;
/** What kind of line it is shows in its start, and a generated line can be a megabyte long. */
const START_OF_LINE = 500;

/**
 * In the order shown.
 * - `call`: it looks like one, and no parser saw it, as in a template, a macro or a string.
 * - `unparsed`: in code that was not parsed, where it stands as a name does. A `stray` stands there as any word does.
 * - `elsewhere`: a call that the linker saw, and sent to no definition here.
 */
const SORTS = ["call", "unparsed", "use", "test", "stray", "import", "elsewhere", "prose"] as const;
type Sort = (typeof SORTS)[number];

export interface Mention extends Line {
  sort: Sort;
}

export interface Search {
  /** The files to search. Default: all. */
  paths?: Iterable<string>;
  /** Lines that the answer lists already. */
  shown?: Lines;
}

/**
 * The likeliest uses come first. A line is left out only if it is `shown`, or if each occurrence on it is a definition
 * or a linked call, which the answer for that definition lists.
 */
export async function findMentions(view: View, word: string, { paths, shown }: Search = {}): Promise<Mention[]> {
  const definitions = Map.groupBy(view.graph.named(word), ({ path }) => path);
  const homes = [...definitions.keys()];
  const [find, countIn] = [finderOf(word), counterOf(word)];
  const shapes = { call: callPattern(word), name: namePattern(word) };
  const pace = new Pace(view.signal);
  const mentions: Mention[] = [];
  for (const path of await view.texts.mayHold(word, view.signal, paths)) {
    if (pace.due()) await pace.rest();
    const content = view.texts.content(path);
    view.effort.countSearched(content.length);
    const defined = definitions.get(path) ?? [];
    const canCall = homes.length === 0 || canCallInto(view, path, homes);
    let calls: Map<number, Callee[]> | undefined;
    for (const hit of find(path, content)) {
      if (shown?.has(hit)) continue;
      if (pace.due()) await pace.rest();
      const occurrences = countIn(hit.text) - declaredOn(hit, defined, countIn);
      if (occurrences <= 0) continue;
      calls ??= Map.groupBy(definitions.size > 0 ? await view.graph.calls(path, word) : [], ({ site }) => site.line);
      const seen = calls.get(hit.line) ?? [];
      if (occurrences <= seen.filter(({ targets }) => targets.length > 0).length) continue;
      const sort = occurrences <= seen.length ? "elsewhere" : sortOf(view, hit, shapes, canCall);
      mentions.push({ path, line: hit.line, sort });
    }
  }
  return view.generated.last(SORTS.flatMap((sort) => mentions.filter((mention) => mention.sort === sort)));
}

/** How many of the line's occurrences belong to the heading of a definition, or to one of its overload signatures. */
function declaredOn({ line, text }: Hit, defined: Definition[], countIn: (text: string) => number): number {
  let count = 0;
  for (const definition of defined) {
    const isAbove = definition.startLine <= line && line < definition.line;
    if (definition.line === line) count += Math.max(1, countIn(definition.signature));
    else if (isAbove && !DECORATION.test(text)) count += 1;
  }
  return count;
}

function sortOf(
  view: View,
  { path, text }: Hit,
  { call, name }: Record<"call" | "name", RegExp>,
  canCall: boolean,
): Sort {
  const facts = view.facts.get(path);
  const start = text.slice(0, START_OF_LINE);
  if (!facts && isDocument(path)) return "prose";
  if (PROSE.test(start) && !isInterpolated(start, call)) return "prose";
  if (IMPORT.test(start) && !call.test(text)) return "import";
  const isCode = canCall && (facts !== undefined || !holdsNoCalls(path));
  if (isCode && call.test(text)) return "call";
  // A bundle holds most short words by chance.
  const isUnparsed = facts ? failedToParse(facts) : !isMinified(view, path);
  if (isCode && isUnparsed) return name.test(text) ? "unparsed" : "stray";
  return isTestFile(path) ? "test" : "use";
}

/** A template can have a call in the middle of a sentence. */
function isInterpolated(text: string, call: RegExp): boolean {
  return INTERPOLATION.test(text) && call.test(text) && !COMMENT.test(text);
}

/** Whether it may make the code run, which an import, a sentence or a call of something else does not. */
export function isUse({ sort }: Mention): boolean {
  return sort !== "import" && sort !== "prose" && sort !== "elsewhere";
}

/** Whether it may be a call that the graph lacks. */
export function mayBeCall(mention: Mention): boolean {
  return isLikelyCall(mention) || mention.sort === "stray";
}

export function isLikelyCall({ sort }: Mention): boolean {
  return sort === "call" || sort === "unparsed";
}

export function mentionLines(view: View, word: string, mentions: Mention[], rows: number): string[] {
  const handwritten = mentions.filter(({ path }) => !view.generated.has(path));
  const worthShowing = Math.max(MAX_MENTIONS, handwritten.filter(isLikelyCall).length);
  const most = Math.min(rows, worthShowing, handwritten.length + MAX_GENERATED);
  return listed(`Other mentions of ${word}, by word search`, mentions, most, (mention) => {
    const { path, line } = mention;
    const site = { name: word, path, line, enclosing: view.graph.at(path, line) };
    return siteRow(view, site, mayBeCall(mention) ? doubtAbout(view, path) : "");
  });
}
