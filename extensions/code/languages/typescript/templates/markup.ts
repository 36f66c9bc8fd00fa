/** The tags of HTML as templates write it, and the nesting of the variables that tags and blocks bring in. */
import { escapeRegExp } from "../../../../text.ts";
import type { Output, OutputPart } from "./output.ts";
import { endOfBrackets, SourceSpan, tokenAt } from "./span.ts";

export interface Attribute {
  name: string;
  at: number;
  /** Without its quotes. */
  value: SourceSpan | undefined;
}

export interface Tag {
  name: string;
  at: number;
  end: number;
  attributes: Attribute[];
  isEmpty: boolean;
}

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** The elements whose content is not markup. */
const RAW = /^(script|style)$/i;
const TAG_NAME = /<([A-Za-z][^\s/>]*)/y;
const END_TAG = /<\/([^\s>]+)\s*>?/y;
const TAG_END = /\s*(\/?>|$)/y;
const SPACE = /[\s/]*/y;
const ATTRIBUTE_NAME = /(?:\[[^\]\s]*\]|[^\s=/>])+/y;
const EQUALS = /\s*=\s*(["']?)/y;
const VALUE_ENDS = { '"': /["{]/g, "'": /['{]/g, "": /[\s>{]|\/>/g };

/** Walks over a template. Each framework says what its tags and its special characters mean. */
export abstract class Markup {
  protected readonly source: string;
  protected readonly output: Output;
  /** Matches `<`, and each character that may start code in text. It needs the `g` flag. */
  protected abstract readonly special: RegExp;
  /** Whether braces in a tag hold code, in which quotes and `>` end nothing. */
  protected readonly hasCodeInTags: boolean = false;
  /** The open elements and blocks, each with the code that closes what was written for it. */
  readonly #open: { name: string; closing: string }[] = [];
  /** How many of them have each name, so that a stray end tag costs no search. */
  readonly #counts = new Map<string, number>();
  readonly #start: number;

  constructor({ source, from, to }: SourceSpan, output: Output) {
    this.source = source.slice(0, to);
    this.#start = from;
    this.output = output;
  }

  protected abstract readTag(tag: Tag): void;

  /** Reads what starts at a special character, and returns the position after it. */
  protected abstract readText(at: number): number;

  /** Reads an element whose content is not markup. */
  protected readRaw(_tag: Tag, _content: SourceSpan): void {}

  /** Returns whether the markup is whole: readable to its end, with no element left open. */
  read(): boolean {
    this.open("");
    let found = tokenAt(this.special, this.source, this.#start);
    while (found) {
      const end = found[0] === "<" ? this.#readAngleBracket(found.index) : this.readText(found.index);
      found = tokenAt(this.special, this.source, end);
    }
    const isWhole = this.depth === 0 && !this.output.hasFailed;
    this.close("");
    return isWhole;
  }

  protected get depth(): number {
    return this.#open.length - 1;
  }

  protected isRaw({ name }: Tag): boolean {
    return RAW.test(name);
  }

  protected isInside(name: string): boolean {
    return Boolean(this.#counts.get(name));
  }

  protected open(name: string): void {
    this.#open.push({ name, closing: "" });
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  /** Also closes what was left open inside it, as an `<li>` may be. */
  protected close(name: string): void {
    if (!this.isInside(name)) return;
    for (let last = this.#open.pop(); last; last = this.#open.pop()) {
      this.output.write(last.closing);
      this.#counts.set(last.name, (this.#counts.get(last.name) ?? 1) - 1);
      if (last.name === name) return;
    }
  }

  /** Writes the start of a scope that ends with the innermost open element or block. */
  protected enter(opening: OutputPart[], closing: string): void {
    this.output.write(...opening);
    const innermost = this.#open.at(-1);
    if (innermost) innermost.closing = closing + innermost.closing;
  }

  /** A variable or a pattern that takes each element of a list. */
  protected loop(pattern: OutputPart, ...list: OutputPart[]): void {
    this.enter(["for (const ", pattern, " of (", ...list, ")) {"], "}");
  }

  /** Variables of unknown value, written as a function's parameters are. */
  protected parameters(...parameters: OutputPart[]): void {
    this.enter(["((", ...parameters, ") => {"], "});");
  }

  protected span(from: number, to: number): SourceSpan {
    return new SourceSpan(this.source, from, to);
  }

  /** The position after the bracket that closes the one at `at`. Without one, the rest cannot be read. */
  protected endOfCode(at: number): number {
    const end = endOfBrackets(this.source, at);
    if (end === undefined) this.output.fail(at);
    return end ?? this.source.length;
  }

  /** The position after the next `text`, or the end. */
  protected after(text: string, at: number): number {
    const found = this.source.indexOf(text, at);
    return found < 0 ? this.source.length : found + text.length;
  }

  #readAngleBracket(at: number): number {
    if (this.source.startsWith("<!--", at)) return this.after("-->", at);
    const endTag = tokenAt(END_TAG, this.source, at);
    if (endTag) {
      const [written, name = ""] = endTag;
      this.close(name);
      return at + written.length;
    }
    const tag = this.#tagAt(at);
    if (!tag) return at + 1;
    if (!tag.isEmpty && this.isRaw(tag)) return this.#readRawElement(tag);
    this.open(tag.name);
    this.readTag(tag);
    if (tag.isEmpty) this.close(tag.name);
    return tag.end;
  }

  #readRawElement(tag: Tag): number {
    const endTag = new RegExp(`</${escapeRegExp(tag.name)}\\s*>`, "gi");
    const end = tokenAt(endTag, this.source, tag.end)?.index ?? this.source.length;
    this.readRaw(tag, this.span(tag.end, end));
    return this.after(">", end);
  }

  #tagAt(at: number): Tag | undefined {
    const name = tokenAt(TAG_NAME, this.source, at)?.[1];
    if (!name) return undefined;
    const attributes: Attribute[] = [];
    let position = at + 1 + name.length;
    for (;;) {
      const end = tokenAt(TAG_END, this.source, position);
      if (end) {
        const [written, bracket] = end;
        const isEmpty = bracket === "/>" || VOID.test(name);
        return { name, at, end: position + written.length, attributes, isEmpty };
      }
      position = this.#readAttribute(position + this.#lengthAt(SPACE, position), attributes);
    }
  }

  #readAttribute(at: number, attributes: Attribute[]): number {
    if (this.hasCodeInTags && this.source[at] === "{") {
      const end = this.endOfCode(at);
      attributes.push({ name: "", at, value: this.span(at, end) });
      return end;
    }
    const nameEnd = at + this.#lengthAt(ATTRIBUTE_NAME, at);
    const name = this.source.slice(at, nameEnd);
    const equals = tokenAt(EQUALS, this.source, nameEnd);
    if (!equals) {
      if (name) attributes.push({ name, at, value: undefined });
      return nameEnd;
    }
    const quote = equals[1] as keyof typeof VALUE_ENDS;
    const from = nameEnd + equals[0].length;
    const value = this.span(from, this.#endOfValue(from, VALUE_ENDS[quote]));
    attributes.push({ name, at, value });
    return Math.min(value.to + quote.length, this.source.length);
  }

  #endOfValue(from: number, ends: RegExp): number {
    let found = tokenAt(ends, this.source, from);
    while (found?.[0] === "{") {
      found = tokenAt(ends, this.source, this.hasCodeInTags ? this.endOfCode(found.index) : found.index + 1);
    }
    return found?.index ?? this.source.length;
  }

  #lengthAt(pattern: RegExp, at: number): number {
    return tokenAt(pattern, this.source, at)?.[0].length ?? 0;
  }
}
