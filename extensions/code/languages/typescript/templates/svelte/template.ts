/** Rewrites a `.svelte` file's markup as statements, and collects its scripts as they are. */
import { IDENTIFIER } from "../../bindings.ts";
import { writeComponentTag } from "../component.ts";
import { type Attribute, Markup, type Tag } from "../markup.ts";
import { type RespelledName, UNNAMED } from "../output.ts";
import type { SourceSpan } from "../span.ts";

const KEYWORD = /^(?:[#:@][a-z]+(?:\s+if\b)?|\/[a-z]+$|(?:const|let)(?=\s))/;
const DIRECTIVE = /^([a-z]+):([^|]+)/;
const BLOCK = "{#}";

export class SvelteTemplate extends Markup {
  protected readonly special = /[<{]/g;
  protected override readonly hasCodeInTags = true;
  readonly scripts: SourceSpan[] = [];

  protected override readRaw({ name, attributes }: Tag, content: SourceSpan): void {
    // A script inside an element is part of the page.
    if (this.depth > 0) for (const attribute of attributes) this.#readAttribute(attribute);
    else if (name.toLowerCase() === "script") this.scripts.push(content);
  }

  protected readText(at: number): number {
    const end = this.endOfCode(at);
    if (this.source[end - 1] === "}") this.#readCode(this.span(at + 1, end - 1).trim());
    return end;
  }

  #readCode(code: SourceSpan): void {
    const [keyword = ""] = KEYWORD.exec(code.text) ?? [];
    const rest = code.slice(keyword.length);
    const isBranch = keyword.startsWith(":");
    if (isBranch || keyword.startsWith("/")) this.close(BLOCK);
    if (isBranch || keyword.startsWith("#")) this.open(BLOCK);
    switch (keyword) {
      case "#each":
        this.#readEach(rest);
        break;
      case "#await":
        this.#readAwait(rest);
        break;
      case ":then":
        this.#readResult(rest);
        break;
      case ":catch":
        this.parameters(rest);
        break;
      case "#snippet":
        this.enter(["function ", rest, "{"], "}");
        break;
      case "@const":
      case "const":
      case "let":
        this.output.write("const ", rest, ";");
        break;
      default:
        this.output.statement(rest);
        if (isBranch || keyword.startsWith("#")) this.enter(["{"], "}");
    }
  }

  /** `list as item, index (key)`. The list may have an `as` of its own. */
  #readEach(head: SourceSpan): void {
    const parts = head.split(/\sas\s/g);
    const last = parts.at(-1) ?? head;
    if (parts.length === 1) {
      const [list, index] = head.cut(/,/);
      this.output.statement(list);
      const [withoutKey = ""] = index?.cut(/\(/) ?? [];
      this.parameters(withoutKey);
      return;
    }
    const [variables] = last.cut(/\(/);
    const [item, index] = variables.cut(/,/);
    this.loop(item, this.span(head.from, last.from - " as ".length));
    if (index) this.parameters(index);
    this.output.statement(this.span(variables.to, head.to));
  }

  #readAwait(head: SourceSpan): void {
    const [withoutError, error] = head.cut(/\scatch(?:\s|$)/);
    const [promise, result] = withoutError.cut(/\sthen(?:\s|$)/);
    // `{:then}` needs the promise too. It gets a variable, so that its expression is not counted as used twice.
    this.output.write(`const ${this.#promiseName} = (`, promise, ");");
    if (result) this.#readResult(result);
    else this.parameters(error ?? "");
  }

  #readResult(pattern: SourceSpan): void {
    this.loop(pattern.isBlank ? UNNAMED : pattern, `[await ${this.#promiseName}]`);
  }

  get #promiseName(): string {
    return `$$promise${this.depth}`;
  }

  protected readTag({ name, at, attributes }: Tag): void {
    const isComponent = /^[A-Z]|\./.test(name) && name.split(".").every((part) => IDENTIFIER.test(part));
    if (isComponent) writeComponentTag(this.output, { name, at }, attributes.flatMap(propOf));
    const slotProps = attributes.filter((attribute) => attribute.name.startsWith("let:"));
    // A named slot's variables also reach the element that fills it.
    const isNamedSlot = attributes.some((attribute) => attribute.name === "slot");
    if (isNamedSlot) this.#declareSlotProps(slotProps);
    for (const attribute of attributes) if (!slotProps.includes(attribute)) this.#readAttribute(attribute);
    if (!isNamedSlot) this.#declareSlotProps(slotProps);
    // A snippet inside a component is that component's alone.
    if (isComponent) this.enter(["{"], "}");
  }

  #declareSlotProps(attributes: Attribute[]): void {
    for (const { name, at, value } of attributes) {
      const [pattern] = this.#codeIn(value);
      this.parameters(pattern ?? { name: name.slice("let:".length).replace(/\W/g, "_"), at });
    }
  }

  #readAttribute({ name, at, value }: Attribute): void {
    const [, directive = "", subject = ""] = DIRECTIVE.exec(name) ?? [];
    const isName = subject.split(".").every((part) => IDENTIFIER.test(part));
    if (isName && ["use", "transition", "in", "out", "animate"].includes(directive)) {
      // Svelte itself chooses the arguments.
      this.output.write({ name: subject, at }, "(...[]);");
    } else if (isName && !value && ["bind", "class", "style"].includes(directive)) {
      this.output.write({ name: subject, at }, ";");
    }
    for (const code of this.#codeIn(value)) {
      const [prefix = ""] = /^(\.\.\.|@attach\b)/.exec(code.text) ?? [];
      this.output.statement(code.slice(prefix.length));
    }
  }

  /** What stands in braces in an attribute's value. */
  #codeIn(value: SourceSpan | undefined): SourceSpan[] {
    if (!value) return [];
    const { text, from } = value;
    const found: SourceSpan[] = [];
    for (let at = text.indexOf("{"); at >= 0; ) {
      const end = this.endOfCode(from + at);
      found.push(this.span(from + at + 1, end - 1).trim());
      at = text.indexOf("{", end - from);
    }
    return found;
  }
}

/** `{title}` is short for `title={title}`. */
function propOf({ name, at, value }: Attribute): RespelledName[] {
  if (name === "slot") return [];
  return [{ name: name.replace(/^bind:(?!this$)/, "") || (value?.text.slice(1, -1).trim() ?? ""), at }];
}
