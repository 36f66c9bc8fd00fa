/** The files whose definitions can be judged, with their language's conventions. */
import { languageOf } from "../../../code/languages/index.ts";
import type { Language } from "../../../code/languages/language.ts";
import type { Definition } from "../../../code/link/model.ts";
import { isParsed, type ParsedFacts } from "../../../code/read/facts.ts";
import type { SourceWithDefinitions, UsageConventions } from "../../../code/usage/model.ts";
import { isTestFile } from "../../kinds.ts";
import type { View } from "../../live/view.ts";

/** Code that is there to be read, copied or run by hand. */
const SAMPLE =
  /(?:^|\/)(?:_?examples?|samples?|demos?|docs?|docs_src|bench(?:es|marks?)?|fuzz|playground|_*(?:fixtures|mocks)_*|test(?:ing|[-_]?(?:utils?|helpers?|Fixtures))|\w+Test)\//;
/** A Java package is often called `example`, and holds no sample for that. */
const PACKAGE_FOLDERS = /\/main\/.*/;

export class JudgedFile implements SourceWithDefinitions {
  readonly path: string;
  readonly facts: ParsedFacts;
  readonly language: Language;
  readonly usage: UsageConventions;
  readonly definitions: Definition[];
  readonly #view: View;
  #text: string | undefined;
  #lines: string[] | undefined;
  #isModule: boolean | undefined;

  constructor(view: View, path: string, facts: ParsedFacts, language: Language) {
    this.#view = view;
    this.path = path;
    this.facts = facts;
    this.language = language;
    this.usage = language.usage;
    this.definitions = view.graph.inFile(path);
  }

  get text(): string {
    this.#text ??= new TextDecoder().decode(this.#view.texts.content(this.path)).replaceAll("\r\n", "\n");
    return this.#text;
  }

  get lines(): string[] {
    this.#lines ??= this.text.split("\n");
    return this.#lines;
  }

  /** Whether its definitions are reached by importing it. */
  get isModule(): boolean {
    this.#isModule ??= this.usage.modules?.isModule(this) ?? false;
    return this.#isModule;
  }
}

/** Undefined unless a language's own reader has read it. */
export function fileAt(view: View, path: string): JudgedFile | undefined {
  const facts = view.facts.get(path);
  if (!isParsed(facts) || facts.coarse) return undefined;
  const language = languageOf(facts);
  return language && new JudgedFile(view, path, facts, language);
}

/** Whether it is neither a test, a sample nor generated. */
export function isProduct(view: View, path: string): boolean {
  return !isTestFile(path) && !SAMPLE.test(path.replace(PACKAGE_FOLDERS, "/")) && !view.generated.has(path);
}
