/** The syntax of a `.svelte` file: TypeScript with stores and reactive declarations, and the markup rewritten to it. */
import type { Expression } from "../../../../read/facts.ts";
import type { Node } from "../../../../read/syntax/node.ts";
import type { Reader } from "../../../../read/syntax/reader.ts";
import { perFile, type Rewritten, type Syntax } from "../../../../read/syntax/syntax.ts";
import { readVariable } from "../../bindings.ts";
import { unpack } from "../../patterns.ts";
import { syntax as typescript } from "../../reader.ts";
import { componentExport, exportedFunction, setPropsType, withConstructs, writeComponent } from "../component.ts";
import { Output } from "../output.ts";
import { SourceSpan } from "../span.ts";
import { SvelteTemplate } from "./template.ts";

const RUNES = /^\$(state|derived|effect|props|bindable|inspect|host)$/;

function rewrite(source: string): Rewritten {
  const output = new Output(source);
  const template = new SvelteTemplate(new SourceSpan(source, 0, source.length), output);
  writeComponent(output, source, template, exportedFunction(source));
  return output.finish();
}

function isCalled(node: Node): boolean {
  return node.fieldName === "function";
}

/** `$count` is what the store `count` holds. A rune is always called, though perhaps as in `$state.raw()`. */
function isStoreValue(node: Node): boolean {
  const isRune = RUNES.test(node.text) && (isCalled(node) || isCalled(node.holder));
  return /^\$[^$]/.test(node.text) && !isRune;
}

function nameOrStoreValue(_reader: Reader, node: Node): Expression {
  if (!isStoreValue(node)) return node.text;
  const store = node.text.slice(1);
  // A call needs a name, so `$format(…)` counts as a call of the store.
  return isCalled(node) ? store : ["each", store];
}

function readStoreValue(reader: Reader, node: Node): void {
  const kind = typescript.uses?.[node.type]?.(node);
  if (kind) reader.use(node, kind, node.text.slice(1));
}

/** `$: doubled = count * 2` declares its variable, unless the script does. */
function isReactive({ holder }: Node): boolean {
  const statement = holder.is("parenthesized_expression") ? holder.holder : holder;
  return statement.is("expression_statement") && statement.holder.textOf("label") === "$";
}

/** The names at the top level, among the first `seen` of the file's bindings. */
const topLevelOf = perFile(() => ({ names: new Set<string>(), seen: 0 }));

function isBoundAtTop(reader: Reader, name: string): boolean {
  const top = topLevelOf(reader);
  for (const [scope, each] of reader.bindings.slice(top.seen)) if (scope === 0) top.names.add(each);
  top.seen = reader.bindings.length;
  return top.names.has(name);
}

function readReactive(reader: Reader, node: Node): void {
  for (const [name, value] of unpack(reader, node.get("left"), reader.of(node, "right"))) {
    const { text } = name;
    if (isStoreValue(name) || isBoundAtTop(reader, text)) continue;
    reader.bind(text, "value", value, node, { definition: reader.define(node, name, "variable") });
  }
}

/** `let { title }: Props = $props()`. */
function readProps(reader: Reader, node: Node): void {
  readVariable(reader, node);
  setPropsType(reader, ["typeof", node.field("type") ? ["is", reader.of(node, "type")] : reader.of(node, "value")]);
}

function readComponent(reader: Reader, node: Node): void {
  componentExport.read(reader, node);
  // Without `$props()`, the props are what the script exports.
  setPropsType(reader, ["typeof", ["scope", 0]]);
}

const storeValue = [{ when: isStoreValue, read: readStoreValue }];

export const syntax: Syntax = {
  ...typescript,
  rewrite,
  constructs: withConstructs(typescript.constructs, {
    export_statement: [{ ...componentExport, read: readComponent }],
    identifier: storeValue,
    shorthand_property_identifier: storeValue,
    assignment_expression: [{ when: isReactive, read: readReactive }],
    variable_declarator: [{ when: (node) => node.field("value")?.textOf("function") === "$props", read: readProps }],
  }),
  expressions: { ...typescript.expressions, identifier: nameOrStoreValue },
};
