/** Where a declaration stands, and what that makes of its name. */

import { DEFINITION, type DefinitionKind, type DefinitionRow } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { CONSTRAINED } from "../forms.ts";
import { nameIn } from "./declarators.ts";
import { lastWord, qualifiersOf, spelling } from "./names.ts";

export function isInFunction({ innermost: { kind } }: Reader): boolean {
  return kind === "function" || kind === "closure";
}

/** The innermost open namespace's scope. */
export function namespaceScope(reader: Reader): number {
  return reader.open.findLast((scope) => reader.rowAt(scope).kind === "module") ?? 0;
}

export function currentNamespace(reader: Reader): string {
  return reader.rowAt(namespaceScope(reader)).namespace ?? "";
}

/** The key of a name that is declared in this scope. */
export function keyIn(reader: Reader, name: string, scope = reader.scope): string {
  return reader.rowAt(scope).kind === "class" ? `.${name}` : name;
}

export function definitionRowOf(reader: Reader, definition: number): DefinitionRow {
  return required(reader.definitions[definition]);
}

export function nameOfDefinition(reader: Reader, definition: number): string {
  return definitionRowOf(reader, definition)[DEFINITION.name];
}

interface DefineOptions {
  kind: DefinitionKind;
  body?: Node | undefined;
  /** The scope that it belongs to. Default: the innermost open one. */
  scope?: number;
}

/** A namespace is no definition, since any number of files open it. Its name qualifies what is in it. */
export function define(
  reader: Reader,
  node: Node,
  name: Node,
  { kind, body, scope = reader.scope }: DefineOptions,
): number {
  const { namespace, definition: owner = -1 } = reader.rowAt(scope);
  const qualifier = [namespace ?? "", ...qualifiersOf(name)].filter(Boolean).join(".");
  const word = lastWord(name);
  const definition = reader.define(node, word, kind, body, qualifier);
  const row = definitionRowOf(reader, definition);
  row[DEFINITION.name] = spelling(word);
  // One declaration may define several things, none of which owns the others.
  row[DEFINITION.owner] = owner;
  return definition;
}

/** Declares the parameters of each `template <…>` before a node that opens a scope. */
export function readTemplateParameters(reader: Reader, node: Node): void {
  const lists: Node[] = [];
  for (let head = node.parent; head?.is("template_declaration", "friend_declaration"); head = head.parent) {
    lists.push(...head.fields("parameters"));
  }
  lists.push(...node.fields("template_parameters"));
  if (lists.length === 0) return;
  reader.rowOf(node).typeParameters = [];
  const isConstrained = /enable_if|requires|Enable|REQUIRES|ENABLE/.test(headOf(node));
  if (isConstrained) reader.bind(CONSTRAINED, "value", null, node, { scope: reader.scopeOf(node) });
  for (const parameter of lists.flatMap(({ parts }) => parts)) {
    const name = templateParameterName(parameter);
    if (name) reader.typeParameter(node, name, null);
    if (name && parameter.field("type")) reader.bind(name.text, "value", null, name, { scope: reader.scopeOf(node) });
  }
}

/** A template's text up to its body. */
function headOf(node: Node): string {
  const { text, start } = node.holder.is("template_declaration") ? node.holder : node;
  return text.slice(0, (node.field("body")?.start ?? node.end) - start);
}

export function templateParameterName(parameter: Node): Node | undefined {
  if (parameter.field("type")) return nameIn(parameter.field("declarator"));
  const declaration = parameter.is("template_template_parameter_declaration") ? parameter.parts.at(-1) : parameter;
  return declaration?.part("type_identifier");
}
