/** What `@Component` and `@Pipe` say of their class. */
import type { Expression } from "../../../../read/facts.ts";
import type { Grammar } from "../../../../read/syntax/grammar.ts";
import type { Node } from "../../../../read/syntax/node.ts";
import type { Reader } from "../../../../read/syntax/reader.ts";
import type { Rewritten } from "../../../../read/syntax/syntax.ts";
import { unquoted } from "../../expressions.ts";
import type { Attribute } from "../markup.ts";
import { memberScopeStart } from "../members.ts";
import { Output, SYNTAX_ERROR } from "../output.ts";
import { ANGULAR_TEMPLATE, COMPONENT, PIPE_MARK, PIPES, TEMPLATE_MARK } from "../protocol.ts";
import { SourceSpan } from "../span.ts";
import { AngularTemplate } from "./template.ts";

/** A quote or a blank that a string has to escape. */
const ESCAPE = /\\(?:(["'`])|[nrt])/g;
const DECORATOR = /@(?:Component|Directive)\b/;
const INLINE_CODE = /\b(?:template|host)\s*:/;

/** `component` is the code that gives the component. A `host` has the attributes of the component's own element. */
export function writeTemplate(output: Output, template: SourceSpan, component: string, host: Attribute[] = []): void {
  output.write(`((${COMPONENT}, ${PIPES}) => {`, memberScopeStart(component));
  const markup = new AngularTemplate(template, output);
  for (const attribute of host) markup.readAttribute(attribute);
  markup.read();
  output.write("}});");
}

/** A class's inline template and its `host` bindings are added to its end, as a static block. */
export function withInlineTemplates(source: string, grammar: Grammar): Rewritten | undefined {
  const mayHaveOne = source.includes("@angular/") && DECORATOR.test(source) && INLINE_CODE.test(source);
  if (!mayHaveOne) return undefined;
  const tree = grammar.parse(source);
  const classes = tree.nodes.filter((node) => node.is("class_declaration", "abstract_class_declaration"));
  const rewritten = withStaticBlocks(source, classes);
  const errorLine = tree.errorLine ? undefined : grammar.parse(rewritten.code).errorLine;
  if (!errorLine) return rewritten;
  // A template that is half written must not cost the file its own facts.
  const lines = source.split("\n").map((_line, index) => index + 1);
  return { code: `${source}\n${SYNTAX_ERROR}`, lines: [...lines, rewritten.lines[errorLine - 1] ?? 1] };
}

function withStaticBlocks(source: string, classes: Node[]): Rewritten {
  const unescaped = source.replace(ESCAPE, (_escape, quote = " ") => ` ${quote}`);
  const output = new Output(source);
  let copied = 0;
  for (const node of classes.toSorted((a, b) => a.end - b.end)) {
    const template = textSettingOf(node, "Component", "template");
    const host = hostAttributes(node, unescaped);
    if (!template && host.length === 0) continue;
    output.copy(new SourceSpan(source, copied, node.end - 1));
    output.write("; static {");
    writeTemplate(output, template ? contentOf(template, unescaped) : new SourceSpan("", 0, 0), "this", host);
    output.write("}");
    copied = node.end - 1;
  }
  output.copy(new SourceSpan(source, copied, source.length));
  return output.finish();
}

function hostAttributes(node: Node, source: string): Attribute[] {
  const host = settingOf(node, "Component", "host") ?? settingOf(node, "Directive", "host");
  return (host?.parts ?? []).flatMap((entry) => {
    const value = entry.field("value");
    if (!value || !isPlainText(value)) return [];
    const name = unquoted(entry.field("key"));
    const isBinding = name.startsWith("(") || name.startsWith("[");
    if (!isBinding) return [];
    return { name, at: entry.start, value: contentOf(value, source) };
  });
}

function contentOf(text: Node, source: string): SourceSpan {
  return new SourceSpan(source, text.start + 1, text.end - 1);
}

export function readDecorators(reader: Reader, node: Node): void {
  const templateUrl = textSettingOf(node, "Component", "templateUrl");
  if (templateUrl && reader.importLines.some(([specifier]) => specifier.startsWith("@angular/"))) {
    const url = unquoted(templateUrl);
    reader.imported(url.startsWith(".") ? url : `./${url}`);
    reader.templates.push([url, ANGULAR_TEMPLATE]);
    reader.bind(TEMPLATE_MARK + url, "value", null, node, { scope: reader.scopeOf(node) });
  }
  const pipeName = textSettingOf(node, "Pipe", "name");
  if (pipeName) readPipe(reader, node, pipeName);
}

/** A pipe's name is a field of its class, and another name for its `transform`. The decorator's object holds it. */
function readPipe(reader: Reader, pipe: Node, name: Node): void {
  const scope = reader.scopeOf(name.holder.holder);
  const transform: Expression = [".", ["new", reader.expression(pipe)], "transform"];
  const definition = reader.defineField(name.holder, name, { owner: reader.rowOf(pipe).definition });
  reader.rename("transform", unquoted(name));
  reader.bind(`.${unquoted(name)}`, "alias", transform, name, { scope, definition });
  reader.bind(PIPE_MARK, "value", null, name, { scope });
}

function isPlainText(node: Node): boolean {
  return node.is("string", "template_string") && !node.has("template_substitution");
}

/** A setting that is text, unless a part of it is computed. */
function textSettingOf(node: Node, decorator: string, key: string): Node | undefined {
  const value = settingOf(node, decorator, key);
  return value && isPlainText(value) ? value : undefined;
}

/** The value under a key of the object that a class's decorator is given. */
function settingOf(node: Node, decorator: string, key: string): Node | undefined {
  // The decorators before `export` belong to that statement.
  const decorated = node.holder.is("export_statement") ? [node, node.holder] : [node];
  const decorators = decorated.flatMap((each) => each.fields("decorator"));
  const call = decorators.map((each) => each.part()).find((each) => each?.textOf("function") === decorator);
  const settings = call?.field("arguments")?.part("object")?.parts;
  return settings?.find((entry) => unquoted(entry.field("key")) === key)?.field("value");
}
