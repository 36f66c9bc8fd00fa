/** What the single-file components of Vue and Svelte have in common. The file's default export is the component. */
import { DEFINITION, type Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../../read/syntax/syntax.ts";
import { IDENTIFIER } from "../bindings.ts";
import { readExport } from "../modules.ts";
import type { Markup } from "./markup.ts";
import type { Output, OutputPart, RespelledName } from "./output.ts";
import { TEMPLATE_SCOPE } from "./protocol.ts";
import { SourceSpan, tokenAt } from "./span.ts";

const TEMPLATE_START = "export default function ($$props) {";
const SCRIPT_START = /^<script\b(?:"[^"\n]*"|'[^'\n]*'|[^<>"'])*>/gim;
const SCRIPT_END = /<\/script\s*>/gi;

type ComponentMarkup = Markup & { scripts: SourceSpan[] };
/** The code before and after a template's statements. */
export type Wrapper = [start: OutputPart, end: OutputPart];

/** Writes a component's markup and returns its scripts, also those that half-written markup has swallowed. */
function readMarkup(markup: ComponentMarkup, source: string, output: Output): SourceSpan[] {
  const isWhole = markup.read();
  if (isWhole) return markup.scripts;
  const swallowed = unindentedScripts(source, markup.scripts.at(-1)?.to ?? 0);
  if (swallowed[0]) output.fail(swallowed[0].from);
  return [...markup.scripts, ...swallowed];
}

function unindentedScripts(source: string, after: number): SourceSpan[] {
  const scripts: SourceSpan[] = [];
  let start = tokenAt(SCRIPT_START, source, after);
  while (start) {
    const from = start.index + start[0].length;
    const to = tokenAt(SCRIPT_END, source, from)?.index ?? source.length;
    scripts.push(new SourceSpan(source, from, to));
    start = tokenAt(SCRIPT_START, source, to);
  }
  return scripts;
}

/**
 * The template becomes a function that spans the file's lines. It stands before the scripts, so that their own
 * definitions count as the inner ones.
 */
export function exportedFunction(source: string): Wrapper {
  return [TEMPLATE_START, { name: "};", at: source.trimEnd().length }];
}

/** Writes the markup between the wrapper's two parts, and then the scripts. */
export function writeComponent(output: Output, source: string, markup: ComponentMarkup, [start, end]: Wrapper): void {
  output.write(start);
  const scripts = readMarkup(markup, source, output);
  output.write(end);
  for (const script of scripts) {
    output.copy(script);
    output.write(";");
  }
}

/** `<Card title="a">` becomes `new Card({ title: null })`. */
export function writeComponentTag(output: Output, component: RespelledName, props: RespelledName[]): void {
  const keys = props.filter(({ name }) => IDENTIFIER.test(name)).flatMap((key) => [key, ": null, "]);
  output.write("new ", component, "({", ...keys, "});");
}

/** Sets the type of the object that the component's tags pass to it. */
export function setPropsType(reader: Reader, type: Expression): void {
  reader.rowAt(TEMPLATE_SCOPE).parameters = [type];
}

export const componentExport: Construct = {
  when: (node) => node.start === 0 && node.text.startsWith(TEMPLATE_START),
  read(reader: Reader, node: Node): void {
    readExport(reader, node);
    // The function is generated, so its signature would mean nothing to a user.
    const definition = reader.definitions.at(-1);
    if (definition) definition[DEFINITION.signature] = "component";
  },
};

/** A framework's own constructs are tried before those of TypeScript. */
export function withConstructs(general: Syntax["constructs"], own: Record<string, Construct[]>): Syntax["constructs"] {
  const joined = Object.entries(own).map(([type, constructs]) => [type, constructs.concat(general[type] ?? [])]);
  return { ...general, ...Object.fromEntries(joined) };
}
