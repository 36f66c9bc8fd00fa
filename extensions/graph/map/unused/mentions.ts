/** Tells the lines that may use a common name from those that hold the word by chance. No parser is asked. */

import { COMMENT } from "../../../code/languages/other/patterns.ts";
import { escapeRegExp } from "../../../text.ts";

export class TextMentions {
  /** In a template's braces or tags, or in the type of a doc comment. */
  readonly #embedded: RegExp;
  /** A string or a symbol that ends in it. */
  readonly #quoted: RegExp;
  /** A member, or the value of a setting. */
  readonly #qualified: RegExp;

  constructor(word: string) {
    const name = escapeRegExp(word);
    this.#embedded = new RegExp(`(?:\\{[^}]{0,200}|<%[^%]{0,200})\\b${name}\\b`);
    const inString = `["'\`](?:[\\w./\\\\:#@-]*[.:#@/\\\\])?${name}[?!]?["'\`(]`;
    const asSymbol = `(?<![:\\w]):${name}\\b|%[iw][[(].*\\b${name}\\b`;
    this.#quoted = new RegExp(`${inString}|${asSymbol}`);
    this.#qualified = new RegExp(`(?:[.:#@>\\\\]|: |[{|] ?)${name}(?![\\w:-])|[=-] *${name}\\s*$`);
  }

  /** A document may be the template of a mail or a page. */
  inDocument(line: string): boolean {
    return this.#embedded.test(line);
  }

  /** In code that no parser has read. */
  inCode(line: string): boolean {
    return !COMMENT.test(line) || this.#embedded.test(line);
  }

  /** Counts even on a line where the linker accounts for the name. */
  isQuoted(line: string): boolean {
    return !COMMENT.test(line) && this.#quoted.test(line);
  }

  isQualified(line: string): boolean {
    return COMMENT.test(line) ? this.#embedded.test(line) : this.#qualified.test(line);
  }
}
