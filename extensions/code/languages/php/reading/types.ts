/** Classes, interfaces, traits and enums, with their properties, constants and cases. */
import { hasOperator } from "../../../read/expression.ts";
import type { DefinitionKind, Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { perFile } from "../../../read/syntax/syntax.ts";
import { lastName, THIS } from "../../../read/tables.ts";
import { bestType, type DocblockTag, documentedType, readTemplates, tagsAbove, variableOf } from "./docblocks.ts";
import { namespaceScope } from "./namespaces.ts";

/** The properties that are declared without a type, and so take that of what is assigned. Each is `scope name`. */
export const untypedProperties = perFile(() => new Set<string>());

export function readType(reader: Reader, node: Node, kind: DefinitionKind): void {
  const name = node.field("name");
  if (name) {
    const definition = reader.define(node, name, kind, node.field("body"));
    reader.bind(name.text, "both", reader.expression(node), node, { scope: namespaceScope(reader), definition });
  }
  const tags = tagsAbove(node);
  readTemplates(reader, node, tags);
  // The bases are listed in the order of lookup: traits, then the parent, then interfaces.
  const traits = node.partsOf("body").filter((each) => each.is("use_declaration"));
  const clauses = [...traits, node.part("base_clause"), node.part("class_interface_clause")];
  const bases = clauses.flatMap((clause) => clause?.parts ?? []).filter((each) => !each.is("use_list"));
  reader.extend(
    reader.rowOf(node),
    reader.all(bases).map((base) => withArguments(reader, base, tags)),
  );
  for (const tag of tags.filter((each) => each.name.startsWith("property"))) {
    const value: Expression = ["is", documentedType(reader, tag.type)];
    reader.bind(`.${variableOf(tag)?.slice(1)}`, "declared", value, node, { scope: reader.scopeOf(node) });
  }
}

/** `@extends Base<Argument>`. */
function withArguments(reader: Reader, base: Expression, tags: DocblockTag[]): Expression {
  const documented = tags
    .filter(({ name }) => /(?:extends|implements)$/.test(name))
    .map(({ type }) => documentedType(reader, type));
  const generic = documented.find((type) => lastName(type) === lastName(base));
  if (!hasOperator(generic, "<>")) return base;
  const [, , ...typeArguments] = generic;
  return ["<>", base, ...typeArguments];
}

/** `A::run insteadof B` chooses among the traits' methods, and `run as walk` gives one a second name. */
export function readTraitUse(reader: Reader, node: Node): void {
  for (const clause of node.part("use_list")?.parts ?? []) {
    const written = required(clause.part());
    const method = written.is("name") ? written.text : required(written.parts.at(-1)).text;
    const traits = written.is("name") ? node.parts.slice(0, -1) : [required(written.part())];
    const alias = clause.is("use_instead_of_clause")
      ? method
      : clause.parts.slice(1).find((each) => each.is("name"))?.text;
    if (!alias) continue;
    reader.rename(method, alias);
    reader.bind(`.${alias}`, "alias", [".", ["is", ["|", ...reader.all(traits)]], method], clause);
  }
}

export function readProperty(reader: Reader, element: Node): void {
  const declaration = element.holder;
  const name = required(element.get("name").part());
  const tag = tagsAbove(declaration).findLast((each) => each.name === "var");
  declareProperty(reader, declaration, name, bestType(reader, declaration.field("type"), tag), reader.scope);
}

export function declareProperty(reader: Reader, declaration: Node, name: Node, type: Expression, scope: number): void {
  const { definition: owner, bases } = reader.rowAt(scope);
  const definition = owner === undefined ? undefined : reader.defineField(declaration, name, { owner });
  if (type === null) untypedProperties(reader).add(`${scope} ${name.text}`);
  // With no type it holds nothing until it is assigned.
  reader.bind(`.${name.text}`, "declared", type === null ? "null" : ["is", type], name, { scope, definition });
  if (bases) reader.use(name, "override", [".", ["super"], name.text]);
}

export function readConstant(reader: Reader, element: Node): void {
  const name = required(element.part());
  const value = reader.expression(element.parts.at(-1));
  if (reader.innermost.kind !== "class") {
    const definition = reader.define(element.holder, name, "variable");
    reader.bind(name.text, "value", value, element, { scope: namespaceScope(reader), definition });
    return;
  }
  const owner = reader.innermost.definition;
  const definition = owner === undefined ? undefined : reader.defineField(element.holder, name, { owner });
  reader.bind(`.${name.text}`, "declared", value, element, { definition });
}

export function readCase(reader: Reader, node: Node): void {
  const definition = reader.defineField(node, node.get("name"), { kind: "enum member" });
  reader.bind(`.${node.textOf("name")}`, "declared", THIS, node, { definition });
}
