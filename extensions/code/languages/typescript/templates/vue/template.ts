/** Rewrites a `.vue` file's template as statements, and collects its scripts as they are. */
import { IDENTIFIER } from "../../bindings.ts";
import { writeComponentTag } from "../component.ts";
import { type Attribute, Markup, type Tag } from "../markup.ts";
import { type RespelledName, UNNAMED } from "../output.ts";
import type { SourceSpan } from "../span.ts";
import { camelCase, isElement, pascalCase } from "./names.ts";

const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(\[.*\]|[^.]*)/;
const SHORTHANDS: Record<string, string> = { ":": "bind", ".": "bind", "@": "on", "#": "slot" };
const BUILT_IN = /^(if|else-if|else|show|text|html|once|memo|cloak|is)$/;
const STYLE_BINDING = /\bv-bind\(\s*(?:"([^"]+)"|'([^']+)'|([^()'"]+))\s*\)/dg;

interface VueDirective extends Attribute {
  /** Without its `v-`. Empty for a plain attribute, whose name is then its `argument`. */
  directive: string;
  argument: string;
}

export class VueTemplate extends Markup {
  protected readonly special = /<|\{\{/g;
  readonly scripts: SourceSpan[] = [];

  /** A custom block, or a template in another language such as Pug, may hold anything. */
  protected override isRaw(tag: Tag): boolean {
    const language = tag.attributes.find(({ name }) => name === "lang")?.value?.text ?? "html";
    const isOtherBlock = this.depth === 0 && (tag.name !== "template" || language !== "html");
    return isOtherBlock || super.isRaw(tag);
  }

  protected override readRaw({ name }: Tag, content: SourceSpan): void {
    if (this.depth > 0) return;
    if (name.toLowerCase() === "script") this.scripts.push(content);
    if (name.toLowerCase() !== "style") return;
    for (const { indices = [] } of content.text.matchAll(STYLE_BINDING)) {
      const [from = 0, to = 0] = indices.findLast(Boolean) ?? [];
      this.output.statement(content.slice(from, to));
    }
  }

  protected readText(at: number): number {
    if (this.depth === 0 || this.isInside("v-pre")) return at + 2;
    const end = this.after("}}", at);
    if (this.source.endsWith("}}", end)) this.output.statement(this.span(at + 2, end - 2));
    else this.output.fail(at);
    return end;
  }

  protected readTag(tag: Tag): void {
    if (tag.attributes.some(({ name }) => name === "v-pre")) this.open("v-pre");
    if (this.isInside("v-pre")) return;
    const directives = tag.attributes.map(asDirective);
    const named = (name: string) => directives.find(({ directive }) => directive === name)?.value;
    const loop = named("for");
    const slot = named("slot");
    const oldSlot = named("slot-scope");
    if (loop) this.#readLoop(loop);
    // Vue 2's `slot-scope` also reaches the element's own attributes.
    if (oldSlot) this.parameters(oldSlot);
    this.#readComponent(tag, directives);
    for (const directive of directives) this.#readDirective(directive);
    if (slot) this.parameters(slot);
  }

  /** `(item, key, index) in list`. */
  #readLoop(loop: SourceSpan): void {
    const [head, list] = loop.cut(/(?<=[\s)\]}])(?:in|of)\s/);
    if (!list) {
      this.output.fail(loop.from);
      return;
    }
    const written = head.trim();
    const variables = written.text.startsWith("(") ? written.slice(1, written.text.length - 1) : written;
    const [item, positions] = variables.cut(/,/);
    // To the linker, `await` takes a list out of its ref.
    this.loop(item.isBlank ? UNNAMED : item, "await (", list, ")");
    if (positions) this.parameters(positions);
  }

  #readComponent({ name, at }: Tag, directives: VueDirective[]): void {
    if (isElement(name)) return;
    const path = name.split(".").map((part, index) => (index === 0 ? pascalCase(part) : part));
    if (!path.every((part) => IDENTIFIER.test(part))) return;
    writeComponentTag(this.output, { name: path.join("."), at }, directives.flatMap(propOf));
  }

  #readDirective({ directive, argument, at, value }: VueDirective): void {
    const { output } = this;
    if (argument.startsWith("[")) output.write("(", { name: argument.slice(1, -1), at }, ");");
    switch (directive) {
      case "":
      case "for":
      case "slot":
      case "slot-scope":
        return;
      case "on": {
        // A handler may be several statements, but `v-on` alone takes an object.
        const isStatements = value && argument && !/^\s*(async\s+)?function\b/.test(value.text);
        if (isStatements) output.write("{", value, ";}");
        else output.statement(value);
        return;
      }
      case "model":
        if (value && !value.isBlank) output.write(value, "= null;");
        return;
      case "bind":
        // `:user-name` is short for `:user-name="userName"`.
        if (!value && IDENTIFIER.test(camelCase(argument))) output.write({ name: camelCase(argument), at }, ";");
        output.statement(value);
        return;
      default:
        if (!BUILT_IN.test(directive)) output.write({ name: `v${pascalCase(directive)}`, at }, ";");
        output.statement(value);
    }
  }
}

function asDirective(attribute: Attribute): VueDirective {
  if (attribute.name === "slot-scope") return { ...attribute, directive: attribute.name, argument: "" };
  const [, long, short = "", argument = attribute.name] = DIRECTIVE.exec(attribute.name) ?? [];
  return { ...attribute, directive: long ?? SHORTHANDS[short] ?? "", argument };
}

/** The prop that an attribute passes, if any. Vue itself takes `key`, `ref`, `class` and `style`. */
function propOf({ directive, argument, at }: VueDirective): RespelledName[] {
  if (directive === "model") return [{ name: camelCase(argument) || "modelValue", at }];
  const isProp = ["", "bind"].includes(directive) && !["key", "ref", "class", "style"].includes(argument);
  return isProp ? [{ name: camelCase(argument), at }] : [];
}
