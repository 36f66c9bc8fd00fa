/** An Angular template as statements. */
import { IDENTIFIER } from "../../bindings.ts";
import { type Attribute, Markup, type Tag } from "../markup.ts";
import { type SourceSpan, tokenAt } from "../span.ts";
import { translate, translateList } from "./expressions.ts";
import { type Clause, clausesOf } from "./microsyntax.ts";

const BLOCK_START = /@(else\s+if|if|else|for|empty|switch|case|default|defer|placeholder|loading|error)\b\s*(?=[({@])/y;
const LET = /@let\s+([\w$]+)\s*=((?:"[^"]*"|'[^']*'|`[^`]*`|[^;])*);?/dy;
/** The head of a message that depends on a number or a word: `{count, plural, …`. */
const MESSAGE = /\{([^{},]+),\s*(?:plural|select|selectordinal)\s*,/y;
const BRACE = /\s*\{/y;
const BLOCK = "{}";

export class AngularTemplate extends Markup {
  protected readonly special = /[<{}@]/g;

  protected readText(at: number): number {
    if (this.isInside("ngNonBindable")) return at + 1;
    if (this.source[at] === "{") return this.#readBrace(at);
    if (this.source[at] === "@") return this.#readLet(at) ?? this.#readBlock(at);
    this.close(BLOCK);
    return at + 1;
  }

  #readBrace(at: number): number {
    // In `other {{{count}} items}`, the first brace opens a case of a message.
    if (this.source.startsWith("{{", at) && this.source[at + 2] !== "{") return this.#readInterpolation(at);
    this.open(BLOCK);
    const subject = tokenAt(MESSAGE, this.source, at)?.[1];
    if (subject) this.#statement(this.span(at + 1, at + 1 + subject.length));
    return at + 1;
  }

  #readInterpolation(at: number): number {
    const end = this.endOfCode(at);
    if (this.source.endsWith("}}", end)) this.#statement(this.span(at + 2, end - 2));
    return end;
  }

  #readLet(at: number): number | undefined {
    const match = tokenAt(LET, this.source, at);
    if (!match) return undefined;
    const [from = 0, to = 0] = match.indices?.[2] ?? [];
    this.output.write(`const ${match[1]} = (`, ...translate(this.span(from, to)), ");");
    return at + match[0].length;
  }

  #readBlock(at: number): number {
    const [start, keyword = ""] = tokenAt(BLOCK_START, this.source, at) ?? [];
    if (!start) return at + 1;
    const from = at + start.length;
    const to = this.source[from] === "(" ? this.endOfCode(from) : from;
    const brace = tokenAt(BRACE, this.source, to)?.[0];
    // Cases may share a body. Anything else without one is text.
    if (!brace && keyword !== "case") return at + 1;
    this.open(BLOCK);
    this.#readBlockHead(keyword, this.span(from + 1, to - 1));
    this.enter(["{"], "}");
    if (!brace) this.close(BLOCK);
    return to + (brace?.length ?? 0);
  }

  /** What stands in the brackets of `@if (user; as name)` and the like. */
  #readBlockHead(keyword: string, head: SourceSpan): void {
    const [first, ...others] = head.split(/;/g);
    if (keyword === "for") this.#readFor(first, others);
    else if (keyword === "defer") this.#readTriggers([first, ...others]);
    else if (keyword.endsWith("if")) this.#readClause({ value: first, alias: others[0]?.after(/\bas\s/) });
    else if (keyword === "switch" || keyword === "case") this.#statement(first);
  }

  /** `item of list; track item.id; let i = $index, last = $last`. */
  #readFor(head: SourceSpan, others: SourceSpan[]): void {
    const [item, list] = head.cut(/\sof\s/);
    if (list) this.loop(item, ...translate(list));
    else this.output.fail(head.from);
    for (const aliases of others.flatMap((each) => each.after(/^\s*let\s/) ?? [])) {
      for (const alias of aliases.split(/,/g)) this.parameters(alias.cut(/=/)[0]);
    }
    for (const each of others) this.#statement(each.after(/^\s*track\b/));
  }

  #readTriggers(triggers: SourceSpan[]): void {
    for (const trigger of triggers) this.#statement(trigger.after(/^\s*(?:prefetch\s+|hydrate\s+)?when\s/));
  }

  protected readTag({ name: tag, attributes }: Tag): void {
    if (this.isInside("ngNonBindable")) return;
    const structural = attributes.find(({ name }) => name.startsWith("*"));
    if (structural) this.#readStructural(structural);
    for (const attribute of attributes) this.readAttribute(attribute);
    if (tag === "ng-template") {
      const variables = attributes.flatMap(({ name }) => /^let-([\w$]+)$/.exec(name)?.[1] ?? []);
      this.parameters(variables.join());
    }
    if (attributes.some(({ name }) => name === "ngNonBindable")) this.open("ngNonBindable");
  }

  #readStructural({ value }: Attribute): void {
    const { clauses, variables, item } = clausesOf(value);
    const list = item && clauses.find(({ key }) => key === "of");
    // `trackBy` and `else` are read outside of the view that the directive makes.
    for (const clause of clauses) if (clause !== list && !clause.alias) this.#readClause(clause);
    for (const clause of clauses) if (clause !== list && clause.alias) this.#readClause(clause);
    if (list) this.loop(item, ...translate(list.value));
    const others = list ? [list.alias] : [item];
    this.parameters(...[...variables, ...others].flatMap((each) => (each ? [each, ","] : [])));
  }

  #readClause({ value, alias }: Clause): void {
    if (alias) this.loop(alias, "[", ...translate(value), "]");
    else this.#statement(value);
  }

  readAttribute({ name, value }: Attribute): void {
    const reference = /^(?:#|ref-)(.+)/.exec(name)?.[1];
    if (reference && IDENTIFIER.test(reference)) this.output.write(`const ${reference}: any = null;`);
    if (!value || reference || name.startsWith("*")) return;
    const isEvent = /^(\(|on-)/.test(name);
    const isProperty = /^(\[|bind-|bindon-)/.test(name);
    if (isEvent) this.output.write("{", ...translateList(value, ";"), ";}");
    else if (isProperty) this.#statement(value);
    else this.#readInterpolations(value);
  }

  #readInterpolations({ text, from }: SourceSpan): void {
    for (let at = text.indexOf("{{"); at >= 0 && text.includes("}}", at); ) {
      at = text.indexOf("{{", this.#readInterpolation(from + at) - from);
    }
  }

  #statement(expression: SourceSpan | undefined): void {
    if (expression && !expression.isBlank) this.output.write("(", ...translate(expression), ");");
  }
}
