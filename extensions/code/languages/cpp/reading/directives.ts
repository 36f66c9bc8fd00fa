/** Includes, macros, namespaces and `using`. */
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { OPENED_BY_MACRO, USING_NAMESPACE, usingOf } from "../forms.ts";
import { lastWord, pathTo, segmentsOf, spelling } from "./names.ts";
import { currentNamespace, define, keyIn } from "./scopes.ts";

const NAMESPACE_OPENING = /\bnamespace\s+(?!std\b)(\w+)[\s\\]*\{/g;

/** A specifier is a path, which keeps its angle brackets if it has them. */
export function readInclude(reader: Reader, node: Node): void {
  const [, quoted, angled] = /^"([^"]+)"|^(<[^>]+>)/.exec(node.text) ?? [];
  const specifier = quoted ?? angled;
  if (specifier) reader.imported(specifier);
}

/** A C++20 module's specifier is its name and a semicolon, so that it cannot be mistaken for a path. */
export function readModule(reader: Reader, node: Node): void {
  const name = node.textOf("name") + node.textOf("partition");
  const [primary = ""] = (reader.package ?? "").split(":");
  const header = node.field("header");
  if (header) readInclude(reader, header);
  else if (node.is("import_declaration")) reader.imported(`${name.startsWith(":") ? primary : ""}${name};`);
  else if (node.has("export") || name.includes(":")) reader.package = name;
  else reader.imported(`${name};`);
}

export function readMacro(reader: Reader, node: Node): void {
  const name = node.get("name");
  const isConstant = node.is("preproc_def");
  const kind = isConstant ? "variable" : "macro";
  const definition = define(reader, node, name, { kind, body: node.field("body"), scope: 0 });
  // A constant may as well stand for a type.
  reader.bind(name.text, isConstant ? "both" : "value", reader.expression(node), node, { definition, scope: 0 });
  const mayOpenNamespace = /NAMESPACE|(?:^|_)NS(?:_|$)/.test(name.text);
  const opening = mayOpenNamespace ? node.text.matchAll(NAMESPACE_OPENING) : [];
  for (const [, namespace] of opening) reader.imported(OPENED_BY_MACRO + namespace);
  for (const parameter of node.fields("parameter")) {
    reader.bind(parameter.text, "value", ["parameter", reader.scopeOf(node), 0], parameter, {
      scope: reader.scopeOf(node),
    });
  }
}

/**
 * The members of an inline or an unnamed namespace belong to the one around it. An unnamed one also makes them
 * `static`.
 */
export function readNamespace(reader: Reader, node: Node): void {
  const row = reader.rowOf(node);
  const name = node.field("name");
  const words = name && !node.has("inline") ? segmentsOf(name).map(({ text }) => text) : [];
  row.namespace = [currentNamespace(reader), ...words].filter(Boolean).join(".");
  if (!name) row.traits = ["static"];
}

export function readNamespaceAlias(reader: Reader, node: Node): void {
  bindUsing(reader, node, node.textOf("name"), required(node.parts.at(-1)));
}

export function readUsing(reader: Reader, node: Node): void {
  const name = required(node.parts.at(-1));
  const isDirective = node.has("namespace", "enum");
  bindUsing(reader, node, isDirective ? USING_NAMESPACE : spelling(lastWord(name)), name);
  if (!isDirective) reader.use(name, "import", pathTo(reader, name));
}

function bindUsing(reader: Reader, node: Node, name: string, original: Node): void {
  if (reader.innermost.kind === "module") reader.imported(usingOf(name));
  const block = node.holder.is("compound_statement") ? reader.block(node.holder, { confined: true }) : undefined;
  reader.bind(keyIn(reader, name), "alias", pathTo(reader, original), node, { block });
}
