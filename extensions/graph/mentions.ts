/** Where a name is written without a use that the graph knows: a string, a template, an unparsed file. */
import { DECORATION } from "../code/languages/other/patterns.ts";
import { type Line, Lines } from "../code/link/lines.ts";
import type { Callee, Definition } from "../code/link/model.ts";
import { failedToParse } from "../code/read/facts.ts";
import { Pace } from "../workspace/pace.ts";
import { siteRow, titledList } from "./layout.ts";
import { whyIncomplete } from "./live/gaps.ts";
import { counterOf, finderOf, type TextHit } from "./live/texts.ts";
import type { View } from "./live/view.ts";
import { MENTION_KINDS, type MentionKind, mentionClassifier } from "./mention-kinds.ts";

/** Likely calls are not held to this. */
const MAX_MENTIONS = 5;
const MAX_GENERATED = 2;

export interface TextMention extends Line {
  sort: MentionKind;
}

/** A call or another use that the linker accounts for. */
type Seen = Pick<Callee, "site" | "targets">;

export interface MentionSearch {
  /** The files to search. Default: all. */
  paths?: Iterable<string>;
  /** Lines that the answer lists already. */
  shown?: Lines;
}

/**
 * The likeliest uses come first. A line is left out only if it is `shown`, or if each occurrence on it is a definition
 * or a linked use, which the answer for that definition lists.
 */
export async function findMentions(
  view: View,
  word: string,
  { paths, shown }: MentionSearch = {},
): Promise<TextMention[]> {
  const homes = [...new Set(view.graph.named(word).map(({ path }) => path))];
  const holders = await view.texts.mayHold(word, view.signal, paths);
  const found = [await unexplained(view, word, homes, { paths: holders, shown })];
  for (const [alias, inFiles] of aliasesOf(view, word, holders)) {
    found.push((await unexplained(view, alias, homes, { paths: inFiles, shown })).filter(isLikelyCall));
  }
  const seen = new Lines();
  const bySort = Map.groupBy(
    found.flat().filter((mention) => seen.add(mention)),
    ({ sort }) => sort,
  );
  return view.generated.last(MENTION_KINDS.flatMap((sort) => bySort.get(sort) ?? []));
}

/** The other names that these files give it, each with its files. A template may call it by one of them. */
function aliasesOf({ facts }: View, word: string, paths: string[]): Map<string, Set<string>> {
  const aliases = new Map<string, Set<string>>();
  for (const path of paths) {
    const known = facts.get(path);
    for (const [original, alias] of known && !failedToParse(known) ? known.renames : []) {
      if (original === word) aliases.set(alias, (aliases.get(alias) ?? new Set<string>()).add(path));
    }
  }
  return aliases;
}

/** `homes` are the files that define what `word` stands for. */
async function unexplained(
  view: View,
  word: string,
  homes: string[],
  { paths = [], shown }: MentionSearch,
): Promise<TextMention[]> {
  const definitions = Map.groupBy(view.graph.named(word), ({ path }) => path);
  const [find, countIn, sortOf] = [finderOf(word), counterOf(word), mentionClassifier(view, word, homes)];
  const pace = new Pace(view.signal);
  const mentions: TextMention[] = [];
  for (const path of paths) {
    if (pace.due()) await pace.rest();
    const content = view.texts.content(path);
    view.workBudget.countSearched(content.length);
    const defined = definitions.get(path) ?? [];
    let uses: Map<number, Seen[]> | undefined;
    for (const hit of find(path, content)) {
      if (shown?.has(hit)) continue;
      if (pace.due()) await pace.rest();
      const occurrences = countIn(hit.text) - declaredOn(hit, defined, countIn);
      if (occurrences <= 0) continue;
      uses ??= Map.groupBy(homes.length > 0 ? await seenIn(view, path, word) : [], ({ site }) => site.line);
      const seen = uses.get(hit.line) ?? [];
      if (occurrences <= seen.filter(({ targets }) => targets.length > 0).length) continue;
      const sort = occurrences <= seen.length ? "elsewhere" : sortOf(hit);
      mentions.push({ path, line: hit.line, sort });
    }
  }
  return mentions;
}

/** A call that leads nowhere is a match by name, and has its own list. Any other such use may be all that is left. */
async function seenIn({ graph }: View, path: string, word: string): Promise<Seen[]> {
  const others = await graph.otherUsesIn(path, word);
  const settled = others.filter(({ targets, isOpen, missing }) => targets.length > 0 || (!isOpen && !missing));
  return [...(await graph.calls(path, word)), ...settled];
}

/** How many of the line's occurrences belong to the heading of a definition, or to one of its overload signatures. */
function declaredOn({ line, text }: TextHit, defined: Definition[], countIn: (text: string) => number): number {
  let count = 0;
  for (const definition of defined) {
    const isAbove = definition.startLine <= line && line < definition.line;
    if (definition.line === line) count += Math.max(1, countIn(definition.signature));
    else if (isAbove && !DECORATION.test(text)) count += 1;
  }
  return count;
}

/** Whether it may make the code run, which an import, a sentence or a call of something else does not. */
export function isUse({ sort }: TextMention): boolean {
  return sort !== "sentence" && mayBeUse({ sort });
}

/** Whether it stands against saying that nothing uses the name. */
export function mayBeUse({ sort }: Pick<TextMention, "sort">): boolean {
  return sort !== "import" && sort !== "prose" && sort !== "elsewhere";
}

/** Whether it may be a call that the graph lacks. */
export function mayBeCall(mention: TextMention): boolean {
  return isLikelyCall(mention) || mention.sort === "stray";
}

export function isLikelyCall({ sort }: TextMention): boolean {
  return sort === "call" || sort === "unparsed";
}

/** Fewer than `rows` are shown, unless the caller asked for that many. */
export function mentionLines(
  view: View,
  word: string,
  mentions: TextMention[],
  rows: number,
  isAsked = false,
): string[] {
  const handwritten = mentions.filter(({ path }) => !view.generated.has(path));
  const worthShowing = Math.max(MAX_MENTIONS, handwritten.filter(isLikelyCall).length);
  const most = isAsked ? rows : Math.min(rows, worthShowing, handwritten.length + MAX_GENERATED);
  return titledList(`Other mentions of ${word}, by word search`, mentions, most, (mention) => {
    const { path, line } = mention;
    const site = { name: word, path, line, enclosing: view.graph.at(path, line) };
    return siteRow(view, site, mayBeCall(mention) ? whyIncomplete(view, path) : "");
  });
}
