/** What the single-file components of Vue and Svelte have in common. The file's default export is the component. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import type { Construct, Syntax } from "../../../read/syntax/syntax.ts";
import { IDENTIFIER } from "../bindings.ts";
import { readExport } from "../modules.ts";
import type { Name, Output } from "./output.ts";
import { TEMPLATE_SCOPE } from "./protocol.ts";
import type { Span } from "./span.ts";

/** Where a definition's row has its signature. */
const SIGNATURE = 6;
const TEMPLATE_START = "export default function ($$props) {";

/**
 * The template becomes a function that spans the file's lines. It stands before the scripts, so that their own
 * definitions count as the inner ones.
 */
export function writeTemplateFunction(output: Output, source: string, writeBody: () => void): void {
  output.write(TEMPLATE_START);
  writeBody();
  output.write({ name: "};", at: source.trimEnd().length });
}

export function writeScripts(output: Output, scripts: Span[]): void {
  for (const script of scripts) {
    output.copy(script);
    output.write(";");
  }
}

/** A tag constructs its component, and its attributes are the keys of what that is given. */
export function writeComponentTag(output: Output, component: Name, props: Name[]): void {
  const keys = props.filter(({ name }) => IDENTIFIER.test(name)).flatMap((key) => [key, ": null, "]);
  output.write("new ", component, "({", ...keys, "});");
}

/** Says what the component's tags are given. */
export function setPropsType(reader: Reader, type: Expression): void {
  reader.rowAt(TEMPLATE_SCOPE).parameters = [type];
}

export const componentExport: Construct = {
  when: (node) => node.start === 0 && node.text.startsWith(TEMPLATE_START),
  read(reader: Reader, node: Node): void {
    readExport(reader, node);
    // Nobody wrote the function's own signature.
    const definition = reader.definitions.at(-1);
    if (definition) definition[SIGNATURE] = "component";
  },
};

/** A framework's own constructs are tried before those of TypeScript. */
export function withConstructs(general: Syntax["constructs"], own: Record<string, Construct[]>): Syntax["constructs"] {
  const joined = Object.entries(own).map(([type, constructs]) => [type, constructs.concat(general[type] ?? [])]);
  return { ...general, ...Object.fromEntries(joined) };
}
