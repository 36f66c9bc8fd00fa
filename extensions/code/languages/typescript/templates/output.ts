/** The TypeScript that a template is rewritten to, with the line of the source that each of its lines stands for. */
import { SourceText } from "../../../read/syntax/source-text.ts";
import type { Rewritten } from "../../../read/syntax/syntax.ts";
import { SourceSpan } from "./span.ts";

/** Code that we generate, or a piece of the source. */
export type OutputPart = string | SourceSpan | RespelledName;

/** A name that the source spells differently at this position, as `<user-card>` does `UserCard`. */
export interface RespelledName {
  name: string;
  at: number;
}

/** Stands where the code needs a name, and the template has none. */
export const UNNAMED = "$$unnamed";
/** At the very end, it gives the file a syntax error and harms no other code. */
export const SYNTAX_ERROR = ";)";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'" };

export class Output {
  readonly #source: SourceText;
  readonly #lines = [1];
  #code = "";
  #errorAt: number | undefined;

  constructor(source: string) {
    this.#source = new SourceText(source);
  }

  write(...parts: OutputPart[]): void {
    // A line break after a keyword of ours, such as `new`, could end the statement.
    const first = parts.find((part) => typeof part !== "string");
    if (first) this.#append("", first instanceof SourceSpan ? first.from : first.at);
    for (const part of parts) {
      if (typeof part === "string") this.#code += part;
      else if (part instanceof SourceSpan) this.#writeExpression(part);
      else this.#append(part.name, part.at);
    }
  }

  /** An expression that stands alone. */
  statement(expression: SourceSpan | undefined): void {
    if (expression && !expression.isBlank) this.write("(", expression, ");");
  }

  /** Source that needs no rewriting. */
  copy({ text, from }: SourceSpan): void {
    this.#startLine(this.#source.lineAt(from));
    this.#append(text, from);
    this.#startLine(this.#line);
  }

  /** Says that the template cannot be read at this position. */
  fail(at: number): void {
    this.#errorAt ??= at;
  }

  get hasFailed(): boolean {
    return this.#errorAt !== undefined;
  }

  finish(): Rewritten {
    if (this.#errorAt !== undefined) this.#append(SYNTAX_ERROR, this.#errorAt);
    return { code: this.#code, lines: this.#lines };
  }

  get #line(): number {
    return this.#lines.at(-1) ?? 1;
  }

  #writeExpression(expression: SourceSpan): void {
    if (!expression.isBalanced) {
      this.fail(expression.from);
      this.write(UNNAMED);
      return;
    }
    const text = expression.text.replace(/&(#39|[a-z]+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
    this.#append(text, expression.from);
    const mayEndInComment = text.includes("//", text.lastIndexOf("\n"));
    if (mayEndInComment) this.#startLine(this.#line);
  }

  #append(text: string, at: number): void {
    const line = this.#source.lineAt(at);
    if (line !== this.#line) this.#startLine(line);
    this.#code += text;
    for (const _ of text.matchAll(/\n/g)) this.#lines.push(this.#line + 1);
  }

  #startLine(line: number): void {
    this.#code += "\n";
    this.#lines.push(line);
  }
}
