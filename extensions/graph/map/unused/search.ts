/** Looks for a use of a definition, and stops at the first. Only a common name needs the linker. */
import { COMMENT } from "../../../code/languages/other/looks.ts";
import type { Definition, Usage } from "../../../code/link/model.ts";
import { failedToParse } from "../../../code/read/facts.ts";
import { asRegExp } from "../../../code/testing/globs.ts";
import { Pace } from "../../../workspace/pace.ts";
import { holdsNoCalls, isDocument } from "../../live/file-types.ts";
import { isMinified } from "../../live/files.ts";
import { canCallInto } from "../../live/gaps.ts";
import { finderOf, type Hit } from "../../live/texts.ts";
import type { View } from "../../live/view.ts";
import { mayStandFor } from "./inheritance.ts";
import { holds, type Stretch } from "./own-text.ts";
import type { File } from "./source.ts";
import type { WordIndex } from "./words.ts";

/** One plain word, which comments and documents hold by chance. */
const PLAIN_WORD = /^_?[A-Za-z][a-z]*$/;

/** `unnamed`: its name stands nowhere else. `unlinked`: wherever it does, it means something else. */
export type Verdict = "used" | "unnamed" | "unlinked";

export interface Subject {
  file: File;
  /** The definition, and the other places where the same thing is written. */
  forms: [Definition, ...Definition[]];
  /** What does not count as a user. */
  own: Stretch[];
}

/** The words by which it may be used. A mark such as `?` or `#` is not always written. */
export function wordsFor(definition: Definition, { usage }: File): string[] {
  return [...new Set([wordOf(definition), ...(usage.spellingsOf?.(definition) ?? [])])];
}

const wordOf = ({ name }: Definition): string => name.replace(/^[#@]|[?!=]$/g, "");

export class Search {
  readonly #view: View;
  readonly #index: WordIndex;
  readonly #pace: Pace;
  readonly #uses = new Map<string, Usage[]>();
  readonly #strays = new Map<string, Hit[]>();
  readonly #finders = new Map<string, ReturnType<typeof finderOf>>();

  constructor(view: View, index: WordIndex) {
    this.#view = view;
    this.#index = index;
    this.#pace = new Pace(view.signal);
  }

  async judge(subject: Subject): Promise<Verdict> {
    const { file, forms, own } = subject;
    const [definition] = forms;
    const [word = "", ...spellings] = wordsFor(definition, file);
    const isOutside = (hit: Hit): boolean => !holds(own, hit);
    for (const spelling of spellings) if (await this.isWritten(spelling, isOutside)) return "used";

    // The index is exact for a word of plain letters, so most names need no line to be read.
    const isInOtherFile =
      /^\w+$/.test(word) && this.#index.mayHold(word).some((path) => own.every((each) => each.path !== path));
    const isNamed = isInOtherFile || (await this.isWritten(word, isOutside));
    const isCommon =
      PLAIN_WORD.test(word) || this.#view.graph.named(definition.name).some((each) => !forms.includes(each));
    if (isNamed && (!isCommon || (await this.#mayBeMeant(subject)))) return "used";
    return isNamed ? "unlinked" : "unnamed";
  }

  /** Whether any line that holds the word `counts`. */
  async isWritten(word: string, counts: (hit: Hit) => boolean): Promise<boolean> {
    for (const path of this.#index.mayHold(word)) {
      if (this.#pace.due()) await this.#pace.rest();
      if (this.#hits(word, path).some(counts)) return true;
    }
    return false;
  }

  /** Whether the linker knows of a use under another name, as of a component by its tag. */
  async isLinked({ forms, own }: Subject): Promise<boolean> {
    for (const form of forms) {
      const { linked } = await this.#view.graph.references(form);
      if (linked.some((site) => !holds(own, site))) return true;
    }
    return false;
  }

  async #mayBeMeant(subject: Subject): Promise<boolean> {
    const { file, forms, own } = subject;
    const [definition] = forms;
    const near = new Set([file.path, ...(await this.#view.graph.importers(file.path))]);
    const holders = this.#index.mayHold(wordOf(definition));
    // The first use ends the search, and is likeliest where its file or its type is named.
    const likely = new Set([...near, ...(definition.owner ? this.#index.mayHold(definition.owner.name) : [])]);
    for (const path of new Set([...holders.filter((each) => likely.has(each)), ...holders])) {
      if (this.#pace.due()) await this.#pace.rest();
      if (isDocument(path) || isMinified(this.#view, path)) continue;
      const uses = await this.#usesIn(path, definition);
      const isAnyDoubtEnough = near.has(path) || !file.isModule || definition.owner !== undefined;
      const mayMeanIt = (use: Usage): boolean =>
        use.targets.some((target) => forms.includes(target) || mayStandFor(this.#view, definition, target, file)) ||
        (use.isOpen && canCallInto(this.#view, path, [file.path]) && (isAnyDoubtEnough || use.missing !== undefined));
      if (uses.some((use) => !holds(own, use.site) && mayMeanIt(use))) return true;
      const strays = this.#straysIn(path, definition, uses);
      if (strays.some((hit) => !holds(own, hit) && (isAnyDoubtEnough || this.#namesModule(hit, file)))) return true;
    }
    return false;
  }

  /** A string names the module beside the name. A file with no parser may import it anywhere. */
  #namesModule({ path, text }: Hit, { usage, path: home }: File): boolean {
    const name = usage.modules?.nameOf(home) ?? "";
    return this.#isParsed(path) || holdsNoCalls(path)
      ? text.includes(name)
      : this.#view.texts.content(path).includes(name);
  }

  async #usesIn(path: string, { name }: Definition): Promise<Usage[]> {
    const key = `${name} ${path}`;
    const uses = this.#uses.get(key) ?? (await this.#view.graph.usesIn(path, name));
    this.#uses.set(key, uses);
    return uses;
  }

  #straysIn(path: string, definition: Definition, uses: Usage[]): Hit[] {
    const key = `${definition.name} ${path}`;
    const strays = this.#strays.get(key) ?? this.#findStrays(path, definition, uses);
    this.#strays.set(key, strays);
    return strays;
  }

  /** The lines that hold the name as a string, a member or a word that no parser accounts for. */
  #findStrays(path: string, definition: Definition, uses: Usage[]): Hit[] {
    const word = wordOf(definition);
    const hits = this.#hits(word, path).filter(({ text }) => !COMMENT.test(text));
    if (!this.#isParsed(path) && !holdsNoCalls(path)) return hits;

    const name = asRegExp(word);
    const quoted = new RegExp(`["'\`](?:[\\w./\\\\:#@-]*[.:#@/\\\\])?${name}[?!]?["'\`(]|(?<![:\\w]):${name}\\b`);
    const qualified = new RegExp(`(?:[.:#@>\\\\]|: |[{|] ?)${name}(?![\\w:-])`);
    const definers = this.#view.graph.inFile(path).filter((each) => each.name === definition.name);
    const explained = new Set([...uses.map(({ site }) => site.line), ...definers.map(({ line }) => line)]);
    const isStray = ({ text, line }: Hit): boolean =>
      quoted.test(text) || (!explained.has(line) && qualified.test(text));
    return hits.filter(isStray);
  }

  #isParsed(path: string): boolean {
    const facts = this.#view.facts.get(path);
    return facts !== undefined && !failedToParse(facts) && !facts.coarse && !facts.syntaxErrorLine;
  }

  #hits(word: string, path: string): Hit[] {
    const find = this.#finders.get(word) ?? finderOf(word);
    this.#finders.set(word, find);
    return find(path, this.#view.texts.content(path));
  }
}
