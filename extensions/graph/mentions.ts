/** Where a name is written without a use that the graph knows: a string, a template, an unparsed file. */
import { DECORATION } from "../code/languages/other/patterns.ts";
import { type Line, Lines } from "../code/link/lines.ts";
import type { Callee, Definition } from "../code/link/model.ts";
import { isParsed } from "../code/read/facts.ts";
import { Pace } from "../workspace/pace.ts";
import { siteRow, titledList } from "./layout.ts";
import { whyIncomplete } from "./live/gaps.ts";
import type { View } from "./live/view.ts";
import { counterOf, finderOf, type TextHit } from "./live/word-search.ts";
import { MENTION_KINDS, type MentionKind, mentionClassifier } from "./mention-kinds.ts";

/** Likely calls are all shown, even past this limit. */
const MAX_MENTIONS = 5;
const MAX_GENERATED = 2;

export interface TextMention extends Line {
  kind: MentionKind;
}

/** A call or another use that the linker accounts for. */
type KnownUse = Pick<Callee, "site" | "targets">;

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
  const definingFiles = [...new Set(view.graph.named(word).map(({ path }) => path))];
  const filesWithWord = await view.texts.mayHold(word, view.signal, paths);
  const found = [await unexplainedMentions(view, word, definingFiles, { paths: filesWithWord, shown })];
  for (const [alias, inFiles] of aliasesOf(view, word, filesWithWord)) {
    found.push((await unexplainedMentions(view, alias, definingFiles, { paths: inFiles, shown })).filter(isLikelyCall));
  }
  const seen = new Lines();
  const distinct = found.flat().filter((mention) => seen.add(mention));
  const byKind = Map.groupBy(distinct, ({ kind }) => kind);
  return view.generated.last(MENTION_KINDS.flatMap((kind) => byKind.get(kind) ?? []));
}

/** The other names that these files give it, each with its files. A template may call it by one of them. */
function aliasesOf({ facts }: View, word: string, paths: string[]): Map<string, Set<string>> {
  const aliases = new Map<string, Set<string>>();
  for (const path of paths) {
    const known = facts.get(path);
    for (const [original, alias] of isParsed(known) ? known.renames : []) {
      if (original === word) aliases.set(alias, (aliases.get(alias) ?? new Set<string>()).add(path));
    }
  }
  return aliases;
}

/** `homes` are the files that define what `word` stands for. */
async function unexplainedMentions(
  view: View,
  word: string,
  definingFiles: string[],
  { paths = [], shown }: MentionSearch,
): Promise<TextMention[]> {
  const definitions = Map.groupBy(view.graph.named(word), ({ path }) => path);
  const find = finderOf(word);
  const countIn = counterOf(word);
  const classify = mentionClassifier(view, word, definingFiles);
  const pace = new Pace(view.signal);
  const mentions: TextMention[] = [];
  for (const path of paths) {
    if (pace.due()) await pace.rest();
    const content = view.texts.content(path);
    view.workBudget.countSearched(content.length);
    const defined = definitions.get(path) ?? [];
    let uses: Map<number, KnownUse[]> | undefined;
    for (const hit of find(path, content)) {
      if (shown?.has(hit)) continue;
      if (pace.due()) await pace.rest();
      const occurrences = countIn(hit.text) - declaredOn(hit, defined, countIn);
      if (occurrences <= 0) continue;
      uses ??= Map.groupBy(
        definingFiles.length > 0 ? await knownUsesIn(view, path, word) : [],
        ({ site }) => site.line,
      );
      const seen = uses.get(hit.line) ?? [];
      if (occurrences <= seen.filter(({ targets }) => targets.length > 0).length) continue;
      const kind = occurrences <= seen.length ? "elsewhere" : classify(hit);
      mentions.push({ path, line: hit.line, kind });
    }
  }
  return mentions;
}

/** A call that leads nowhere is a match by name, and has its own list. Any other such use may be all that is left. */
async function knownUsesIn({ graph }: View, path: string, word: string): Promise<KnownUse[]> {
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
export function isUse(mention: TextMention): boolean {
  return mention.kind !== "sentence" && mayBeUse(mention);
}

/** Whether it casts doubt on a claim that nothing uses the name. */
export function mayBeUse({ kind }: TextMention): boolean {
  return kind !== "import" && kind !== "prose" && kind !== "elsewhere";
}

/** Whether it may be a call that the graph lacks. */
export function mayBeCall(mention: TextMention): boolean {
  return isLikelyCall(mention) || mention.kind === "stray";
}

export function isLikelyCall({ kind }: TextMention): boolean {
  return kind === "call" || kind === "unparsed";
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
