/** Looks for a use of a definition, and stops at the first. Only a common name needs the linker. */
import type { Definition, ResolvedUse } from "../../../code/link/model.ts";
import { isParsed } from "../../../code/read/facts.ts";
import { Pace } from "../../../workspace/pace.ts";
import { holdsNoCalls, isDocument } from "../../live/file-types.ts";
import { isMinified } from "../../live/files.ts";
import { canCallInto } from "../../live/gaps.ts";
import type { View } from "../../live/view.ts";
import { finderOf, type TextHit } from "../../live/word-search.ts";
import { mayStandFor } from "./inheritance.ts";
import { TextMentions } from "./mentions.ts";
import { type FileRange, rangesHold } from "./own-text.ts";
import type { JudgedFile } from "./source.ts";
import type { WordIndex } from "./words.ts";

/** One plain word, which comments and documents hold by chance. */
const PLAIN_WORD = /^_?[A-Za-z][a-z]*$/;

/** `unnamed`: its name stands nowhere else. `unlinked`: wherever it does, it means something else. */
export type UnusedReason = "used" | "unnamed" | "unlinked";

export interface UnusedCandidate {
  file: JudgedFile;
  /** The definition, and the other places where the same thing is written. */
  declarations: [Definition, ...Definition[]];
  /** What does not count as a user. */
  own: FileRange[];
}

/** A line that holds a name which no parser accounts for. */
interface UnexplainedLine extends TextHit {
  /** False for a bare word, which counts only near the definition. */
  looksLikeUse: boolean;
}

/** An MDX page imports and calls, as code does. */
const isMdx = (path: string): boolean => path.endsWith(".mdx");
const isProse = (path: string): boolean => isDocument(path) && !isMdx(path);
const isData = (path: string): boolean => holdsNoCalls(path) && !isMdx(path);

/** The words by which it may be used. A mark such as `?` or `#` is not always written. */
export function wordsFor(definition: Definition, { usage }: JudgedFile): string[] {
  return [...new Set([wordOf(definition), ...(usage.spellingsOf?.(definition) ?? [])])];
}

const wordOf = ({ name }: Definition): string => name.replace(/^[#@]|[?!=]$/g, "");

export class UseSearch {
  readonly #view: View;
  readonly #index: WordIndex;
  readonly #pace: Pace;
  readonly #uses = new Map<string, ResolvedUse[]>();
  readonly #unexplained = new Map<string, UnexplainedLine[]>();
  readonly #mentions = new Map<string, TextMentions>();
  readonly #finders = new Map<string, ReturnType<typeof finderOf>>();

  constructor(view: View, index: WordIndex) {
    this.#view = view;
    this.#index = index;
    this.#pace = new Pace(view.signal);
  }

  async judge(candidate: UnusedCandidate): Promise<UnusedReason> {
    const { file, declarations, own } = candidate;
    const [definition] = declarations;
    const [word = "", ...spellings] = wordsFor(definition, file);
    if (this.#mayBeSpelledOtherwise(word)) return "used";
    const isOutside = (hit: TextHit): boolean => !rangesHold(own, hit);
    for (const spelling of spellings) if (await this.isWritten(spelling, isOutside)) return "used";

    // The index is exact for a word of plain letters, so most names need no line to be read.
    const isInOtherFile =
      /^\w+$/.test(word) && this.#index.mayHold(word).some((path) => own.every((each) => each.path !== path));
    const isNamed = isInOtherFile || (await this.isWritten(word, isOutside));
    const isCommon =
      PLAIN_WORD.test(word) || this.#view.graph.named(definition.name).some((each) => !declarations.includes(each));
    if (isNamed && (!isCommon || (await this.#mayBeMeant(candidate)))) return "used";
    return isNamed ? "unlinked" : "unnamed";
  }

  /** Whether any line that holds the word `counts`. */
  async isWritten(word: string, counts: (hit: TextHit) => boolean): Promise<boolean> {
    for (const path of this.#index.mayHold(word)) {
      if (this.#pace.due()) await this.#pace.rest();
      if (this.#hits(word, path).some(counts)) return true;
    }
    return false;
  }

  /** Whether the linker knows of a use under another name, as of a component by its tag. */
  async isLinked({ declarations, own }: UnusedCandidate): Promise<boolean> {
    for (const declaration of declarations) {
      const { linked } = await this.#view.graph.references(declaration);
      if (linked.some((site) => !rangesHold(own, site))) return true;
    }
    return false;
  }

  /** A file in an older encoding has other bytes for a letter outside ASCII. */
  #mayBeSpelledOtherwise(word: string): boolean {
    return /\P{ASCII}/u.test(word) && [...this.#view.contents.values()].some(({ form }) => form === "8-bit");
  }

  /** Whether any occurrence of a common name may stand for this definition. */
  async #mayBeMeant(candidate: UnusedCandidate): Promise<boolean> {
    const { file, declarations } = candidate;
    const [definition] = declarations;
    const near = new Set([file.path, ...(await this.#view.graph.importers(file.path))]);
    const holders = this.#index.mayHold(wordOf(definition));
    // The first use ends the search, and is likeliest where its file or its type is named.
    const likely = new Set([...near, ...(definition.owner ? this.#index.mayHold(definition.owner.name) : [])]);
    for (const path of new Set([...holders.filter((each) => likely.has(each)), ...holders])) {
      if (this.#pace.due()) await this.#pace.rest();
      if (!isMinified(this.#view, path) && (await this.#mayBeMeantIn(path, candidate, near.has(path)))) return true;
    }
    return false;
  }

  /** `isNear` if it is the definition's own file, or imports that. */
  async #mayBeMeantIn(path: string, { file, declarations, own }: UnusedCandidate, isNear: boolean): Promise<boolean> {
    const [definition] = declarations;
    const isInScope = isNear || !file.isModule || definition.owner !== undefined;
    const uses = await this.#usesIn(path, definition);
    const isIt = (target: Definition): boolean =>
      declarations.includes(target) || mayStandFor(this.#view, definition, target, file);
    const mayMeanIt = (use: ResolvedUse): boolean => {
      if (use.targets.some(isIt)) return true;
      const mayReachIt = isInScope || use.missing !== undefined;
      return use.isOpen && mayReachIt && canCallInto(this.#view, path, [file.path]);
    };
    if (uses.some((use) => !rangesHold(own, use.site) && mayMeanIt(use))) return true;

    const counts = (line: UnexplainedLine): boolean =>
      !rangesHold(own, line) && (line.looksLikeUse ? isInScope || this.#namesModule(line, file) : isNear);
    return this.#unexplainedIn(path, definition, uses).some(counts);
  }

  /** A string names the module beside the name. A file with no parser may name it anywhere. */
  #namesModule({ path, text }: TextHit, { usage, path: home }: JudgedFile): boolean {
    const name = usage.modules?.nameOf(home) ?? "";
    return this.#isParsed(path) ? text.includes(name) : this.#view.texts.content(path).includes(name);
  }

  async #usesIn(path: string, { name }: Definition): Promise<ResolvedUse[]> {
    const key = `${name} ${path}`;
    const uses = this.#uses.get(key) ?? (await this.#view.graph.usesIn(path, name));
    this.#uses.set(key, uses);
    return uses;
  }

  #unexplainedIn(path: string, definition: Definition, uses: ResolvedUse[]): UnexplainedLine[] {
    const key = `${definition.name} ${path}`;
    const lines = this.#unexplained.get(key) ?? this.#findUnexplained(path, definition, uses);
    this.#unexplained.set(key, lines);
    return lines;
  }

  #findUnexplained(path: string, definition: Definition, uses: ResolvedUse[]): UnexplainedLine[] {
    const word = wordOf(definition);
    const mentions = this.#mentions.get(word) ?? new TextMentions(word);
    this.#mentions.set(word, mentions);
    const hits = this.#hits(word, path);
    const asUse = (hit: TextHit): UnexplainedLine => ({ ...hit, looksLikeUse: true });
    if (isProse(path)) return hits.filter(({ text }) => mentions.inDocument(text)).map(asUse);
    if (!this.#isParsed(path) && !isData(path)) return hits.filter(({ text }) => mentions.inCode(text)).map(asUse);

    const definers = this.#view.graph.inFile(path).filter((each) => each.name === definition.name);
    const explained = new Set([...uses.map(({ site }) => site.line), ...definers.map(({ line }) => line)]);
    return hits.flatMap((hit) => {
      if (mentions.isQuoted(hit.text)) return asUse(hit);
      if (explained.has(hit.line) || !mentions.inCode(hit.text)) return [];
      return { ...hit, looksLikeUse: mentions.isQualified(hit.text) };
    });
  }

  #isParsed(path: string): boolean {
    const facts = this.#view.facts.get(path);
    return isParsed(facts) && !facts.coarse && !facts.syntaxErrorLine;
  }

  #hits(word: string, path: string): TextHit[] {
    const find = this.#finders.get(word) ?? finderOf(word);
    this.#finders.set(word, find);
    return find(path, this.#view.texts.content(path));
  }
}
